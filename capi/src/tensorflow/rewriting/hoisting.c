// One tall product is faster than a short one for each turn of an unrolled loop.
#include "tensorflow/rewriting/layers.h"
#include "tensorflow/rewriting/rules.h"

// Of the results that are made at once, which should wait in the cache for their turns.
enum { MOST_HOISTED_BYTES = 128 << 10 };

// Which of the rows `x` is; or -1 if some row is unused, so that its product would be wasted.
static int turn_of(const Step *rows, const Tensor *x) {
  int turn = -1;
  for (int i = 0; i < rows->output_count; i++) {
    if (symbol_of(rows->out[i])->uses == 0) return -1;
    if (rows->out[i] == x) turn = i;
  }
  return turn;
}

static Tensor *rows_from(Frame *frame, Tensor *matrix, int64_t first, int64_t count) {
  return op_Slice(frame, matrix, frame_ints(frame, (int64_t[]){first, 0}, 2),
                  frame_ints(frame, (int64_t[]){count, -1}, 2));
}

Tensor *hoist_product(Rewriter *rewriter, const Step *step) {
  bool has_weight =
      is_product_by_matrix(step) && is_constant(step->in[1]) && (!bias_of(step) || is_constant(step->in[2]));
  const Step *rows = has_weight ? made_by(step->in[0], OP_Unpack) : NULL;
  Tensor *out = step->out[0];
  if (!rows || ATTR(rows, axis).i != 0 || out->dtype != TF_FLOAT || out->size == 0 || step->in[0]->size == 0)
    return NULL;
  int64_t turn = turn_of(rows, step->in[0]), at_once = MOST_HOISTED_BYTES / tensor_bytes(out);
  // The first turn's bias is often its own, since the initial state has been folded into it.
  if (turn < 1 || at_once < 2) return NULL;
  int64_t first = turn - (turn - 1) % at_once, count = min_i64(at_once, rows->output_count - first);
  Frame *frame = &rewriter->frame;
  Tensor *x = rows->in[0], *matrix = reshaped(frame, x, 2, (int64_t[]){x->size / last_dim(x), last_dim(x)});
  int64_t height = out->size / last_dim(out);
  Tensor *products =
      multiply(frame, rows_from(frame, matrix, first * height, count * height), step->in[1], bias_of(step));
  return shaped_like(frame, rows_from(frame, products, (turn - first) * height, height), out);
}
