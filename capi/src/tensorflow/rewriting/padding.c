// A convolution can do for nothing what copies around it would: pad its input, and space its taps out.
#include "ops/arrays/views.h"
#include "tensorflow/rewriting/layers.h"
#include "tensorflow/rewriting/rules.h"

enum { MOST_PADDINGS = 6 };

// Before and after each spatial axis.
typedef struct {
  int64_t sizes[MOST_PADDINGS];
} Paddings;

static bool is_unpadded(const Step *convolution) { return strcmp(ATTR(convolution, padding).text, "VALID") == 0; }

// What `x` is before a Pad along its spatial axes, whose sizes it adds; or else `x` itself.
static Tensor *before_padding(Rewriter *rewriter, Tensor *x, Paddings *paddings) {
  const Step *pad = made_by(x, OP_Pad);
  if (!pad || pad->in[0]->size == 0 || pad->in[0]->shape[0] != x->shape[0] || last_dim(pad->in[0]) != last_dim(x))
    return x;
  const int64_t *sizes = frame_int_values(rewriter->owner, pad->in[1]);
  for (int i = 0; sizes && i < 2 * (x->rank - 2); i++) paddings->sizes[i] += sizes[2 + i];
  return pad->in[0];
}

static Tensor *convolve_padded(Rewriter *rewriter, const Step *like, Tensor *x, Ints dilations, Paddings paddings) {
  x = before_padding(rewriter, x, &paddings);
  Geometry geometry = {ATTR_INTS(like, strides), dilations, "EXPLICIT", {paddings.sizes, 2 * (x->rank - 2)}};
  return convolve(&rewriter->frame, x, like->in[1], bias_of(like), geometry);
}

Tensor *fold_padding(Rewriter *rewriter, const Step *step) {
  Paddings none = {0};
  bool folds = is_convolution(step) && is_unpadded(step) && before_padding(rewriter, step->in[0], &none) != step->in[0];
  return folds ? convolve_padded(rewriter, step, step->in[0], ATTR_INTS(step, dilations), (Paddings){0}) : NULL;
}

static bool are_ones(Ints list) {
  while (list.count > 0 && list.values[list.count - 1] == 1) list.count--;
  return list.count == 0;
}

// TensorFlow dilates a convolution by moving blocks to the batch before it, and back after it.
Tensor *fold_dilation(Rewriter *rewriter, const Step *step) {
  const Step *inner = is_op(step, OP_BatchToSpaceND) ? maker_of(step->in[0]) : NULL;
  const Step *spread = is_convolution(inner) ? made_by(inner->in[0], OP_SpaceToBatchND) : NULL;
  if (!spread || !is_unpadded(inner) || !are_ones(ATTR_INTS(inner, strides)) || !are_ones(ATTR_INTS(inner, dilations)))
    return NULL;
  Tensor *x = spread->in[0];
  int axes = x->rank - 2;
  if (spread->in[1]->size != axes || step->in[1]->size != axes || step->out[0]->size == 0 || x->size == 0) return NULL;
  Frame *owner = rewriter->owner;
  const int64_t *blocks = frame_int_values(owner, spread->in[1]), *undone = frame_int_values(owner, step->in[1]);
  const int64_t *added = frame_int_values(owner, spread->in[2]), *cropped = frame_int_values(owner, step->in[2]);
  if (!rewriter_ok(rewriter) || !dims_equal(axes, blocks, axes, undone)) return NULL;
  Paddings paddings;
  for (int i = 0; i < 2 * axes; i++) {
    if ((paddings.sizes[i] = added[i] - cropped[i]) < 0) return NULL;
  }
  return convolve_padded(rewriter, inner, x, (Ints){blocks, axes}, paddings);
}
