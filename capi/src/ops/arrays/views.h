// Layout helpers for rules and compositions.
#pragma once

#include "runtime/calls/frame.h"

// Whether `x` broadcasts to a shape without widening it.
static inline bool broadcasts_to(const Tensor *x, int rank, const int64_t *shape) {
  if (x->rank > rank) return false;
  for (int i = 0; i < x->rank; i++) {
    if (x->shape[i] != 1 && x->shape[i] != shape[rank - x->rank + i]) return false;
  }
  return true;
}

// A private copy of the elements of an integer tensor, which lasts as long as the frame.
static inline int64_t *frame_int_values(Frame *frame, Tensor *tensor) {
  tensor = frame_readable(frame, tensor);
  int64_t *values = tensor ? frame_array(frame, tensor->size + 1, sizeof *values) : NULL;
  for (int64_t i = 0; values && i < tensor->size; i++) {
    values[i] = load_int(tensor->dtype, tensor->data + i * dtype_size(tensor->dtype));
  }
  return values;
}

// Reshape and Transpose, from plain arrays. Both accept NULL.
Tensor *transposed(Frame *frame, Tensor *x, int rank, const int64_t *perm);

// The axes from the slowest in memory to the fastest, and whether any has moved. Those of one element have no place in
// memory, so they stay where they are, as do all those of a broadcast.
bool memory_order_of(const Tensor *x, Shape *order);
