// The batched form of a body: a dry run of it on batched tensors records the ops on their stacks.
#pragma once

#include "function/control/body.h"

// Which values of a function are stacks of `size` examples.
typedef struct {
  int64_t size;
  bool *arguments;
  bool *results;  // these are stacks even if all examples share them; so is any other that depends on a stack
} Mapping;

// The frame owns it. `inputs` are those of the op, as in a Body.
Function *make_batched(Frame *frame, const Function *function, Tensor *const *inputs, const Mapping *mapping);
