// The gradients of small gathers. Whatever its form, a gather picks elements by their row-major positions, so the
// gradients of many can be joined and scattered as one.
#pragma once

#include "runtime/calls/frame.h"
#include "runtime/history/node.h"

// Whether the step gathers a small part of its first input. Plain rows are left out, since their gradients are sparse.
bool gathers_part(Frame *frame, const Step *step);

// For each element of such a step's output, its position in the input.
Tensor *gathered_positions(Frame *frame, const Step *step);

// A copy of `total` in which each of `values` is added at its `positions`, which have as many elements.
Tensor *add_gathered_parts(Frame *frame, Tensor *total, Tensor *const *positions, Tensor *const *values, int count);
