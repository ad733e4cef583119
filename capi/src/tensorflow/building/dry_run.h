// Runs an op for the shapes of its outputs. Tensors whose elements are unknown lie on a device of their own, where only
// rules run, and from which nothing can be read: an op whose shapes depend on such elements fails.
#pragma once

#include "runtime/calls/frame.h"

// Results that follow from known inputs are computed, up to this size.
enum { KNOWN_VALUE_BYTES = 16 << 10 };

// The frame owns it.
Tensor *unknown_tensor(Frame *frame, DType dtype, const Shape *shape);
static inline bool is_known_tensor(const Tensor *tensor) { return tensor->device == &host_device; }

// Like frame_run, and with no effects. The frame has a context.
bool dry_run(Frame *frame, const OpDef *op, Tensor *const *inputs, int input_count, const Attr *attrs, Tensor **outputs,
             int output_count);
