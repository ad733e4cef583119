// The rules and gradients of sorting, searching and counting.
#include <inttypes.h>

#include "ops.h"
#include "ops/arrays/views.h"
#include "ops/math/scans.h"

static bool plan_axis(Call *call) {
  return normalize_axis(ATTR(call, axis).i, call->in[0]->rank, &CALL_PLAN(call, AxisPlan)->axis, call->status);
}

bool sort_rule(Call *call) { return plan_axis(call) && same_shape_rule(call); }

bool partial_sort_rule(Call *call) {
  const Tensor *input = call->in[0];
  int64_t k;
  if (!plan_axis(call) || !expect_rank(call, 1, 0) || !read_int(call, 1, &k)) return false;
  int axis = CALL_PLAN(call, AxisPlan)->axis;
  if (k < 0 || k > input->shape[axis]) {
    return invalid(call->status, "k must be from 0 to %" PRId64 " for axis %d of shape %s, not %" PRId64,
                   input->shape[axis], axis, SHAPE_OF(input), k);
  }
  Shape shape;
  shape_set(&shape, input->rank, input->shape);
  shape.dims[axis] = k;
  return call_output(call, 0, shape.rank, shape.dims) && call_output(call, 1, shape.rank, shape.dims);
}

bool top_k_v2_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *input = call->in[0], *top[2];
  DType index_dtype = call_output_dtype(call, 1);
  int64_t k;
  if (!expect_min_rank(call, 0, 1) || !expect_rank(call, 1, 0) || !read_int(call, 1, &k)) return false;
  if (!int_fits(index_dtype, input->shape[input->rank - 1] - 1)) {
    return invalid(call->status, "%s cannot index the last axis of shape %s", dtype_name(index_dtype), SHAPE_OF(input));
  }
  return op_PartialSort(frame, input, frame_int(frame, k), -1, true, top) && call_return(call, 0, top[0]) &&
         call_return(call, 1, op_Cast(frame, top[1], index_dtype, false));
}

// Puts the gradients of sorted elements back where those came from.
Tensor *unsort(Frame *frame, Tensor *grad, Tensor *indices, Tensor *input, int64_t axis) {
  return op_IndexScatter(frame, broadcast_zeros(frame, input), &indices, 1, grad, axis, 0, true, "strict", false);
}

bool search_sorted_rule(Call *call) {
  const Tensor *sorted = call->in[0], *values = call->in[1];
  if (!expect_min_rank(call, 0, 1)) return false;
  if (sorted->rank > 1 && !dims_equal(sorted->rank - 1, sorted->shape, values->rank - 1, values->shape)) {
    return invalid(call->status, "sorted of shape %s and values of shape %s may differ only in their last dimension",
                   SHAPE_OF(sorted), SHAPE_OF(values));
  }
  return call_output(call, 0, values->rank, values->shape);
}

static bool plan_bins(Call *call, bool by_row) {
  const Tensor *numbers = call->in[0];
  int64_t shape[] = {by_row ? numbers->shape[0] : 1, 0};
  if (!expect_rank(call, 1, 0) || !read_int(call, 1, &shape[1])) return false;
  if (shape[1] < 0) return invalid(call->status, "size must be zero or more, not %" PRId64, shape[1]);
  if (call->in[2]->size > 0 && !expect_shape(call, 2, numbers->rank, numbers->shape)) return false;
  return call_output(call, 0, 1 + by_row, shape + !by_row);
}

bool bincount_rule(Call *call) { return plan_bins(call, false); }

bool dense_bincount_rule(Call *call) {
  if (call->in[0]->rank <= 2) return plan_bins(call, call->in[0]->rank == 2);
  return invalid(call->status, "input must have rank 2 or less, but has shape %s", SHAPE_OF(call->in[0]));
}

// The gradient of each weight is that of its bin.
Tensor *read_bins(Frame *frame, Tensor *grad, Tensor *numbers, Tensor *weights) {
  if (weights->size == 0) return broadcast_zeros(frame, weights);
  return op_IndexGather(frame, grad, &numbers, 1, grad->rank - 1, grad->rank - 1, false, "skip");
}
