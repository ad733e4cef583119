// Reading and writing through a boolean mask, without listing its positions first.
#include "ops.h"
#include "ops/arrays/selection.h"
#include "ops/arrays/views.h"

static bool refuse_mask(Call *call) {
  return fail_because(call->status, PT_CAUSE_INDEX, "a mask of shape %s does not match shape %s", SHAPE_OF(call->in[1]),
                      SHAPE_OF(call->in[0]));
}

// The Array API lets a mask's empty dimension stand for one of any size.
bool expect_leading_mask(Call *call) {
  const Tensor *x = call->in[0], *mask = call->in[1];
  bool fits = mask->rank <= x->rank;
  for (int i = 0; fits && i < mask->rank; i++) fits = mask->shape[i] == x->shape[i] || mask->shape[i] == 0;
  return fits || refuse_mask(call);
}

bool mask_fill_rule(Call *call) {
  return (same_shape(call->in[0], call->in[1]) || refuse_mask(call)) && expect_rank(call, 2, 0) &&
         same_shape_rule(call);
}

Tensor *unmask(Frame *frame, Tensor *like, Tensor *mask, Tensor *rows) {
  if (mask->size == 0) return broadcast_zeros(frame, like);
  int rank = rows->rank;
  int64_t shape[MAX_RANK];
  for (int i = 0; i < rank; i++) shape[i] = i == 0 ? mask->size : rows->shape[i];
  Tensor *positions = reshaped(frame, op_Where(frame, reshaped(frame, mask, 1, shape)), 1, rows->shape);
  Tensor *zeros = zeros_view(frame, rows->dtype, rank, shape);
  Tensor *spread = op_IndexScatter(frame, zeros, &positions, 1, rows, 0, 0, false, "strict", false);
  return reshaped(frame, spread, like->rank, like->shape);
}
