// Any nonzero byte that the caller gives as a bool is true.
#include "eager.h"

int main(void) {
  status = TF_NewStatus();
  TFE_Context *context = new_context(1, false);
  TF_Tensor *host = TF_AllocateTensor(TF_BOOL, &(int64_t){3}, 1, 3);
  memcpy(TF_TensorData(host), "\2\0\xff", 3);
  TFE_TensorHandle *bools = TFE_NewTensorHandle(host, status);
  TF_DeleteTensor(host);
  TFE_TensorHandle *negated = finish(new_op(context, "LogicalNot", bools, NULL));
  char bytes[3];
  PT_TensorHandleRead(bools, bytes, 3, status);
  CHECK(memcmp(bytes, "\1\0\1", 3) == 0);
  PT_TensorHandleRead(negated, bytes, 3, status);
  CHECK(memcmp(bytes, "\0\1\0", 3) == 0);
  TFE_DeleteTensorHandle(negated);
  TFE_DeleteTensorHandle(bools);
  TFE_DeleteContext(context);
  TF_DeleteStatus(status);
  return 0;
}
