// The ways in which versions of Keras spell out a layer norm or a group norm.
#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

#define MEAN "Moment(x)"
#define CENTERED "Sub(x," MEAN ")"
#define INVERSE "Rsqrt(AddV2(v,E))"
#define SLOPE "Mul(" INVERSE ",G)"

// G is the scale, B the offset, E epsilon and v the variance.
static const char *const norms[] = {
    "AddV2(Mul(" CENTERED "," SLOPE "),B)",
    "AddV2(Mul(x," SLOPE "),Sub(B,Mul(" MEAN "," SLOPE ")))",
    "AddV2(Mul(x," SLOPE "),AddV2(Mul(Neg(" MEAN ")," SLOPE "),B))",
    "AddV2(Mul(Mul(" CENTERED "," INVERSE "),G),B)",
    "AddV2(Mul(RealDiv(" CENTERED ",Sqrt(AddV2(v,E))),G),B)",
};

static const char *const variances[] = {
    "Moment(Square(" CENTERED "))",
    "Moment(SquaredDifference(x," MEAN "))",
    "Sub(Moment(Square(" CENTERED ")),Square(Moment(" CENTERED ")))",
    "Sub(Moment(Square(x)),Square(" MEAN "))",
};

static bool matches_any(Tensor *tensor, const char *const *patterns, int count, Bindings *found) {
  while (count > 0 && !matches(tensor, patterns[count - 1], found)) count--;
  return count > 0;
}

static Tensor *layer_norm(Frame *frame, const Tensor *out, Tensor *x, const Bindings *found, double epsilon) {
  Tensor *scale = as_channels(frame, BOUND(*found, 'G'), out, last_dim(out));
  Tensor *offset = as_channels(frame, BOUND(*found, 'B'), out, last_dim(out));
  bool suits = scale && offset && x->size == out->size;
  return suits ? op_LayerNorm(frame, shaped_like(frame, x, out), scale, offset, epsilon) : NULL;
}

// The statistics are for each example and each index along one axis, which is not the second.
static Tensor *group_norm(Frame *frame, Tensor *x, const Tensor *moment, const Bindings *found, double epsilon) {
  int axis = x->rank - 1;
  while (axis > 0 && moment->shape[axis] == 1) axis--;
  if (axis < 2 || moment->size != x->shape[0] * x->shape[axis] || moment->shape[0] != x->shape[0]) return NULL;
  int64_t shape[] = {x->shape[0], dims_product(x->shape, 1, axis), x->shape[axis],
                     dims_product(x->shape, axis + 1, x->rank)};
  Tensor *scale = as_channels(frame, BOUND(*found, 'G'), x, shape[2] * shape[3]);
  Tensor *offset = as_channels(frame, BOUND(*found, 'B'), x, shape[2] * shape[3]);
  if (!scale || !offset) return NULL;
  scale = reshaped(frame, scale, 2, shape + 2), offset = reshaped(frame, offset, 2, shape + 2);
  return shaped_like(frame, op_GroupNorm(frame, reshaped(frame, x, 4, shape), scale, offset, epsilon, false), x);
}

// Keras 2 makes each row a channel of one image, and normalizes that as a batch.
static Tensor *from_batch_norm(Frame *frame, Tensor *out) {
  Bindings found = {0};
  if (!matches(out, "AddV2(Mul(Reshape(n),G),B)", &found)) return NULL;
  const Step *norm = maker_of(BOUND(found, 'n'));
  if (!is_fused_batch_norm(norm) || norm->out[0] != BOUND(found, 'n') || !ATTR(norm, is_training).i) return NULL;
  Tensor *x = norm->in[0];
  bool has_rows = ATTR(norm, data_format).text[1] == 'C' && x->shape[0] == 1 && x->shape[1] * last_dim(out) == x->size;
  bool is_plain = has_rows && ATTR(norm, epsilon).f > 0 && is_all(norm->in[1], 1) && is_all(norm->in[2], 0);
  return is_plain ? layer_norm(frame, out, x, &found, ATTR(norm, epsilon).f) : NULL;
}

Tensor *recognize_norm(Rewriter *rewriter, const Step *step) {
  Tensor *out = step->out[0];
  Bindings found = {0};
  if (!matches_any(out, norms, COUNT_OF(norms), &found)) return from_batch_norm(&rewriter->frame, out);
  Tensor *x = BOUND(found, 'x'), *variance = BOUND(found, 'v'), *epsilon = BOUND(found, 'E');
  if (matches(variance, "Maximum(w,0)", &found)) variance = BOUND(found, 'w');
  if (!same_shape(x, out) || x->rank == 0 || !is_number(epsilon) || number_in(epsilon) <= 0) return NULL;
  if (!matches_any(variance, variances, COUNT_OF(variances), &found)) return NULL;
  const Tensor *moment = found.moment;
  bool is_of_rows = last_dim(moment) == 1 && dims_equal(x->rank - 1, x->shape, x->rank - 1, moment->shape);
  return is_of_rows ? layer_norm(&rewriter->frame, out, x, &found, number_in(epsilon))
                    : group_norm(&rewriter->frame, x, moment, &found, number_in(epsilon));
}
