// Softmax, cross-entropy, and layer and group normalisation.
#include "ops.h"

static bool output_like(Call *call, int index, const Tensor *like) {
  return call_output(call, index, like->rank, like->shape);
}

static bool expect_like_first(Call *call, int index) {
  return expect_shape(call, index, call->in[0]->rank, call->in[0]->shape);
}

static bool expect_one_row(Call *call, int index) {
  return expect_shape(call, index, 1, call->in[0]->shape + call->in[0]->rank - 1);
}

bool softmax_rule(Call *call) { return expect_min_rank(call, 0, 1) && same_shape_rule(call); }
bool softmax_grad_rule(Call *call) { return expect_like_first(call, 1) && softmax_rule(call); }

bool cross_entropy_rule(Call *call) {
  Shape shape;
  shape_set(&shape, call->in[0]->rank, call->in[0]->shape);
  return expect_min_rank(call, 0, 1) && shape_broadcast(&shape, call->in[1]->rank, call->in[1]->shape, call->status) &&
         call_output(call, 0, shape.rank - 1, shape.dims) && call_output(call, 1, shape.rank, shape.dims);
}

bool sparse_cross_entropy_rule(Call *call) {
  const Tensor *features = call->in[0];
  return expect_min_rank(call, 0, 1) && expect_shape(call, 1, features->rank - 1, features->shape) &&
         output_like(call, 0, call->in[1]) && output_like(call, 1, features);
}

static bool check_epsilon(Call *call) {
  double epsilon = ATTR(call, epsilon).f;
  return epsilon >= 0 || invalid(call->status, "epsilon must be zero or more, not %g", epsilon);
}

bool layer_norm_rule(Call *call) {
  return expect_min_rank(call, 0, 1) && expect_one_row(call, 1) && expect_one_row(call, 2) && check_epsilon(call) &&
         same_shape_rule(call);
}

bool layer_norm_grad_rule(Call *call) {
  return expect_min_rank(call, 0, 1) && expect_one_row(call, 1) && expect_like_first(call, 2) && check_epsilon(call) &&
         output_like(call, 0, call->in[0]) && output_like(call, 1, call->in[1]) && output_like(call, 2, call->in[1]);
}

// The groups and the channels of each, among the last three axes of x.
static const int64_t *group_dims(const Call *call) {
  return call->in[0]->shape + call->in[0]->rank - (ATTR(call, channels_first).i ? 3 : 2);
}

bool group_norm_rule(Call *call) {
  return expect_min_rank(call, 0, 3) && expect_shape(call, 1, 2, group_dims(call)) &&
         expect_shape(call, 2, 2, group_dims(call)) && check_epsilon(call) && same_shape_rule(call);
}

bool group_norm_grad_rule(Call *call) {
  if (!expect_min_rank(call, 0, 3) || !expect_shape(call, 1, 2, group_dims(call))) return false;
  Shape sums;
  shape_set(&sums, call->in[0]->rank - 1, call->in[0]->shape);
  memcpy(sums.dims + sums.rank - 2, group_dims(call), 2 * sizeof *sums.dims);
  return expect_like_first(call, 2) && check_epsilon(call) && output_like(call, 0, call->in[0]) &&
         call_output(call, 1, sums.rank, sums.dims) && call_output(call, 2, sums.rank, sums.dims);
}

bool sparse_cross_entropy_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  Tensor *grad = op_Mul(frame, pass->out[1], op_ExpandDims(frame, pass->out_grad[0], frame_int(frame, -1)));
  bool backprop_was_used = !(pass->unused >> 1 & 1);
  if (backprop_was_used)
    grad = op_AddV2(frame, grad, op_SoftmaxGrad(frame, op_Softmax(frame, pass->in[0]), pass->out_grad[1]));
  pass->in_grad[0] = grad;
  return grad != NULL;
}

bool layer_norm_gradient(Backward *pass) {
  return op_LayerNormGrad(pass->frame, pass->in[0], pass->in[1], pass->out_grad[0], ATTR(pass, epsilon).f,
                          pass->in_grad);
}

bool group_norm_gradient(Backward *pass) {
  return op_GroupNormGrad(pass->frame, pass->in[0], pass->in[1], pass->out_grad[0], ATTR(pass, epsilon).f,
                          ATTR(pass, channels_first).i, pass->in_grad);
}

// An x that is normalised along `axes`, as z.
typedef struct {
  Frame *frame;
  Tensor *axes, *z, *inverse_deviation;
} Normalized;

static Tensor *mean_of_product(const Normalized *x, Tensor *a, Tensor *b) {
  return op_Mean(x->frame, op_Mul(x->frame, a, b), x->axes, true);
}

static Tensor *centred(const Normalized *x, Tensor *v) {
  return op_Sub(x->frame, v, op_Mean(x->frame, v, x->axes, true));
}

// The Jacobian of z, which is symmetric, applied to `v`.
static Tensor *apply_jacobian(const Normalized *x, Tensor *v) {
  Tensor *along = op_Mul(x->frame, x->z, mean_of_product(x, v, x->z));
  return op_Mul(x->frame, op_Sub(x->frame, centred(x, v), along), x->inverse_deviation);
}

// With J the Jacobian of z, the op gives J(grad * scale), sum(grad * z) and sum(grad). The last three arguments
// broadcast against x.
static bool norm_grad_gradient(Backward *pass, Tensor *axes, Tensor *scale, Tensor *of_dscale, Tensor *of_doffset) {
  Frame *frame = pass->frame;
  if (!status_ok(frame->status)) return false;
  Tensor *grad = at_least_float32(frame, pass->in[2]), *dx = at_least_float32(frame, pass->out[0]);
  Tensor *of_dx = at_least_float32(frame, pass->out_grad[0]);
  scale = at_least_float32(frame, scale), of_dscale = at_least_float32(frame, of_dscale),
  of_doffset = at_least_float32(frame, of_doffset);

  Normalized x = {frame, .axes = axes};
  Tensor *deviations = centred(&x, at_least_float32(frame, pass->in[0]));
  if (!deviations) return false;
  Tensor *epsilon = frame_scalar_like(frame, deviations, ATTR(pass, epsilon).f);
  x.inverse_deviation = op_Rsqrt(frame, op_AddV2(frame, mean_of_product(&x, deviations, deviations), epsilon));
  x.z = op_Mul(frame, deviations, x.inverse_deviation);
  Tensor *pulled = apply_jacobian(&x, of_dx);

  // J itself depends on x: once through the deviation, and twice through z.
  Tensor *by_deviation = op_Mul(frame, x.z, mean_of_product(&x, of_dx, dx));
  Tensor *by_z = op_AddV2(frame, op_Mul(frame, pulled, mean_of_product(&x, op_Mul(frame, grad, scale), x.z)),
                          op_Mul(frame, dx, mean_of_product(&x, of_dx, x.z)));
  pass->in_grad[0] = op_Sub(frame, apply_jacobian(&x, op_Mul(frame, of_dscale, grad)),
                            op_Mul(frame, op_AddV2(frame, by_deviation, by_z), x.inverse_deviation));
  pass->in_grad[1] = op_Mul(frame, grad, pulled);
  pass->in_grad[2] =
      op_AddV2(frame, op_Mul(frame, scale, pulled), op_AddV2(frame, op_Mul(frame, of_dscale, x.z), of_doffset));
  return status_ok(frame->status);
}

bool layer_norm_grad_gradient(Backward *pass) {
  return norm_grad_gradient(pass, frame_int(pass->frame, -1), pass->in[1], pass->out_grad[1], pass->out_grad[2]);
}

bool group_norm_grad_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  bool channels_first = ATTR(pass, channels_first).i;
  Tensor *pixels = frame_int(frame, channels_first ? -1 : -3);
  Tensor *axes = frame_ints(frame, (int64_t[]){channels_first ? -2 : -3, -1}, 2);
  bool ok = norm_grad_gradient(pass, axes, op_ExpandDims(frame, pass->in[1], pixels),
                               op_ExpandDims(frame, pass->out_grad[1], pixels),
                               op_ExpandDims(frame, pass->out_grad[2], pixels));
  return ok && (pass->in_grad[1] = op_Sum(frame, pass->in_grad[1], pixels, false));
}
