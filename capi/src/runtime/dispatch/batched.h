// A batched tensor stands for one example of a batch, and has that example's shape. It has no elements of its own:
// an op on it runs on the stack of all the examples. ops/batching/ implements this.
//
// Gradients are recorded twice over. A pass within the batch follows the ops on batched tensors, and so gives a
// gradient for each example. A pass outside it follows the ops on the stacks.
#pragma once

#include "runtime/calls/frame.h"

// It has the name of CPU:0, where the stacks are.
extern const Device batch_device;
// Takes each request that has a batched input, before the frame's own interceptor does.
extern const Interceptor batching;

static inline bool is_batched(const Tensor *tensor) { return tensor->device == &batch_device; }

static inline bool any_is_batched(Tensor *const *tensors, int count) {
  for (int i = 0; i < count; i++) {
    if (is_batched(tensors[i])) return true;
  }
  return false;
}

// `what` is the subject of the error's sentence.
static inline bool check_not_batched(const Tensor *tensor, const char *what, Status *status) {
  return !is_batched(tensor) || fail(status, TF_UNIMPLEMENTED, "%s cannot take a tensor that vmap maps over", what);
}
