// Tensors as stacks of matrices, in their last two dimensions.
#pragma once

#include "ops.h"
#include "runtime/calls/call.h"

enum { SHORT_DOT = 32 };  // below this many terms, a batch of dot products is faster element-wise

static inline int batch_rank_of(const Tensor *stack) { return stack->rank > 2 ? stack->rank - 2 : 0; }
static inline int64_t rows_of(const Tensor *stack) { return stack->shape[stack->rank - 2]; }
static inline int64_t columns_of(const Tensor *stack) { return stack->shape[stack->rank - 1]; }

// The leading dimensions of the first two inputs, broadcast together.
bool broadcast_batches(Call *call, Shape *batch);

// 1 for each that exceeds `rtol` times the largest, and otherwise 0.
static inline Tensor *kept_singular_values(Frame *f, Tensor *values, Tensor *rtol) {
  Tensor *last = frame_int(f, -1), *wide = op_Cast(f, values, TF_DOUBLE, false);
  Tensor *cutoff = op_Mul(f, op_ExpandDims(f, rtol, last), op_Max(f, wide, last, true));
  return op_Cast(f, op_Greater(f, wide, cutoff), values->dtype, false);
}
