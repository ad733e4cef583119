// What the resizes share.
#pragma once

#include "runtime/calls/call.h"

// One axis of a resize.
typedef struct {
  int64_t input, output;
  bool align_corners, half_pixel;
  float scale;
} Ruler;

// Checks the inputs `images` and `size`, and gives the rulers of the rows and the columns.
bool read_resize(Call *call, Ruler rulers[2]);

// Uninitialised, and owned by the call's frame. NULL once the call has failed.
Tensor *host_tensor(Call *call, DType dtype, int rank, const int64_t *shape);
