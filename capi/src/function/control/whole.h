// An op whose functions declare their shapes is recorded whole, and differentiated whole. The others, like any
// composition, are recorded and differentiated through their parts.
#pragma once

#include "runtime/calls/call.h"

// A variable that the functions write to and read is an input twice: as a reference, and as the value that takes its
// gradient. For such a reference or resource this gives the position of that value, and otherwise -1.
int value_of_named(Tensor *const *inputs, int count, int index);

// Which inputs gradients follow, or NULL if there is none. It fails with TF_UNIMPLEMENTED if they follow anything else
// that the functions can read.
bool *followed_inputs(Frame *frame, Functions functions, Tensor *const *inputs, int count);

// Whether a recording is to see the call, in which case its composition has to hand it to run_whole.
bool is_traced(const Call *call);
// Runs `op`, which has the call's inputs, and its outputs and perhaps more. If gradients follow it, `saving` has the
// saving functions that are in its attributes, from which its attribute Tout is set.
bool run_whole(Call *call, const OpDef *op, Attr *attrs, Functions saving);

// In a dry run, gives outputs like the function's results, of which all but the first `carried` are stacked `length`
// deep. Any further ones are like the inputs.
bool return_placeholders(Call *call, const struct Function *function, int carried, int64_t length);

// The attribute Tout for an op with this function. The frame owns it.
Ints result_types(Frame *frame, const struct Function *function);
