// Making a function from instructions of another.
#pragma once

#include "function/function.h"
#include "runtime/calls/frame.h"

// After a failure each step does nothing, so only the end needs checking.
typedef struct {
  const Function *from;
  Function *to;
  int *locals;  // in `to`, for each local of `from`; or NO_LOCAL
  Status *status;
} Excerpt;

// The frame owns what is made, the function included.
Excerpt excerpt_begin(Frame *frame, const Function *from, int argument_count);
// The next argument stands for a local, which may be a value or a place; or for NO_LOCAL, it is unused.
void excerpt_argument(Excerpt *excerpt, int local, const Traits *traits);
// An argument for each of the first `count` parameters.
void excerpt_parameters(Excerpt *excerpt, int count);
// Copies those of the first `count` instructions that are `chosen`, or all of them for NULL.
void excerpt_instructions(Excerpt *excerpt, int count, const bool *chosen);
// Its layout is borrowed, and may be any tensor of that dtype and shape. For NO_LOCAL, it is zeros.
void excerpt_result(Excerpt *excerpt, Result result);
Function *excerpt_end(Excerpt *excerpt);
