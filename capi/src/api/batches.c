// Tensors that stand for one example of a batch.
#include "api/tensors/results.h"
#include "ops/batching/examples.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"

static Tensor *open_at_level(Frame *frame, const PT_Mode *mode, TFE_TensorHandle *handle, int64_t level,
                             Status *status) {
  bool ok = frame_open_in_mode(frame, mode, status) && (level > 0 || invalid(status, "a level must be positive"));
  return ok ? frame_own(frame, handle_value(handle, status)) : NULL;
}

TFE_TensorHandle *PT_EnterBatch(const PT_Mode *mode, TFE_TensorHandle *stack, int64_t level, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Tensor *value = open_at_level(&frame, mode, stack, level, status);
  Tensor *batched = value ? enter_batch(&frame, value, level) : NULL;
  frame_close(&frame);
  return tensor_handle_new(batched, status);
}

TFE_TensorHandle *PT_LeaveBatch(const PT_Mode *mode, TFE_TensorHandle *tensor, int64_t level, int64_t size,
                                TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Tensor *value = open_at_level(&frame, mode, tensor, level, status);
  Tensor *stack = value ? retain(leave_batch(&frame, value, level, size)) : NULL;
  frame_close(&frame);
  return deliver(stack, &(Delivery){0}, status);
}

int64_t PT_BatchLevel(TFE_TensorHandle *handle, int64_t *size, TF_Status *status) {
  API_BEGIN(status);
  Tensor *tensor = handle_tensor(handle, status);
  int64_t level = tensor ? batch_level(tensor) : 0;
  if (size) *size = level ? examples_of(tensor)->stack->shape[0] : 0;
  release(tensor);
  return level;
}
