// What the rules of the matrix products leave for their kernel.
#pragma once

#include "base/common.h"

// The inputs are the two factors and perhaps a bias. A vector is a row on the left and a column on the right.
typedef struct {
  bool transpose[2];
  bool conjugate;  // each transposed factor
  int batch_rank;  // the output's leading dimensions
  int64_t m, n, k;
} ProductPlan;
