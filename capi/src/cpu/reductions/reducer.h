// The one reducer, for any axes and any layout.
//
// It works in passes. A pass cuts one axis into blocks of a fixed length and folds each block into a partial
// total; the next pass reduces those. So rounding error grows with the block and not with the axis, threads
// never share a total, and the result does not depend on how many of them there are.
#pragma once

#include "cpu/reductions/reduce_pass.h"

// Reduces `x` over the axes whose bits are set. `out` is dense, with an element for each position of the
// other axes. Its dtype is an integer for YIELD_INDEX; otherwise that of `x`, or for a sum or a product, a
// wider one of its kind.
bool reduce(Tensor *out, const Tensor *x, uint32_t axes, Fold fold, Yield yield, Status *status);

// `reduce`, with the same order, for a dense input that is not empty and never in memory as a whole. The first call
// reads only dtypes and shapes. The second produces each element at least once.
void reduce_prepare(ReducePass *first, const Tensor *out, const Tensor *x, uint32_t axes, Fold fold, Yield yield);
bool reduce_produced(const ReducePass *first, char *out, Producer *producer, Status *status);
