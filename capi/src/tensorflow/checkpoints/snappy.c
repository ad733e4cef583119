#include "tensorflow/checkpoints/snappy.h"

#include <string.h>

enum { LITERAL, NEAR_COPY, MIDDLE_COPY, FAR_COPY };
// Three bytes stand for 64 at best.
enum { GREATEST_RATIO = 22 };

static bool take_number(Wire *input, size_t bytes, uint64_t *number) {
  *number = 0;
  if (wire_left(*input) < bytes) return false;
  memcpy(number, input->at, bytes);
  input->at += bytes;
  return true;
}

static bool expand_element(Wire *input, uint8_t *output, size_t *filled, size_t size) {
  unsigned kind = *input->at & 3;
  uint64_t length = *input->at++ >> 2, distance;
  if (kind == LITERAL) {
    if (length >= 60 && !take_number(input, length - 59, &length)) return false;
    if (++length > wire_left(*input) || length > size - *filled) return false;
    memcpy(output + *filled, input->at, length);
    input->at += length, *filled += length;
    return true;
  }
  if (!take_number(input, 1 << (kind - 1), &distance)) return false;
  if (kind == NEAR_COPY) distance |= length >> 3 << 8, length = (length & 7) + 3;
  if (distance == 0 || distance > *filled || ++length > size - *filled) return false;
  // A copy may overlap its source, and so repeat it.
  for (; length > 0; length--, ++*filled) output[*filled] = output[*filled - distance];
  return true;
}

bool snappy_expand(Frame *frame, Wire *bytes) {
  uint64_t size;
  size_t filled = 0;
  bool ok = wire_value(bytes, WIRE_VARINT, &size, NULL) && size <= GREATEST_RATIO * wire_left(*bytes);
  uint8_t *output = ok ? frame_array(frame, size, 1) : NULL;
  if (ok && !output) return false;
  while (ok && wire_left(*bytes)) ok = expand_element(bytes, output, &filled, size);
  *bytes = wire_over(output, filled);
  return (ok && filled == size) || fail(frame->status, TF_DATA_LOSS, "a compressed block is corrupt");
}
