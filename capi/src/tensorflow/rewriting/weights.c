// A *layer* is a convolution or a product with a constant weight, then a scale and then a bias for each channel.
#include "tensorflow/rewriting/layers.h"
#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

// A scaled weight is a copy, so one that is larger than this and than its result keeps its scale apart.
enum { SMALL_WEIGHT_BYTES = 64 << 10 };

typedef struct {
  const Step *step;
  Tensor *scale, *bias;  // vectors, or NULL
} Layer;

// Steps back over an op with a vector of channels, in the form that `build` gives it.
static Tensor *take_vector(Tensor **x, OpName name) {
  const Step *step = is_used_once(*x) ? made_by(*x, name) : NULL;
  if (!step || !is_constant(step->in[1]) || step->in[1]->rank != 1 || step->in[1]->size != last_dim(step->in[0]))
    return NULL;
  *x = step->in[0];
  return step->in[1];
}

// False unless nothing else uses any part of the layer.
static bool find_layer(Tensor *x, Layer *layer) {
  if (!is_used_once(x) || x->dtype != TF_FLOAT) return false;
  x = unreshaped(x);
  layer->bias = take_vector(&x, OP_AddV2);
  layer->scale = take_vector(&x, OP_Mul);
  layer->step = maker_of(x);
  if (!is_used_once(x) || !(is_convolution(layer->step) || is_product_by_matrix(layer->step))) return false;
  if (!is_constant(layer->step->in[1])) return false;
  if (layer->step->input_count == 2) return true;
  return !layer->bias && !layer->scale && is_constant(layer->bias = layer->step->in[2]);
}

static Tensor *apply_weight(Frame *frame, const Step *step, Tensor *weight, Tensor *bias) {
  Tensor *x = step->in[0];
  return is_convolution(step) ? convolve(frame, x, weight, bias, geometry_of(step)) : multiply(frame, x, weight, bias);
}

// NULL if a constant has left the range of floats.
static Tensor *build(Frame *frame, const Layer *layer) {
  const Step *step = layer->step;
  Tensor *weight = step->in[1], *scale = layer->scale, *bias = layer->bias;
  if ((scale && !is_finite(scale)) || (bias && !is_finite(bias))) return NULL;
  if (!scale) return apply_weight(frame, step, weight, bias);
  if ((int64_t)tensor_bytes(weight) <= max_i64(SMALL_WEIGHT_BYTES, tensor_bytes(step->out[0]) / 4)) {
    weight = op_Mul(frame, weight, scale);
    return is_finite(weight) ? apply_weight(frame, step, weight, bias) : NULL;
  }
  Tensor *scaled = op_Mul(frame, apply_weight(frame, step, weight, NULL), scale);
  return bias ? op_AddV2(frame, scaled, bias) : scaled;
}

// The two below give false if the constant is not one for each channel of the layer.

static bool scale_by(Frame *frame, Layer *layer, Tensor *constant, const Tensor *like) {
  Tensor *factor = constant ? as_channels(frame, constant, like, last_dim(layer->step->out[0])) : NULL;
  if (!factor) return false;
  layer->scale = layer->scale ? op_Mul(frame, layer->scale, factor) : factor;
  if (layer->bias) layer->bias = op_Mul(frame, layer->bias, factor);
  return status_ok(frame->status);
}

static bool shift_by(Frame *frame, Layer *layer, Tensor *constant, const Tensor *like) {
  Tensor *term = constant ? as_channels(frame, constant, like, last_dim(layer->step->out[0])) : NULL;
  return term && (layer->bias = layer->bias ? op_AddV2(frame, layer->bias, term) : term);
}

static bool absorb(Frame *frame, Layer *layer, const Step *step, Tensor *constant) {
  const Tensor *out = step->out[0];
  if (is_op(step, OP_Mul)) return scale_by(frame, layer, constant, out);
  if (is_op(step, OP_AddV2)) return shift_by(frame, layer, constant, out);
  if (is_op(step, OP_RealDiv)) return scale_by(frame, layer, op_Reciprocal(frame, constant), out);
  if (!shift_by(frame, layer, op_Neg(frame, constant), out)) return false;
  return is_op(step, OP_Sub) || (scale_by(frame, layer, step->in[2], out) && shift_by(frame, layer, step->in[3], out));
}

Tensor *fold_into_weights(Rewriter *rewriter, const Step *step) {
  bool commutes = is_op(step, OP_Mul) || is_op(step, OP_AddV2);
  if (!commutes && !is_op(step, OP_Sub) && !is_op(step, OP_RealDiv) && !is_op(step, OP_ScaleChannels)) return NULL;
  int at = commutes && is_constant(step->in[0]);
  Tensor *x = step->in[at], *constant = step->in[1 - at], *out = step->out[0];
  Frame *frame = &rewriter->frame;
  Layer layer;
  bool folds =
      is_constant(constant) && same_shape(x, out) && find_layer(x, &layer) && absorb(frame, &layer, step, constant);
  Tensor *result = folds ? build(frame, &layer) : NULL;
  return result ? shaped_like(frame, result, out) : NULL;
}

// The rows of a classifier's weight are shorter than a vector. With its columns dense, a few rows take dot products.
Tensor *transpose_narrow_weight(Rewriter *rewriter, const Step *step) {
  enum { FEWEST_WIDE_COLUMNS = 16, MOST_ROWS = 4, FEWEST_TERMS = 32 };
  Tensor *weight = is_product_by_matrix(step) ? step->in[1] : NULL;
  if (!is_constant(weight) || weight->dtype != TF_FLOAT || !weight->dense) return NULL;
  int64_t terms = weight->shape[0], columns = weight->shape[1];
  if (columns < 2 || columns >= FEWEST_WIDE_COLUMNS || terms < FEWEST_TERMS || step->out[0]->size > MOST_ROWS * columns)
    return NULL;
  Frame *frame = &rewriter->frame;
  Tensor *by_columns = frame_readable(frame, transposed_matrices(frame, weight));
  return multiply(frame, step->in[0], transposed_matrices(frame, by_columns), bias_of(step));
}

// A squeeze-and-excitation block scales each channel of an image. Where there is one image, the weight after it may be
// far smaller, and can be scaled instead.
Tensor *move_gate_to_weight(Rewriter *rewriter, const Step *step) {
  const Step *gated = is_convolution(step) && is_used_once(step->in[0]) ? made_by(step->in[0], OP_Mul) : NULL;
  if (!gated || step->out[0]->dtype != TF_FLOAT) return NULL;
  int at = gated->in[0]->size < gated->in[1]->size;
  Tensor *x = gated->in[at], *gate = gated->in[1 - at], *weight = step->in[1];
  int64_t channels = weight->shape[weight->rank - 2];
  bool is_per_channel =
      same_shape(x, step->in[0]) && last_dim(x) == channels && last_dim(gate) == channels && gate->size == channels;
  if (!is_per_channel || is_constant(gate) || 2 * weight->size > x->size) return NULL;
  Frame *frame = &rewriter->frame;
  weight = op_Mul(frame, weight, reshaped(frame, gate, 2, (int64_t[]){channels, 1}));
  return convolve(frame, x, weight, bias_of(step), geometry_of(step));
}
