// Tensors as text, spelled as TensorFlow spells them.
#include "core/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/strings.h"
#include "ops.h"

static void add_escaped(Text *text, const TF_TString *cell) {
  static const char special[] = "\n\r\t\"'\\", letters[] = "nrt\"'\\";
  for (size_t i = 0; i < string_size(cell); i++) {
    unsigned char byte = string_data(cell)[i];
    const char *found = byte ? strchr(special, byte) : NULL;
    char escape[8] = {byte};
    if (found) {
      sprintf(escape, "\\%c", letters[found - special]);
    } else if (byte < ' ' || byte == 0x7f) {
      sprintf(escape, "\\%03o", byte);
    }
    text_add(text, escape);
  }
}

// With few digits if those read back as the same number, and otherwise with enough.
static void add_float(Text *text, double value, bool is_double) {
  char digits[32];
  sprintf(digits, "%.*g", is_double ? 15 : 6, isnan(value) ? NAN : value);
  bool exact = isnan(value) || (is_double ? strtod(digits, NULL) : strtof(digits, NULL)) == value;
  if (!exact) sprintf(digits, "%.*g", is_double ? 17 : 9, value);
  text_add(text, digits);
}

static void add_element(Text *text, DType dtype, const char *element, const char *quote) {
  DType real = dtype_real(dtype);
  char digits[32] = "?";
  if (dtype == TF_STRING) {
    text_add(text, quote);
    add_escaped(text, (const TF_TString *)element);
    text_add(text, quote);
  } else if (dtype_is_complex(dtype)) {
    for (int part = 0; part < 2; part++) {
      text_add(text, part ? "," : "(");
      add_element(text, real, element + part * dtype_size(real), quote);
    }
    text_add(text, ")");
  } else if (dtype_is_float(dtype)) {
    add_float(text, load_double(dtype, element), dtype == TF_DOUBLE);
  } else {
    if (dtype_is_integer(dtype) || dtype == TF_BOOL) sprintf(digits, "%" PRId64, load_int(dtype, element));
    if (dtype == TF_UINT64) sprintf(digits, "%" PRIu64, *(const uint64_t *)element);
    text_add(text, digits);
  }
}

static void add_separator(Text *text, int rank, int axis) {
  for (int i = axis + 1; i < rank; i++) text_add(text, "\n");
  for (int i = axis + 1 < rank ? 0 : axis; i <= axis; i++) text_add(text, " ");
}

static void add_nested(Text *text, const Tensor *x, int axis, const char *data, int64_t edge) {
  if (axis == x->rank) {
    add_element(text, x->dtype, data, "\"");
    return;
  }
  text_add(text, "[");
  for (int64_t i = 0, length = x->size ? x->shape[axis] : 0; i < length; i++) {
    if (i) add_separator(text, x->rank, axis);
    if (i == edge && length - edge > edge) {
      text_add(text, "...");
      i = length - edge - 1;
    } else {
      add_nested(text, x, axis + 1, data + i * x->strides[axis] * dtype_size(x->dtype), edge);
    }
  }
  text_add(text, "]");
}

// Where the next placeholder starts, or the template's end.
static int next_placeholder(const Call *call, int from) {
  Attr template = ATTR(call, template), mark = ATTR(call, placeholder);
  const char *found = memmem(template.text + from, template.count - from, mark.text, mark.count);
  return found ? found - template.text : template.count;
}

bool string_format_rule(Call *call) {
  int count = 0, end = ATTR(call, template).count, step = ATTR(call, placeholder).count;
  if (!step) return invalid(call->status, "placeholder is empty");
  for (int at = next_placeholder(call, 0); at < end; at = next_placeholder(call, at + step)) count++;
  if (count == call->input_count) return call_output(call, 0, 0, NULL);
  return invalid(call->status, "template has %d placeholders, for %d inputs", count, call->input_count);
}

bool string_format_kernel(Call *call) {
  Text text = {.status = call->status};
  for (int i = 0, from = 0; i <= call->input_count; i++) {
    int at = next_placeholder(call, from);
    text_append(&text, ATTR(call, template).text + from, at - from);
    if (i == call->input_count) break;
    add_nested(&text, call->in[i], 0, call->in[i]->data, ATTR(call, summarize).i);
    from = at + ATTR(call, placeholder).count;
  }
  return text_finish(&text, (TF_TString *)call->out[0]->data);
}

static void add_first_elements(Text *text, const Tensor *x, int64_t limit) {
  int64_t count = limit < 0 ? x->size : min_i64(limit, x->size);
  text_add(text, " [");
  for (int64_t i = 0; i < count && text->size < STATUS_MESSAGE_BYTES; i++) {
    if (i) text_add(text, " ");
    add_element(text, x->dtype, x->data + i * dtype_size(x->dtype), "");
  }
  text_add(text, count < x->size ? "...]" : "]");
}

bool assert_compose(Call *call) {
  const Tensor *condition = expect_rank(call, 0, 0) ? frame_readable(call->frame, call->in[0]) : NULL;
  if (!condition || *condition->data) return condition;
  Text text = {.status = call->status};
  for (int i = 1; i < call->input_count; i++) {
    const Tensor *x = dtype_is_opaque(call->in[i]->dtype) ? call->in[i] : frame_readable(call->frame, call->in[i]);
    if (x) add_first_elements(&text, x, ATTR(call, summarize).i);
  }
  if (status_ok(call->status)) invalid(call->status, "assertion failed:%.*s", (int)text.size, text.data);
  text_free(&text);
  return false;
}
