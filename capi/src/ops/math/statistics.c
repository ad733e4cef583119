// The reductions that are composed of others, and the gradient of a variance.
#include <float.h>
#include <math.h>

#include "ops.h"
#include "ops/arrays/slices.h"
#include "ops/math/reductions.h"

// Magnitudes within this factor of 1 are left as they are: sums of their squares neither overflow nor underflow.
static const double ORDINARY = 0x1p20;

bool scale_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *axes = listed_axes(frame, call->in[0], ATTR_INTS(call, axes), ATTR(call, all_axes).i);
  Tensor *largest = op_Max(frame, op_Abs(frame, call->in[0]), axes, ATTR(call, keep_dims).i);
  if (!largest) return false;
  bool is_single = largest->dtype == TF_FLOAT;
  DType bits = is_single ? TF_INT32 : TF_INT64;
  // Infinity has every bit of the exponent, and none of the fraction.
  Tensor *exponent_bits = op_Bitcast(frame, frame_scalar_like(frame, largest, INFINITY), bits);
  Tensor *power =
      op_Bitcast(frame, op_BitwiseAnd(frame, op_Bitcast(frame, largest, bits), exponent_bits), largest->dtype);
  power = op_Maximum(frame, power, frame_scalar_like(frame, largest, is_single ? FLT_MIN : DBL_MIN));
  Tensor *is_small = op_LogicalAnd(frame, op_Less(frame, largest, frame_scalar_like(frame, largest, 1 / ORDINARY)),
                                   op_Greater(frame, largest, frame_scalar_like(frame, largest, 0)));
  Tensor *is_large = op_LogicalAnd(frame, op_Greater(frame, largest, frame_scalar_like(frame, largest, ORDINARY)),
                                   op_IsFinite(frame, largest));
  Tensor *one = frame_scalar_like(frame, largest, 1);
  return call_return(call, 0, op_SelectV2(frame, op_LogicalOr(frame, is_small, is_large), power, one));
}

// `grad` and `output` have the input's rank. Halves have deviations that cannot overflow, and the second mean is
// what rounding the first one left over.
Tensor *variance_gradient(Frame *frame, Tensor *grad, Tensor *input, Tensor *output, Tensor *axes, double correction,
                          bool root) {
  double freedom = (output->size ? (double)(input->size / output->size) : 0) - correction;
  Tensor *x = at_least_float32(frame, input);
  if (x) x = op_Mul(frame, x, frame_scalar_like(frame, x, 0.5));
  for (int i = 0; i < 2; i++) x = op_Sub(frame, x, op_Mean(frame, x, axes, true));
  if (!x) return NULL;
  if (root) x = op_DivNoNan(frame, x, at_least_float32(frame, output));
  Tensor *divisor = x ? frame_scalar_like(frame, x, freedom > 0 ? freedom / (root ? 2 : 4) : NAN) : NULL;
  return op_Mul(frame, x, op_RealDiv(frame, at_least_float32(frame, grad), divisor));
}

Tensor *exponent_shift(Frame *frame, Tensor *largest) {
  if (!largest) return NULL;
  return op_SelectV2(frame, op_IsFinite(frame, largest), largest, frame_scalar_like(frame, largest, 0));
}

// A logarithm whose slope at zero is zero, so that elements which are all -inf pass on no NaN.
static Tensor *guarded_log(Frame *frame, Tensor *x) {
  if (!frame->recording) return op_Log(frame, x);
  Tensor *is_zero = op_Equal(frame, x, frame_scalar_like(frame, x, 0), true);
  Tensor *log = op_Log(frame, op_SelectV2(frame, is_zero, frame_scalar_like(frame, x, 1), x));
  return op_SelectV2(frame, is_zero, frame_scalar_like(frame, x, -INFINITY), log);
}

Tensor *log_sum_exp_in_steps(Call *call) {
  Frame *frame = call->frame;
  DType dtype = call_input_dtype(call, 0);
  Tensor *x = call->in[0]->dtype == dtype ? call->in[0] : op_Cast(frame, call->in[0], dtype, false);
  if (!x || !(x = at_least_float32(frame, x))) return NULL;
  Tensor *axes = listed_axes(frame, x, ATTR_INTS(call, axes), ATTR(call, all_axes).i);
  Tensor *shift = exponent_shift(frame, op_Max(frame, frame->recording ? op_StopGradient(frame, x) : x, axes, true));
  Tensor *total = op_ReduceSum(frame, op_Exp(frame, op_Sub(frame, x, shift)), ATTR_INTS(call, axes),
                               ATTR(call, all_axes).i, ATTR(call, keep_dims).i, x->dtype);
  if (!total) return NULL;
  if (total->rank != shift->rank) shift = op_Reshape(frame, shift, frame_shape(frame, total));
  Tensor *result = op_AddV2(frame, guarded_log(frame, total), shift);
  return dtype_is_half(dtype) ? op_Cast(frame, result, dtype, false) : result;
}

Tensor *rows_to_reduce(Frame *frame, Tensor *x, uint32_t axes, int64_t rows) {
  int64_t order[MAX_RANK], shape[] = {rows, rows ? x->size / rows : 0};
  for (int reduced = 0, count = 0; reduced <= 1; reduced++) {
    for (int axis = 0; axis < x->rank; axis++) {
      if ((int)(axes >> axis & 1) == reduced) order[count++] = axis;
    }
  }
  if (x->rank > 1) x = op_Transpose(frame, x, frame_ints(frame, order, x->rank));
  return op_Reshape(frame, x, frame_ints(frame, shape, 2));
}

bool median_compose(Call *call) {
  Frame *frame = call->frame;
  uint32_t axes;
  if (!mask_of_attrs(call, &axes)) return false;
  Shape shape;
  reduced_shape(&shape, call->in[0], axes, ATTR(call, keep_dims).i);
  // Converting real numbers keeps their order, so only the middle ones need it.
  DType dtype = call_input_dtype(call, 0);
  Tensor *x = dtype_is_complex(call->in[0]->dtype) ? op_Cast(frame, call->in[0], dtype, false) : call->in[0];
  if (!x) return false;
  Tensor *sorted = op_Sort(frame, rows_to_reduce(frame, x, axes, dims_product(shape.dims, 0, shape.rank)), 1, false);
  if (!sorted) return false;
  int64_t length = sorted->shape[1];
  Tensor *middle = slice_axis(frame, sorted, 1, (IndexItem){(length - 1) / 2, length / 2 + 1, 1});
  if (x->dtype != dtype) middle = op_Cast(frame, middle, dtype, false);
  middle = op_ReduceMean(frame, middle, INTS(1), false, false);
  if (length > 2 && dtype_is_float(x->dtype)) {
    Tensor *last = slice_axis(frame, sorted, 1, (IndexItem){-1, ITEM_INTEGER, 0});
    if (x->dtype != dtype) last = op_Cast(frame, last, dtype, false);
    middle = op_SelectV2(frame, op_IsNan(frame, last), last, middle);
  }
  return call_return(call, 0, op_Reshape(frame, middle, frame_ints(frame, shape.dims, shape.rank)));
}
