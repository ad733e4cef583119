// Lowering makes a Function of the part of a graph that a run needs. Calls are inlined, Switch, Merge and their kin
// become If and While, and a reference to a variable becomes its resource. Variables and tables are the context's.
#pragma once

#include "function/function.h"
#include "runtime/memory/variable.h"
#include "tensorflow/graph/function_body.h"

typedef struct {
  const Endpoint *feeds, *fetches;
  GraphNode *const *targets;
  int feed_count, fetch_count, target_count;
  bool fetches_references;  // as resources, and not as their values
} GraphRun;

// A variable whose value a function has as a constant.
typedef struct {
  Variable *variable;
  Tensor *value;
} FrozenVariable;

typedef struct {
  Object object;
  Function *function;  // it takes the feeds and then the resources, and gives the fetches
  ARRAY(Tensor *) resources;
  ARRAY(FrozenVariable) frozen;
} Lowered;

// The graph is locked. With `freezes`, a run that changes no variable takes their present values as constants.
Lowered *lower_run(Context *context, Graph *graph, const GraphRun *run, bool freezes, Status *status);
// Whether its frozen variables still have those values.
bool lowered_is_current(const Lowered *lowered);

// The frame owns the function and the dtypes of its results.
Function *lower_function(Frame *frame, const FunctionLibrary *library, Wire name, CallAttrs attrs, Ints *dtypes);
