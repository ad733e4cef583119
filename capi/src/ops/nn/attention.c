#include "ops/nn/attention.h"

#include <math.h>

#include "ops.h"
#include "ops/arrays/views.h"

enum { VALUE_INPUT = 2, MASK_INPUT = 3 };

static int64_t rows_of(const Tensor *x) { return x->shape[x->rank - 2]; }
static int64_t columns_of(const Tensor *x) { return x->shape[x->rank - 1]; }

static Shape batched(const AttentionPlan *plan, int64_t rows, int64_t columns) {
  Shape shape = plan->batch;
  shape.dims[shape.rank++] = rows;
  shape.dims[shape.rank++] = columns;
  return shape;
}

static double full_scale(double scale, bool by_depth, const Tensor *query) {
  return by_depth ? scale / sqrt((double)max_i64(columns_of(query), 1)) : scale;
}

static bool check_mask(Call *call, const AttentionPlan *plan) {
  if (ATTR(call, M).i == 0) return true;
  if (ATTR(call, M).i > 1) return invalid(call->status, "there is at most one mask, not %d", (int)ATTR(call, M).i);
  const Tensor *mask = call->in[plan->mask_input];
  if (mask->dtype != TF_BOOL && mask->dtype != call->in[0]->dtype) {
    return fail_because(call->status, PT_CAUSE_DTYPE, "mask has dtype %s, but must be bool or %s",
                        dtype_name(mask->dtype), dtype_name(call->in[0]->dtype));
  }
  Shape scores = batched(plan, plan->queries, plan->keys);
  return broadcasts_to(mask, scores.rank, scores.dims) ||
         invalid(call->status, "a mask of shape %s does not broadcast to the scores' shape %s", SHAPE_OF(mask),
                 dims_text(scores.rank, scores.dims).text);
}

// Without values, the keys stand in for them.
static bool plan_attention(Call *call, bool has_value) {
  AttentionPlan *plan = CALL_PLAN(call, AttentionPlan);
  const Tensor *query = call->in[0], *key = call->in[1], *value = has_value ? call->in[VALUE_INPUT] : key;
  bool fits = true;
  plan->mask_input = VALUE_INPUT + has_value;
  plan->batch.rank = 0;
  for (int i = 0; i < plan->mask_input; i++) {
    if (!expect_min_rank(call, i, 2)) return false;
    fits = fits && shape_broadcast(&plan->batch, call->in[i]->rank - 2, call->in[i]->shape, NULL);
  }
  if (!fits || columns_of(query) != columns_of(key) || rows_of(key) != rows_of(value)) {
    return invalid(call->status,
                   "query, key and value must have shapes [..., queries, depth], [..., keys, depth] and "
                   "[..., keys, width], but have %s, %s and %s",
                   SHAPE_OF(query), SHAPE_OF(key), SHAPE_OF(value));
  }
  plan->queries = rows_of(query);
  plan->keys = rows_of(key);
  plan->depth = columns_of(query);
  plan->value_depth = columns_of(value);
  plan->scale = full_scale(ATTR(call, scale).f, ATTR(call, scale_by_depth).i, query);
  return check_mask(call, plan);
}

static bool batched_output(Call *call, int index, int64_t rows, int64_t columns) {
  Shape shape = batched(CALL_PLAN(call, AttentionPlan), rows, columns);
  return call_output(call, index, shape.rank, shape.dims);
}

bool attention_rule(Call *call) {
  const AttentionPlan *plan = CALL_PLAN(call, AttentionPlan);
  return plan_attention(call, true) && batched_output(call, 0, plan->queries, plan->value_depth);
}

bool attention_weights_rule(Call *call) {
  const AttentionPlan *plan = CALL_PLAN(call, AttentionPlan);
  return plan_attention(call, false) && batched_output(call, 0, plan->queries, plan->keys);
}

bool attention_grad_rule(Call *call) {
  const AttentionPlan *plan = CALL_PLAN(call, AttentionPlan);
  if (!plan_attention(call, true)) return false;
  Shape result = batched(plan, plan->queries, plan->value_depth);
  return expect_shape(call, call->input_count - 1, result.rank, result.dims) &&
         batched_output(call, 0, plan->queries, plan->depth) && batched_output(call, 1, plan->keys, plan->depth) &&
         batched_output(call, 2, plan->keys, plan->value_depth);
}

static Tensor *product(Frame *frame, Tensor *a, Tensor *b, bool transpose_a, bool transpose_b) {
  return op_BatchMatMulV2(frame, a, b, transpose_a, transpose_b, false, false);
}

// For a product in which what is masked meets a weight of zero. What is not masked has spoilt its weights already.
static Tensor *finite_part(Frame *frame, Tensor *x) {
  return op_SelectV2(frame, op_IsFinite(frame, x), x, frame_scalar_like(frame, x, 0));
}

// Takes the gradient of the weights back to the query, the key and the mask.
static bool through_weights(Backward *pass, Tensor *weights, Tensor *of_weights, int mask_input) {
  Frame *frame = pass->frame;
  Tensor *query = pass->in[0], *key = pass->in[1], *zero = frame_scalar_like(frame, query, 0);
  Tensor *scale = frame_scalar_like(frame, query, full_scale(ATTR(pass, scale).f, ATTR(pass, scale_by_depth).i, query));
  Tensor *hidden = op_Equal(frame, weights, zero, true);
  Tensor *of_scores = op_SoftmaxGrad(frame, weights, op_SelectV2(frame, hidden, zero, of_weights));
  if (frame->recording) of_scores = op_SelectV2(frame, hidden, zero, of_scores);  // for the next order
  pass->in_grad[0] = op_Mul(frame, product(frame, of_scores, finite_part(frame, key), false, false), scale);
  pass->in_grad[1] = op_Mul(frame, product(frame, of_scores, finite_part(frame, query), true, false), scale);
  if (ATTR(pass, M).i) pass->in_grad[mask_input] = of_scores;
  return status_ok(frame->status);
}

bool attention_weights_gradient(Backward *pass) {
  return through_weights(pass, pass->out[0], pass->out_grad[0], VALUE_INPUT);
}

// The fused op cannot be differentiated in turn, and gives nothing for the mask; those cases are written out.
bool attention_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  Tensor *query = pass->in[0], *key = pass->in[1], *value = pass->in[VALUE_INPUT], *grad = pass->out_grad[0];
  int masks = (int)ATTR(pass, M).i;
  bool causal = ATTR(pass, causal).i;
  double factor = full_scale(ATTR(pass, scale).f, ATTR(pass, scale_by_depth).i, query);
  if (!frame->recording && !(masks && pass->wanted[MASK_INPUT])) {
    return op_AttentionGrad(frame, query, key, value, pass->in + MASK_INPUT, masks, grad, causal, factor, false,
                            pass->in_grad);
  }
  // The mask may have leading dimensions that only the values share.
  Shape shape;
  shape_set(&shape, grad->rank, grad->shape);
  shape.dims[shape.rank - 1] = columns_of(query);
  Tensor *queries = op_BroadcastTo(frame, query, frame_ints(frame, shape.dims, shape.rank));
  Tensor *weights = op_AttentionWeights(frame, queries, key, pass->in + MASK_INPUT, masks, causal, factor, false);
  Tensor *of_weights = product(frame, grad, finite_part(frame, value), false, true);
  pass->in_grad[VALUE_INPUT] = product(frame, weights, grad, true, false);
  // A value that is not finite spoils the gradient of each weight that it has.
  Tensor *spoilers = op_Sum(frame, op_Mul(frame, op_StopGradient(frame, value), frame_scalar_like(frame, value, 0)),
                            frame_int(frame, -1), false);
  of_weights = op_AddV2(frame, of_weights, op_ExpandDims(frame, spoilers, frame_int(frame, -2)));
  return through_weights(pass, weights, of_weights, MASK_INPUT);
}

bool mixed_attention_gradient(Backward *pass) {
  Tensor *inputs[MASK_INPUT + 1] = {pass->in[0], [MASK_INPUT] = ATTR(pass, M).i ? pass->in[MASK_INPUT] : NULL};
  for (int i = 1; i <= VALUE_INPUT; i++) inputs[i] = op_Cast(pass->frame, pass->in[i], TF_FLOAT, false);
  Backward widened = *pass;
  widened.in = inputs;
  return status_ok(pass->frame->status) && attention_gradient(&widened);
}
