// Case, white space, lengths and substrings.
#include <inttypes.h>

#include "ops.h"
#include "tensorflow/data/elements.h"

static void change_case(const Call *call, Wire input, Text *output, uint8_t first_letter) {
  text_add_wire(output, input);
  for (size_t i = 0; i < output->size; i++) {
    uint8_t byte = output->data[i];
    if (byte >= first_letter && byte < first_letter + 26) output->data[i] ^= 'a' ^ 'A';
    if (byte < 0x80 || !ATTR(call, encoding).count) continue;
    fail(call->status, TF_UNIMPLEMENTED, "encoding 'utf-8' is supported only for ASCII text");
    return;
  }
}

static void to_lower(const Call *call, Wire input, Text *output) { change_case(call, input, output, 'A'); }
static void to_upper(const Call *call, Wire input, Text *output) { change_case(call, input, output, 'a'); }
static void strip(const Call *call, Wire input, Text *output) { text_add_wire(output, without_outer_spaces(input)); }

bool string_lower_kernel(Call *call) { return map_strings(call, to_lower); }
bool string_upper_kernel(Call *call) { return map_strings(call, to_upper); }
bool string_strip_kernel(Call *call) { return map_strings(call, strip); }

static bool counts_bytes(const Call *call) { return strcmp(ATTR(call, unit).text, "BYTE") == 0; }
static bool continues_character(uint8_t byte) { return (byte & 0xc0) == 0x80; }

static int64_t length_of(Wire text, bool in_bytes) {
  int64_t length = wire_left(text);
  for (; !in_bytes && text.at < text.end; text.at++) length -= continues_character(*text.at);
  return length;
}

// Where the text is after `count` bytes or characters, or its end.
static const uint8_t *after(Wire text, uint64_t count, bool in_bytes) {
  if (in_bytes) return count < wire_left(text) ? text.at + count : text.end;
  for (; count > 0 && text.at < text.end; count--) {
    while (++text.at < text.end && continues_character(*text.at)) continue;
  }
  return text.at;
}

bool string_length_kernel(Call *call) {
  bool in_bytes = counts_bytes(call);
  for (int64_t i = 0; i < call->in[0]->size; i++) {
    int64_t length = length_of(string_at(call->in[0], i), in_bytes);
    if (length > INT32_MAX) return invalid(call->status, "a string is too long for its length to be an int32");
    set_int(call->out[0], i, length);
  }
  return true;
}

bool substr_rule(Call *call) {
  const Tensor *positions = call->in[1];
  Shape shape;
  shape_set(&shape, call->in[0]->rank, call->in[0]->shape);
  return expect_shape(call, 2, positions->rank, positions->shape) &&
         shape_broadcast(&shape, positions->rank, positions->shape, call->status) &&
         call_output(call, 0, shape.rank, shape.dims);
}

// The element of `x` that broadcasting puts at `index` of `like`.
static int64_t broadcast_index(const Tensor *x, const Tensor *like, int64_t index) {
  int64_t found = 0;
  for (int back = 1; back <= x->rank; back++) {
    int64_t length = like->shape[like->rank - back];
    if (x->shape[x->rank - back] > 1) found += index % length * x->strides[x->rank - back];
    index /= length;
  }
  return found;
}

bool substr_kernel(Call *call) {
  Tensor *parts = call->out[0];
  bool in_bytes = counts_bytes(call);
  for (int64_t i = 0; i < parts->size; i++) {
    Wire text = string_at(call->in[0], broadcast_index(call->in[0], parts, i));
    int64_t at = broadcast_index(call->in[1], parts, i), start = int_at(call->in[1], at);
    int64_t length = length_of(text, in_bytes);
    if (start < -length || start > length)
      return invalid(call->status, "pos %" PRId64 " is out of range for the string '%.*s'", start, WIRE_TEXT(text));
    text.at = after(text, start < 0 ? start + length : start, in_bytes);
    text.end = after(text, int_at(call->in[2], at), in_bytes);  // a negative length takes the rest
    if (!set_string(parts, i, text, call->status)) return false;
  }
  return true;
}
