#include "api/tensors/results.h"

#include "base/handle.h"
#include "runtime/memory/tensor_handles.h"

static __attribute__((noinline)) Tensor *presentable(Tensor *result, const Delivery *delivery, Status *status) {
  if (UNLIKELY(!result->device->interface->host_memory)) return retain(result);
  if (delivery->viewed && result->buffer == delivery->buffer) return alias_view(delivery->viewed, result, status);
  if (delivery->shares) return tensor_dense(result, status);
  // A small part of a buffer would keep the whole of it alive.
  bool fills_buffer = result->dense && tensor_bytes(result) == result->buffer->bytes;
  return fills_buffer ? tensor_snapshot(result, status) : tensor_copy_in_place_of(result, status);
}

TFE_TensorHandle *deliver(Tensor *result, const Delivery *delivery, Status *status) {
  if (!result || result->form == TENSOR_SPARSE) return tensor_handle_new(result, status);
  if (!is_unique(result) || !is_unique(result->buffer) || !tensor_fills_private_buffer(result)) {
    Tensor *raw = result;
    result = presentable(raw, delivery, status);
    release(raw);
  }
  return tensor_handle_new(result, status);
}

__attribute__((always_inline)) inline bool deliver_all(TFE_TensorHandle **slots, int count, const Delivery *delivery,
                                                       Status *status) {
  for (int i = 0; i < count; i++) slots[i] = deliver((Tensor *)slots[i], delivery, status);
  if (LIKELY(status_ok(status))) return true;
  for (int i = 0; i < count; i++) {
    handle_delete(HANDLE_TENSOR, slots[i]);
    slots[i] = NULL;
  }
  return false;
}
