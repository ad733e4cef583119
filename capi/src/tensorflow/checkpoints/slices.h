// A checkpoint may hold a tensor in slices, each under a key of its own.
#pragma once

#include "core/text.h"
#include "runtime/calls/frame.h"
#include "tensorflow/protobuf/wire.h"

enum { WHOLE_AXIS = -1 };

typedef struct {
  Shape whole;
  int64_t starts[MAX_RANK], lengths[MAX_RANK];  // a length may be WHOLE_AXIS
} TensorSlice;

static inline int64_t slice_length(const TensorSlice *slice, int axis) {
  return slice->lengths[axis] == WHOLE_AXIS ? slice->whole.dims[axis] : slice->lengths[axis];
}

Shape slice_shape(const TensorSlice *slice);
TensorSlice slice_of_all(int rank, const int64_t *dims);
// Reads "4 5 0,2:-": a shape, and then for each axis a start and a length, or a dash for all of it.
bool slice_from_text(Wire text, TensorSlice *slice, Status *status);
// Reads a TensorSliceProto.
bool slice_from_proto(Wire message, const Shape *whole, TensorSlice *slice, Status *status);

void put_slice(Text *out, uint32_t number, const TensorSlice *slice);
void put_slice_key(Text *out, Wire name, const TensorSlice *slice);
