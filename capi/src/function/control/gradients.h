// What the gradients of If and Scan share.
#pragma once

#include "function/control/derivatives.h"
#include "runtime/history/backward.h"

// These skip the op's inputs before `first`.
const BackwardBody *backward_body_for(Backward *pass, const Body *body, int first);
Tensor **backward_inputs(Backward *pass, const BackwardBody *backward, int first);
void take_gradients(Backward *pass, const BackwardBody *backward, int first, Tensor *const *outputs);
