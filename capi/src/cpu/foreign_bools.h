// Kernels take every bool to be 0 or 1, but to NumPy and to C any nonzero byte is true. So bools that an outsider can
// write are normalised as they are read: by a copy, or on their way into a kernel.
#pragma once

#include "runtime/calls/call.h"

// A tensor with no buffer describes the caller's memory.
static inline bool holds_foreign_bools(const Tensor *tensor) {
  return UNLIKELY(tensor->dtype == TF_BOOL) && (!tensor->buffer || buffer_is_exposed(tensor->buffer));
}

// Of a dense tensor of bools.
bool bools_are_normal(const Tensor *tensor);
// copy_tensor, from foreign bools to a dense tensor.
bool copy_foreign_bools(Tensor *to, const Tensor *from, Status *status);
// A reference to `x`, or if its bools need normalising, to a copy with the same strides.
Tensor *with_normal_bools(Tensor *x, Status *status);
// Runs the call's kernel, on copies of the inputs that may need normalising.
bool run_on_normal_bools(Call *call);
