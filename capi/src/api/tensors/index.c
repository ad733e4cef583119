// Basic indexing in one call. A view computes nothing, so one that nobody watches has no need of dispatch.
#include <string.h>

#include "api/tensors/results.h"
#include "ops.h"
#include "ops/arrays/slices.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"

static bool is_unwatched(const Frame *frame, Tensor *source) {
  if (frame->interceptor || frame->device || profile_is_running()) return false;
  if (source->form != TENSOR_ALIAS || source->device != &host_device || source->node) return false;
  if (source->dtype == TF_STRING || dtype_is_opaque(source->dtype)) return false;
  return !frame->recording || !recorder_follows_any(frame->recording, &source, 1);
}

static Tensor *copy_element(const Tensor *source, const char *data, Status *status) {
  Tensor *element = tensor_new(&host_device, source->dtype, 0, NULL, status);
  if (element) memcpy(element->data, data, dtype_size(source->dtype));
  return element;
}

// With the storage's lock held.
static Tensor *alias_of_region(const Tensor *source, char *data, const Region *region, Status *status) {
  Storage *storage = (Storage *)source->payload;
  Buffer *buffer = storage->buffer;
  Tensor *view = tensor_over(buffer, data, source->dtype, region->rank, region->shape, region->strides, status);
  if (!view) return NULL;
  view->form = TENSOR_ALIAS;
  view->offset = view->data - buffer->data;
  view->payload = retain(storage);
  view->rewrites = storage->rewrites;
  view->read_only = source->read_only || tensor_repeats_elements(view);
  release(buffer);
  return view;
}

// NULL, with no failure, if it needs dispatch after all.
static Tensor *index_directly(const Tensor *source, const IndexItem *items, int count, Status *status) {
  Region region;
  if (!index_region(source, items, count, &region, status)) {
    fail_within(status, op_table[OP_BasicIndex].name);
    return NULL;
  }
  Storage *storage = (Storage *)source->payload;
  Tensor *result = NULL;
  lock_acquire(&storage->lock);
  if (!storage->buffer->future && !buffer_is_exposed(storage->buffer) && !storage->base) {
    char *data = storage->buffer->data + source->offset + region.offset * (int64_t)dtype_size(source->dtype);
    result = picks_element(source, region.rank, count) ? copy_element(source, data, status)
                                                       : alias_of_region(source, data, &region, status);
  }
  lock_release(&storage->lock);
  return result;
}

static TFE_TensorHandle *index_by_op(Frame *frame, Tensor *source, const int64_t *spec, int count) {
  Status *status = frame->status;
  const Device *device = device_for_elements(frame->device ? frame->device : source->device);
  Tensor *value = frame_own(frame, tensor_value(source, status));
  Tensor *words = value ? frame_own(frame, tensor_new(device, TF_INT64, 1, &(int64_t){3 * count}, status)) : NULL;
  if (!words) return NULL;
  if (count > 0) memcpy(words->data, spec, tensor_bytes(words));
  frame->obeys_policy = true;
  return deliver(retain(op_BasicIndex(frame, value, words)), &(Delivery){false, source, value->buffer}, status);
}

TFE_TensorHandle *PT_Index(const PT_Mode *mode, TFE_TensorHandle *handle, const int64_t *spec, int num_items,
                           TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  bool ok = frame_open_in_mode(&frame, mode, status) && check_array(spec, num_items, INT32_MAX / 3, "spec", status);
  Tensor *source = ok ? handle_alias(handle, status) : NULL;
  Tensor *direct = source && is_unwatched(&frame, source)
                       ? index_directly(source, (const IndexItem *)spec, num_items, status)
                       : NULL;
  TFE_TensorHandle *result =
      direct || !status_ok(status) ? tensor_handle_new(direct, status) : index_by_op(&frame, source, spec, num_items);
  release(source);
  frame_close(&frame);
  return result;
}
