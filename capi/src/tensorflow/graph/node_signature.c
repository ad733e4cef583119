#include "tensorflow/graph/node_signature.h"

#include <inttypes.h>

#include "tensorflow/registry.h"

// A reference's dtype is that of its value plus this.
enum { REFERENCE_OFFSET = 100 };

Wire find_signature(const char *type, const FunctionLibrary *library) {
  const FunctionDef *function = library_find(library, wire_of_text(type));
  return function ? function->signature : op_signature(type);
}

bool refuse_op_type(const char *type, Status *status) {
  return fail(status, TF_NOT_FOUND, "Op type not registered '%.200s': there is no such op or function", type);
}

bool node_is_stateful(const GraphNode *node) {
  // Their records say otherwise only because the functions that they run might have state.
  bool promises = strncmp(node->type, "Stateless", strlen("Stateless")) == 0 ||
                  strcmp(node->type, "PartitionedCall") == 0 || strcmp(node->type, "SymbolicGradient") == 0;
  if (promises) return false;
  for (Wire rest = node->signature, arg; wire_next_bytes(&rest, OP_DEF_INPUT, &arg);) {
    if (wire_int(arg, ARG_DEF_IS_REF)) return true;
  }
  return !wire_left(node->signature) || wire_int(node->signature, OP_DEF_IS_STATEFUL);
}

static DType value_type(int64_t dtype) {
  if (dtype > REFERENCE_OFFSET) dtype -= REFERENCE_OFFSET;
  return dtype > 0 && dtype < REFERENCE_OFFSET ? (DType)dtype : 0;
}

bool arg_types(const GraphNode *node, Wire arg, ArgTypes *types, Status *status) {
  *types = (ArgTypes){.count = 1};
  AttrValue value;
  int64_t count = 1;
  for (WireField field; wire_next(&arg, &field, NULL);) {
    if (field.number == ARG_DEF_TYPE) types->dtype = value_type((int64_t)field.value);
    if (!wire_left(field.bytes)) continue;
    if (field.number == ARG_DEF_TYPE_ATTR) {
      if (!node_expect_attr(node, field.bytes, TF_ATTR_TYPE, false, &value, status)) return false;
      types->dtype = value_type(attr_value_first(value).i);
    } else if (field.number == ARG_DEF_NUMBER_ATTR) {
      if (!node_expect_attr(node, field.bytes, TF_ATTR_INT, false, &value, status)) return false;
      count = attr_value_first(value).i;
    } else if (field.number == ARG_DEF_TYPE_LIST_ATTR) {
      if (!node_expect_attr(node, field.bytes, TF_ATTR_TYPE, true, &types->types, status)) return false;
      count = types->types.count;
    }
  }
  types->count = (int)count;
  if (count >= 0 && count <= NODE_MAX_LIST_LENGTH) return true;
  return invalid(status, "a list holds from 0 to %d tensors, not %" PRId64, NODE_MAX_LIST_LENGTH, count);
}

DType arg_types_next(ArgTypes *types) {
  AttrItem item;
  return attr_value_next(&types->types, &item) ? value_type(item.i) : types->dtype;
}

// Counts the flat inputs or outputs, and writes their dtypes if `dtypes` is not NULL.
static bool flatten(const GraphNode *node, uint32_t side, uint8_t *dtypes, int *count, Status *status) {
  *count = 0;
  ArgTypes types;
  for (Wire rest = node->signature, arg; wire_next_bytes(&rest, side, &arg); *count += types.count) {
    if (!arg_types(node, arg, &types, status)) return false;
    if (*count > GRAPH_MAX_OUTPUTS) return invalid(status, "a node has at most %d tensors", GRAPH_MAX_OUTPUTS);
    for (int i = 0; dtypes && i < types.count; i++) dtypes[*count + i] = arg_types_next(&types);
  }
  return true;
}

bool node_add_defaults(Graph *graph, GraphNode *node, Wire signature, Status *status) {
  for (Wire def; wire_next_bytes(&signature, OP_DEF_ATTR, &def);) {
    Wire name = wire_bytes(def, ATTR_DEF_NAME);
    if (node_find_attr(node, name)) continue;
    Wire value = wire_bytes(def, ATTR_DEF_DEFAULT);
    if (!wire_left(value)) return invalid(status, "attribute '%.*s' is missing", WIRE_TEXT(name));
    if (!node_set_attr(graph, node, name, value, status)) return false;
  }
  return true;
}

bool node_resolve(Graph *graph, GraphNode *node, const FunctionLibrary *library, Status *status) {
  node->op = op_find(node->type);
  node->signature = find_signature(node->type, library);
  if (!wire_left(node->signature)) {
    node->output_count = (int)min_i64(node_attr(node, "_output_shapes").count, NODE_MAX_LIST_LENGTH);
    return true;
  }
  // The node points into its function, which the graph therefore keeps.
  FunctionDef *function = library_find(library, wire_of_text(node->type));
  if (function && !library_add(&graph->library, function, status)) return false;
  if (!node_add_defaults(graph, node, node->signature, status) ||
      !flatten(node, OP_DEF_OUTPUT, NULL, &node->output_count, status)) {
    return fail_in_node(status, node);
  }
  if (graph->output_count + node->output_count > GRAPH_MAX_OUTPUTS) {
    return invalid(status, "a graph has at most %d tensors", GRAPH_MAX_OUTPUTS);
  }
  graph->output_count += node->output_count;
  node->output_types = region_array(&graph->memory, node->output_count, 1, status);
  return node->output_types && flatten(node, OP_DEF_OUTPUT, node->output_types, &node->output_count, status);
}

static bool check_attr(const GraphNode *node, Wire def, Status *status) {
  Wire name = wire_bytes(def, ATTR_DEF_NAME);
  AttrValue value = attr_value(node_find_attr(node, name)->value);
  TF_AttrType type;
  bool is_list;
  if (value.type == TF_ATTR_PLACEHOLDER || !attr_kind_parse(wire_bytes(def, ATTR_DEF_TYPE), &type, &is_list))
    return true;
  if (!node_expect_attr(node, name, type, is_list, &value, status)) return false;
  AttrValue allowed = attr_value(wire_bytes(def, ATTR_DEF_ALLOWED));
  for (AttrItem item, choice; allowed.count && allowed.type == type && attr_value_next(&value, &item);) {
    bool found = type != TF_ATTR_TYPE && type != TF_ATTR_STRING;
    for (AttrValue rest = allowed; !found && attr_value_next(&rest, &choice);) {
      found = type == TF_ATTR_TYPE ? choice.i == item.i : wire_equal(choice.bytes, item.bytes);
    }
    if (found) continue;
    Wire given = type == TF_ATTR_TYPE ? wire_of_text(dtype_name(value_type(item.i))) : item.bytes;
    return invalid(status, "attribute '%.*s' may not be '%.*s'", WIRE_TEXT(name), WIRE_TEXT(given));
  }
  return true;
}

bool node_check_attrs(const GraphNode *node, Status *status) {
  for (Wire rest = node->signature, def; wire_next_bytes(&rest, OP_DEF_ATTR, &def);) {
    if (!check_attr(node, def, status)) return fail_in_node(status, node);
  }
  return true;
}

bool node_check_inputs(const GraphNode *node, Status *status) {
  if (!wire_left(node->signature)) return true;
  int64_t count = 0;
  ArgTypes types;
  for (Wire rest = node->signature, arg; wire_next_bytes(&rest, OP_DEF_INPUT, &arg); count += types.count) {
    if (!arg_types(node, arg, &types, status)) return fail_in_node(status, node);
    for (int64_t i = count; i < min_i64(count + types.count, node->input_count); i++) {
      DType expected = arg_types_next(&types), given = endpoint_type(node->inputs[i]);
      if (!given || given == expected) continue;
      invalid(status, "input %d, '%.200s:%d', has dtype %s, but must be %s", (int)i, node->inputs[i].node->name,
              node->inputs[i].index, dtype_name(given), dtype_name(expected));
      return fail_in_node(status, node);
    }
  }
  if (count == node->input_count) return true;
  invalid(status, "expected %" PRId64 " inputs, but got %d", count, node->input_count);
  return fail_in_node(status, node);
}

bool node_find_arg(const GraphNode *node, uint32_t side, Wire name, int *first, int *count, Status *status) {
  *first = 0;
  ArgTypes types;
  for (Wire rest = node->signature, arg; wire_next_bytes(&rest, side, &arg); *first += types.count) {
    if (!arg_types(node, arg, &types, status)) return fail_in_node(status, node);
    *count = types.count;
    if (wire_equal(wire_bytes(arg, ARG_DEF_NAME), name)) return true;
  }
  invalid(status, "it has no %s named '%.*s'", side == OP_DEF_INPUT ? "input" : "output", WIRE_TEXT(name));
  return fail_in_node(status, node);
}

Wire node_output_name(const GraphNode *node, int index, int *offset) {
  ArgTypes types;
  Wire rest = node->signature, arg = {0};
  for (*offset = index; wire_next_bytes(&rest, OP_DEF_OUTPUT, &arg); *offset -= types.count) {
    if (!arg_types(node, arg, &types, NULL) || *offset < types.count) break;
  }
  return wire_bytes(arg, ARG_DEF_NAME);
}

Wire signature_attr_kind(Wire signature, Wire name) {
  for (Wire def; wire_next_bytes(&signature, OP_DEF_ATTR, &def);) {
    if (wire_equal(wire_bytes(def, ATTR_DEF_NAME), name)) return wire_bytes(def, ATTR_DEF_TYPE);
  }
  return (Wire){0};
}
