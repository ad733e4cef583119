// Softmax, cross-entropy and layer normalisation.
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

static Tensor *row_mean_of_product(Frame *frame, Tensor *a, Tensor *b) {
  return op_Mean(frame, op_Mul(frame, a, b), frame_int(frame, -1), true);
}

// The Jacobian of the normalised x, which is symmetric, applied to `v`.
static Tensor *apply_jacobian(Frame *frame, Tensor *v, Tensor *normalized, Tensor *inverse) {
  Tensor *centred = op_Sub(frame, v, op_Mean(frame, v, frame_int(frame, -1), true));
  Tensor *along = op_Mul(frame, normalized, row_mean_of_product(frame, v, normalized));
  return op_Mul(frame, op_Sub(frame, centred, along), inverse);
}

// With z the normalised x and J its Jacobian, the op gives J(grad * scale), sum(grad * z) and sum(grad).
bool layer_norm_grad_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  Tensor *x = pass->in[0], *scale = pass->in[1], *grad = pass->in[2], *dx = pass->out[0];
  Tensor *of_dx = pass->out_grad[0], *of_dscale = pass->out_grad[1], *of_doffset = pass->out_grad[2];

  Tensor *centred = op_Sub(frame, x, op_Mean(frame, x, frame_int(frame, -1), true));
  Tensor *epsilon = frame_scalar_like(frame, x, ATTR(pass, epsilon).f);
  Tensor *inverse = op_Rsqrt(frame, op_AddV2(frame, row_mean_of_product(frame, centred, centred), epsilon));
  Tensor *z = op_Mul(frame, centred, inverse);
  Tensor *pulled = apply_jacobian(frame, of_dx, z, inverse);

  // J itself depends on x: once through the deviation, and twice through z.
  Tensor *by_deviation = op_Mul(frame, z, row_mean_of_product(frame, of_dx, dx));
  Tensor *by_z = op_AddV2(frame, op_Mul(frame, pulled, row_mean_of_product(frame, op_Mul(frame, grad, scale), z)),
                          op_Mul(frame, dx, row_mean_of_product(frame, of_dx, z)));
  pass->in_grad[0] = op_Sub(frame, apply_jacobian(frame, op_Mul(frame, of_dscale, grad), z, inverse),
                            op_Mul(frame, op_AddV2(frame, by_deviation, by_z), inverse));
  pass->in_grad[1] = op_Mul(frame, grad, pulled);
  pass->in_grad[2] =
      op_AddV2(frame, op_Mul(frame, scale, pulled), op_AddV2(frame, op_Mul(frame, of_dscale, z), of_doffset));
  return status_ok(frame->status);
}
