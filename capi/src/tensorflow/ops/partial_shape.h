// Shapes that may be known only in part: a rank or a dimension of -1 is unknown.
#pragma once

#include "core/tensor.h"

static inline bool fits_partial_shape(const Tensor *x, int rank, const int64_t *dims) {
  bool fits = rank < 0 || rank == x->rank;
  for (int i = 0; fits && i < rank; i++) fits = dims[i] < 0 || dims[i] == x->shape[i];
  return fits;
}

static inline bool is_whole_shape(int rank, const int64_t *dims) {
  for (int i = 0; i < rank; i++) {
    if (dims[i] < 0) return false;
  }
  return rank >= 0;
}
