// How the operands of an optimizer's update divide among its variables.
#pragma once

#include "runtime/calls/call.h"

enum { MAX_TARGET_VARIABLES = 5 };

// One variable's part in an update.
typedef struct {
  // Itself, its moments, perhaps a count of steps, and perhaps its master copy: its value before rounding to 16 bits.
  // A kernel sees their values, and a composition their resources.
  Tensor *variables[MAX_TARGET_VARIABLES];
  int variable_count, moment_count;
  bool counts_steps, has_master;
  Tensor *rows;  // NULL, unless `grad` is the values of a sparse gradient
  Tensor *grad;
} UpdateTarget;

// The only target of one of TensorFlow's ops.
UpdateTarget single_target(const Call *call, int moment_count, int grad_index);
// The N targets of SGDUpdate and of AdamUpdate, which last as long as the frame.
UpdateTarget *sgd_targets(Call *call);
UpdateTarget *adam_targets(Call *call);
static inline int rate_index(const Call *call) { return (int)(ATTR(call, N).i + ATTR(call, S).i); }

// Whether the gradient and the values of the target's variables fit each other.
bool check_target(const UpdateTarget *target, Status *status);
