// Makes a FunctionDef of part of a graph.
#pragma once

#include "core/text.h"
#include "tensorflow/graph/graph.h"

// See TF_GraphToFunctionWithControlOutputs.
typedef struct {
  const char *name, *description;
  bool appends_hash;
  GraphNode *const *nodes;  // NULL for all but those whose outputs are among the inputs
  GraphNode *const *effects;
  const Endpoint *inputs, *outputs;
  const char *const *output_names, *const *effect_names;  // each may be NULL
  int node_count, effect_count, input_count, output_count;
  bool drops_controls;  // on nodes outside the function, which are otherwise an error
} NewFunction;

FunctionDef *graph_to_function(const Graph *graph, const NewFunction *given, Status *status);

// Writes a NodeDef's attribute that names the function.
void put_function_attr(Text *out, const char *attr_name, const FunctionDef *function);
