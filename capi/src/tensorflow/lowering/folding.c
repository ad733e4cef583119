#include "tensorflow/lowering/folding.h"

#include "runtime/dispatch/dispatch.h"

static int64_t total_bytes(Tensor *const *tensors, int count) {
  int64_t bytes = 0;
  for (int i = 0; i < count; i++) {
    if (dtype_is_opaque(tensors[i]->dtype)) return -1;
    bytes += tensors[i]->buffer->bytes;
  }
  return bytes;
}

// A large result is kept only if it is about as large as what it is made from, as converted weights are.
static bool is_worth_keeping(int64_t input_bytes, int64_t output_bytes) {
  return input_bytes >= 0 && output_bytes >= 0 && output_bytes <= 4 * input_bytes + (64 << 10);
}

bool fold_op(Frame *outer, const OpDef *op, const Attr *attrs, Tensor *const *inputs, int input_count, Tensor **outputs,
             int output_count) {
  if (op->stateful || op->is_users) return false;
  Status status;
  status_reset(&status);
  Frame frame;
  frame_open_within(&frame, outer);
  frame.status = &status;
  Attr scratch[OP_MAX_ATTRS] = {0};
  if (attrs) memcpy(scratch, attrs, op->attr_count * sizeof *attrs);
  bool folds = frame_run(&frame, op, inputs, input_count, scratch, outputs, output_count) &&
               is_worth_keeping(total_bytes(inputs, input_count), total_bytes(outputs, output_count));
  for (int i = 0; folds && i < output_count; i++) outputs[i] = frame_own(outer, retain(outputs[i]));
  frame_close(&frame);
  return folds && status_ok(outer->status);
}
