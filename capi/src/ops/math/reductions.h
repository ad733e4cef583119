// What the reductions share.
#pragma once

#include "runtime/calls/call.h"

// What a rule leaves for its kernel.
typedef struct {
  uint32_t axes;  // bit i is set when axis i is reduced
} ReductionPlan;

// The axes that the attributes of a Reduce op name.
bool mask_of_attrs(Call *call, uint32_t *mask);
void reduced_shape(Shape *shape, const Tensor *input, uint32_t axes, bool keep_dims);

// A matrix with a row for each of `rows` results, of the elements that go into it.
Tensor *rows_to_reduce(Frame *frame, Tensor *x, uint32_t axes, int64_t rows);

// What to take from numbers so that their exponentials cannot overflow: the largest of them, if it is finite.
Tensor *exponent_shift(Frame *frame, Tensor *largest);
// ReduceLogSumExp as other ops, which gradients can follow and a plan can fuse.
Tensor *log_sum_exp_in_steps(Call *call);

// Counts and sums would overflow or round in a 16-bit float.
Tensor *at_least_float32(Frame *frame, Tensor *x);
