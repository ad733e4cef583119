#include "tensorflow/building/new_node.h"

#include "tensorflow/graph/graph_def.h"
#include "tensorflow/graph/node_signature.h"

// Sets the attribute that a field of an ArgDef names, if it is not set, from the tensors given for that input.
static bool imply(Graph *graph, GraphNode *node, Wire arg, uint32_t field, const Endpoint *inputs, int count,
                  Status *status) {
  Wire name = wire_bytes(arg, field);
  if (!wire_left(name) || node_find_attr(node, name) || (field == ARG_DEF_TYPE_ATTR && !count)) return true;
  Text text = {.status = status};
  if (field == ARG_DEF_NUMBER_ATTR) {
    put_int(&text, ATTR_VALUE_INT, count);
  } else if (field == ARG_DEF_TYPE_ATTR) {
    put_int(&text, ATTR_VALUE_TYPE, endpoint_type(inputs[0]));
  } else {
    size_t list = field_begin(&text, ATTR_VALUE_LIST);
    for (int i = 0; i < count; i++) put_int(&text, ATTR_VALUE_TYPE, endpoint_type(inputs[i]));
    field_end(&text, list);
  }
  Wire value = wire_written(&text);
  bool ok = status_ok(status) && region_keep(&graph->memory, &value, status) &&
            node_set_attr(graph, node, name, value, status);
  text_free(&text);
  return ok;
}

static bool imply_attrs(Graph *graph, GraphNode *node, Wire signature, const NewNode *given, Status *status) {
  int expected = wire_count(signature, OP_DEF_INPUT);
  if (expected != given->group_count)
    return invalid(status, "expected %d inputs, but got %d", expected, given->group_count);
  const Endpoint *inputs = given->inputs;
  const InputGroup *group = given->groups;
  for (Wire arg; wire_next_bytes(&signature, OP_DEF_INPUT, &arg); inputs += group++->count) {
    bool is_list =
        wire_left(wire_bytes(arg, ARG_DEF_NUMBER_ATTR)) || wire_left(wire_bytes(arg, ARG_DEF_TYPE_LIST_ATTR));
    if (is_list != group->is_list) {
      return invalid(status, "input '%.*s' is %s", WIRE_TEXT(wire_bytes(arg, ARG_DEF_NAME)),
                     is_list ? "a list, and was given a single tensor" : "a single tensor, and was given a list");
    }
    for (uint32_t field = ARG_DEF_TYPE_ATTR; field <= ARG_DEF_TYPE_LIST_ATTR; field++) {
      if (!imply(graph, node, arg, field, inputs, group->count, status)) return false;
    }
  }
  return true;
}

static bool connect(Graph *graph, GraphNode *node, const NewNode *given, Status *status) {
  node->inputs = region_array(&graph->memory, given->input_count, sizeof *node->inputs, status);
  node->controls = region_array(&graph->memory, given->control_count, sizeof *node->controls, status);
  if (!node->inputs || !node->controls) return false;
  for (; node->input_count < given->input_count; node->input_count++)
    node->inputs[node->input_count] = given->inputs[node->input_count];
  for (int i = 0; i < given->control_count; i++) {
    if (!node_waits_for(node, given->controls[i])) node->controls[node->control_count++] = given->controls[i];
  }
  return true;
}

static bool complete(Graph *graph, GraphNode *node, const NewNode *given, Status *status) {
  Wire signature = find_signature(node->type, &graph->library);
  if (!wire_left(signature)) {
    refuse_op_type(node->type, status);
    status->code = TF_INVALID_ARGUMENT;  // as in libtensorflow
    return false;
  }
  return (imply_attrs(graph, node, signature, given, status) || fail_in_node(status, node)) &&
         connect(graph, node, given, status) && node_resolve(graph, node, &graph->library, status) &&
         node_check_attrs(node, status) && node_check_inputs(node, status);
}

GraphNode *graph_build_node(Graph *graph, const NewNode *given, Status *status) {
  int old_count = graph->nodes.count;
  Wire node_def = given->node_def;
  bool is_kept = message_check(node_def, MESSAGE_NODE_DEF, status) && region_keep(&graph->memory, &node_def, status);
  GraphNode *node = is_kept ? graph_add_node_def(graph, node_def, status) : NULL;
  if (node && complete(graph, node, given, status)) return node;
  graph_truncate(graph, old_count);
  return NULL;
}
