// Dense images with a border of zeros.
#pragma once

#include "ops/nn/window.h"

typedef struct {
  const char *origin;  // the first pixel inside the border
  int64_t image_step, steps[WINDOW_AXES];
} Images;

// Pads the input of `window` as far as its taps reach. Any copy belongs to the frame.
bool pad_images(Frame *frame, const Tensor *input, const Window *window, Images *images);
