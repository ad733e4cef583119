// The one reducer, for any axes and any layout.
//
// It works in passes. A pass cuts one axis into blocks of a fixed length and folds each block into a partial
// total; the next pass reduces those. So rounding error grows with the block and not with the axis, threads
// never share a total, and the result does not depend on how many of them there are.
#pragma once

#include "core/tensor.h"
#include "cpu/simd/reductions/fold.h"

typedef enum {
  YIELD_TOTAL,
  YIELD_MEAN,
  YIELD_INDEX,  // of the first extreme, along a single axis that is not empty
} Yield;

// Reduces `x` over the axes whose bits are set. `out` is dense, with an element for each position of the
// other axes. Its dtype is an integer for YIELD_INDEX; otherwise that of `x`, or for a sum or a product, a
// wider one of its kind.
bool reduce(Tensor *out, const Tensor *x, uint32_t axes, Fold fold, Yield yield, Status *status);
