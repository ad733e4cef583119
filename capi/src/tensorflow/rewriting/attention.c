// softmax(query @ key * scale) @ value, perhaps with a mask, and with the reshapes that einsum leaves between its
// parts.
#include <math.h>

#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

#define HIGHEST_HIDDEN_SCORE -1e9f

// The parts that have been found, from the last backwards.
typedef struct {
  const Step *step;  // the product with the values
  Tensor *rest;      // what is still to be matched, or NULL
  Tensor *mask;
  const Tensor *masked;   // has the shape to which that broadcasts
  const Tensor *filling;  // the number that the last selection taken puts in hidden places
  bool clears_weights;
} Parts;

// What `x` is reshaped from, if that has the same rows and nothing else uses either.
static Tensor *own_rows(Tensor *x) {
  Tensor *source = unreshaped(x);
  return is_used_once(x) && is_used_once(source) && last_dim(source) == last_dim(x) ? source : NULL;
}

static bool same_batch(const Tensor *a, const Tensor *b) {
  return a->rank >= 2 && b->rank >= 2 && dims_equal(a->rank - 2, a->shape, b->rank - 2, b->shape);
}

// Steps back over an op that puts a number from `low` to `high` wherever a mask is false, and gives that mask.
static Tensor *take_filling(Parts *parts, float low, float high) {
  const Step *select = made_by(parts->rest, OP_SelectV2);
  if (!select || !same_shape(select->in[1], parts->rest)) return NULL;
  if (parts->masked && !same_shape(parts->masked, parts->rest)) return NULL;
  if (select->in[2]->size != 1 || !lies_within(select->in[2], low, high)) return NULL;
  parts->masked = parts->rest, parts->filling = select->in[2], parts->rest = own_rows(select->in[1]);
  return select->in[0];
}

// The elements of a constant, or NULL.
static const char *known_bools(Rewriter *rewriter, Tensor *mask) {
  const Tensor *dense = is_constant(mask) ? frame_readable(rewriter->owner, mask) : NULL;
  return dense ? dense->data : NULL;
}

static bool is_causal(Rewriter *rewriter, Tensor *mask, const Tensor *weights) {
  int64_t keys = last_dim(weights), queries = weights->shape[weights->rank - 2];
  bool is_square =
      queries == keys && mask->rank >= 2 && dims_equal(2, mask->shape + mask->rank - 2, 2, INTS(keys, keys).values);
  const char *sees = is_square ? known_bools(rewriter, mask) : NULL;
  for (int64_t row = 0; sees && row < mask->size / keys; row++, sees += keys) {
    for (int64_t key = 0; key < keys; key++) {
      if (!sees[key] == (key <= row % keys)) return false;
    }
  }
  return sees;
}

// Keras gives a mask the shape of the scores, by way of an And with a constant that is all true.
static Tensor *unspread(Rewriter *rewriter, Tensor *mask) {
  const Step *both = made_by(mask, OP_LogicalAnd);
  for (int i = 0; both && i < 2; i++) {
    const char *known = known_bools(rewriter, both->in[i]);
    if (known && !memchr(known, false, both->in[i]->size)) return both->in[1 - i];
  }
  return mask;
}

// The op gives zeros for a query that sees no key. The graph's scores are then all equal, so it gives the mean of the
// values, or NaN if they are -inf.
static Tensor *with_blind_queries(Frame *frame, const Parts *parts, Tensor *result, Tensor *mask, Tensor *value) {
  Tensor *sees = mask->rank > 0 ? op_Any(frame, mask, frame_scalar(frame, TF_INT32, -1), true) : mask;
  Tensor *otherwise = is_finite(parts->filling) ? op_Mean(frame, value, frame_scalar(frame, TF_INT32, -2), true)
                                                : frame_scalar(frame, TF_FLOAT, NAN);
  return op_SelectV2(frame, sees, result, otherwise);
}

// The same matrices, under the leading axes of `like`.
static Tensor *batched_like(Frame *frame, Tensor *x, const Tensor *like) {
  if (!x) return NULL;
  Shape shape;
  shape_set(&shape, like->rank, like->shape);
  memcpy(shape.dims + like->rank - 2, x->shape + x->rank - 2, 2 * sizeof *x->shape);
  return reshaped(frame, x, shape.rank, shape.dims);
}

// The rest should be the scaled product of the queries and the keys.
static Tensor *attend(Rewriter *rewriter, Parts parts) {
  if (!parts.rest) return NULL;
  double scale = 1;
  Bindings found = {0};
  bool divides = matches(parts.rest, "RealDiv(s,C)", &found);
  if ((divides || matches(parts.rest, "Mul(s,C)", &found)) && is_number(BOUND(found, 'C'))) {
    scale = divides ? 1.0 / number_in(BOUND(found, 'C')) : number_in(BOUND(found, 'C'));
    parts.rest = own_rows(BOUND(found, 's'));
  }
  const Step *product = made_by(parts.rest, OP_MatrixProduct);
  if (!product || !same_shape(parts.rest, parts.step->in[0]) || !(scale > 0 && scale <= 1)) return NULL;
  Tensor *query = product->in[0], *key = product->in[1], *value = parts.step->in[1];
  if (!same_batch(query, key) || !same_batch(query, value)) return NULL;
  const Tensor *like = parts.masked ? parts.masked : parts.rest;
  if (like->rank < 2 || like->size != parts.rest->size || like->shape[like->rank - 2] != query->shape[query->rank - 2])
    return NULL;
  bool selects = parts.mask && parts.mask->dtype == TF_BOOL;
  bool causal = selects && is_causal(rewriter, parts.mask, parts.rest);
  Tensor *mask = causal ? NULL : selects ? unspread(rewriter, parts.mask) : parts.mask;
  Frame *frame = &rewriter->frame;
  Tensor *in[] = {query, transposed_matrices(frame, key), value};
  for (int i = 0; mask && i < COUNT_OF(in); i++) in[i] = batched_like(frame, in[i], like);
  Tensor *result = op_Attention(frame, in[0], in[1], in[2], &mask, mask != NULL, causal, scale, false);
  if (selects && !causal && !parts.clears_weights) result = with_blind_queries(frame, &parts, result, mask, in[2]);
  return shaped_like(frame, result, parts.step->out[0]);
}

Tensor *recognize_attention(Rewriter *rewriter, const Step *step) {
  if (!is_op(step, OP_MatrixProduct) || step->out[0]->dtype != TF_FLOAT || step->in[0]->size == 0) return NULL;
  Parts parts = {.step = step, .rest = own_rows(step->in[0])};
  const Tensor *kept = take_filling(&parts, 0, 0);
  const Step *softmax = made_by(parts.rest, OP_Softmax);
  if (!softmax) return NULL;
  parts.rest = own_rows(softmax->in[0]);
  parts.mask = take_filling(&parts, -INFINITY, HIGHEST_HIDDEN_SCORE);
  parts.clears_weights = kept != NULL;
  if (kept && kept != parts.mask) return NULL;
  const Step *sum = parts.mask ? NULL : made_by(parts.rest, OP_AddV2);
  if (!sum) return attend(rewriter, parts);
  Tensor *result = NULL;
  for (int i = 0; i < 2 && !result; i++)
    result = attend(rewriter, (Parts){.step = step, own_rows(sum->in[i]), sum->in[1 - i], sum->out[0]});
  return result;
}
