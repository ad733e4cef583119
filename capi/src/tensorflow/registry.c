#include "op_list.h"

#include "tensorflow/c/c_api.h"

TF_Buffer *TF_GetAllOpList(void) { return TF_NewBufferFromString(op_list, sizeof op_list); }
