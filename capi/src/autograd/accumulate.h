// The gradients that backward() adds up on values.
#pragma once

#include "runtime/calls/frame.h"
#include "runtime/history/node.h"

// Adds to the gradient of the value `id`, if it accumulates. Atomic, and seen by the handles that lend_gradient gave.
bool accumulate(Frame *frame, Node *node, uint64_t id, Tensor *grad);
// What a handle should name so that writes reach the gradient of `value`, or NULL if there is none.
Tensor *lend_gradient(Frame *frame, const Tensor *value);
bool check_gradient_fits(const Tensor *grad, const Tensor *value, Status *status);
// `grad` is a handle's tensor, or NULL to clear.
bool set_gradient(Frame *frame, const Tensor *value, Tensor *grad);
