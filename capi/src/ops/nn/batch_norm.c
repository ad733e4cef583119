// Batch normalization, from passes over the data (ScaleChannels, SumChannelProducts and the like) with a
// little arithmetic on one value per channel between them. All of it is differentiable.
#include "ops.h"
#include "ops/nn/window.h"

// Checks that the inputs [begin, end) have a value for each channel of `x`.
static bool expect_per_channel(Call *call, const Tensor *x, int begin, int end) {
  for (int i = begin; i < end; i++) {
    if (!expect_shape(call, i, 1, &x->shape[x->rank - 1])) return false;
  }
  return true;
}

bool scale_channels_rule(Call *call) {
  const Tensor *x = call->in[0];
  bool blends = call->input_count > 4;
  return expect_min_rank(call, 0, 1) && expect_per_channel(call, x, 1, blends ? 5 : 4) &&
         (!blends || expect_shape(call, 5, x->rank, x->shape)) && same_shape_rule(call);
}

bool sum_channel_products_rule(Call *call) {
  const Tensor *x = call->in[0];
  return expect_min_rank(call, 0, 1) && expect_per_channel(call, x, 1, 2) && expect_shape(call, 2, x->rank, x->shape) &&
         expect_per_channel(call, x, 3, 4) && call_output(call, 0, 1, &x->shape[x->rank - 1]);
}

static double values_per_channel(const Tensor *x) { return (double)dims_product(x->shape, 0, x->rank - 1); }

static Tensor *leading_axes(Frame *frame, const Tensor *x) {
  int64_t axes[MAX_RANK];
  for (int i = 0; i < x->rank - 1; i++) axes[i] = i;
  return frame_ints(frame, axes, x->rank - 1);
}

static Tensor *times(Frame *frame, Tensor *x, double factor) {
  return x ? op_Mul(frame, x, frame_scalar_like(frame, x, factor)) : NULL;
}

static Tensor *inverse_deviation(Frame *frame, Tensor *variance, double epsilon) {
  return variance ? op_Rsqrt(frame, op_AddV2(frame, variance, frame_scalar_like(frame, variance, epsilon))) : NULL;
}

bool compose_normalize_channels(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0], *scale = call->in[1], *offset = call->in[2], *mean = call->in[3], *variance = call->in[4];
  if (!expect_min_rank(call, 0, 1) || !expect_per_channel(call, x, 1, 5)) return false;
  Tensor *slope = op_Mul(frame, scale, inverse_deviation(frame, variance, ATTR(call, epsilon).f));
  return call_return(call, 0, op_ScaleChannels(frame, x, mean, slope, offset));
}

bool standardize_batch_rule(Call *call) {
  const Tensor *x = call->in[0];
  bool ok = expect_min_rank(call, 0, 2) && expect_per_channel(call, x, 1, 3) && same_shape_rule(call);
  for (int i = 1; ok && i < call->output_count; i++) ok = call_output(call, i, 1, &x->shape[x->rank - 1]);
  return ok;
}

bool compose_normalize_batch(Call *call) {
  Tensor *results[4];
  return op_StandardizeBatch(call->frame, call->in[0], call->in[1], call->in[2], ATTR(call, epsilon).f, results) &&
         call_return(call, 0, results[0]) && call_return(call, 1, results[1]) && call_return(call, 2, results[2]);
}

typedef struct {
  Tensor *x, *scale, *mean, *inverse_deviation;
  bool training;  // the statistics are those of x
} Normalization;

// Sets the gradients of x, scale and offset.
static bool normalization_gradients(Frame *frame, const Normalization *norm, Tensor *grad, Tensor **results) {
  Tensor *inverse = norm->inverse_deviation, *weight = op_Mul(frame, norm->scale, inverse);
  Tensor *products = op_SumChannelProducts(frame, grad, op_ZerosLike(frame, norm->mean), norm->x, norm->mean);
  results[1] = op_Mul(frame, products, inverse);
  results[2] = op_Sum(frame, grad, leading_axes(frame, grad), false);
  if (!norm->training) return (results[0] = op_Mul(frame, grad, weight));

  // What reaches x through its variance is linear in x - mean, and what reaches it through its mean is constant.
  // The weight is applied last, since the square of the inverse deviation may be out of range.
  double share = -1 / values_per_channel(norm->x);
  Tensor *slope = op_Mul(frame, times(frame, results[1], share), inverse);
  results[0] = op_WeighChannels(frame, norm->x, norm->mean, slope, times(frame, results[2], share), weight, grad);
  return results[0];
}

bool standardize_batch_gradient(Backward *pass) {
  enum { MEAN = 1, VARIANCE, INVERSE, STATISTICS = 1 << MEAN | 1 << VARIANCE | 1 << INVERSE };
  Frame *frame = pass->frame;
  Tensor *x = pass->in[0], *mean = pass->out[MEAN], *inverse = pass->out[INVERSE], **grads = pass->out_grad;
  Normalization norm = {x, pass->in[1], mean, inverse, true};
  if (!normalization_gradients(frame, &norm, grads[0], pass->in_grad)) return false;
  if ((pass->unused & STATISTICS) == STATISTICS) return true;

  Tensor *cubed = op_Mul(frame, op_Mul(frame, op_Mul(frame, grads[INVERSE], inverse), inverse), inverse);
  Tensor *slope = op_Sub(frame, times(frame, grads[VARIANCE], 2), cubed);
  double share = 1 / values_per_channel(x);
  pass->in_grad[0] = op_BlendChannels(frame, x, mean, times(frame, slope, share), times(frame, grads[MEAN], share),
                                      op_OnesLike(frame, mean), pass->in_grad[0]);
  return pass->in_grad[0];
}

// `old` moved by the fraction `rate` toward `current`. At a rate of 1 it is not read, and may be empty.
static Tensor *moving_average(Frame *frame, Tensor *old, Tensor *current, double rate) {
  return rate == 1 ? current : op_AddV2(frame, times(frame, old, 1 - rate), times(frame, current, rate));
}

// The formats name four axes, but TensorFlow takes volumes too.
static bool read_batch_options(Call *call, WindowOptions *options) {
  return read_window_options(call, call->in[0]->rank == 5 ? 5 : 4, options);
}

bool compose_fused_batch_norm(Call *call) {
  Frame *frame = call->frame;
  WindowOptions options;
  Tensor *x = read_batch_options(call, &options) ? read_images(call, 0, &options) : NULL;
  bool training = ATTR(call, is_training).i;
  double epsilon = ATTR(call, epsilon).f, rate = ATTR(call, exponential_avg_factor).f;
  if (!x || !expect_rank(call, 3, 1) || !expect_rank(call, 4, 1) ||
      !expect_per_channel(call, x, 1, training && rate == 1 ? 3 : 5)) {
    return false;
  }
  Tensor *mean = call->in[3], *variance = call->in[4], *used[] = {NULL, mean, variance};
  if (training) {
    if (!op_NormalizeBatch(frame, x, call->in[1], call->in[2], epsilon, used)) return false;
    double count = values_per_channel(x);
    mean = moving_average(frame, mean, used[1], rate);
    variance = moving_average(frame, variance, times(frame, used[2], count > 1 ? count / (count - 1) : 1), rate);
  } else {
    used[0] = op_NormalizeChannels(frame, x, call->in[1], call->in[2], mean, variance, epsilon);
  }
  return return_images(call, used[0], &options) && call_return(call, 1, mean) && call_return(call, 2, variance) &&
         call_return(call, 3, used[1]) && call_return(call, 4, used[2]);
}

bool compose_fused_batch_norm_grad(Call *call) {
  WindowOptions options;
  if (!read_batch_options(call, &options)) return false;
  Tensor *grad = read_images(call, 0, &options), *x = read_images(call, 1, &options), *results[3];
  if (!x || !expect_shape(call, 0, x->rank, call->in[1]->shape) || !expect_per_channel(call, x, 2, 5)) return false;
  Normalization norm = {.x = x,
                        .scale = call->in[2],
                        .mean = call->in[3],
                        .inverse_deviation = inverse_deviation(call->frame, call->in[4], ATTR(call, epsilon).f),
                        .training = ATTR(call, is_training).i};
  return normalization_gradients(call->frame, &norm, grad, results) && return_images(call, results[0], &options) &&
         call_return(call, 1, results[1]) && call_return(call, 2, results[2]) &&
         call_return(call, 3, frame_zeros(call->frame, x->dtype, 1, (int64_t[]){0})) &&
         call_return(call, 4, frame_zeros(call->frame, x->dtype, 1, (int64_t[]){0}));
}
