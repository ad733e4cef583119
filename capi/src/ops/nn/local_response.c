// Local response normalization, by pooling along the channels.
#include <inttypes.h>
#include <math.h>

#include "ops.h"
#include "ops/math/reductions.h"

static bool check_radius(Call *call) {
  int64_t radius = ATTR(call, depth_radius).i;
  return (radius >= 0 && radius <= INT32_MAX) ||
         invalid(call->status, "depth_radius must be from 0 to 2^31 - 1, but is %" PRId64, radius);
}

// `factor` times the sum of the channels within the radius of each.
static Tensor *neighborhood_sums(Call *call, Tensor *x, double factor) {
  if (!x || x->size == 0) return x;
  Frame *frame = call->frame;
  int64_t channels = x->shape[3], radius = min_i64(ATTR(call, depth_radius).i, channels - 1), taps = 2 * radius + 1;
  Tensor *lines = op_Reshape(frame, x, frame_ints(frame, (int64_t[]){-1, channels, 1}, 3));
  Tensor *pads = frame_ints(frame, (int64_t[]){0, 0, radius, radius, 0, 0}, 6);
  Tensor *padded = op_Pad(frame, lines, op_Reshape(frame, pads, frame_ints(frame, (int64_t[]){3, 2}, 2)));
  Tensor *means = op_PoolMean(frame, padded, INTS(taps), (Ints){0}, "VALID", (Ints){0});
  Tensor *sums = op_Mul(frame, means, frame_scalar_like(frame, x, factor * (double)taps));
  return op_Reshape(frame, sums, frame_shape(frame, x));
}

// For each pixel, a power of two that is 1 unless its norm, or the power of that, nears the end of the range.
static Tensor *unit_of(Call *call, Tensor *x) {
  if (!x) return NULL;
  Frame *frame = call->frame;
  double exponent = (x->dtype == TF_FLOAT ? 56 : 504) / fmax(ATTR(call, beta).f, 1);
  Tensor *headroom = frame_scalar_like(frame, x, exp2(-floor(exponent)));
  Tensor *unit = op_Mul(frame, op_ReduceScale(frame, x, INTS(3), false, true), headroom);
  return op_Maximum(frame, unit, frame_scalar_like(frame, x, 1));
}

// Of channels that have been divided by `unit`, and so itself in units of its square.
static Tensor *response_norm(Call *call, Tensor *x, Tensor *unit) {
  Frame *frame = call->frame;
  Tensor *sums = neighborhood_sums(call, op_Square(frame, x), ATTR(call, alpha).f);
  if (!sums) return NULL;
  Tensor *bias = op_RealDiv(frame, frame_scalar_like(frame, x, ATTR(call, bias).f), unit);
  return op_AddV2(frame, sums, op_RealDiv(frame, bias, unit));
}

// x * unit ** power
static Tensor *times_unit(Frame *frame, Tensor *x, Tensor *unit, double power) {
  return x && power != 0 ? op_Mul(frame, x, op_Pow(frame, unit, frame_scalar_like(frame, x, power))) : x;
}

// norm ** -beta. Square roots are much faster than a power, and cover the usual exponents.
static Tensor *attenuation(Call *call, Tensor *norm) {
  Frame *frame = call->frame;
  double beta = ATTR(call, beta).f;
  if (beta != 0.5 && beta != 0.75) return norm ? op_Pow(frame, norm, frame_scalar_like(frame, norm, -beta)) : NULL;
  Tensor *root = op_Rsqrt(frame, norm);
  return beta == 0.5 ? root : op_Mul(frame, root, op_Sqrt(frame, root));
}

bool compose_lrn(Call *call) {
  if (!expect_rank(call, 0, 4) || !check_radius(call)) return false;
  Frame *frame = call->frame;
  Tensor *x = at_least_float32(frame, call->in[0]);
  Tensor *unit = unit_of(call, x);
  x = op_RealDiv(frame, x, unit);
  Tensor *y = op_Mul(frame, x, attenuation(call, response_norm(call, x, unit)));
  y = times_unit(frame, y, unit, 1 - 2 * ATTR(call, beta).f);
  return call_return(call, 0, op_Cast(frame, y, call->in[0]->dtype, false));
}

bool compose_lrn_grad(Call *call) {
  const int64_t *shape = call->in[0]->shape;
  if (!expect_rank(call, 0, 4) || !expect_shape(call, 1, 4, shape) || !expect_shape(call, 2, 4, shape) ||
      !check_radius(call)) {
    return false;
  }
  Frame *frame = call->frame;
  Tensor *grad = at_least_float32(frame, call->in[0]), *x = at_least_float32(frame, call->in[1]),
         *y = at_least_float32(frame, call->in[2]);
  Tensor *unit = unit_of(call, x);
  x = op_RealDiv(frame, x, unit);
  Tensor *norm = response_norm(call, x, unit);
  Tensor *shared = op_RealDiv(frame, op_Mul(frame, grad, y), norm);
  Tensor *through_norm = neighborhood_sums(call, shared, -2 * ATTR(call, alpha).f * ATTR(call, beta).f);
  Tensor *direct = times_unit(frame, op_Mul(frame, grad, attenuation(call, norm)), unit, -2 * ATTR(call, beta).f);
  Tensor *result = op_AddV2(frame, direct, times_unit(frame, op_Mul(frame, x, through_norm), unit, -1));
  return call_return(call, 0, op_Cast(frame, result, call->in[0]->dtype, false));
}
