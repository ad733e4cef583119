// Adds one node, whose attributes its inputs may imply.
#pragma once

#include "tensorflow/graph/graph.h"

// The tensors that were given for one input of the signature.
typedef struct {
  int count;
  bool is_list;
} InputGroup;

typedef struct {
  Wire node_def;  // without inputs
  const Endpoint *inputs;
  const InputGroup *groups;
  GraphNode *const *controls;
  int input_count, group_count, control_count;
} NewNode;

// It copies all that it is given. An op that we lack is refused.
GraphNode *graph_build_node(Graph *graph, const NewNode *given, Status *status);
