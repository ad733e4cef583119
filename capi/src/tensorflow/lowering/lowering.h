// Lowering makes a Function of the part of a graph that a run needs. Calls are inlined, Switch, Merge and their kin
// become If and While, and a reference to a variable becomes its resource. Variables and tables are the context's.
#pragma once

#include "runtime/scheduling/context.h"
#include "tensorflow/lowering/run.h"

// The graph is locked. With `freezes`, a run that changes no variable takes their present values as constants.
Lowered *lower_run(Context *context, Graph *graph, const GraphRun *run, bool freezes, Status *status);
// Whether its frozen variables still have those values.
bool lowered_is_current(const Lowered *lowered);

// The frame owns the function and the dtypes of its results.
Function *lower_function(Frame *frame, const FunctionLibrary *library, Wire name, CallAttrs attrs, Ints *dtypes);
