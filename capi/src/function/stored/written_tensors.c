// Constants, variables and captured tensors. Of a buffer, only the parts that they reach are stored, each part once.
#include <stdlib.h>

#include "base/containers/hash.h"
#include "core/future.h"
#include "function/constants.h"
#include "function/stored/writer.h"
#include "runtime/history/node.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/variable.h"

// The memory that a tensor reaches.
typedef struct {
  uintptr_t owner;  // tensors whose writes can reach each other have the same one
  const char *start, *end;
  const Tensor *value;
  const TFE_TensorHandle *handle;
} Span;

static Span span_of(Writer *writer, const Tensor *value) {
  int64_t before = 0, after = 0;
  if (dtype_is_opaque(value->dtype)) {
    fail(writer->status, TF_UNIMPLEMENTED, "a %s tensor that is no variable cannot be stored",
         dtype_name(value->dtype));
  } else if (!value->device->interface->host_memory || value->form != TENSOR_VALUE) {
    fail(writer->status, TF_UNIMPLEMENTED, "a tensor on %s cannot be stored", device_short_name(value->device));
  } else if (buffer_wait(value->buffer, writer->status) && value->size > 0) {
    measure_span(dtype_size(value->dtype), value->rank, value->shape, value->strides, &before, &after, writer->status);
  }
  return (Span){.start = value->data - before, .end = value->data + after, .value = value};
}

// The padding keeps elements aligned.
static int write_elements(Writer *writer, DType dtype, int padding, const char *start, const char *end) {
  if (dtype != TF_STRING) return write_raw_record(writer, RECORD_BYTES, padding, start, end - start);
  Text body = {.status = writer->status};
  put_number(&body, (end - start) / sizeof(TF_TString));
  for (const TF_TString *cell = (const TF_TString *)start; cell < (const TF_TString *)end; cell++) {
    put_text(&body, string_data(cell), string_size(cell));
  }
  return write_record(writer, RECORD_STRINGS, &body);
}

static int write_tensor(Writer *writer, const Tensor *value, int elements, int64_t byte_offset) {
  Text body = {.status = writer->status};
  put_number(&body, value->dtype);
  put_numbers(&body, value->shape, value->rank);
  for (int i = 0; i < value->rank; i++) put_number(&body, value->strides[i]);
  put_number(&body, elements);
  put_number(&body, value->dtype == TF_STRING ? byte_offset / (int64_t)sizeof(TF_TString) : byte_offset);
  return write_record(writer, RECORD_TENSOR, &body);
}

static uint64_t key_of(const Tensor *value) { return hash_word(hash_layout(value), (uintptr_t)value->data); }

int write_constant(Writer *writer, const Tensor *value) {
  if (value && !value->dense) value = frame_readable(&writer->frame, (Tensor *)value);
  if (!value || !status_ok(writer->status)) return NO_RECORD;
  int record = find_record(&writer->by_value, key_of(value));
  if (record != NO_RECORD) return record;
  Span span = span_of(writer, value);
  int elements = write_elements(writer, value->dtype, 0, span.start, span.end);
  return remember_record(writer, &writer->by_value, key_of(value),
                         write_tensor(writer, value, elements, value->data - span.start));
}

static bool accumulates(const Writer *writer, const Tensor *value) {
  return writer->keeps_gradients && value && value->tracked && node_accumulator(value->node, value->id);
}

static int write_gradient(Writer *writer, const Tensor *value) {
  Frame *frame = &writer->frame;
  if (!accumulates(writer, value)) return NO_RECORD;
  Tensor *grad = frame_own(frame, accumulator_read(value->node, node_accumulator(value->node, value->id)));
  return grad ? write_constant(writer, frame_own(frame, tensor_value(grad, writer->status))) : NO_RECORD;
}

static int write_capture(Writer *writer, CaptureFlags flags, int record, const Tensor *value) {
  int gradient = write_gradient(writer, value);
  Text body = {.status = writer->status};
  put_number(&body, flags | (accumulates(writer, value) ? CAPTURE_ACCUMULATES : 0));
  put_number(&body, record);
  put_number(&body, gradient);
  return write_record(writer, RECORD_CAPTURE, &body);
}

static int write_variable(Writer *writer, Variable *variable, CaptureFlags flags) {
  Tensor *value = frame_own(&writer->frame, variable_read(variable, NULL));
  int record = find_record(&writer->by_address, (uintptr_t)variable);
  if (record == NO_RECORD) {
    PT_HandleData declared;
    variable_get_data(variable, &declared);
    Text body = {.status = writer->status};
    put_number(&body, declared.dtype);
    put_numbers(&body, declared.dims, declared.num_dims);
    put_number(&body, write_constant(writer, value));
    record =
        remember_record(writer, &writer->by_address, (uintptr_t)variable, write_record(writer, RECORD_VARIABLE, &body));
  }
  return write_capture(writer, flags, record, value);
}

// Writes a variable at once. For a tensor, it gives true and its span.
static bool look_at(Writer *writer, const TFE_TensorHandle *handle, Span *span) {
  Frame *frame = &writer->frame;
  Tensor *tensor = frame_own(frame, handle_tensor(handle, writer->status));
  if (!tensor) return fail_within(writer->status, "a tensor that the function captures");
  bool is_variable = tensor->form == TENSOR_VARIABLE;
  Tensor *value = is_variable ? NULL : frame_own(frame, tensor_value(tensor, writer->status));
  Variable *variable = is_variable ? (Variable *)tensor->payload : value ? variable_of(value, NULL) : NULL;
  if (variable) {
    int record = write_variable(writer, variable, is_variable ? 0 : CAPTURE_IS_RESOURCE);
    remember_record(writer, &writer->by_address, (uintptr_t)handle, record);
  }
  if (variable || !value) return false;
  *span = span_of(writer, value);
  span->handle = handle;
  // Memory that outsiders can write to never moves, so whatever overlaps there is an alias.
  if (!buffer_is_exposed(value->buffer))
    span->owner = tensor->form == TENSOR_ALIAS ? (uintptr_t)tensor->payload : (uintptr_t)handle;
  return true;
}

static int compare_spans(const void *first, const void *second) {
  const Span *a = first, *b = second;
  return a->owner != b->owner ? (a->owner > b->owner) - (a->owner < b->owner)
                              : (a->start > b->start) - (a->start < b->start);
}

// Writes the spans that overlap the first, and gives how many those are.
static int write_aliases(Writer *writer, const Span *spans, int most) {
  const char *start = spans->start, *end = spans->end;
  int count = 0, alignment = 1;
  for (; count == 0 || (count < most && spans[count].owner == spans->owner && spans[count].start < end); count++) {
    if (spans[count].end > end) end = spans[count].end;
    if (spans->value->dtype != TF_STRING) alignment = max_i64(alignment, element_alignment(spans[count].value->dtype));
  }
  int padding = end > start ? (uintptr_t)start % alignment : 0;
  int elements = write_elements(writer, spans->value->dtype, padding, start, end);
  for (const Span *span = spans; span < spans + count; span++) {
    const Tensor *value = span->value;
    // Handles for one value are one capture, which has one gradient.
    uint64_t key = hash_word(hash_word(key_of(value), value->id), elements);
    int record = find_record(&writer->by_value, key);
    if (record == NO_RECORD) {
      int tensor = write_tensor(writer, value, elements, padding + (value->data - start));
      record =
          write_capture(writer, value->read_only || value->buffer->read_only ? CAPTURE_READ_ONLY : 0, tensor, value);
      remember_record(writer, &writer->by_value, key, record);
    }
    remember_record(writer, &writer->by_address, (uintptr_t)span->handle, record);
  }
  return count;
}

void write_captures(Writer *writer) {
  Span *spans = frame_array(&writer->frame, writer->captures.count, sizeof *spans);
  int count = 0;
  FOR_EACH(handle, &writer->captures) {
    if (status_ok(writer->status)) count += look_at(writer, *handle, &spans[count]);
  }
  if (status_ok(writer->status)) qsort(spans, count, sizeof *spans, compare_spans);
  for (int done = 0; status_ok(writer->status) && done < count;)
    done += write_aliases(writer, spans + done, count - done);
}
