#include "cpu/foreign_bools.h"

#include "cpu/copy.h"

static bool bytes_are_normal(const char *bytes, int64_t count) {
  uint8_t bits = 0;
  for (int64_t i = 0; i < count; i++) bits |= (uint8_t)bytes[i];
  return bits <= 1;
}

static void normalize(char *to, const char *from, int64_t count) {
  for (int64_t i = 0; i < count; i++) to[i] = from[i] != 0;
}

bool bools_are_normal(const Tensor *tensor) { return bytes_are_normal(tensor->data, tensor->size); }

bool copy_foreign_bools(Tensor *to, const Tensor *from, Status *status) {
  if (!copy_tensor(to, from, status)) return false;
  normalize(to->data, to->data, to->size);
  return true;
}

Tensor *with_normal_bools(Tensor *x, Status *status) {
  int64_t before = 0, after = 0;
  if (x->size > 0 && !measure_span(1, x->rank, x->shape, x->strides, &before, &after, status)) return NULL;
  if (x->size == 0 || bytes_are_normal(x->data - before, before + after)) return retain(x);
  Buffer *buffer = buffer_new(x->device, TF_BOOL, before + after, status);
  Tensor *copy = buffer ? tensor_clone_as(x, TENSOR_VALUE, buffer, status) : NULL;
  if (copy) {
    normalize(buffer->data, x->data - before, before + after);
    copy->data = buffer->data + before;
  }
  release(buffer);
  return copy;
}

// A broadcast is copied without its repeats, and then broadcast again.
static Tensor *normal_copy(Frame *frame, Tensor *x) {
  int64_t dims[MAX_RANK];
  for (int i = 0; i < x->rank; i++) dims[i] = x->strides[i] == 0 ? min_i64(x->shape[i], 1) : x->shape[i];
  Tensor *distinct = frame_view(frame, x, 0, x->rank, dims, x->strides);
  Tensor *copy = distinct ? frame_own(frame, tensor_copy(distinct, frame->status)) : NULL;
  if (!copy) return NULL;
  int64_t strides[MAX_RANK];
  for (int i = 0; i < x->rank; i++) strides[i] = dims[i] == x->shape[i] ? copy->strides[i] : 0;
  return frame_view(frame, copy, 0, x->rank, x->shape, strides);
}

bool run_on_normal_bools(Call *call) {
  Tensor **inputs = frame_array(call->frame, call->input_count, sizeof *inputs);
  if (!inputs) return false;
  for (int i = 0; i < call->input_count; i++) {
    Tensor *x = call->in[i];
    bool is_target = call->output_count > 0 && x == call->out[0];  // of a write in place
    bool stays = !holds_foreign_bools(x) || is_target || (x->dense && bools_are_normal(x));
    if (!(inputs[i] = stays ? x : normal_copy(call->frame, x))) return false;
  }
  call->in = inputs;
  return call->op->kernel(call);
}
