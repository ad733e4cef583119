// Strings as raw bytes, and in the base64 that is safe for the web.
#include "ops.h"
#include "tensorflow/data/elements.h"

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

static void encode_base64(const Call *call, Wire input, Text *output) {
  for (int count; (count = min_i64(wire_left(input), 3)); input.at += count) {
    uint32_t bits = 0;
    char digits[] = "====";
    for (int i = 0; i < count; i++) bits |= input.at[i] << (16 - 8 * i);
    for (int i = 0; i <= count; i++) digits[i] = BASE64[bits >> (18 - 6 * i) & 63];
    text_append(output, digits, ATTR(call, pad).i ? 4 : count + 1);
  }
}

static void decode_base64(const Call *call, Wire input, Text *output) {
  bool may_be_padded = wire_left(input) % 4 == 0;
  for (int i = 0; may_be_padded && i < 2 && wire_left(input) && input.end[-1] == '='; i++) input.end--;
  if (wire_left(input) % 4 == 1) invalid(call->status, "base64 cannot have a length of one more than a multiple of 4");
  for (uint32_t bits = 0, held = 0; status_ok(call->status) && input.at < input.end; input.at++) {
    const char *digit = memchr(BASE64, *input.at, sizeof BASE64 - 1);
    if (!digit) {
      invalid(call->status, "byte 0x%02x is not web-safe base64, which has - and _ for + and /", *input.at);
      return;
    }
    bits = bits << 6 | (digit - BASE64);
    if ((held += 6) >= 8) text_append(output, &(char){bits >> (held -= 8)}, 1);
  }
}

bool encode_base64_kernel(Call *call) { return map_strings(call, encode_base64); }
bool decode_base64_kernel(Call *call) { return map_strings(call, decode_base64); }

static void reverse_each(char *data, size_t bytes, int unit) {
  for (char *item = data; item < data + bytes; item += unit) {
    for (int i = 0; i < unit / 2; i++) {
      char held = item[i];
      item[i] = item[unit - 1 - i];
      item[unit - 1 - i] = held;
    }
  }
}

bool decode_raw_kernel(Call *call) {
  const Tensor *strings = call->in[0];
  DType dtype = call_output_dtype(call, 0);
  size_t bytes = strings->size ? wire_left(string_at(strings, 0)) : 0;
  for (int64_t i = 1; i < strings->size; i++) {
    if (wire_left(string_at(strings, i)) == bytes) continue;
    return invalid(call->status, "the strings must be of one size, not %zu and %zu", bytes,
                   wire_left(string_at(strings, i)));
  }
  if (bytes % dtype_size(dtype))
    return invalid(call->status, "%zu bytes are no whole number of %s values", bytes, dtype_name(dtype));
  Shape shape;
  shape_set(&shape, strings->rank, strings->shape);
  if (!shape_extend(&shape, 1, &(int64_t){bytes / dtype_size(dtype)}, call->status) ||
      !call_output(call, 0, shape.rank, shape.dims)) {
    return false;
  }
  Tensor *values = call->out[0];
  if (!values->size) return true;
  for (int64_t i = 0; i < strings->size; i++) memcpy(values->data + i * bytes, string_at(strings, i).at, bytes);
  if (!ATTR(call, little_endian).i) reverse_each(values->data, tensor_bytes(values), dtype_size(dtype_real(dtype)));
  for (int64_t i = 0; dtype == TF_BOOL && i < values->size; i++) values->data[i] = values->data[i] != 0;
  return true;
}
