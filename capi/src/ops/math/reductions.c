#include "ops/math/reductions.h"

#include <inttypes.h>

#include "ops.h"

static bool mask_of_axes(Ints listed, int rank, uint32_t *mask, Status *status) {
  *mask = 0;
  for (int i = 0; i < listed.count; i++) {
    int axis;
    if (!normalize_axis(listed.values[i], rank, &axis, status)) return false;
    if (*mask >> axis & 1) {
      return invalid(status, "axis %d appears twice in %s", axis, dims_text(listed.count, listed.values).text);
    }
    *mask |= (uint32_t)1 << axis;
  }
  return true;
}

bool mask_of_attrs(Call *call, uint32_t *mask) {
  Ints listed = ATTR_INTS(call, axes);
  if (!ATTR(call, all_axes).i) return mask_of_axes(listed, call->in[0]->rank, mask, call->status);
  *mask = (uint32_t)(((uint64_t)1 << call->in[0]->rank) - 1);
  return listed.count == 0 || invalid(call->status, "axes must be empty when all_axes is set");
}

void reduced_shape(Shape *shape, const Tensor *input, uint32_t axes, bool keep_dims) {
  shape->rank = 0;
  for (int axis = 0; axis < input->rank; axis++) {
    bool reduced = axes >> axis & 1;
    if (!reduced || keep_dims) shape->dims[shape->rank++] = reduced ? 1 : input->shape[axis];
  }
}

static bool plan_reduction(Call *call, uint32_t axes) {
  Shape shape;
  reduced_shape(&shape, call->in[0], axes, ATTR(call, keep_dims).i);
  CALL_PLAN(call, ReductionPlan)->axes = axes;
  return call_output(call, 0, shape.rank, shape.dims);
}

static bool expect_elements(Call *call, uint32_t axes) {
  const Tensor *input = call->in[0];
  for (int axis = 0; input->size == 0 && axis < input->rank; axis++) {
    if (axes >> axis & 1 && input->shape[axis] == 0) {
      return invalid(call->status, "axis %d of shape %s is empty, so it has no extreme", axis, SHAPE_OF(input));
    }
  }
  return true;
}

bool axes_input_rule(Call *call) {
  Shape listed;
  uint32_t axes;
  return read_ints(call, 1, &listed) &&
         mask_of_axes((Ints){listed.dims, listed.rank}, call->in[0]->rank, &axes, call->status) &&
         plan_reduction(call, axes);
}

bool axes_attr_rule(Call *call) {
  uint32_t axes;
  return mask_of_attrs(call, &axes) && plan_reduction(call, axes);
}

bool accumulation_rule(Call *call) {
  DType from = call_input_dtype(call, 0), to = call_output_dtype(call, 0);
  bool widens = dtype_is_inexact(from) ? dtype_is_half(from) && to == TF_FLOAT : to == TF_INT64 || to == TF_UINT64;
  if (to == from || widens) return axes_attr_rule(call);
  return fail_because(call->status, PT_CAUSE_DTYPE, "out_type cannot be %s for an input of dtype %s", dtype_name(to),
                      dtype_name(from));
}

bool extreme_rule(Call *call) {
  uint32_t axes;
  return mask_of_attrs(call, &axes) && expect_elements(call, axes) && plan_reduction(call, axes);
}

bool arg_extreme_rule(Call *call) {
  int axis;
  if (!read_axis(call, 1, call->in[0]->rank, &axis) || !expect_elements(call, (uint32_t)1 << axis)) return false;
  int64_t length = call->in[0]->shape[axis];
  DType index_dtype = call_output_dtype(call, 0);
  if (!int_fits(index_dtype, length - 1)) {
    return invalid(call->status, "%s cannot index an axis of length %" PRId64, dtype_name(index_dtype), length);
  }
  return plan_reduction(call, (uint32_t)1 << axis);
}

bool reduce_arg_extreme_rule(Call *call) {
  Ints listed = ATTR_INTS(call, axes);
  if (ATTR(call, all_axes).i || listed.count == 1) return extreme_rule(call);
  return invalid(call->status, "there must be one axis, not %s", dims_text(listed.count, listed.values).text);
}

// The attributes of a reduction, as the input that other ops take.
Tensor *listed_axes(Frame *frame, Tensor *input, Ints axes, bool all_axes) {
  if (!all_axes) return frame_ints(frame, axes.values, axes.count);
  int64_t every[MAX_RANK];
  for (int axis = 0; axis < input->rank; axis++) every[axis] = axis;
  return frame_ints(frame, every, input->rank);
}

static bool mask_of_tensor(Frame *frame, Tensor *axes, int rank, uint32_t *mask) {
  if (!(axes = frame_readable(frame, axes))) return false;
  int64_t listed[MAX_RANK];
  int count = (int)min_i64(axes->size, MAX_RANK);
  for (int i = 0; i < count; i++) listed[i] = load_int(axes->dtype, axes->data + i * dtype_size(axes->dtype));
  return mask_of_axes((Ints){listed, count}, rank, mask, frame->status);
}

// Gives a reduction's result, or its gradient, the input's rank again.
Tensor *restore_axes(Frame *frame, Tensor *reduced, Tensor *input, Tensor *axes) {
  if (reduced->rank == input->rank || reduced->rank == 0) return reduced;
  uint32_t mask;
  if (!mask_of_tensor(frame, axes, input->rank, &mask)) return NULL;
  Shape shape;
  reduced_shape(&shape, input, mask, true);
  return op_Reshape(frame, reduced, frame_ints(frame, shape.dims, shape.rank));
}

Tensor *at_least_float32(Frame *frame, Tensor *x) {
  return dtype_is_half(x->dtype) ? op_Cast(frame, x, TF_FLOAT, false) : x;
}

Tensor *scaled(Frame *frame, Tensor *x, double scale) { return op_Mul(frame, x, frame_scalar_like(frame, x, scale)); }

// Divides a reduction's gradient by the number of elements behind each result.
Tensor *per_element(Frame *frame, Tensor *grad, Tensor *input) {
  double count = grad->size ? (double)(input->size / grad->size) : 1;
  Tensor *wide = at_least_float32(frame, grad);
  return wide ? op_RealDiv(frame, wide, frame_scalar_like(frame, wide, count)) : NULL;
}

// Shares `grad` evenly among the elements that `chosen` marks along `axes`.
Tensor *share_among(Frame *frame, Tensor *grad, Tensor *chosen, Tensor *axes) {
  Tensor *wide = at_least_float32(frame, grad);
  if (!wide) return NULL;
  Tensor *counts = op_Sum(frame, op_Cast(frame, chosen, wide->dtype, false), axes, true);
  return op_SelectV2(frame, chosen, op_RealDiv(frame, wide, counts), frame_scalar_like(frame, wide, 0));
}

// Multiplies `grad` by the product of each element's fellows along `axes`. Nothing is divided, so zeros are no
// special case.
Tensor *times_the_others(Frame *frame, Tensor *grad, Tensor *input, Tensor *axes) {
  uint32_t mask;
  if (!mask_of_tensor(frame, axes, input->rank, &mask)) return NULL;
  if (grad->dtype != input->dtype) input = op_Cast(frame, input, grad->dtype, false);
  for (; mask; mask &= mask - 1) {
    Tensor *axis = frame_int(frame, __builtin_ctz(mask));
    Tensor *before = op_Cumprod(frame, input, axis, true, false), *after = op_Cumprod(frame, input, axis, true, true);
    grad = op_Mul(frame, grad, op_Mul(frame, before, after));
    if (mask & (mask - 1)) input = op_Prod(frame, input, axis, true);
  }
  return grad;
}
