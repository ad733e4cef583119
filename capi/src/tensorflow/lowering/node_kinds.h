// The kinds of node that a lowering tells apart.
#pragma once

#include "tensorflow/graph/graph.h"

typedef enum {
  NODE_OP,     // one instruction
  NODE_OTHER,  // a call of a function by its name, an op on references, or an op that we lack
  NODE_CALL,
  NODE_IF,
  NODE_CASE,
  NODE_WHILE,
  NODE_GRADIENT,
  NODE_CONST,
  NODE_IDENTITY,
  NODE_NO_OP,
  NODE_CONTROL_TRIGGER,
  NODE_PLACEHOLDER,
  NODE_VARIABLE,
  NODE_SWITCH,
  NODE_SWITCH_N,
  NODE_MERGE,
  NODE_ENTER,
  NODE_EXIT,
  NODE_NEXT_ITERATION,
  NODE_LOOP_COND,
} NodeKind;

NodeKind node_kind(const GraphNode *node);
// Whether it passes a reference on, as RefSwitch does, where Switch would read it.
static inline bool keeps_references(const GraphNode *node) { return !node->op && strncmp(node->type, "Ref", 3) == 0; }
// The op of a NODE_OP. It is another than the node's for sums and zeros of lists, and for the older table ops, whose
// handles become resources.
const OpDef *op_to_run(const GraphNode *node);
// The op that does to resources what a node does to references, or NULL.
const OpDef *resource_form(const GraphNode *node);
