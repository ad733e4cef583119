#include "tensorflow/registry.h"

#include "base/os/mutex.h"
#include "op_list.h"
#include "tensorflow/c/c_api.h"
#include "tensorflow/protobuf/messages.h"

static Wire signatures[OP_COUNT];

// The list is in the order of the op table.
static void index_signatures(void) {
  Wire rest = wire_over(op_list, sizeof op_list);
  for (int i = 0; i < OP_COUNT; i++) wire_next_bytes(&rest, OP_LIST_OP, &signatures[i]);
}

Wire op_signature(const OpDef *op) {
  static Once once = ONCE_INIT;
  run_once(&once, index_signatures);
  return op && !op->is_users ? signatures[op - op_table] : (Wire){0};
}

TF_Buffer *TF_GetAllOpList(void) { return TF_NewBufferFromString(op_list, sizeof op_list); }
