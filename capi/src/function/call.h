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

// The steps of a call, for those who have values rather than handles.

// The parameters of one call.
typedef struct {
  int count;
  TFE_TensorHandle **handles;
  Traits *traits;  // with their values, until those are dropped
} Given;

// Makes room for them, in the frame.
bool given_begin(Frame *frame, const Function *function, Given *given);
// They would count as snapshots when the function writes.
void given_drop_values(Given *given);
bool signature_takes(const Function *function, const Given *given);
// Whether the caller's gradients must follow the function's ops, or see its writes.
bool is_followed(const Recording *recording, const Function *function, const Given *given);
// Where the plan for these parameters is or would go, or -1 if they can have none.
int find_plan(const Frame *frame, const Function *function, const Given *given);
bool call_signature(Frame *frame, Function *function, Given *given, TFE_TensorHandle **results);
