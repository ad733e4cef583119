// The ops that run one function once.
#pragma once

#include "function/function.h"
#include "runtime/calls/frame.h"

// Whether two that declare their shapes declare the same.
bool same_results(const Function *a, const Function *b);
// Exchanges the two branches of an If for those that save what its gradient needs, and that the frame owns.
bool save_in_branches(Frame *frame, Function **branches, Tensor *const *arguments, const bool *followed);
