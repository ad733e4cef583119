#include "ops/linear/products.h"

#include <inttypes.h>

#include "ops.h"
#include "ops/linear/matrices.h"

bool broadcast_batches(Call *call, Shape *batch) {
  const Tensor *left = call->in[0], *right = call->in[1];
  shape_set(batch, batch_rank_of(left), left->shape);
  if (right->rank > 2 && !shape_broadcast(batch, right->rank - 2, right->shape, NULL)) {
    return invalid(call->status, "the leading dimensions of %s %s and %s %s do not broadcast", call_input_name(call, 0),
                   SHAPE_OF(left), call_input_name(call, 1), SHAPE_OF(right));
  }
  return true;
}

// The number of rows (0) or of columns (1).
static int64_t matrix_dim(const Tensor *factor, int side) { return factor->shape[factor->rank - 2 + side]; }

static bool plan_product(Call *call, bool transpose_left, bool transpose_right, bool conjugate) {
  const Tensor *left = call->in[0], *right = call->in[1];
  ProductPlan *plan = CALL_PLAN(call, ProductPlan);
  *plan = (ProductPlan){
      .transpose = {transpose_left, transpose_right},
      .conjugate = conjugate,
      .m = left->rank == 1 ? 1 : matrix_dim(left, transpose_left),
      .n = right->rank == 1 ? 1 : matrix_dim(right, !transpose_right),
      .k = left->rank == 1 ? left->shape[0] : matrix_dim(left, !transpose_left),
  };
  int64_t right_terms = right->rank == 1 ? right->shape[0] : matrix_dim(right, transpose_right);
  if (plan->k != right_terms) {
    return invalid(call->status, "cannot multiply %s %s%s by %s %s%s: %" PRId64 " columns meet %" PRId64 " rows",
                   call_input_name(call, 0), SHAPE_OF(left), transpose_left ? " transposed" : "",
                   call_input_name(call, 1), SHAPE_OF(right), transpose_right ? " transposed" : "", plan->k,
                   right_terms);
  }
  Shape shape;
  if (!broadcast_batches(call, &shape)) return false;
  plan->batch_rank = shape.rank;
  if (left->rank > 1) shape.dims[shape.rank++] = plan->m;
  if (right->rank > 1) shape.dims[shape.rank++] = plan->n;
  return call_output(call, 0, shape.rank, shape.dims);
}

bool matmul_rule(Call *call) {
  return expect_rank(call, 0, 2) && expect_rank(call, 1, 2) &&
         plan_product(call, ATTR(call, transpose_a).i, ATTR(call, transpose_b).i, false);
}

bool batch_matmul_rule(Call *call) {
  return expect_min_rank(call, 0, 2) && expect_min_rank(call, 1, 2) &&
         plan_product(call, ATTR(call, adj_x).i, ATTR(call, adj_y).i, dtype_is_complex(call->in[0]->dtype));
}

bool matrix_product_rule(Call *call) {
  return expect_min_rank(call, 0, 1) && expect_min_rank(call, 1, 1) && plan_product(call, false, false, false);
}

bool linear_rule(Call *call) {
  bool transpose = ATTR(call, transpose_weight).i;
  return expect_min_rank(call, 0, 1) && expect_rank(call, 1, 2) &&
         expect_shape(call, 2, 1, &call->in[1]->shape[!transpose]) && plan_product(call, false, transpose, false);
}

// A factor's length along a batch axis, counted from the last batch axis, which is 1.
static int64_t batch_dim(const Tensor *factor, int from_end) {
  return from_end <= batch_rank_of(factor) ? factor->shape[factor->rank - 2 - from_end] : 1;
}

// Merges the batch axes in `summed` (bit i for the axis i + 1 from the end) into the rows (0) or columns (1).
static Tensor *merge_batches(Frame *frame, Tensor *factor, uint64_t summed, int side) {
  int batch_rank = factor->rank - 2, placed = 0;
  int64_t order[MAX_RANK];
  Shape merged;
  shape_set(&merged, factor->rank, factor->shape);
  for (int axis = 0; axis < batch_rank; axis++) {
    if (!(summed >> (batch_rank - 1 - axis) & 1)) order[placed++] = axis;
  }
  if (side == 1) order[placed++] = batch_rank;
  for (int axis = 0; axis < batch_rank; axis++) {
    if (!(summed >> (batch_rank - 1 - axis) & 1)) continue;
    order[placed++] = axis;
    merged.dims[batch_rank + side] *= merged.dims[axis];
    merged.dims[axis] = 1;
  }
  if (side == 0) order[placed++] = batch_rank;
  order[placed++] = batch_rank + 1;
  Tensor *moved = op_Transpose(frame, factor, frame_ints(frame, order, placed));
  return op_Reshape(frame, moved, frame_ints(frame, merged.dims, merged.rank));
}

// A batched product, summed to the shape of `target`. The sum over batches becomes part of the product's
// own.
static Tensor *summed_product(Frame *frame, Tensor *left, Tensor *right, bool adjoint_left, bool adjoint_right,
                              const Tensor *target) {
  if (!left || !right) return NULL;
  uint64_t summed = 0;
  for (int from_end = 1; from_end <= batch_rank_of(left); from_end++) {
    if (batch_dim(target, from_end) == 1 && batch_dim(left, from_end) != 1) summed |= 1ull << (from_end - 1);
  }
  if (summed) {
    left = merge_batches(frame, left, summed, !adjoint_left);
    right = merge_batches(frame, right, summed, adjoint_right);
  }
  Tensor *product = left && right && left->dtype != right->dtype
                        ? op_MixedProduct(frame, adjoint_left ? op_ReverseAxes(frame, left, true) : left,
                                          adjoint_right ? op_ReverseAxes(frame, right, true) : right)
                        : op_BatchMatMulV2(frame, left, right, adjoint_left, adjoint_right, false, false);
  return product && same_shape(product, target) ? product : op_Reshape(frame, product, frame_shape(frame, target));
}

// Gives a vector factor, or the product's gradient, the dimension that `vector` lacks.
static Tensor *widen_for(Frame *frame, Tensor *tensor, const Tensor *vector, int axis) {
  return vector->rank == 1 ? op_ExpandDims(frame, tensor, frame_int(frame, axis)) : tensor;
}

Tensor *left_factor_gradient(Frame *frame, Tensor *grad, Tensor *x, Tensor *y, bool adjoint_x, bool adjoint_y) {
  grad = widen_for(frame, widen_for(frame, grad, y, -1), x, -2);
  y = widen_for(frame, y, y, -1);
  return adjoint_x ? summed_product(frame, y, grad, adjoint_y, true, x)
                   : summed_product(frame, grad, y, false, !adjoint_y, x);
}

Tensor *right_factor_gradient(Frame *frame, Tensor *grad, Tensor *x, Tensor *y, bool adjoint_x, bool adjoint_y) {
  grad = widen_for(frame, widen_for(frame, grad, y, -1), x, -2);
  x = widen_for(frame, x, x, -2);
  return adjoint_y ? summed_product(frame, grad, x, true, adjoint_x, y)
                   : summed_product(frame, x, grad, !adjoint_x, false, y);
}

bool vector_dot_compose(Call *call) {
  Tensor *x = call->in[0], *y = call->in[1];
  if (!expect_min_rank(call, 0, 1) || !expect_min_rank(call, 1, 1)) return false;
  if (x->shape[x->rank - 1] != y->shape[y->rank - 1]) {
    return invalid(call->status, "the vectors of x %s and y %s need one length", SHAPE_OF(x), SHAPE_OF(y));
  }
  Tensor *factors[] = {dtype_is_complex(x->dtype) ? op_Conj(call->frame, x) : x, y};
  return call_return(call, 0,
                     y->rank == 1 ? op_MatrixProduct(call->frame, factors[0], y)
                                  : op_Contract(call->frame, factors, COUNT_OF(factors), "...i,...i"));
}
