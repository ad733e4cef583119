// The kernels of Convolve and its gradients for filters with a group for each input channel.
#pragma once

#include "cpu/windows/operands.h"

static inline bool is_depthwise(const Window *window) {
  return window->groups == window->in_channels && (window->groups > 1 || window->out_channels == 1);
}

// `data` has the call's operands.
bool depthwise(Call *call, Convolution data);
bool depthwise_input_grad(Call *call);
bool depthwise_filter_grad(Call *call);
