// Resampling along one axis of `[batch, height, width, channels]`: each new pixel is a weighted sum of a few old ones,
// its taps.
#pragma once

#include "ops/nn/image.h"

// Fills the weights of a pixel's `taps` adjacent taps, and returns where the first one lies. Taps past an edge read the
// edge.
typedef int64_t Weigh(const Ruler *ruler, int64_t pixel, int64_t taps, float *weights, const void *arg);

// float32 images. NULL once the call has failed.
Tensor *resample_axis(Call *call, Tensor *images, int axis, const Ruler *ruler, int64_t taps, Weigh *weigh,
                      const void *arg);
