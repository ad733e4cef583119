// The gradient of a part of a transposed tensor is that of a part of the tensor itself. Handing it on as such keeps a
// loop over `z.T[t]` from making a whole gradient in each turn.
#pragma once

#include "autograd/gradient.h"
#include "runtime/history/node.h"

// If the step permutes axes, turns the gradient of a part of its output into that of a part of its first input.
bool unpermute_part(Frame *frame, const Step *step, Gradient *part);
