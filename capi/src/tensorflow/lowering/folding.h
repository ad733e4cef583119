// Works an op out ahead of the run, if its inputs are constants.
#pragma once

#include "runtime/calls/frame.h"

// The frame owns the outputs. It gives false, with no failure, for an op that is left to the run: one that
// has effects, gives too much, or fails, since the run may not reach it. `attrs` is NULL for the defaults.
bool fold_op(Frame *frame, const OpDef *op, const Attr *attrs, Tensor *const *inputs, int input_count, Tensor **outputs,
             int output_count);
