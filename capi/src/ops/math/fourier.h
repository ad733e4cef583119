// What the rules of the Fourier transforms share with their kernel.
#pragma once

#include "runtime/calls/frame.h"

typedef enum { COMPLEX_TO_COMPLEX, REAL_TO_SPECTRUM, SPECTRUM_TO_REAL } FourierKind;

typedef struct {
  FourierKind kind;
  int axis;
  int64_t length;        // of the signals
  int64_t input_length;  // which the input is cropped or padded to
  bool inverse;
  double scale;
} FourierPlan;

// Crops an axis, or pads it with zeros.
Tensor *fit_length(Frame *frame, Tensor *tensor, int axis, int64_t length);
