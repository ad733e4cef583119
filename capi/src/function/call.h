// Calling a function: by a plan where one holds, and otherwise op by op.
#pragma once

#include "function/function.h"

// There is a handle for each argument, and room for each result. It takes the first of the function's signatures that
// has their dtypes and shapes.
bool function_call(Frame *frame, Function *function, TFE_TensorHandle *const *arguments, int argument_count,
                   TFE_TensorHandle **results, int *result_count);

// The same, but only if that does just what the code that was recorded would do now. Otherwise it gives false and
// leaves the status alone.
bool function_replay(Frame *frame, Function *function, TFE_TensorHandle *const *arguments, int argument_count,
                     TFE_TensorHandle **results, int *result_count);

// The optional traits that matter for one of its parameters.
unsigned wanted_traits(const Function *function, int parameter);
