// Regularly spaced parts of a tensor.
#pragma once

#include "core/index_item.h"
#include "runtime/calls/frame.h"

// A layout over some of a tensor's elements.
typedef struct {
  int rank;
  int64_t offset, shape[MAX_RANK], strides[MAX_RANK];
} Region;

// The part of `x` that the items select. Only its layout is read.
bool index_region(const Tensor *x, const IndexItem *items, int64_t count, Region *region, Status *status);

// Like NumPy's scalars, single elements are copies, so that `x[i], x[j] = x[j], x[i]` swaps them.
static inline bool picks_element(const Tensor *x, int result_rank, int64_t item_count) {
  return result_rank == 0 && item_count == x->rank;
}

static inline Tensor *region_view(Frame *frame, const Tensor *base, const Region *region) {
  return frame_view(frame, base, region->offset, region->rank, region->shape, region->strides);
}

static inline Tensor *frame_spec(Frame *frame, const IndexItem *items, int count) {
  return frame_ints(frame, (const int64_t *)items, 3 * count);
}

// x[..., start:stop:step, ...] on one axis, through BasicIndex, so that gradients follow it. Accepts NULL.
Tensor *slice_axis(Frame *frame, Tensor *x, int axis, IndexItem item);
