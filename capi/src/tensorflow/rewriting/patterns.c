#include "tensorflow/rewriting/patterns.h"

#include <float.h>
#include <math.h>

#include "ops/arrays/views.h"

static bool is_letter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }

// Where the next operand begins.
static const char *after_operand(const char *pattern) {
  for (int depth = 0; depth > 0 || (*pattern != ',' && *pattern != ')'); pattern++)
    depth += (*pattern == '(') - (*pattern == ')');
  return pattern + 1;
}

// strtod would follow the locale.
static double parse_number(const char *text) {
  double sign = *text == '-' ? -1 : 1, digits = 0, divisor = 0;
  for (text += sign < 0; *text != ',' && *text != ')'; text++) {
    divisor = *text == '.' ? 1 : divisor * 10;
    if (*text != '.') digits = digits * 10 + (*text - '0');
  }
  return sign * digits / (divisor ? divisor : 1);
}

static bool has_name(const Step *step, const char *pattern, size_t length) {
  bool is_moment = is_op(step, OP_Mean) && step->out[0]->rank == step->in[0]->rank;
  const char *name = is_moment ? "Moment" : step->op->name;
  return strncmp(name, pattern, length) == 0 && !name[length];
}

static bool commutes(const Step *step) {
  return is_op(step, OP_Mul) || is_op(step, OP_AddV2) || is_op(step, OP_Maximum) || is_op(step, OP_SquaredDifference);
}

static bool operands_match(const Step *step, bool swapped, const char *operand, Bindings *bindings) {
  Bindings found = *bindings;
  if (is_op(step, OP_Mean) && !found.moment) found.moment = step->out[0];
  if (is_op(step, OP_Mean) && !same_shape(found.moment, step->out[0])) return false;
  for (int i = 0; operand[-1] != ')'; i++, operand = after_operand(operand)) {
    if (!matches(step->in[i ^ swapped], operand, &found)) return false;
  }
  *bindings = found;
  return true;
}

bool matches(Tensor *tensor, const char *pattern, Bindings *bindings) {
  if (tensor->dtype != TF_FLOAT) return false;
  if (!is_letter(*pattern)) {
    double number = parse_number(pattern);
    return tensor->rank == 0 && is_number(tensor) && fabs(number_in(tensor) - number) <= 3e-7 * fabs(number);
  }
  if (!is_letter(pattern[1])) {
    Tensor **bound = &BOUND(*bindings, *pattern);
    if (!*bound && (*pattern >= 'a' || is_constant(tensor))) *bound = tensor;
    return *bound == tensor;
  }
  const Step *step = maker_of(tensor);
  size_t length = strcspn(pattern, "(");
  if (!step || !has_name(step, pattern, length)) return false;
  const char *operands = pattern + length + 1;
  return operands_match(step, false, operands, bindings) ||
         (commutes(step) && operands_match(step, true, operands, bindings));
}

bool lies_within(const Tensor *tensor, float low, float high) {
  if (!is_constant(tensor) || tensor->dtype != TF_FLOAT || !(tensor->dense || tensor->size == 1)) return false;
  const float *values = (const float *)tensor->data;
  bool within = true;
  for (int64_t i = 0; within && i < tensor->size; i++) within = values[i] >= low && values[i] <= high;
  return within;
}

bool is_all(const Tensor *tensor, float value) { return lies_within(tensor, value, value); }
bool is_finite(const Tensor *tensor) { return lies_within(tensor, -FLT_MAX, FLT_MAX); }

Tensor *transposed_matrices(Frame *frame, Tensor *x) {
  if (!x) return NULL;
  int64_t order[MAX_RANK];
  for (int i = 0; i < x->rank; i++) order[i] = i < x->rank - 2 ? i : 2 * x->rank - 3 - i;
  return transposed(frame, x, x->rank, order);
}

Tensor *as_channels(Frame *frame, Tensor *constant, const Tensor *like, int64_t width) {
  int first = like->rank;
  int64_t size = 1, varying = 1;
  while (first > 0 && size < width) size *= like->shape[--first];
  int rank = like->rank - first, own = min_i64(rank, constant->rank);
  for (int i = constant->rank - own; i < constant->rank; i++) varying *= constant->shape[i];
  if (!is_constant(constant) || like->size == 0 || size != width || varying != constant->size) return NULL;
  Tensor *trailing = reshaped(frame, constant, own, constant->shape + constant->rank - own);
  Tensor *spread = op_BroadcastTo(frame, trailing, frame_ints(frame, like->shape + first, rank));
  Tensor *vector = reshaped(frame, spread, 1, &width);
  return is_constant(vector) ? frame_readable(frame, vector) : NULL;
}
