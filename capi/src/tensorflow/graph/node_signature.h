// What a node's op or function says of its inputs, outputs and attributes. Both are read as serialized OpDefs.
#pragma once

#include "tensorflow/graph/node_attrs.h"

// Of a built-in op, or else of a function in `library`, which may be NULL. Empty if there is neither.
Wire find_signature(const char *type, const FunctionLibrary *library);

// Sets TF_NOT_FOUND, and returns false.
bool refuse_op_type(const char *type, Status *status);
// Whether a run of it may have effects, or give other outputs for the same inputs.
bool node_is_stateful(const GraphNode *node);

// Finds the node's op or function, adds the default attributes, and works out its outputs. An op that we lack is no
// error.
bool node_resolve(Graph *graph, GraphNode *node, const FunctionLibrary *library, Status *status);
// Adds the defaults of `signature` for the attributes that the node lacks.
bool node_add_defaults(Graph *graph, GraphNode *node, Wire signature, Status *status);
// Compares the kinds of a resolved node's attributes, and the dtypes that they hold, with what its op allows.
bool node_check_attrs(const GraphNode *node, Status *status);
// Compares the number and dtypes of a resolved node's inputs with its signature.
bool node_check_inputs(const GraphNode *node, Status *status);

// The tensors that one ArgDef stands for, given a node's attributes.
typedef struct {
  int count;
  DType dtype;  // of them all, unless they have a list of types
  AttrValue types;
} ArgTypes;

bool arg_types(const GraphNode *node, Wire arg, ArgTypes *types, Status *status);
DType arg_types_next(ArgTypes *types);

// Where a named input or output lies among the flat ones. `side` is OP_DEF_INPUT or OP_DEF_OUTPUT.
bool node_find_arg(const GraphNode *node, uint32_t side, Wire name, int *first, int *count, Status *status);
// The name of the output that a flat index lies in, and its place there.
Wire node_output_name(const GraphNode *node, int index, int *offset);
// The declared kind of an attribute, such as "list(int)". Empty if the signature has none of that name.
Wire signature_attr_kind(Wire signature, Wire name);
