// The ops While and Scan, and their gradients.
#pragma once

#include "function/control/looping.h"

// The form of the loop's body that stacks what its gradient needs.
Function *saving_body(Frame *frame, const Loop *loop, Tensor *const *inputs, const bool *followed);
