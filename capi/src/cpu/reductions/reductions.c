#include "ops/math/reductions.h"

#include <math.h>

#include "cpu/reductions/mapped.h"
#include "ops.h"

static bool run_reduction(Call *call, Fold fold, Yield yield) { return reduce_input(call, call->out[0], fold, yield); }

static bool run_search(Call *call, Fold fold) {
  if (!ATTR(call, all_axes).i) return run_reduction(call, fold, YIELD_INDEX);
  const Tensor *x = frame_readable(call->frame, call->in[0]);
  if (x && x->rank != 1) x = frame_view(call->frame, x, 0, 1, &x->size, NULL);
  return x && reduce(call->out[0], x, 1, fold, YIELD_INDEX, call->status);
}

static bool found_nan(const Tensor *x, int axis, const Tensor *indices) {
  int64_t length = x->shape[axis], inner = dims_product(x->shape, axis + 1, x->rank);
  const char *index = indices->data;
  for (int64_t row = 0; row < x->size; row += length * inner) {
    for (int64_t i = 0; i < inner; i++, index += dtype_size(indices->dtype)) {
      int64_t at = row + load_int(indices->dtype, index) * inner + i;
      if (isnan(load_double(x->dtype, x->data + at * dtype_size(x->dtype)))) return true;
    }
  }
  return false;
}

// NaN is rare, so only a search that ends on one is made again without them.
static bool search_numbers(Call *call, Fold fold, double worst) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  uint32_t axes = CALL_PLAN(call, ReductionPlan)->axes;
  if (!run_reduction(call, fold, YIELD_INDEX)) return false;
  if (!dtype_is_float(x->dtype) || !found_nan(x, __builtin_ctz(axes), call->out[0])) return true;
  x = op_SelectV2(frame, op_IsNan(frame, x), frame_scalar_like(frame, x, worst), x);
  return x && reduce(call->out[0], x, axes, fold, YIELD_INDEX, call->status);
}

static bool holds(const Tensor *x, double value) {
  for (int64_t i = 0; i < x->size; i++) {
    if (load_double(x->dtype, x->data + i * dtype_size(x->dtype)) == value) return true;
  }
  return false;
}

// The helper turns NaN into `worst`, so only a result that equals that can be one of nothing but NaN.
static bool reduce_numbers(Call *call, Helper helper, Fold fold, double worst) {
  Frame *frame = call->frame;
  Tensor *out = call->out[0];
  if (!reduce_helped(call, out, helper, NULL, fold)) return false;
  if (!holds(out, worst)) return true;
  Tensor *is_void = op_ReduceAll(frame, op_IsNan(frame, call->in[0]), ATTR_INTS(call, axes), ATTR(call, all_axes).i,
                                 ATTR(call, keep_dims).i);
  return return_totals(call, op_SelectV2(frame, is_void, frame_scalar_like(frame, out, NAN), out));
}

static bool log_sum_exp_at_once(Call *call) {
  Frame *frame = call->frame;
  DType dtype = call_input_dtype(call, 0);
  Tensor *largest = new_totals(call, dtype), *sums = new_totals(call, dtype_wide(dtype));
  if (!largest || !sums || !reduce_input(call, largest, FOLD_MAX, YIELD_TOTAL)) return false;
  Tensor *shift = exponent_shift(frame, at_least_float32(frame, largest));
  return shift && reduce_helped(call, sums, HELPER_exp_difference, shift, FOLD_SUM) &&
         return_totals(call, op_AddV2(frame, op_Log(frame, sums), shift));
}

// Where nothing needs the steps, no tensor of exponentials is made. Dense elements are added in the same order.
bool log_sum_exp_compose(Call *call) {
  const Tensor *x = call->in[0];
  bool is_plain = x->form == TENSOR_VALUE && x->device == &host_device && x->dense && x->size > 0;
  if (call->frame->recording || call->frame->interceptor || !is_plain) {
    return call_return(call, 0, log_sum_exp_in_steps(call));
  }
  return axes_attr_rule(call) && log_sum_exp_at_once(call);
}

bool nan_sum_kernel(Call *call) { return reduce_helped(call, call->out[0], HELPER_nan_to_zero, NULL, FOLD_SUM); }
bool nan_max_kernel(Call *call) { return reduce_numbers(call, HELPER_nan_to_lowest, FOLD_MAX, -INFINITY); }
bool nan_min_kernel(Call *call) { return reduce_numbers(call, HELPER_nan_to_highest, FOLD_MIN, INFINITY); }
bool sum_kernel(Call *call) { return run_reduction(call, FOLD_SUM, YIELD_TOTAL); }
bool max_kernel(Call *call) { return run_reduction(call, FOLD_MAX, YIELD_TOTAL); }
bool min_kernel(Call *call) { return run_reduction(call, FOLD_MIN, YIELD_TOTAL); }
bool prod_kernel(Call *call) { return run_reduction(call, FOLD_PROD, YIELD_TOTAL); }
bool arg_max_kernel(Call *call) { return run_search(call, FOLD_MAX); }
bool arg_min_kernel(Call *call) { return run_search(call, FOLD_MIN); }
bool arg_max_number_kernel(Call *call) { return search_numbers(call, FOLD_MAX, -INFINITY); }
bool arg_min_number_kernel(Call *call) { return search_numbers(call, FOLD_MIN, INFINITY); }
