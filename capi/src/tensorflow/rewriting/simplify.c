// Rules that change no result.
#include "ops/arrays/views.h"
#include "tensorflow/rewriting/layers.h"
#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

// These compositions do nothing with their operands but run ops on them.
static bool is_expanded(const Step *step) {
  static const OpName always[] = {OP_Conv2D, OP_Conv3D,   OP_DepthwiseConv2dNative, OP_BiasAdd,
                                  OP_Einsum, OP_Contract, OP_NormalizeChannels};
  for (int i = 0; i < COUNT_OF(always); i++) {
    if (is_op(step, always[i])) return true;
  }
  return is_fused_batch_norm(step) && !ATTR(step, is_training).i;
}

static bool expand(Rewriter *rewriter, Step *step) {
  Call call = {step->op,  &rewriter->frame,  rewriter->frame.status, &host_device, step->in,
               step->out, step->input_count, step->output_count,     step->attrs,  {0}};
  for (int i = 0; i < step->output_count; i++) step->out[i] = NULL;
  rewriter->expansions++;
  step->op->compose(&call);
  rewriter->expansions--;
  for (int i = 0; i < step->output_count; i++) step->out[i] = frame_own(&rewriter->frame, step->out[i]);
  return true;
}

static bool only_reshapes(const Step *step) {
  static const OpName names[] = {OP_Identity, OP_Snapshot, OP_StopGradient, OP_EnsureShape,
                                 OP_Reshape,  OP_Squeeze,  OP_ExpandDims};
  for (int i = 0; i < COUNT_OF(names); i++) {
    if (is_op(step, names[i])) return true;
  }
  bool copies = is_op(step, OP_Cast) || is_op(step, OP_BroadcastTo) || (is_op(step, OP_Pack) && step->input_count == 1);
  return copies && step->in[0]->dtype == step->out[0]->dtype && step->in[0]->size == step->out[0]->size;
}

static Tensor *simplify_reshape(Frame *frame, const Step *step) {
  Tensor *x = unreshaped(step->in[0]), *out = step->out[0];
  if (same_shape(x, out)) return x;
  return is_op(step, OP_Reshape) && x == step->in[0] ? NULL : shaped_like(frame, x, out);
}

static bool read_order(Frame *frame, const Step *transpose, int64_t *order) {
  const int64_t *given = frame_int_values(frame, transpose->in[1]);
  int rank = transpose->in[0]->rank;
  for (int i = 0; given && i < rank; i++) order[i] = given[i] < 0 ? given[i] + rank : given[i];
  return given != NULL;
}

// Two in a row are one, and one that moves only axes of length 1 is a Reshape.
static Tensor *simplify_transpose(Rewriter *rewriter, const Step *step) {
  Frame *frame = &rewriter->frame;
  Tensor *x = step->in[0];
  const Step *earlier = made_by(x, OP_Transpose);
  int64_t order[MAX_RANK], first[MAX_RANK], last_moved = -1;
  if (!read_order(rewriter->owner, step, order)) return NULL;
  if (earlier && read_order(rewriter->owner, earlier, first)) {
    for (int i = 0; i < x->rank; i++) order[i] = first[order[i]];
    return transposed(frame, earlier->in[0], x->rank, order);
  }
  for (int i = 0; i < x->rank; i++) {
    if (x->shape[order[i]] == 1) continue;
    if (order[i] < last_moved) return NULL;
    last_moved = order[i];
  }
  return shaped_like(frame, x, step->out[0]);
}

static Tensor *simplify_product(Frame *frame, const Step *step) {
  bool flips[] = {ATTR(step, transpose_a).i || ATTR(step, adj_x).i, ATTR(step, transpose_b).i || ATTR(step, adj_y).i};
  Tensor *factors[2];
  for (int i = 0; i < 2; i++) factors[i] = flips[i] ? transposed_matrices(frame, step->in[i]) : step->in[i];
  return op_MatrixProduct(frame, factors[0], factors[1]);
}

static Ints without_first(Ints list) { return list.count ? (Ints){list.values + 1, list.count - 1} : list; }

// TensorFlow convolves a sequence as an image of one row.
static Tensor *simplify_convolution(Frame *frame, const Step *step) {
  Tensor *x = step->in[0], *filter = step->in[1], *out = step->out[0], *sequences = unreshaped(x);
  bool is_one_row = x->rank == 4 && x->shape[1] == 1 && filter->shape[0] == 1 && out->shape[1] == 1;
  Geometry g = geometry_of(step);
  if (!is_one_row || sequences->rank != 3 || g.paddings.count > 0) return NULL;
  g.strides = without_first(g.strides), g.dilations = without_first(g.dilations);
  sequences = reshaped(frame, x, 3, (int64_t[]){x->shape[0], x->shape[2], x->shape[3]});
  return shaped_like(frame, convolve(frame, sequences, reshaped(frame, filter, 3, filter->shape + 1), bias_of(step), g),
                     out);
}

static Tensor *simplify_arithmetic(Frame *frame, const Step *step) {
  Tensor *const *in = step->in;
  if (is_op(step, OP_MatMul) || is_op(step, OP_BatchMatMul) || is_op(step, OP_BatchMatMulV2))
    return simplify_product(frame, step);
  if (is_convolution(step)) return simplify_convolution(frame, step);
  if (is_op(step, OP_Add)) return op_AddV2(frame, in[0], in[1]);
  if (is_op(step, OP_Div)) return op_RealDiv(frame, in[0], in[1]);
  for (int i = 0; is_op(step, OP_Mul) && i < 2; i++) {
    if (same_shape(in[i], step->out[0]) && is_all(in[1 - i], 1)) return in[i];
  }
  return NULL;
}

static bool holds_always(const Step *assertion) {
  const Tensor *condition = assertion->in[0];
  return is_constant(condition) && condition->dtype == TF_BOOL && condition->rank == 0 && *condition->data;
}

bool simplify_step(Rewriter *rewriter, Step *step) {
  if (is_op(step, OP_Assert)) return holds_always(step);
  if (!step->has_shapes) return simplify_list_step(rewriter, step);
  if (is_expanded(step)) return expand(rewriter, step);
  if (step->output_count != 1) return false;
  Tensor *simpler = only_reshapes(step)               ? simplify_reshape(&rewriter->frame, step)
                    : is_op(step, OP_Transpose)       ? simplify_transpose(rewriter, step)
                    : step->out[0]->dtype == TF_FLOAT ? simplify_arithmetic(&rewriter->frame, step)
                                                      : NULL;
  if (simpler) step->out[0] = simpler;
  return simpler != NULL;
}
