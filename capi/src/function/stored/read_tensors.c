// The records of strings, tensors, variables and captures.
#include <stdlib.h>

#include "autograd/accumulate.h"
#include "core/strings.h"
#include "function/stored/reader.h"
#include "runtime/memory/storage.h"
#include "runtime/memory/variable.h"

Buffer *read_strings(Reader *reader) {
  Status *status = reader->status;
  int count = take_count(reader, INT32_MAX, "a count of strings");
  Buffer *buffer = frame_own(&reader->frame, buffer_new(&host_device, TF_STRING, count * sizeof(TF_TString), status));
  for (int i = 0; status_ok(status) && i < count; i++) {
    int64_t bytes;
    const char *text = take_text(reader, &bytes);
    if (text && !string_assign((TF_TString *)buffer->data + i, text, bytes)) fail_no_memory(status, bytes);
  }
  return buffer;
}

Tensor *read_tensor(Reader *reader, int *elements) {
  int64_t shape[MAX_RANK], strides[MAX_RANK], size = 0, before = 0, after = 0;
  DType dtype = take_dtype(reader);
  int rank = take_shape(reader, 0, shape);
  for (int i = 0; i < rank; i++) strides[i] = take_number(reader);
  Record *record = take_record(reader, dtype == TF_STRING ? "S" : "B");
  if (!record) return NULL;
  Buffer *buffer = record->object;
  int64_t unit = dtype == TF_STRING ? sizeof(TF_TString) : 1, bytes = buffer->bytes;
  int64_t offset = take_between(reader, 0, bytes / unit, "a tensor's offset") * unit;
  bool fits = !dtype_is_opaque(dtype) && shape_size(rank, shape, &size, NULL) &&
              (size == 0 || (measure_span(dtype_size(dtype), rank, shape, strides, &before, &after, NULL) &&
                             before <= offset && after <= bytes - offset && offset % element_alignment(dtype) == 0));
  if (!fits)
    damaged(reader, "a %s tensor of shape %s does not fit its elements", dtype_name(dtype),
            dims_text(rank, shape).text);
  if (!status_ok(reader->status)) return NULL;
  *elements = record - reader->records.items;
  return frame_own(&reader->frame,
                   tensor_over(buffer, buffer->data + offset, dtype, rank, shape, strides, reader->status));
}

// A variable would copy any other, which could be far larger than the file.
static Tensor *take_whole_value(Reader *reader) {
  Record *record = take_record(reader, "T?");
  if (!record || tensor_fills_private_buffer(record->object)) return record ? record->object : NULL;
  damaged(reader, "the value of a variable is not dense");
  return NULL;
}

Tensor *read_variable_record(Reader *reader) {
  PT_HandleData declared = {.dtype = take_dtype(reader)};
  declared.num_dims = take_shape(reader, -1, declared.dims);
  Tensor *value = take_whole_value(reader);
  if (value && value->dtype != declared.dtype) damaged(reader, "the value of a variable has another dtype");
  if (!status_ok(reader->status)) return NULL;
  Variable *variable = frame_own(&reader->frame, variable_new(&host_device, &declared, NULL, reader->status));
  if (variable && value) variable_assign(variable, value, false, reader->status);
  return resource_new(&reader->frame, variable);
}

static Tensor *alias_of_elements(Reader *reader, Record *elements) {
  Frame *frame = &reader->frame;
  Buffer *buffer = elements->object;
  DType dtype = buffer->holds_strings ? TF_STRING : TF_UINT8;
  if (elements->alias) return elements->alias;
  Tensor *whole = frame_own(frame, tensor_over(buffer, buffer->data, dtype, 1,
                                               &(int64_t){buffer->bytes / dtype_size(dtype)}, NULL, reader->status));
  return elements->alias = whole ? frame_own(frame, alias_of_copy(whole, reader->status)) : NULL;
}

// It is false if each axis steps past all that those with smaller strides reach.
static bool may_overlap_itself(const Tensor *tensor) {
  for (int i = 0; i < tensor->rank; i++) {
    int64_t reach = 0, step = llabs(tensor->strides[i]);
    for (int k = 0; k < tensor->rank; k++) {
      if (k != i && llabs(tensor->strides[k]) <= step) reach += llabs(tensor->strides[k]) * (tensor->shape[k] - 1);
    }
    if (tensor->size > 0 && tensor->shape[i] > 1 && step <= reach) return true;
  }
  return false;
}

static Tensor *capture_tensor(Reader *reader, const Record *record, CaptureFlags flags) {
  Frame *frame = &reader->frame;
  Tensor *whole = alias_of_elements(reader, &reader->records.items[record->elements]);
  Tensor *value = whole ? frame_own(frame, tensor_detach(record->object, reader->status)) : NULL;
  Tensor *plain = value ? frame_own(frame, alias_view(whole, value, reader->status)) : NULL;
  // Two threads that wrote to one string would both free it.
  if (plain && (flags & CAPTURE_READ_ONLY || (plain->dtype == TF_STRING && may_overlap_itself(plain))))
    plain->read_only = true;
  if (!plain || !(flags & CAPTURE_ACCUMULATES)) return plain;
  Node *leaf = frame_own(frame, node_new_holder(NULL, plain->id, reader->status));
  Tensor *tracked = leaf ? frame_own(frame, tensor_clone(plain, reader->status)) : NULL;
  if (!tracked) return NULL;
  tensor_set_identity(tracked, plain->id, leaf, true);
  storage_note_stop_gradient(plain, tracked);
  return tracked;
}

static Tensor *capture_variable(Reader *reader, Tensor *resource, CaptureFlags flags) {
  Variable *variable = variable_of(resource, NULL);
  if (flags & CAPTURE_ACCUMULATES && !variable_set_tracked(variable, true, reader->status)) return NULL;
  if (flags & CAPTURE_IS_RESOURCE) return resource;
  return frame_own(&reader->frame, tensor_clone_as(resource, TENSOR_VARIABLE, variable, reader->status));
}

// `owner` is NULL for a variable that has no value.
static void restore_gradient(Reader *reader, const Tensor *owner, Tensor *gradient) {
  if (!owner || !check_gradient_fits(gradient, owner, NULL)) damaged(reader, "a gradient does not fit its tensor");
  if (status_ok(reader->status)) set_gradient(&reader->frame, owner, gradient);
}

Tensor *read_capture(Reader *reader) {
  CaptureFlags flags = take_number(reader);
  Record *record = take_record(reader, "TV"), *gradient = take_record(reader, "T?");
  if (!status_ok(reader->status)) return NULL;
  Tensor *stored = record->object;
  Variable *variable = variable_of(stored, NULL);
  if (flags & CAPTURE_ACCUMULATES && !dtype_is_inexact(variable ? variable->dtype : stored->dtype)) {
    damaged(reader, "a tensor that is not floating or complex accumulates gradients");
    return NULL;
  }
  Tensor *capture = variable ? capture_variable(reader, stored, flags) : capture_tensor(reader, record, flags);
  if (capture && gradient) {
    restore_gradient(reader, variable ? variable->value : capture, gradient->object);
  }
  return capture;
}
