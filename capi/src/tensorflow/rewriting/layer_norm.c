// The ways in which versions of Keras spell out a layer norm.
#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

#define MEAN "RowMean(x)"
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
    "RowMean(Square(" CENTERED "))",
    "RowMean(SquaredDifference(x," MEAN "))",
    "Sub(RowMean(Square(" CENTERED ")),Square(RowMean(" CENTERED ")))",
    "Sub(RowMean(Square(x)),Square(" MEAN "))",
};

static bool matches_any(Tensor *tensor, const char *const *patterns, int count, Bindings *found) {
  while (count > 0 && !matches(tensor, patterns[count - 1], found)) count--;
  return count > 0;
}

static Tensor *layer_norm(Frame *frame, const Tensor *out, Tensor *x, const Bindings *found, double epsilon) {
  Tensor *scale = as_channels(frame, BOUND(*found, 'G'), out, last_dim(out));
  Tensor *offset = as_channels(frame, BOUND(*found, 'B'), out, last_dim(out));
  bool suits = scale && offset && epsilon > 0 && x->size == out->size;
  return suits ? op_LayerNorm(frame, shaped_like(frame, x, out), scale, offset, epsilon) : NULL;
}

// Keras 2 makes each row a channel of one image, and normalizes that as a batch.
static Tensor *from_batch_norm(Frame *frame, Tensor *out) {
  Bindings found = {0};
  if (!matches(out, "AddV2(Mul(Reshape(n),G),B)", &found)) return NULL;
  const Step *norm = maker_of(BOUND(found, 'n'));
  if (!is_fused_batch_norm(norm) || norm->out[0] != BOUND(found, 'n') || !ATTR(norm, is_training).i) return NULL;
  Tensor *x = norm->in[0];
  bool has_rows = ATTR(norm, data_format).text[1] == 'C' && x->shape[0] == 1 && x->shape[1] * last_dim(out) == x->size;
  bool is_plain = has_rows && is_all(norm->in[1], 1) && is_all(norm->in[2], 0);
  return is_plain ? layer_norm(frame, out, x, &found, ATTR(norm, epsilon).f) : NULL;
}

Tensor *recognize_layer_norm(Rewriter *rewriter, const Step *step) {
  Tensor *out = step->out[0];
  Bindings found = {0};
  if (!matches_any(out, norms, COUNT_OF(norms), &found)) return from_batch_norm(&rewriter->frame, out);
  Tensor *x = BOUND(found, 'x'), *variance = BOUND(found, 'v'), *epsilon = BOUND(found, 'E');
  if (matches(variance, "Maximum(w,0)", &found)) variance = BOUND(found, 'w');
  bool is_norm =
      same_shape(x, out) && is_number(epsilon) && matches_any(variance, variances, COUNT_OF(variances), &found);
  return is_norm ? layer_norm(&rewriter->frame, out, x, &found, number_in(epsilon)) : NULL;
}
