// Basic indexing in one call. A view computes nothing, so one that nobody watches has no need of dispatch.
#include "api/tensors/index.h"

#include <string.h>

#include "api/tensors/results.h"
#include "base/lease.h"
#include "ops.h"
#include "ops/arrays/slices.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"

bool is_plain_alias(Tensor *tensor, const Recording *recording) {
  if (tensor->form != TENSOR_ALIAS || tensor->device != &host_device || tensor->node) return false;
  if (tensor->dtype == TF_STRING || dtype_is_opaque(tensor->dtype)) return false;
  return !recording || !recorder_follows_any(recording, &tensor, 1);
}

static bool is_unwatched(const Mode *mode, Tensor *source) {
  if (observer || mode_is_scheduled(mode) || mode->device || profile_is_running()) return false;
  return is_plain_alias(source, mode->records ? &mode->recording : NULL);
}

// NULL, with no failure, if it is still queued, or an outsider may have left it invalid.
static Tensor *copy_element(const Tensor *source, int64_t offset, Status *status) {
  Storage *storage = (Storage *)source->payload;
  int bytes = dtype_size(source->dtype);
  lock_acquire(&storage->lock);
  bool is_plain = !storage->buffer->future && !buffer_is_exposed(storage->buffer);
  Tensor *element = is_plain ? tensor_new(&host_device, source->dtype, 0, NULL, status) : NULL;
  if (element) memcpy(element->data, storage->buffer->data + source->offset + offset * bytes, bytes);
  lock_release(&storage->lock);
  return element;
}

// NULL, with no failure, if it needs dispatch after all.
static Tensor *index_directly(const Tensor *source, const IndexItem *items, int count, Status *status) {
  Region region;
  if (!index_region(source, items, count, &region, status)) {
    fail_within(status, op_table[OP_BasicIndex].name);
    return NULL;
  }
  if (picks_element(source, region.rank, count)) return copy_element(source, region.offset, status);
  return tensor_part_of_alias(source, region.offset, region.rank, region.shape, region.strides, status);
}

static Tensor *index_in_frame(Frame *frame, Tensor *value, const int64_t *spec, int count) {
  const Device *device = device_for_elements(frame->device ? frame->device : value->device);
  Tensor *words = frame_own(frame, tensor_new(device, TF_INT64, 1, &(int64_t){3 * count}, frame->status));
  if (words && count > 0) memcpy(words->data, spec, tensor_bytes(words));
  frame->obeys_policy = true;
  return op_BasicIndex(frame, value, words);
}

static __attribute__((noinline)) TFE_TensorHandle *index_by_op(const PT_Mode *mode, Tensor *source, const int64_t *spec,
                                                               int count, Status *status) {
  Frame frame;
  Tensor *value = frame_open_in_mode(&frame, mode, status) ? frame_own(&frame, tensor_value(source, status)) : NULL;
  Tensor *part = value ? retain(index_in_frame(&frame, value, spec, count)) : NULL;
  TFE_TensorHandle *result = part ? deliver(part, &(Delivery){false, source, value->buffer}, status) : NULL;
  frame_close(&frame);
  return result;
}

TFE_TensorHandle *PT_Index(const PT_Mode *mode_handle, TFE_TensorHandle *handle, const int64_t *spec, int num_items,
                           TF_Status *status) {
  API_BEGIN(status);
  Object *lease;
  Mode *mode = lease_handle(HANDLE_MODE, mode_handle, &lease, status);
  bool ok = mode && check_array(spec, num_items, INT32_MAX / 3, "spec", status);
  Tensor *source = ok ? handle_alias(handle, status) : NULL;
  Tensor *direct =
      source && is_unwatched(mode, source) ? index_directly(source, (const IndexItem *)spec, num_items, status) : NULL;
  TFE_TensorHandle *result = direct || !status_ok(status) ? tensor_handle_new(direct, status)
                                                          : index_by_op(mode_handle, source, spec, num_items, status);
  release(source);
  release(lease);
  return result;
}
