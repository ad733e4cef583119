#include <math.h>

#include "cpu/copy.h"
#include "cpu/widened.h"
#include "cpu/windows/window.h"
#include "ops.h"

// A window's sum may overflow, though its mean fits. Such means are found again, from terms so small that it cannot.
static bool redo_overflowed_means(Call *call, WindowData data) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0], *out = call->out[0];
  Tensor *factor = frame_scalar_like(frame, x, ldexp(2, ilogb((double)x->size)));
  Tensor *terms = frame_readable(frame, op_RealDiv(frame, x, factor)),
         *means = frame_zeros(frame, out->dtype, out->rank, out->shape);
  if (!terms || !means) return false;
  data.input = terms->data;
  data.output = means->data;
  slide_forward(CALL_PLAN(call, Window), out->dtype, LOOP_MEAN, data);
  means = op_SelectV2(frame, op_IsFinite(frame, out), out, op_Mul(frame, means, factor));
  return means && copy_tensor(out, means, call->status);
}

static bool pool(Call *call) {
  const Window *window = CALL_PLAN(call, Window);
  atomic_bool has_nonfinite_sums = false;
  WindowData data = {.channels = window->in_channels,
                     .input = call->in[0]->data,
                     .output = call->out[0]->data,
                     .has_nonfinite_sums = &has_nonfinite_sums,
                     .skips_nan = ATTR(call, skip_nan).i};
  slide_forward(window, call->out[0]->dtype, call->op->variant == VARIANT_POOL_MAX ? LOOP_MAX : LOOP_MEAN, data);
  return !has_nonfinite_sums || call->in[0]->size == 0 || redo_overflowed_means(call, data);
}

static bool pool_grad(Call *call) {
  const Window *window = CALL_PLAN(call, Window);
  WindowData data = {.channels = window->in_channels,
                     .input = call->in[0]->data,
                     .output = call->in[1]->data,
                     .grad = call->out[0]->data,
                     .skips_nan = ATTR(call, skip_nan).i};
  WindowLoop loop = call->op->variant == VARIANT_POOL_MAX ? LOOP_MAX_INPUT_GRAD : LOOP_MEAN_INPUT_GRAD;
  slide_backward(window, call->out[0]->dtype, loop, data);
  return true;
}

static bool dilate(Call *call) {
  const Window *window = CALL_PLAN(call, Window);
  WindowData data = {.channels = window->in_channels,
                     .input = call->in[0]->data,
                     .filter = call->in[1]->data,
                     .output = call->out[0]->data,
                     .input_positions = (int64_t *)call->out[1]->data,
                     .filter_positions = (int64_t *)call->out[2]->data};
  slide_forward(window, call->out[0]->dtype, LOOP_DILATE, data);
  return true;
}

bool pool_kernel(Call *call) { return run_widened(call, pool); }
bool pool_grad_kernel(Call *call) { return run_widened(call, pool_grad); }
bool dilate_kernel(Call *call) { return run_widened(call, dilate); }
