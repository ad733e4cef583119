// One tall product is faster than a short one for each turn of an unrolled loop.
#include "tensorflow/rewriting/layers.h"
#include "tensorflow/rewriting/rules.h"

// Past this, the products of all the turns would no longer wait in the cache.
enum { MOST_HOISTED_BYTES = 2 << 20 };

Tensor *hoist_product(Rewriter *rewriter, const Step *step) {
  bool has_weight =
      is_product_by_matrix(step) && is_constant(step->in[1]) && (!bias_of(step) || is_constant(step->in[2]));
  const Step *rows = has_weight ? made_by(step->in[0], OP_Unpack) : NULL;
  if (!rows || ATTR(rows, axis).i != 0 || step->out[0]->dtype != TF_FLOAT || step->in[1]->size == 0) return NULL;
  int count = rows->output_count, turn = 0;
  if (count * tensor_bytes(step->out[0]) > MOST_HOISTED_BYTES) return NULL;
  for (int i = 0; i < count; i++) {
    if (rows->out[i] == step->in[0]) turn = i;
    if (symbol_of(rows->out[i])->uses == 0) return NULL;
  }
  // The first turn's bias is often its own, since the initial state has been folded into it.
  if (turn == 0) return NULL;
  Frame *frame = &rewriter->frame;
  Tensor *x = rows->in[0], *matrix = reshaped(frame, x, 2, (int64_t[]){x->size / last_dim(x), last_dim(x)});
  Tensor *products = multiply(frame, matrix, step->in[1], bias_of(step));
  int64_t height = dims_product(x->shape, 1, x->rank - 1), start[] = {turn * height, 0}, sizes[] = {height, -1};
  return shaped_like(frame, op_Slice(frame, products, frame_ints(frame, start, 2), frame_ints(frame, sizes, 2)),
                     step->out[0]);
}
