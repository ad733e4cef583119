// Running the functions that dry runs give, as the branches of an If or the body of a loop. What they captured becomes
// further inputs of the op: a reference if they write to it, and otherwise its value.
#pragma once

#include "function/control/loops.h"

// Each gives the outputs, which the frame owns. It gives NULL with an OK status, having done nothing, if the op could
// not do what the callables would.
Tensor **try_branches(Frame *frame, const TFE_TensorHandle *condition, Function *const *branches);
// There is an argument for each that the body has.
Tensor **try_loop(Frame *frame, Loop loop, TFE_TensorHandle *const *arguments);
