// The rules and compositions of the solvers and decompositions.
#include "ops.h"
#include "ops/arrays/views.h"
#include "ops/linear/matrices.h"
#include "ops/math/reductions.h"

static bool expect_square(Call *call) {
  const Tensor *input = call->in[0];
  if (!expect_min_rank(call, 0, 2)) return false;
  return rows_of(input) == columns_of(input) || invalid(call->status, "%s must hold square matrices, but has shape %s",
                                                        call_input_name(call, 0), SHAPE_OF(input));
}

// An output with the dimensions `item` for each matrix of the first input.
static bool output_for_each(Call *call, int index, Ints item) {
  Shape shape;
  shape_set(&shape, batch_rank_of(call->in[0]), call->in[0]->shape);
  for (int i = 0; i < item.count; i++) shape.dims[shape.rank++] = item.values[i];
  return call_output(call, index, shape.rank, shape.dims);
}

static bool output_if(Call *call, int index, bool wanted, Ints item) {
  return wanted ? output_for_each(call, index, item) : call_output(call, index, 1, (const int64_t[]){0});
}

bool square_matrix_rule(Call *call) { return expect_square(call) && same_shape_rule(call); }

bool repeated_square_rule(Call *call) {
  if (!square_matrix_rule(call)) return false;
  Shape counts;
  shape_set(&counts, call->in[0]->rank, call->in[0]->shape);
  counts.dims[counts.rank - 2] = counts.dims[counts.rank - 1] = 1;
  return expect_shape(call, 1, counts.rank, counts.dims);
}

bool solve_rule(Call *call) {
  const Tensor *matrix = call->in[0], *rhs = call->in[1];
  Shape shape;
  if (!expect_square(call) || !expect_min_rank(call, 1, 2) || !broadcast_batches(call, &shape)) return false;
  if (rows_of(rhs) != rows_of(matrix)) {
    return invalid(call->status, "matrix %s and rhs %s must have the same number of rows", SHAPE_OF(matrix),
                   SHAPE_OF(rhs));
  }
  shape.dims[shape.rank++] = rows_of(rhs);
  shape.dims[shape.rank++] = columns_of(rhs);
  return call_output(call, 0, shape.rank, shape.dims);
}

bool determinant_rule(Call *call) {
  if (!expect_square(call)) return false;
  for (int i = 0; i < call->output_count; i++) {
    if (!output_for_each(call, i, (Ints){NULL, 0})) return false;
  }
  return true;
}

bool qr_rule(Call *call) {
  if (!expect_min_rank(call, 0, 2)) return false;
  int64_t m = rows_of(call->in[0]), n = columns_of(call->in[0]);
  int64_t inner = ATTR(call, full_matrices).i ? m : min_i64(m, n);
  return output_for_each(call, 0, INTS(m, inner)) && output_for_each(call, 1, INTS(inner, n));
}

bool qr_triangle_rule(Call *call) {
  if (!expect_min_rank(call, 0, 2)) return false;
  int64_t order = ATTR(call, order).i, n = columns_of(call->in[0]);
  if (order <= min_i64(rows_of(call->in[0]), n)) return output_for_each(call, 0, INTS(order, n));
  return invalid(call->status, "order must not exceed a side of the matrices, whose shape is %s",
                 SHAPE_OF(call->in[0]));
}

bool svd_rule(Call *call) {
  if (!expect_min_rank(call, 0, 2)) return false;
  int64_t m = rows_of(call->in[0]), n = columns_of(call->in[0]), k = min_i64(m, n);
  bool vectors = ATTR(call, compute_uv).i, full = ATTR(call, full_matrices).i;
  return output_for_each(call, 0, INTS(k)) && output_if(call, 1, vectors, INTS(m, full ? m : k)) &&
         output_if(call, 2, vectors, INTS(n, full ? n : k));
}

bool eigen_rule(Call *call) {
  if (!expect_square(call)) return false;
  DType input = call->in[0]->dtype, output = call_output_dtype(call, 0);
  if (dtype_real(input) != dtype_real(output)) {
    return fail_because(call->status, PT_CAUSE_DTYPE, "T and Tout must have the same precision, not %s and %s",
                        dtype_name(input), dtype_name(output));
  }
  int64_t n = rows_of(call->in[0]);
  return output_for_each(call, 0, INTS(n)) && output_if(call, 1, ATTR(call, compute_v).i, INTS(n, n));
}

bool pseudo_inverse_compose(Call *call) {
  Frame *f = call->frame;
  Tensor *input = call->in[0], *rtol = call->in[1], *svd[3];
  if (!expect_min_rank(call, 0, 2)) return false;
  if (!broadcasts_to(rtol, input->rank - 2, input->shape)) {
    return invalid(call->status, "rtol %s must broadcast to the leading dimensions of input %s", SHAPE_OF(rtol),
                   SHAPE_OF(input));
  }
  if (!op_Svd(f, input, true, false, svd)) return false;
  Tensor *reciprocals = op_DivNoNan(f, kept_singular_values(f, svd[0], rtol), svd[0]);
  Tensor *scaled = op_Mul(f, svd[2], op_ExpandDims(f, reciprocals, frame_int(f, -2)));
  return call_return(call, 0, op_BatchMatMulV2(f, scaled, svd[1], false, true, false, false));
}

bool cross_rule(Call *call) {
  const Tensor *a = call->in[0], *b = call->in[1];
  if (!expect_min_rank(call, 0, 1) || !expect_min_rank(call, 1, 1)) return false;
  Shape shape;
  shape_set(&shape, a->rank, a->shape);
  if (a->shape[a->rank - 1] != 3 || b->shape[b->rank - 1] != 3 || !shape_broadcast(&shape, b->rank, b->shape, NULL)) {
    return invalid(call->status, "a %s and b %s must end with a dimension of 3, and broadcast", SHAPE_OF(a),
                   SHAPE_OF(b));
  }
  return call_output(call, 0, shape.rank, shape.dims);
}
