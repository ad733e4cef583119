// Simulated quantization, as models that were trained for it hold.
#include <inttypes.h>

#include "tensorflow/ops/helpers.h"

// The finite `value`, with the gradient of `source`.
static Tensor *passing_to(Frame *frame, Tensor *value, Tensor *source) {
  return op_AddV2(frame, op_StopGradient(frame, value), op_Sub(frame, source, op_StopGradient(frame, source)));
}

static Tensor *rounded_half_up(Frame *frame, Tensor *x) {
  return op_Floor(frame, op_AddV2(frame, x, frame_scalar(frame, TF_FLOAT, 0.5)));
}

// An empty range gives zeros.
static bool quantize(Call *call, Tensor *min, Tensor *max) {
  Frame *frame = call->frame;
  int64_t bits = ATTR(call, num_bits).i;
  if (bits < 2 || bits > 16) return invalid(call->status, "num_bits must be from 2 to 16, not %" PRId64, bits);
  Tensor *steps = frame_scalar(frame, TF_FLOAT, (1 << bits) - 1 - ATTR(call, narrow_range).i);
  Tensor *range = op_Sub(frame, max, min), *step = op_RealDiv(frame, range, steps);
  Tensor *density = op_DivNoNan(frame, steps, range);
  Tensor *zero = rounded_half_up(frame, op_Mul(frame, op_Neg(frame, min), density));
  zero = op_ClipByValue(frame, zero, frame_scalar(frame, TF_FLOAT, 0), steps);
  Tensor *low = passing_to(frame, op_Mul(frame, op_Neg(frame, zero), step), min);
  Tensor *high = passing_to(frame, op_Mul(frame, op_Sub(frame, steps, zero), step), max);
  Tensor *clipped = op_ClipByValue(frame, call->in[0], low, high);
  Tensor *level = rounded_half_up(frame, op_Sub(frame, op_Mul(frame, op_Sub(frame, clipped, low), density), zero));
  return call_return(call, 0, passing_to(frame, op_Mul(frame, level, step), clipped));
}

bool fake_quant_compose(Call *call) {
  return expect_rank(call, 1, 0) && expect_rank(call, 2, 0) && quantize(call, call->in[1], call->in[2]);
}

bool fake_quant_channels_compose(Call *call) {
  if (!expect_min_rank(call, 0, 1)) return false;
  const int64_t *channels = &call->in[0]->shape[call->in[0]->rank - 1];
  return expect_shape(call, 1, 1, channels) && expect_shape(call, 2, 1, channels) &&
         quantize(call, call->in[1], call->in[2]);
}

bool fake_quant_args_compose(Call *call) {
  double min = ATTR(call, min).f, max = ATTR(call, max).f;
  if (!(min < max)) return invalid(call->status, "min %g must be below max %g", min, max);
  return quantize(call, frame_scalar(call->frame, TF_FLOAT, min), frame_scalar(call->frame, TF_FLOAT, max));
}
