// The elements that index tensors pick from a tensor. Every gather and scatter is described by this.
#pragma once

#include "runtime/calls/frame.h"

// What becomes of an index outside [0, size). What a policy does not mention is an error.
typedef enum {
  BOUNDS_WRAP,  // a negative one counts from the end
  BOUNDS_STRICT,
  BOUNDS_SKIP_NEGATIVE,
  BOUNDS_SKIP,
} Bounds;

typedef struct {
  int axis, depth;  // the index tensors address the axes [axis, axis + depth)
  int batch_dims;   // leading dimensions along which they run in step with the tensor
  bool along;       // they run in step with every other axis
  Bounds bounds;
  Shape picks;  // the index tensors' common shape
  Shape shape;  // of what is selected
} Selection;

// Completes a selection whose `depth`, `batch_dims`, `along` and `bounds` are set.
bool selection_plan(Selection *selection, const Tensor *x, Tensor *const *indices, int64_t axis, Status *status);
// Checks that `updates` can be written to the selection.
bool selection_accepts(const Selection *selection, const Tensor *updates, Status *status);

// Checks that the second input has the shape of the leading axes of the first.
bool expect_leading_mask(Call *call);

// The gradient of GatherV2(params, indices, axis, batch_dims), of which only the layout of `params` is read.
Tensor *gather_gradient(Frame *frame, Tensor *params, Tensor *indices, int64_t axis, int64_t batch_dims, Tensor *grad);
