// Ops that join, repeat and mask tensors.
#include "ops/arrays/copies.h"

#include <inttypes.h>

#include "ops.h"
#include "ops/arrays/slices.h"
#include "ops/arrays/views.h"

static bool fail_mismatch(Call *call, int index, const char *expectation) {
  return invalid(call->status, "values[%d] has shape %s and values[0] has shape %s, but %s", index,
                 SHAPE_OF(call->in[index]), SHAPE_OF(call->in[0]), expectation);
}

// Older versions of TensorFlow allow this, and tfjs-node's histograms depend on it.
static bool concat_scalars(Call *call, JoinPlan *plan) {
  for (int i = 1; i < plan->count; i++) {
    if (call->in[i]->rank > 0) return fail_mismatch(call, i, "they must have the same rank");
  }
  return read_axis(call, plan->count, 1, &plan->axis) && call_output(call, 0, 1, &(int64_t){plan->count});
}

bool concat_rule(Call *call) {
  JoinPlan *plan = CALL_PLAN(call, JoinPlan);
  const Tensor *first = call->in[0];
  plan->count = call->input_count - 1;
  if (first->rank == 0) return concat_scalars(call, plan);
  if (!read_axis(call, plan->count, first->rank, &plan->axis)) return false;
  Shape shape;
  shape_set(&shape, first->rank, first->shape);
  for (int i = 1; i < plan->count; i++) {
    const Tensor *part = call->in[i];
    bool fits = part->rank == first->rank;
    for (int axis = 0; fits && axis < first->rank; axis++) {
      fits = axis == plan->axis || part->shape[axis] == first->shape[axis];
    }
    if (!fits) return fail_mismatch(call, i, "they may differ only along the joined axis");
    int64_t *length = &shape.dims[plan->axis];
    if (__builtin_add_overflow(*length, part->shape[plan->axis], length)) *length = INT64_MAX;
  }
  return call_output(call, 0, shape.rank, shape.dims);
}

bool pack_rule(Call *call) {
  JoinPlan *plan = CALL_PLAN(call, JoinPlan);
  const Tensor *first = call->in[0];
  plan->count = call->input_count;
  if (!normalize_axis(ATTR(call, axis).i, first->rank + 1, &plan->axis, call->status)) return false;
  for (int i = 1; i < plan->count; i++) {
    if (!same_shape(call->in[i], first)) return fail_mismatch(call, i, "they must be equal");
  }
  int64_t shape[MAX_RANK + 1];
  for (int i = 0; i < first->rank; i++) shape[i + (i >= plan->axis)] = first->shape[i];
  shape[plan->axis] = plan->count;
  return call_output(call, 0, first->rank + 1, shape);
}

bool tile_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  Shape multiples;
  if (!expect_shape(call, 1, 1, &(int64_t){x->rank}) || !read_ints(call, 1, &multiples)) return false;
  // Each repeated axis gets a broadcast one before it. Axes of size one are left out, to stay within
  // MAX_RANK.
  int rank = 0;
  int64_t source[2 * MAX_RANK], spread[2 * MAX_RANK], shape[MAX_RANK];
  for (int i = 0; i < x->rank; i++) {
    if (multiples.dims[i] < 0 || __builtin_mul_overflow(multiples.dims[i], x->shape[i], &shape[i])) {
      return invalid(call->status, "cannot repeat %s by multiples %s", SHAPE_OF(x),
                     dims_text(x->rank, multiples.dims).text);
    }
    if (multiples.dims[i] != 1) {
      source[rank] = 1;
      spread[rank++] = multiples.dims[i];
    }
    if (x->shape[i] != 1) {
      source[rank] = x->shape[i];
      spread[rank++] = x->shape[i];
    }
  }
  Tensor *repeated = op_BroadcastTo(frame, reshaped(frame, x, rank, source), frame_ints(frame, spread, rank));
  return call_return(call, 0, op_ReshapeCopy(frame, repeated, frame_ints(frame, shape, x->rank)));
}

bool roll_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  Shape shifts, axes;
  if (!read_ints(call, 1, &shifts) || !read_ints(call, 2, &axes)) return false;
  if (shifts.rank != axes.rank) {
    return invalid(call->status, "shift %s and axis %s differ in length", dims_text(shifts.rank, shifts.dims).text,
                   dims_text(axes.rank, axes.dims).text);
  }
  for (int i = 0; i < axes.rank && x; i++) {
    int axis;
    if (!normalize_axis(axes.dims[i], x->rank, &axis, call->status)) return false;
    int64_t cut = -(shifts.dims[i] % max_i64(x->shape[axis], 1));
    Tensor *parts[] = {slice_axis(frame, x, axis, (IndexItem){cut, INT64_MAX, 1}),
                       slice_axis(frame, x, axis, (IndexItem){0, cut, 1})};
    x = op_ConcatV2(frame, parts, COUNT_OF(parts), frame_int(frame, axis));
  }
  return call_return(call, 0, axes.rank > 0 ? x : op_Identity(frame, x));
}

bool diag_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  if (!expect_min_rank(call, 0, 1)) return false;
  int64_t shape[2 * MAX_RANK];
  for (int i = 0; i < 2 * x->rank; i++) shape[i] = x->shape[i % x->rank];
  Tensor *zeros = zeros_view(frame, x->dtype, 2, (int64_t[]){x->size, x->size});
  Tensor *matrix = op_DiagonalUpdate(frame, zeros, frame_int(frame, 0), reshaped(frame, x, 1, &x->size));
  return call_return(call, 0, reshaped(frame, matrix, 2 * x->rank, shape));
}

bool band_rule(Call *call) {
  BandPlan *plan = CALL_PLAN(call, BandPlan);
  if (!expect_min_rank(call, 0, 2) || !read_int(call, 1, &plan->first) || !read_int(call, 2, &plan->last)) return false;
  const int64_t *matrix = call->in[0]->shape + call->in[0]->rank - 2;
  plan->first = min_i64(max_i64(plan->first, -matrix[0]), matrix[1]);
  plan->last = min_i64(max_i64(plan->last, -matrix[0]), matrix[1]);
  return same_shape_rule(call);
}

bool matrix_band_part_compose(Call *call) {
  Frame *frame = call->frame;
  int64_t lower, upper;
  if (!read_int(call, 1, &lower) || !read_int(call, 2, &upper)) return false;
  Tensor *first = frame_int(frame, lower < 0 ? INT64_MIN : -lower);
  Tensor *last = frame_int(frame, upper < 0 ? INT64_MAX : upper);
  return call_return(call, 0, op_Band(frame, call->in[0], first, last));
}
