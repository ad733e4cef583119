// The gradient of one value, on its way back through the graph.
//
// Where `where`, an index or the like leaves elements out, their gradient is zero, and must stay so even if it meets an
// infinite or NaN derivative further back. So a gradient can carry a mask, which is positive at the elements that the
// target depends on and zero at the others. It has the gradient's dtype and shape, so that it moves, adds up and is
// unbroadcast by the same ops.
#pragma once

#include "runtime/calls/frame.h"

typedef struct {
  Tensor *value;   // NULL if there is no gradient
  Tensor *mask;    // NULL if every element counts
  bool unapplied;  // the masked-out elements of `value` may hold anything; a chain of ops zeroes them once, at its end
  Tensor *spec;    // if set, this is the gradient of just the part that BasicIndex selects with it,
  bool is_gathered;  // or, with this, of the elements whose row-major positions it holds
} Gradient;

// Zeroes the masked-out elements, and returns the value.
Tensor *apply_mask(Frame *frame, Gradient *gradient);

// Gives a gradient the shape, the dtype and the device of `value`. This is the one place that undoes broadcasting.
Tensor *fit_gradient(Frame *frame, Tensor *grad, const Tensor *value);

// One number, broadcast to the shape of `like`.
static inline Tensor *constant_like(Frame *frame, const Tensor *like, double number) {
  return frame_broadcast_like(frame, frame_scalar_like(frame, like, number), like);
}
