#include "tensorflow/protobuf/tensor_proto.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "core/strings.h"
#include "tensorflow/protobuf/messages.h"

bool parse_shape_proto(Wire message, Shape *shape, Status *status) {
  bool unknown = false;
  shape->rank = 0;
  for (WireField field; wire_next(&message, &field, status);) {
    if (field.number == SHAPE_UNKNOWN_RANK) unknown = field.value;
    if (field.number != SHAPE_DIM) continue;
    if (shape->rank == MAX_RANK) return invalid(status, "a shape has at most %d dimensions", MAX_RANK);
    int64_t size = 0;
    for (WireField part; wire_next(&field.bytes, &part, status);) {
      if (part.number == DIM_SIZE) size = part.value;
    }
    shape->dims[shape->rank++] = size;
  }
  if (unknown) shape->rank = -1;
  return status_ok(status);
}

// The repeated field that lists the elements of a dtype, or their real and imaginary parts.
static WireField listing_of(DType dtype) {
  switch (dtype) {
    case TF_FLOAT: return (WireField){.number = 5, .type = WIRE_FIXED32};
    case TF_DOUBLE: return (WireField){.number = 6, .type = WIRE_FIXED64};
    case TF_STRING: return (WireField){.number = 8, .type = WIRE_BYTES};
    case TF_COMPLEX64: return (WireField){.number = 9, .type = WIRE_FIXED32};
    case TF_INT64: return (WireField){.number = 10, .type = WIRE_VARINT};
    case TF_BOOL: return (WireField){.number = 11, .type = WIRE_VARINT};
    case TF_COMPLEX128: return (WireField){.number = 12, .type = WIRE_FIXED64};
    case TF_HALF:
    case TF_BFLOAT16: return (WireField){.number = 13, .type = WIRE_VARINT};
    case TF_UINT32: return (WireField){.number = 16, .type = WIRE_VARINT};
    case TF_UINT64: return (WireField){.number = 17, .type = WIRE_VARINT};
    default: return (WireField){.number = 7, .type = WIRE_VARINT};
  }
}

static bool set_string(char *cell, const void *data, size_t size, Status *status) {
  return string_assign((TF_TString *)cell, data, size) || fail_no_memory(status, size);
}

// The last element that is listed fills the rest of the tensor, and any past its end are dropped.
static bool fill_from_listing(Tensor *tensor, Wire message, Status *status) {
  WireField listing = listing_of(tensor->dtype);
  int size = dtype_size(tensor->dtype), part = dtype_size(dtype_real(tensor->dtype));
  char *at = tensor->data, *end = at + tensor_bytes(tensor);
  for (WireField field; at < end && wire_next(&message, &field, status);) {
    if (field.number != listing.number) continue;
    if (tensor->dtype == TF_STRING) {
      if (!set_string(at, field.bytes.at, wire_left(field.bytes), status)) return false;
      at += size;
      continue;
    }
    for (uint64_t bits; at < end && wire_next_repeated(&field, listing.type, &bits, status); at += part) {
      if (tensor->dtype == TF_BOOL) bits = bits != 0;
      memcpy(at, &bits, part);  // little-endian
    }
  }
  if ((at - tensor->data) % size) return invalid(status, "a complex element has no imaginary part");
  for (; status_ok(status) && at > tensor->data && at < end; at += size) {
    const TF_TString *last = (TF_TString *)(at - size);
    if (tensor->dtype == TF_STRING) {
      set_string(at, string_data(last), string_size(last), status);
    } else {
      memcpy(at, at - size, size);
    }
  }
  return status_ok(status);
}

static bool fill_from_content(Tensor *tensor, Wire content, Status *status) {
  if (tensor->dtype == TF_STRING) return fail(status, TF_UNIMPLEMENTED, "a tensor's strings must be in string_val");
  if (wire_left(content) != tensor_bytes(tensor)) {
    return invalid(status, "a %s tensor of shape %s takes %zu bytes, not %zu", dtype_name(tensor->dtype),
                   SHAPE_OF(tensor), tensor_bytes(tensor), wire_left(content));
  }
  memcpy(tensor->data, content.at, wire_left(content));
  for (int64_t i = 0; tensor->dtype == TF_BOOL && i < tensor->size; i++) tensor->data[i] = tensor->data[i] != 0;
  return true;
}

Tensor *parse_tensor_proto(Frame *frame, Wire message) {
  Status *status = frame->status;
  int64_t dtype = 0;
  Shape shape = {0};
  Wire content = {0}, rest = message;
  for (WireField field; wire_next(&rest, &field, status);) {
    if (field.number == TENSOR_DTYPE) dtype = field.value;
    if (field.number == TENSOR_SHAPE) parse_shape_proto(field.bytes, &shape, status);
    if (field.number == TENSOR_CONTENT) content = field.bytes;
  }
  if (!dtype_is_valid(dtype) || dtype_is_opaque(dtype)) invalid(status, "a tensor cannot have dtype %" PRId64, dtype);
  if (shape.rank < 0) invalid(status, "a tensor's rank must be known");
  if (!status_ok(status)) return NULL;

  Tensor *tensor = frame_own(frame, tensor_zeros(&host_device, dtype, shape.rank, shape.dims, status));
  if (!tensor) return NULL;
  bool ok =
      wire_left(content) ? fill_from_content(tensor, content, status) : fill_from_listing(tensor, message, status);
  return ok ? tensor : NULL;
}

void put_shape(Text *out, uint32_t number, int rank, const int64_t *dims) {
  size_t shape = field_begin(out, number);
  if (rank < 0) put_int(out, SHAPE_UNKNOWN_RANK, true);
  for (int i = 0; i < rank; i++) {
    size_t dim = field_begin(out, SHAPE_DIM);
    if (dims[i]) put_int(out, DIM_SIZE, dims[i]);
    field_end(out, dim);
  }
  field_end(out, shape);
}

void put_tensor(Text *out, uint32_t number, const Tensor *tensor) {
  if (dtype_is_opaque(tensor->dtype))
    invalid(out->status, "a %s tensor cannot be serialized", dtype_name(tensor->dtype));
  size_t message = field_begin(out, number);
  put_int(out, TENSOR_DTYPE, tensor->dtype);
  put_shape(out, TENSOR_SHAPE, tensor->rank, tensor->shape);
  for (int64_t i = 0; tensor->dtype == TF_STRING && i < tensor->size; i++) {
    const TF_TString *cell = (const TF_TString *)tensor->data + i;
    put_bytes(out, listing_of(TF_STRING).number, wire_over(string_data(cell), string_size(cell)));
  }
  if (tensor->dtype != TF_STRING && tensor->size)
    put_bytes(out, TENSOR_CONTENT, wire_over(tensor->data, tensor_bytes(tensor)));
  field_end(out, message);
}
