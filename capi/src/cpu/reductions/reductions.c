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

bool nan_sum_kernel(Call *call) {
  MapOperand x = {call->in[0], call->in[0]->dtype};
  DType wide = dtype_wide(x.dtype);
  Elementwise work = {element_loops()->helpers[HELPER_nan_to_zero][wide], .arity = 1, .widens = wide != x.dtype};
  return reduce_mapped(call, call->out[0], work, wide, &x, FOLD_SUM, YIELD_TOTAL);
}

bool sum_kernel(Call *call) { return run_reduction(call, FOLD_SUM, YIELD_TOTAL); }
bool max_kernel(Call *call) { return run_reduction(call, FOLD_MAX, YIELD_TOTAL); }
bool min_kernel(Call *call) { return run_reduction(call, FOLD_MIN, YIELD_TOTAL); }
bool prod_kernel(Call *call) { return run_reduction(call, FOLD_PROD, YIELD_TOTAL); }
bool arg_max_kernel(Call *call) { return run_search(call, FOLD_MAX); }
bool arg_min_kernel(Call *call) { return run_search(call, FOLD_MIN); }
bool arg_max_number_kernel(Call *call) { return search_numbers(call, FOLD_MAX, -INFINITY); }
bool arg_min_number_kernel(Call *call) { return search_numbers(call, FOLD_MIN, INFINITY); }
