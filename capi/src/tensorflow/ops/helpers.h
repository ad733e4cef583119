// What TensorFlow's compositions share.
#pragma once

#include "ops.h"

// These accept NULL. The first gives `x` itself if it has the dtype.
Tensor *converted_to(Frame *frame, Tensor *x, DType dtype);
// 16-bit floats as float32.
Tensor *widened(Frame *frame, Tensor *x);

// `x` with the leading axes that `indices` have merged into one, which is an error unless they are the same.
Tensor *as_rows(Frame *frame, Tensor *x, const Tensor *indices);
static inline Tensor *flattened(Frame *frame, Tensor *x) { return x ? reshaped(frame, x, 1, &x->size) : NULL; }
// 0, 1, ... as int64.
static inline Tensor *count_up(Frame *frame, int64_t count) {
  return op_Range(frame, frame_int(frame, 0), frame_int(frame, count), frame_int(frame, 1));
}
// Indices as int64, once a kernel has checked that each lies in [0, count).
Tensor *checked_rows(Frame *frame, Tensor *indices, int64_t count);

// Gives `op` the attributes of the call that it shares, other than those that inputs imply.
void share_attrs(const Call *call, const OpDef *op, Attr attrs[OP_MAX_ATTRS]);

static inline bool return_all(Call *call, Tensor **results) {
  for (int i = 0; i < call->output_count; i++) {
    if (!call_return(call, i, results[i])) return false;
  }
  return true;
}
