// Tensors as stacks of matrices, in their last two dimensions.
#pragma once

#include "runtime/calls/call.h"

enum { SHORT_DOT = 32 };  // below this many terms, a batch of dot products is faster element-wise

static inline int batch_rank_of(const Tensor *stack) { return stack->rank > 2 ? stack->rank - 2 : 0; }
static inline int64_t rows_of(const Tensor *stack) { return stack->shape[stack->rank - 2]; }
static inline int64_t columns_of(const Tensor *stack) { return stack->shape[stack->rank - 1]; }

// The leading dimensions of the first two inputs, broadcast together.
bool broadcast_batches(Call *call, Shape *batch);
