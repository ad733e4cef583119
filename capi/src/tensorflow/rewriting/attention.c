// softmax(query @ key * scale) @ value, with the reshapes that einsum leaves between its parts.
#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

// What `x` is reshaped from, if that has the same rows and nothing else uses either.
static Tensor *own_rows(Tensor *x) {
  Tensor *source = unreshaped(x);
  return is_used_once(x) && is_used_once(source) && last_dim(source) == last_dim(x) ? source : NULL;
}

static bool same_batch(const Tensor *a, const Tensor *b) {
  return a->rank >= 2 && b->rank >= 2 && dims_equal(a->rank - 2, a->shape, b->rank - 2, b->shape);
}

Tensor *recognize_attention(Rewriter *rewriter, const Step *step) {
  const Step *softmax = is_op(step, OP_MatrixProduct) ? made_by(own_rows(step->in[0]), OP_Softmax) : NULL;
  Tensor *scores = softmax && step->out[0]->dtype == TF_FLOAT ? own_rows(softmax->in[0]) : NULL;
  if (!scores || scores->size == 0) return NULL;
  double scale = 1;
  Bindings found = {0};
  bool divides = matches(scores, "RealDiv(s,C)", &found);
  if ((divides || matches(scores, "Mul(s,C)", &found)) && is_number(BOUND(found, 'C'))) {
    scale = divides ? 1.0 / number_in(BOUND(found, 'C')) : number_in(BOUND(found, 'C'));
    scores = own_rows(BOUND(found, 's'));
  }
  const Step *product = made_by(scores, OP_MatrixProduct);
  if (!product || !same_shape(scores, step->in[0]) || !(scale > 0 && scale <= 1)) return NULL;
  Tensor *query = product->in[0], *key = product->in[1], *value = step->in[1];
  if (!same_batch(query, key) || !same_batch(query, value)) return NULL;
  return op_Attention(&rewriter->frame, query, transposed_matrices(&rewriter->frame, key), value, NULL, 0, false, scale,
                      false);
}
