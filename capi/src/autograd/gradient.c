#include "autograd/gradient.h"

#include "op_functions.h"
#include "runtime/dispatch/batched.h"
#include "runtime/memory/sparse.h"
#include "runtime/scheduling/placement.h"

Tensor *apply_mask(Frame *frame, Gradient *gradient) {
  Tensor *value = gradient->value, *mask = gradient->mask;
  if (!value || !gradient->unapplied) return value;
  gradient->unapplied = false;
  // ReluGrad keeps the elements whose second operand is positive, in one pass.
  if (value->dtype == mask->dtype && dtype_is_float(mask->dtype))
    return gradient->value = op_ReluGrad(frame, value, mask);
  Tensor *counts = op_NotEqual(frame, mask, frame_scalar_like(frame, mask, 0), true);
  return gradient->value = op_SelectV2(frame, counts, value, frame_scalar_like(frame, value, 0));
}

static Tensor *fit_shape(Frame *frame, Tensor *grad, const Tensor *value) {
  int extra = grad->rank - value->rank;
  Shape summed = {0}, kept = {0};
  for (int i = 0; i < grad->rank; i++) {
    bool was_broadcast = i < extra || (value->shape[i - extra] == 1 && grad->shape[i] != 1);
    if (was_broadcast) summed.dims[summed.rank++] = i;
    if (i >= extra) kept.dims[kept.rank++] = was_broadcast ? 1 : grad->shape[i];
  }
  if (summed.rank > 0) grad = op_Sum(frame, grad, frame_ints(frame, summed.dims, summed.rank), false);
  if (grad && grad->rank != kept.rank) grad = op_Reshape(frame, grad, frame_ints(frame, kept.dims, kept.rank));
  return frame_broadcast_like(frame, grad, value);
}

Tensor *fit_gradient(Frame *frame, Tensor *grad, const Tensor *value) {
  if (grad && !same_shape(grad, value)) grad = fit_shape(frame, grad, value);
  if (grad && dtype_is_complex(grad->dtype) && !dtype_is_complex(value->dtype)) {
    grad = op_Real(frame, grad, dtype_real(grad->dtype));
  }
  if (grad && grad->dtype != value->dtype) grad = op_Cast(frame, grad, value->dtype, false);
  // The examples of a batch may have a gradient each for a value that they share, or share one for their own values.
  if (!grad || grad->device == value->device || is_batched(grad) || is_batched(value)) return grad;
  return sparse_to_device(frame, grad, value->device);
}
