#include "api/execution/operands.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/calls/signature.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/context.h"

// How many words the operand at `word` takes, or 0 if they are not all there.
static int operand_length(const int64_t *word, const int64_t *end) {
  if (!is_literal(*word)) return 1;
  if (end - word < 2) return 0;
  if (*word != PT_LITERAL_INTS) return 2;
  return word[1] >= 0 && word[1] <= end - word - 2 ? 2 + word[1] : 0;
}

static const ArgDef *arg_of(const OpDef *op, const Attr *attrs, int index) {
  return &op->inputs[op->has_lists ? arg_at(op->inputs, attrs, index, NULL) : index];
}

// What the op or the other operands call for; failing that, the usual dtype for the literal.
static DType literal_dtype(const OpDef *op, const Attr *attrs, const List *inputs, int index, PT_Literal tag) {
  const ArgDef *arg = arg_of(op, attrs, index);
  if (arg->type_attr == NO_ATTR) return arg->dtype;
  if (arg->type_attr != arg->count_attr) {
    if (attrs[arg->type_attr].is_set && dtype_is_valid(attrs[arg->type_attr].i)) return attrs[arg->type_attr].i;
    for (int i = 0; i < inputs->count; i++) {
      const Tensor *other = inputs->items[i];
      if (other && arg_of(op, attrs, i)->type_attr == arg->type_attr) return other->dtype;
    }
  }
  DTypeSet allowed = op->attrs[arg->type_attr].allowed;
  if (tag != PT_LITERAL_DOUBLE_BITS && dtype_in(TF_INT64, allowed)) return TF_INT64;
  return tag != PT_LITERAL_DOUBLE_BITS && dtype_in(TF_INT32, allowed) ? TF_INT32 : TF_FLOAT;
}

static bool store_literal_int(DType dtype, void *element, int64_t value, Status *status) {
  if (UNLIKELY(!int_fits(dtype, value))) {
    return fail_because(status, PT_CAUSE_OVERFLOW, "%" PRId64 " does not fit in %s", value, dtype_name(dtype));
  }
  store_int(dtype, element, value);
  return true;
}

static Tensor *literal_vector(const Device *device, const int64_t *values, int64_t count, DType dtype, Status *status) {
  Tensor *vector = tensor_new(device, dtype, 1, &count, status);
  if (vector && dtype == TF_INT64) memcpy(vector->data, values, count * sizeof *values);
  for (int64_t i = 0; vector && dtype != TF_INT64 && i < count; i++) {
    if (store_literal_int(dtype, vector->data + i * dtype_size(dtype), values[i], status)) continue;
    release(vector);
    return NULL;
  }
  return vector;
}

static bool check_literal(PT_Literal tag, DType dtype, Status *status) {
  if (dtype_is_inexact(dtype) || (tag != PT_LITERAL_DOUBLE_BITS && dtype_is_integer(dtype))) return true;
  return fail_because(status, PT_CAUSE_DTYPE, "%s cannot stand for an operand of dtype %s",
                      tag == PT_LITERAL_DOUBLE_BITS ? "a float" : "an integer", dtype_name(dtype));
}

bool store_literal(const int64_t *word, DType dtype, void *element, Status *status) {
  if (!check_literal(*word, dtype, status)) return false;
  if (*word == PT_LITERAL_INT) return store_literal_int(dtype, element, word[1], status);
  double value;
  memcpy(&value, &word[1], sizeof value);
  store_double(dtype, element, value);
  return true;
}

static Tensor *literal_value(Frame *frame, const Device *device, const int64_t *word, DType dtype) {
  Status *status = frame->status;
  if (*word == PT_LITERAL_INTS) {
    return check_literal(*word, dtype, status) ? literal_vector(device, word + 2, word[1], dtype, status) : NULL;
  }
  _Alignas(16) char element[16];
  if (!store_literal(word, dtype, element, status)) return NULL;
  return context_scalar(frame->context, device, dtype, element, status);
}

// Literals are made where the op will run.
static const Device *literal_device(const Frame *frame, const List *inputs) {
  const Device *device = frame->device;
  for (int i = 0; !device && i < inputs->count; i++)
    device = inputs->items[i] ? ((Tensor *)inputs->items[i])->device : NULL;
  return device_for_elements(device);
}

static bool fill_literals(Frame *frame, const OpDef *op, Attr *attrs, const int64_t *word, const int64_t *end,
                          List *inputs) {
  bool counted = !op->has_lists && inputs->count == op->input_count;
  if (!counted && !infer_list_lengths(op, attrs, inputs->count, frame->status)) return false;
  const Device *device = literal_device(frame, inputs);
  for (int i = 0; word < end; word += operand_length(word, end), i++) {
    if (inputs->items[i]) continue;
    if (!(inputs->items[i] = literal_value(frame, device, word, literal_dtype(op, attrs, inputs, i, *word))))
      return false;
  }
  return true;
}

bool read_operands(Frame *frame, const OpDef *op, Attr *attrs, const int64_t *words, int word_count, List *inputs,
                   Tensor **viewed) {
  Status *status = frame->status;
  const int64_t *end = words + word_count;
  bool has_literals = false;
  for (const int64_t *word = words; word < end;) {
    int length = operand_length(word, end);
    if (UNLIKELY(!length)) return invalid(status, "the last literal is cut short");
    const TFE_TensorHandle *handle = (const TFE_TensorHandle *)*word;
    Tensor *value = NULL;
    if (length > 1) {
      has_literals = true;
    } else if (viewed && word == words) {
      *viewed = frame_own(frame, handle_alias(handle, status));
      if (!*viewed || !(value = tensor_value(*viewed, status))) return false;
    } else if (!(value = handle_value(handle, status))) {
      return false;
    }
    if (!list_push(inputs, value, status)) {
      release(value);
      return false;
    }
    word += length;
  }
  return !has_literals || fill_literals(frame, op, attrs, words, end, inputs);
}
