// Numbers to strings and back, whatever the program's locale.
#include "tensorflow/text/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/os/numbers.h"
#include "ops.h"
#include "tensorflow/data/elements.h"

// The longest that width and precision may be, and room for the largest float64 besides.
enum { MAX_DIGITS = 1000, NUMBER_BYTES = MAX_DIGITS + 320 };

static bool parse_integer(Wire text, DType dtype, void *element) {
  bool is_negative = *text.at == '-';
  text.at += is_negative || *text.at == '+';
  uint64_t size = 0;
  if (text.at == text.end) return false;
  for (; text.at < text.end; text.at++) {
    unsigned digit = *text.at - '0';
    if (digit > 9 || __builtin_mul_overflow(size, 10, &size) || __builtin_add_overflow(size, digit, &size))
      return false;
  }
  int64_t value = is_negative ? -size : size;
  store_int(dtype, element, value);
  if (dtype == TF_UINT64) return !is_negative;
  return (!size || (value < 0) == is_negative) && int_fits(dtype, value);
}

static bool parse_float(Wire text, DType dtype, void *element) {
  char digits[NUMBER_BYTES], *end;
  if (wire_left(text) >= sizeof digits) return false;
  memcpy(digits, text.at, wire_left(text));
  digits[wire_left(text)] = '\0';
  NumberStyle programs;
  use_plain_numbers(&programs);
  store_double(dtype, element, dtype == TF_FLOAT ? strtof(digits, &end) : strtod(digits, &end));
  restore_numbers(&programs);
  return end == digits + wire_left(text);
}

bool parse_number(Wire text, DType dtype, void *element, Status *status) {
  Wire number = without_outer_spaces(text);
  bool is_real = dtype_is_integer(dtype) || dtype_is_float(dtype);
  if (is_real && wire_left(number) && (dtype_is_float(dtype) ? parse_float : parse_integer)(number, dtype, element))
    return true;
  return invalid(status, "'%.*s' cannot be read as %s", WIRE_TEXT(text), dtype_name(dtype));
}

bool string_to_number_kernel(Call *call) {
  Tensor *numbers = call->out[0];
  for (int64_t i = 0; i < numbers->size; i++) {
    if (!parse_number(string_at(call->in[0], i), numbers->dtype, element_at(numbers, i), call->status)) return false;
  }
  return true;
}

bool as_string_rule(Call *call) {
  Attr fill = ATTR(call, fill);
  bool scientific = ATTR(call, scientific).i, shortest = ATTR(call, shortest).i;
  if (!dtype_is_inexact(call->in[0]->dtype) && (scientific || shortest || ATTR(call, precision).i >= 0))
    return invalid(call->status, "scientific, shortest and precision are not for %s", dtype_name(call->in[0]->dtype));
  if (scientific && shortest) return invalid(call->status, "scientific and shortest exclude each other");
  if (fill.count > 1 || (fill.count && !memchr(" +-0#", *fill.text, 5)))
    return invalid(call->status, "fill must be empty, a space, or one of + - 0 #");
  if (ATTR(call, width).i > MAX_DIGITS || ATTR(call, precision).i > MAX_DIGITS)
    return invalid(call->status, "width and precision can be at most %d", MAX_DIGITS);
  return same_shape_rule(call);
}

static void add_number(Text *text, const Call *call, DType dtype, const char *element) {
  const char *conversion = dtype == TF_UINT64         ? PRIu64
                           : dtype_is_integer(dtype)  ? PRId64
                           : ATTR(call, scientific).i ? "e"
                           : ATTR(call, shortest).i   ? "g"
                                                      : "f";
  char format[16], digits[NUMBER_BYTES];
  int width = max_i64(ATTR(call, width).i, 0), precision = max_i64(ATTR(call, precision).i, -1);
  snprintf(format, sizeof format, "%%%s*.*%s", ATTR(call, fill).text, conversion);
  if (dtype_is_float(dtype)) {
    snprintf(digits, sizeof digits, format, width, precision, load_double(dtype, element));
  } else {
    int64_t bits = dtype == TF_UINT64 ? *(const int64_t *)element : load_int(dtype, element);
    snprintf(digits, sizeof digits, format, width, precision, bits);
  }
  text_add(text, digits);
}

static void add_as_string(Text *text, const Call *call, int64_t index) {
  const Tensor *x = call->in[0];
  const char *element = element_at(x, index);
  DType real = dtype_real(x->dtype);
  if (x->dtype == TF_BOOL) {
    text_add(text, *element ? "true" : "false");
  } else if (x->dtype == TF_STRING) {
    for (int64_t i = wire_left(string_at(x, index)); i < ATTR(call, width).i; i++) text_add(text, " ");
    text_add_wire(text, string_at(x, index));
  } else if (dtype_is_complex(x->dtype)) {
    for (int part = 0; part < 2; part++) {
      text_add(text, part ? "," : "(");
      add_number(text, call, real, element + part * dtype_size(real));
    }
    text_add(text, ")");
  } else {
    add_number(text, call, x->dtype, element);
  }
}

bool as_string_kernel(Call *call) {
  Text text = {.status = call->status};
  NumberStyle programs;
  use_plain_numbers(&programs);
  for (int64_t i = 0; status_ok(call->status) && i < call->in[0]->size; i++) {
    add_as_string(&text, call, i);
    take_string(call->out[0], i, &text);
  }
  restore_numbers(&programs);
  text_free(&text);
  return status_ok(call->status);
}
