// A loop or an If on batched tensors is the same op on their stacks, with the batched forms of its functions.
#pragma once

#include "function/control/looping.h"

// These make the outputs of a call that has been checked, and that has a batched input.
bool run_batched_loop(Call *call, Loop loop);
bool run_batched_if(Call *call, Function *const *branches);

// Fails unless the loop could run on these inputs, which may be batched.
bool check_loop_can_batch(Frame *frame, Loop loop, Tensor *const *inputs);
