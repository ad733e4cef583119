// Checking indices, and turning them into offsets in memory of our own, which nothing can change between the check and
// the use.
#pragma once

#include "ops/arrays/selection.h"

// Stands for the offset of an index that the selection's bounds skip.
#define SKIPPED_OFFSET INT64_MIN

typedef struct {
  int64_t length, stride;  // the latter in bytes
  int64_t wrap;            // is added to a negative index
} IndexedAxis;

// The axis of `x` that the index tensor number `which` addresses.
static inline IndexedAxis indexed_axis(const Selection *selection, const Tensor *x, int which) {
  int64_t length = x->shape[selection->axis + which], stride = x->strides[selection->axis + which];
  return (IndexedAxis){length, stride * dtype_size(x->dtype), selection->bounds == BOUNDS_WRAP ? length : 0};
}

ALWAYS_INLINE int64_t wrap_index(const IndexedAxis *axis, int64_t index) {
  return index + (index < 0 ? axis->wrap : 0);
}
ALWAYS_INLINE bool is_within(const IndexedAxis *axis, int64_t position) {
  return (uint64_t)position < (uint64_t)axis->length;
}
// For dense int64 indices.
bool are_all_within(const IndexedAxis *axis, const Tensor *indices);

// Fills `offsets`, a dense array of the shape `picks`, with distances in bytes within `x`.
bool resolve_offsets(int64_t *offsets, const Selection *selection, const Tensor *x, Tensor *const *indices,
                     Status *status);
