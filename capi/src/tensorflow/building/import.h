// Adds the nodes and functions of a GraphDef to a graph.
#pragma once

#include "tensorflow/graph/graph.h"

// An output of a node in the GraphDef, or with CONTROL_INDEX the node itself.
typedef struct {
  const char *name;
  int index;
} NamedOutput;

enum { CONTROL_INDEX = -1 };

typedef struct {
  NamedOutput from;
  TF_Output to;
} InputMapping;

// See TF_ImportGraphDefOptions. All zeros asks for nothing.
typedef struct {
  const char *prefix, *default_device;
  bool uniquify_names, uniquify_prefix;
  ARRAY(InputMapping) mappings;
  ARRAY(TF_Operation *) dependencies;
  ARRAY(NamedOutput) returned_outputs, returned_nodes;
} ImportOptions;

// All zeros to begin with. Its arrays lie in its own memory.
typedef struct {
  Region memory;
  TF_Output *outputs;
  TF_Operation **nodes;
  const char **missing_names;
  int *missing_indexes;
  int output_count, node_count, missing_count;
} ImportResults;

// The graph is locked, and gets no node unless it gets all. `options` and `results` may be NULL.
bool graph_import(Graph *graph, Wire graph_def, const ImportOptions *options, ImportResults *results, Status *status);
