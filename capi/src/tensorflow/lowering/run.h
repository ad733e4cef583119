// One run of a graph, before and after it is lowered.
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
  bool changes_variables;
  bool is_frozen;  // it changes none, and has as constants all those that it can
} Lowered;
