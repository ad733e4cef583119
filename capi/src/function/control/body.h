#pragma once

#include "function/function.h"
#include "runtime/calls/frame.h"

// The first arguments and results are carried from turn to turn, and the next arguments are new at each. The rest never
// change. A branch is a body that carries nothing, and all of whose arguments are new.
typedef struct {
  Function *function;
  int carried, scanned;
  bool is_branch;
  bool has_any_length;    // its loop may take another number of turns each time
  Tensor *const *inputs;  // of its op; only references and resources are looked at
} Body;
