// Zeros around an image cost nothing as the padding of its convolution.
#include "ops/arrays/views.h"
#include "tensorflow/rewriting/layers.h"
#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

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
  return convolve(frame, step, reshaped(frame, pad->in[0], shape.rank, shape.dims), step->in[1], bias_of(step),
                  "EXPLICIT", (Ints){paddings + 2, 2 * shape.rank - 4});
}
