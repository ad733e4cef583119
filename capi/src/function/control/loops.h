// The ops While and Scan, and their gradients.
#pragma once

#include "function/control/looping.h"

// The frame owns the outputs.
bool run_scan(Frame *frame, const Loop *loop, Tensor *const *inputs, int input_count, Tensor **outputs);
// The form of the loop's body that stacks what its gradient needs.
Function *saving_body(Frame *frame, const Loop *loop, Tensor *const *inputs, const bool *followed);
