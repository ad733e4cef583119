// Going between a stack and the batched tensor that stands for its rows.
#pragma once

#include "runtime/dispatch/batched.h"

// Batches nest: a stack may itself be batched, at a lower level.
typedef struct {
  Object object;
  Tensor *stack;
  int64_t level;
} Examples;

static inline const Examples *examples_of(const Tensor *batched) { return batched->buffer->owner; }
static inline int64_t batch_level(const Tensor *tensor) { return is_batched(tensor) ? examples_of(tensor)->level : 0; }

// The highest level among the tensors, which is the innermost batch's, and that batch's size. Zero if none is batched.
int64_t innermost_level(Tensor *const *tensors, int count, int64_t *size);

// A reference to a batched tensor, with no history.
Tensor *batched_new(Tensor *stack, int64_t level, Status *status);
// The same, for a caller's stack. It is followed by whatever follows that.
Tensor *enter_batch(Frame *frame, Tensor *stack, int64_t level);
// The stack of a tensor of that level, and any other broadcast to one. The frame owns it.
Tensor *leave_batch(Frame *frame, Tensor *tensor, int64_t level, int64_t size);

// The shape of a stack of `size` tensors like `example`, as an int64 vector.
Tensor *stack_shape(Frame *frame, int64_t size, const Tensor *example);
