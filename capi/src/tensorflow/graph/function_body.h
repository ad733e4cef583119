// The body of a stored function, as a graph.
#pragma once

#include "tensorflow/graph/graph_def.h"

// The type of the nodes that stand for a function's arguments. One for a list has an output for each tensor.
#define ARGUMENT_NODE "_Arg"

typedef struct {
  Graph *graph;  // which nothing else sees, so it needs no lock
  Endpoints arguments, results;
  ARRAY(GraphNode *) effects;  // its control outputs: they run whether or not a result needs them
} FunctionBody;

// The attributes that a call gives: the entries of a map in a message, such as NAME_ATTR_LIST_ATTR of a NameAttrList.
// They take the place of the body's placeholders. All zeros gives none.
typedef struct {
  Wire message;
  uint32_t number;
} CallAttrs;

// `library` has the functions that the body may call by name. Free the body even on failure.
bool function_body_open(FunctionBody *body, const FunctionDef *function, CallAttrs attrs,
                        const FunctionLibrary *library, Status *status);
void function_body_free(FunctionBody *body);
