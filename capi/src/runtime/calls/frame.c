#include "runtime/calls/frame.h"

#include <string.h>

#include "base/memory.h"
#include "core/readable.h"
#include "op_functions.h"

void *frame_own(Frame *frame, void *object) {
  if (!object || list_push(&frame->owned, object, frame->status)) return object;
  release(object);
  return NULL;
}

void *frame_array(Frame *frame, int64_t count, size_t item_bytes) {
  if (!status_ok(frame->status)) return NULL;
  Object *array = frame_own(frame, counted_array(count, item_bytes, frame->status));
  return array ? counted_array_items(array) : NULL;
}

static Tensor *frame_new(Frame *frame, DType dtype, int rank, const int64_t *shape) {
  return status_ok(frame->status) ? frame_own(frame, tensor_new(&host_device, dtype, rank, shape, frame->status))
                                  : NULL;
}

Tensor *frame_scalar(Frame *frame, DType dtype, double value) {
  Tensor *scalar = frame_new(frame, dtype, 0, NULL);
  if (!scalar) return NULL;
  if (dtype_is_inexact(dtype)) {
    store_double(dtype, scalar->data, value);
  } else if (dtype != TF_STRING) {
    // An attribute may be too large for the tensor that it meets.
    int64_t most = dtype_in(dtype, SIGNED_DTYPES) ? INT64_MAX >> (64 - 8 * dtype_size(dtype)) : INT64_MAX;
    store_int(dtype, scalar->data, value >= (double)most ? most : value >= -(double)most ? (int64_t)value : -most - 1);
  }
  return scalar;
}

Tensor *frame_scalar_like(Frame *frame, const Tensor *like, double value) {
  return like ? frame_scalar(frame, like->dtype, value) : NULL;
}

Tensor *frame_int(Frame *frame, int64_t value) {
  Tensor *scalar = frame_new(frame, TF_INT64, 0, NULL);
  if (scalar) *(int64_t *)scalar->data = value;
  return scalar;
}

Tensor *frame_ints(Frame *frame, const int64_t *values, int count) {
  Tensor *vector = frame_new(frame, TF_INT64, 1, &(int64_t){count});
  for (int i = 0; vector && i < count; i++) ((int64_t *)vector->data)[i] = values[i];
  return vector;
}

Tensor *frame_shape(Frame *frame, const Tensor *tensor) {
  return tensor ? frame_ints(frame, tensor->shape, tensor->rank) : NULL;
}

Tensor *frame_zeros(Frame *frame, DType dtype, int rank, const int64_t *shape) {
  if (!status_ok(frame->status)) return NULL;
  return frame_own(frame, tensor_zeros(device_for_elements(frame->device), dtype, rank, shape, frame->status));
}

Tensor *zeros_view(Frame *frame, DType dtype, int rank, const int64_t *shape) {
  static const int64_t no_strides[MAX_RANK];
  Tensor *zero = frame_zeros(frame, dtype, 0, NULL);
  return zero ? frame_view(frame, zero, 0, rank, shape, no_strides) : NULL;
}

Tensor *frame_broadcast_like(Frame *frame, Tensor *tensor, const Tensor *like) {
  if (!tensor || !like) return NULL;
  return same_shape(tensor, like) ? tensor : op_BroadcastTo(frame, tensor, frame_shape(frame, like));
}

Tensor *frame_to_device(Frame *frame, Tensor *tensor, const Device *device) {
  if (!tensor || tensor->device == device) return tensor;
  const Device *outer = frame->device;
  frame->device = device;
  tensor = op_DeviceCopy(frame, tensor);
  frame->device = outer;
  return tensor;
}

Tensor *reshaped(Frame *frame, Tensor *x, int rank, const int64_t *shape) {
  return op_Reshape(frame, x, frame_ints(frame, shape, rank));
}

Tensor *frame_view(Frame *frame, const Tensor *base, int64_t offset, int rank, const int64_t *shape,
                   const int64_t *strides) {
  if (!status_ok(frame->status)) return NULL;
  return frame_view_as(frame, base, base->dtype, offset * dtype_size(base->dtype), rank, shape, strides);
}

Tensor *frame_view_as(Frame *frame, const Tensor *base, DType dtype, int64_t offset, int rank, const int64_t *shape,
                      const int64_t *strides) {
  bool is_opaque = !base->dense && !base->device->interface->host_memory;
  if (UNLIKELY(is_opaque) && !(base = frame_readable(frame, (Tensor *)base))) return NULL;
  Tensor *view = tensor_over(base->buffer, base->data + offset, dtype, rank, shape, strides, frame->status);
  if (view) view->mark = base->mark;
  return frame_own(frame, view);
}

Tensor *frame_readable(Frame *frame, Tensor *tensor) {
  if (!status_ok(frame->status)) return NULL;
  OBSERVE(elements_read, tensor);
  if (!dry_run_goes_on(frame->status)) return NULL;
  if (UNLIKELY(!is_readable(tensor)) && !(tensor = frame_own(frame, make_readable(retain(tensor), frame->status))))
    return NULL;
  return tensor->dense ? tensor : frame_own(frame, tensor_dense(tensor, frame->status));
}

Tensor **frame_join(Frame *frame, const TensorRun *runs, int run_count, int *count) {
  int64_t total = 0;
  for (int i = 0; i < run_count; i++) total += runs[i].count;
  Tensor **joined = frame_array(frame, total, sizeof *joined);
  *count = 0;
  for (int i = 0; joined && i < run_count; i++) {
    for (int j = 0; j < runs[i].count; j++) joined[(*count)++] = runs[i].tensors[j];
  }
  return joined;
}
