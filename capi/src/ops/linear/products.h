// What the rules of the matrix products leave for their kernel, and what compositions share.
#pragma once

#include "runtime/calls/frame.h"

// The inputs are the two factors and perhaps a bias. A vector is a row on the left and a column on the right.
typedef struct {
  bool transpose[2];
  bool conjugate;  // each transposed factor
  int batch_rank;  // the output's leading dimensions
  int64_t m, n, k;
} ProductPlan;

// `x @ y` in `dtype`, which is that of both factors, or else float32.
Tensor *product_as(Frame *frame, Tensor *x, Tensor *y, DType dtype);
