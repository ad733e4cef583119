#include "tensorflow/rewriting/pieces.h"

#include <math.h>

#include "ops/arrays/views.h"
#include "tensorflow/rewriting/layers.h"

// Work is counted in multiply-adds. These are for one piece.
enum {
  ELEMENT_WORK = 8,
  LEAST_WORK = 1 << 20,
  LEAST_STEP_WORK = 1 << 16,
  LEAST_WEIGHT_USES = 16,
  MOST_WORK = 1 << 23,  // beyond this, it pays to share each kernel among more threads than there may be pieces
};

static bool is_among(const Step *step, const OpName *names, int count) {
  while (count > 0 && !is_op(step, names[count - 1])) count--;
  return count > 0;
}

// Whether the first axes of its inputs meet as those of a sum do, and a constant is the same for each example.
static bool broadcasts(const Step *step) {
  for (int i = 0; i < step->input_count; i++) {
    bool has_first_axis = step->in[i]->rank == step->out[0]->rank;
    if (is_constant(step->in[i]) ? has_first_axis && step->in[i]->shape[0] != 1 : !has_first_axis) return false;
  }
  return true;
}

static int count_symbols(const Step *step) {
  int count = 0;
  for (int i = 0; i < step->input_count; i++) count += !is_constant(step->in[i]);
  return count;
}

// Where the axes that its second input lists have the first, or -1.
static int place_of_first_axis(Frame *frame, const Step *step) {
  const int64_t *axes = frame_int_values(frame, step->in[1]);
  for (int i = 0; axes && i < step->in[1]->size; i++) {
    if (axes[i] == 0 || axes[i] == -step->in[0]->rank) return i;
  }
  return -1;
}

static bool begins_with(Frame *frame, Tensor *constant, int64_t first) {
  const int64_t *values = is_constant(constant) && constant->size > 0 ? frame_int_values(frame, constant) : NULL;
  return values && values[0] == first;
}

static bool is_embedding(Frame *frame, const Step *step) {
  return is_op(step, OP_GatherV2) && is_constant(step->in[0]) && begins_with(frame, step->in[2], 0) &&
         ATTR(step, batch_dims).i == 0;
}

// As x[:, 0] does.
static bool slices_other_axes(Frame *frame, const Step *step) {
  int64_t is_open = ATTR(step, begin_mask).i & ATTR(step, end_mask).i;
  int64_t is_no_range = ATTR(step, ellipsis_mask).i | ATTR(step, new_axis_mask).i | ATTR(step, shrink_axis_mask).i;
  return (is_open & ~is_no_range & 1) && begins_with(frame, step->in[3], 1);
}

// For a step whose symbols all have a first axis of one length.
static bool keeps_rows_apart(Frame *frame, const Step *step) {
  static const OpName layers[] = {OP_Convolve,  OP_ConvolveWithBias, OP_MaxPool,    OP_AvgPool,   OP_Pad,
                                  OP_LayerNorm, OP_GroupNorm,        OP_LogSoftmax, OP_LeakyRelu, OP_Softmax};
  static const OpName reductions[] = {OP_Mean, OP_Sum, OP_Max};
  const OpDef *op = step->op;
  if (op->rule == broadcast_rule || op->rule == equality_rule || op->rule == cast_rule) return broadcasts(step);
  if (is_op(step, OP_ConcatV2)) return count_symbols(step) == step->input_count - 1;
  if (is_op(step, OP_Attention)) return step->out[0]->rank > 2 && broadcasts(step);
  if (is_embedding(frame, step)) return true;
  if (count_symbols(step) > 1 || is_constant(step->in[0]) || step->in[0]->rank < 2) return false;
  if (is_op(step, OP_StridedSlice)) return slices_other_axes(frame, step);
  if (is_op(step, OP_Transpose)) return place_of_first_axis(frame, step) == 0;
  if (is_among(step, reductions, COUNT_OF(reductions))) return place_of_first_axis(frame, step) < 0;
  return is_product_by_matrix(step) || is_among(step, layers, COUNT_OF(layers));
}

// Each symbol must hold its examples one after another, so that a piece is a part of its first axis.
static bool keeps_examples_apart(Frame *frame, const Step *step, int64_t batch) {
  if (!step->has_shapes || step->output_count != 1 || step->op->stateful || count_symbols(step) == 0) return false;
  const Tensor *out = step->out[0];
  if (out->rank == 0 || out->size == 0 || out->shape[0] % batch != 0) return false;
  if (is_op(step, OP_Reshape)) return is_constant(step->in[1]);
  for (int i = 0; i < step->input_count; i++) {
    if (!is_constant(step->in[i]) && step->in[i]->shape[0] != out->shape[0]) return false;
  }
  return keeps_rows_apart(frame, step);
}

// The length of the first axis of all arguments, or 0 unless their examples stay apart.
static int64_t find_batch(Rewriter *rewriter) {
  int64_t batch = 0;
  FOR_EACH(argument, &rewriter->arguments) {
    if ((*argument)->rank == 0 || (*argument)->size == 0 || (batch && (*argument)->shape[0] != batch)) return 0;
    batch = (*argument)->shape[0];
  }
  FOR_EACH(result, &rewriter->results) {
    if (is_constant(*result)) return 0;
  }
  FOR_EACH(step, &rewriter->steps) {
    if (batch < 2 || !keeps_examples_apart(rewriter->owner, *step, batch)) return 0;
  }
  return batch;
}

// As many as are worth their steps and their passes over the weights. An even number suits more machines.
static int count_pieces(const Steps *steps, int64_t batch) {
  double work = 0, step_count = 0, weight_count = 0;
  FOR_EACH(each, steps) {
    const Step *step = *each;
    const Tensor *out = step->out[0];
    if (is_op(step, OP_Reshape)) continue;
    int64_t weights = is_convolution(step) || is_product_by_matrix(step) ? step->in[1]->size : 0;
    int64_t terms = is_op(step, OP_Attention) ? 2 * step->in[1]->shape[out->rank - 2] : weights / last_dim(out);
    work += (double)out->size * (ELEMENT_WORK + terms);
    step_count++, weight_count += weights;
  }
  double least = fmax(LEAST_WORK, fmax(LEAST_STEP_WORK * step_count, LEAST_WEIGHT_USES * weight_count));
  int pieces = 1;
  for (int count = 2; count <= MOST_PIECES && work / count >= least; count++) {
    if (batch % count == 0 && (count % 2 == 0 || pieces % 2 == 1)) pieces = count;
  }
  return work / pieces <= MOST_WORK ? pieces : 1;
}

static void keep_one_piece(Tensor *symbol, int pieces) { symbol->shape[0] /= pieces, symbol->size /= pieces; }

int cut_into_pieces(Rewriter *rewriter) {
  Frame *frame = rewriter->owner;
  drop_unused_steps(rewriter);
  int64_t batch = rewriter_ok(rewriter) ? find_batch(rewriter) : 0;
  int pieces = batch > 1 ? count_pieces(&rewriter->steps, batch) : 1;
  if (pieces == 1) return 1;
  FOR_EACH(argument, &rewriter->arguments) keep_one_piece(*argument, pieces);
  FOR_EACH(each, &rewriter->steps) {
    Step *step = *each;
    keep_one_piece(step->out[0], pieces);
    if (is_op(step, OP_Reshape))
      step->in[1] = op_Cast(frame, frame_shape(frame, step->out[0]), step->in[1]->dtype, false);
  }
  return pieces;
}
