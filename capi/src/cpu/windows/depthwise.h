// The kernels of Convolve and its gradients for filters with a group for each input channel.
#pragma once

#include "cpu/windows/operands.h"

static inline bool is_depthwise(const Window *window) {
  return window->groups == window->in_channels && (window->groups > 1 || window->out_channels == 1);
}

enum { BAND_ROWS = 8 };

// Ranges of the output's rows, which are counted through the whole batch, of the pixels in each, and of the channels.
typedef struct {
  int64_t first_row, last_row, first_pixel, last_pixel, first_channel, last_channel;
} BandPlace;

// Computes up to BAND_ROWS rows on this thread, from as many input channels. False for lack of memory, or if stopped.
bool depthwise_band(const Convolution *data, BandPlace place);

// `data` has the call's operands.
bool depthwise(Call *call, Convolution data);
bool depthwise_input_grad(Call *call);
bool depthwise_filter_grad(Call *call);
