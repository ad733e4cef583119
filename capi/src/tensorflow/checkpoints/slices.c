#include "tensorflow/checkpoints/slices.h"

#include "tensorflow/protobuf/writer.h"

enum { SLICE_EXTENT = 1, EXTENT_START = 1, EXTENT_LENGTH = 2 };

Shape slice_shape(const TensorSlice *slice) {
  Shape shape = {.rank = slice->whole.rank};
  for (int i = 0; i < shape.rank; i++) shape.dims[i] = slice_length(slice, i);
  return shape;
}

TensorSlice slice_of_all(int rank, const int64_t *dims) {
  TensorSlice slice = {0};
  shape_set(&slice.whole, rank, dims);
  for (int i = 0; i < rank; i++) slice.lengths[i] = WHOLE_AXIS;
  return slice;
}

static bool fits(const TensorSlice *slice) {
  bool ok = shape_size(slice->whole.rank, slice->whole.dims, &(int64_t){0}, NULL);
  for (int i = 0; ok && i < slice->whole.rank; i++) {
    int64_t start = slice->starts[i], length = slice_length(slice, i);
    ok = start >= 0 && length >= 0 && start <= slice->whole.dims[i] - length;
  }
  return ok;
}

static bool take(Wire *text, char expected) {
  bool found = wire_left(*text) && *text->at == expected;
  if (found) text->at++;
  return found;
}

static bool take_count(Wire *text, int64_t *count) {
  const uint8_t *start = text->at;
  for (*count = 0; wire_left(*text) && *text->at >= '0' && *text->at <= '9' && *count <= PT_MAX_ELEMENTS;)
    *count = *count * 10 + (*text->at++ - '0');
  return text->at != start;
}

bool slice_from_text(Wire text, TensorSlice *slice, Status *status) {
  Shape whole = {0};
  Wire rest = text;
  for (Wire ahead = text; whole.rank < MAX_RANK && take_count(&ahead, &whole.dims[whole.rank]) && take(&ahead, ' ');)
    rest = ahead, whole.rank++;
  *slice = slice_of_all(whole.rank, whole.dims);
  bool ok = true;
  for (int i = 0; ok && i < whole.rank; i++) {
    ok = (i == 0 || take(&rest, ':')) &&
         (take(&rest, '-') ||
          (take_count(&rest, &slice->starts[i]) && take(&rest, ',') && take_count(&rest, &slice->lengths[i])));
  }
  return (ok && !wire_left(rest) && fits(slice)) ||
         invalid(status, "'%.*s' is not a shape and a slice of it, such as '4 5 0,2:-'", WIRE_TEXT(text));
}

bool slice_from_proto(Wire message, const Shape *whole, TensorSlice *slice, Status *status) {
  *slice = slice_of_all(whole->rank, whole->dims);
  bool ok = wire_count(message, SLICE_EXTENT) == whole->rank;
  Wire extent;
  for (int i = 0; ok && i < whole->rank && wire_next_bytes(&message, SLICE_EXTENT, &extent); i++) {
    for (WireField field; wire_next(&extent, &field, NULL);) {
      if (field.number == EXTENT_START) slice->starts[i] = field.value;
      if (field.number == EXTENT_LENGTH) slice->lengths[i] = field.value;
    }
  }
  return (ok && fits(slice)) || fail(status, TF_DATA_LOSS, "a stored slice does not lie within its tensor");
}

void put_slice(Text *out, uint32_t number, const TensorSlice *slice) {
  size_t message = field_begin(out, number);
  for (int i = 0; i < slice->whole.rank; i++) {
    size_t extent = field_begin(out, SLICE_EXTENT);
    if (slice->starts[i]) put_int(out, EXTENT_START, slice->starts[i]);
    if (slice->lengths[i] != WHOLE_AXIS) put_int(out, EXTENT_LENGTH, slice->lengths[i]);
    field_end(out, extent);
  }
  field_end(out, message);
}

static void put_byte(Text *out, uint8_t byte) { text_append(out, (const char *)&byte, 1); }

// Big-endian, with its first bits flipped, one for each of its bytes. That keeps the order of the numbers.
static void put_ordered(Text *out, int64_t number) {
  int bytes = 1;
  while (bytes < 9 && (number < 0 ? ~number : number) >> (7 * bytes - 1)) bytes++;
  for (int i = 0; i < bytes; i++) {
    uint8_t flipped = 0xff00 >> max_i64(0, min_i64(bytes - 8 * i, 8));
    put_byte(out, number >> min_i64(8 * (bytes - 1 - i), 63) ^ flipped);
  }
}

void put_slice_key(Text *out, Wire name, const TensorSlice *slice) {
  put_byte(out, 0);
  for (size_t i = 0; i < wire_left(name); i++) {
    put_byte(out, name.at[i]);
    if (name.at[i] == 0 || name.at[i] == 0xff) put_byte(out, ~name.at[i]);
  }
  int rank = slice->whole.rank;
  text_append(out, (char[]){0, 1, rank > 0, rank}, 3 + (rank > 0));
  for (int i = 0; i < rank; i++) {
    put_ordered(out, slice->starts[i]);
    put_ordered(out, slice->lengths[i]);
  }
}
