// The gradient for a convolution's input is itself a convolution: of the output's gradient, spread out by the
// strides, with the filter turned by half a circle and its inputs and outputs exchanged.
#pragma once

#include "ops/nn/window.h"

bool has_strides(const Window *window);
// That convolution's window. Its strides are 1, and `before` counts pixels of the spread-out gradient, and may be
// negative.
Window turned_window(const Window *window);
// Its filter, dense. NULL on failure.
Tensor *turned_filter(Frame *frame, const Window *window, const Tensor *filter);
