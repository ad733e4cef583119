// A *layer* is a convolution or a product with a constant weight, then a scale and then a bias for each channel.
#include "ops/arrays/slices.h"
#include "ops/arrays/views.h"
#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

// A scaled weight is a copy, so one that is larger than this and than its result keeps its scale apart.
enum { SMALL_WEIGHT_BYTES = 64 << 10 };

typedef struct {
  const Step *step;
  Tensor *scale, *bias;  // vectors, or NULL
} Layer;

static bool is_convolution(const Step *step) { return is_op(step, OP_Convolve) || is_op(step, OP_ConvolveWithBias); }

static bool has_weight(const Step *step) {
  bool is_product = (is_op(step, OP_MatrixProduct) || is_op(step, OP_Linear)) && step->in[1]->rank == 2;
  return (is_product || is_convolution(step)) && is_constant(step->in[1]) && !ATTR(step, transpose_weight).i;
}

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
  if (!is_used_once(x) || !has_weight(layer->step)) return false;
  if (layer->step->input_count == 2) return true;
  return !layer->bias && !layer->scale && is_constant(layer->bias = layer->step->in[2]);
}

static Tensor *convolve_like(Frame *frame, const Step *step, Tensor *x, Tensor *weight, Tensor *bias,
                             const char *padding, Ints paddings) {
  Ints strides = ATTR_INTS(step, strides), dilations = ATTR_INTS(step, dilations);
  return bias ? op_ConvolveWithBias(frame, x, weight, bias, strides, dilations, padding, paddings)
              : op_Convolve(frame, x, weight, strides, dilations, padding, paddings);
}

static Tensor *apply_weight(Frame *frame, const Step *step, Tensor *weight, Tensor *bias) {
  Tensor *x = step->in[0];
  if (is_convolution(step))
    return convolve_like(frame, step, x, weight, bias, ATTR(step, padding).text, ATTR_INTS(step, explicit_paddings));
  return bias ? op_Linear(frame, x, weight, bias, false) : op_MatrixProduct(frame, x, weight);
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

// A convolution along one axis has a Reshape between the two, which adds an axis of length 1.
static bool read_paddings(Frame *frame, const Step *pad, const Tensor *padded, Shape *shape, int64_t *paddings) {
  const Tensor *x = pad->in[0], *out = pad->out[0];
  const int64_t *given = frame_int_values(frame, pad->in[1]);
  int axis = x->rank - 1;
  shape->rank = padded->rank;
  for (int i = padded->rank - 1; given && i >= 0; i--) {
    bool is_own = axis >= 0 && out->shape[axis] == padded->shape[i];
    if (!is_own && padded->shape[i] != 1) return false;
    shape->dims[i] = is_own ? x->shape[axis] : 1;
    for (int side = 0; side < 2; side++) paddings[2 * i + side] = is_own ? given[2 * axis + side] : 0;
    axis -= is_own;
  }
  return given && axis < 0 && shape->dims[0] == padded->shape[0] && shape->dims[shape->rank - 1] == last_dim(padded);
}

Tensor *fold_padding(Rewriter *rewriter, const Step *step) {
  const Step *pad = is_convolution(step) ? made_by(unreshaped(step->in[0]), OP_Pad) : NULL;
  if (!pad || pad->in[0]->size == 0 || strcmp(ATTR(step, padding).text, "VALID") != 0) return NULL;
  Shape shape;
  int64_t paddings[2 * MAX_RANK];
  if (!read_paddings(rewriter->owner, pad, step->in[0], &shape, paddings)) return NULL;
  Frame *frame = &rewriter->frame;
  return convolve_like(frame, step, reshaped(frame, pad->in[0], shape.rank, shape.dims), step->in[1],
                       step->input_count > 2 ? step->in[2] : NULL, "EXPLICIT",
                       (Ints){paddings + 2, 2 * shape.rank - 4});
}

// Past this, the products of all the turns would no longer wait in the cache.
enum { MOST_HOISTED_BYTES = 2 << 20 };

Tensor *hoist_product(Rewriter *rewriter, const Step *step) {
  const Step *rows = has_weight(step) && !is_convolution(step) ? made_by(step->in[0], OP_Unpack) : NULL;
  if (!rows || ATTR(rows, axis).i != 0 || step->out[0]->dtype != TF_FLOAT || step->out[0]->size == 0) return NULL;
  int count = rows->output_count, turn = 0;
  if (count * tensor_bytes(step->out[0]) > MOST_HOISTED_BYTES) return NULL;
  for (int i = 0; i < count; i++) {
    if (rows->out[i] == step->in[0]) turn = i;
    if (symbol_of(rows->out[i])->uses == 0) return NULL;
  }
  // The first turn's bias is often its own, since the initial state has been folded into it.
  if (turn == 0) return NULL;
  Frame *frame = &rewriter->frame;
  Tensor *x = rows->in[0], *matrix = reshaped(frame, x, 2, (int64_t[]){x->size / last_dim(x), last_dim(x)});
  Step all = *step;
  all.in = &matrix;
  Tensor *products = apply_weight(frame, &all, step->in[1], step->input_count > 2 ? step->in[2] : NULL);
  int64_t height = matrix ? matrix->shape[0] / count : 0;
  Tensor *own = slice_axis(frame, products, 0, (IndexItem){turn * height, (turn + 1) * height, 1});
  return shaped_like(frame, own, step->out[0]);
}
