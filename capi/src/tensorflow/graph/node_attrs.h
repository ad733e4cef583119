// A node's attributes.
#pragma once

#include "tensorflow/graph/graph.h"
#include "tensorflow/protobuf/attr_value.h"

// Each string of the attribute `_class` is this, and then the name of a node.
#define COLOCATION_MARK "loc:@"

// NULL if the node has none of that name.
NodeAttr *node_find_attr(const GraphNode *node, Wire name);
// Not set if the node has none of that name.
AttrValue node_attr(const GraphNode *node, const char *name);
// Checks its kind too.
bool node_expect_attr(const GraphNode *node, Wire name, TF_AttrType type, bool is_list, AttrValue *value,
                      Status *status);

// Adds or replaces one. Both strings of bytes must last as long as the graph.
bool node_set_attr(Graph *graph, GraphNode *node, Wire name, Wire value, Status *status);
// Adds the entries of a message's map of attributes, which must last as long as the graph.
bool node_add_attrs(Graph *graph, GraphNode *node, Wire message, uint32_t number, Status *status);

// Fills `attrs`, in the order of op->attrs, from the node's attributes and the op's defaults. Those that the op does
// not declare are passed over, and functions are left unset. What they point at lasts as long as the frame.
bool node_read_attrs(Frame *frame, GraphNode *node, const OpDef *op, Attr attrs[OP_MAX_ATTRS]);
