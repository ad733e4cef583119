// Changing an operation that is in its graph already.
#include "tensorflow/graph/handles.h"
#include "tensorflow/graph/node_signature.h"

// The caller closes `*graph` either way.
static GraphNode *open_for_edit(TF_Graph *handle, TF_Operation *operation, Graph **graph, Status *status) {
  *graph = graph_open(handle, status);
  GraphNode *node = *graph ? graph_node_of(*graph, operation, status) : NULL;
  if (node) (*graph)->edits++;
  return node;
}

// A copy of an array with room for one more item.
static void *lengthened(Graph *graph, const void *items, int count, size_t item_bytes, Status *status) {
  void *longer = region_array(&graph->memory, count + 1, item_bytes, status);
  return longer && count ? memcpy(longer, items, count * item_bytes) : longer;
}

static void replace_input(GraphNode *node, int index, Endpoint source, Status *status) {
  if (index < 0 || index >= node->input_count) {
    fail(status, TF_OUT_OF_RANGE, "node '%.200s' has %d inputs, and so no input %d", node->name, node->input_count,
         index);
    return;
  }
  Endpoint before = node->inputs[index];
  node->inputs[index] = source;
  if (!node_check_inputs(node, status)) node->inputs[index] = before;
}

void TF_UpdateEdge(TF_Graph *handle, TF_Output source, TF_Input input, TF_Status *status) {
  API_BEGIN(status);
  Graph *graph;
  Endpoint endpoint;
  GraphNode *node = open_for_edit(handle, input.oper, &graph, status);
  if (node && graph_endpoint_of(graph, source, &endpoint, status)) replace_input(node, input.index, endpoint, status);
  graph_close(graph);
}

void TF_AddWhileInputHack(TF_Graph *handle, TF_Output source, TF_Operation *loop, TF_Status *status) {
  API_BEGIN(status);
  Graph *graph;
  Endpoint endpoint;
  GraphNode *node = open_for_edit(handle, loop, &graph, status);
  bool ok = node && graph_endpoint_of(graph, source, &endpoint, status) &&
            (strstr(node->type, "While") || invalid(status, "node '%.200s' is no While loop", node->name));
  Endpoint *inputs = ok ? lengthened(graph, node->inputs, node->input_count, sizeof *inputs, status) : NULL;
  if (inputs) (node->inputs = inputs)[node->input_count++] = endpoint;
  graph_close(graph);
}

void TF_AddOperationControlInput(TF_Graph *handle, TF_Operation *operation, TF_Operation *input) {
  Graph *graph;
  GraphNode *node = open_for_edit(handle, operation, &graph, NULL),
            *control = node ? graph_node_of(graph, input, NULL) : NULL;
  bool is_new = control && !node_waits_for(node, control);
  GraphNode **controls = is_new ? lengthened(graph, node->controls, node->control_count, sizeof *controls, NULL) : NULL;
  if (controls) (node->controls = controls)[node->control_count++] = control;
  graph_close(graph);
}

void TF_RemoveAllControlInputs(TF_Graph *handle, TF_Operation *operation) {
  Graph *graph;
  GraphNode *node = open_for_edit(handle, operation, &graph, NULL);
  if (node) node->control_count = 0;
  graph_close(graph);
}

// An empty value takes the attribute away. The change is tried on a copy of the node.
static bool change_attr(Graph *graph, GraphNode *node, Wire name, Wire value, Status *status) {
  GraphNode changed = *node;
  changed.attr_count = 0;
  for (int i = 0; i < node->attr_count; i++) {
    NodeAttr attr = node->attrs[i];
    if (!wire_equal(attr.name, name) && !node_set_attr(graph, &changed, attr.name, attr.value, status)) return false;
  }
  if (wire_left(value) && !(region_keep(&graph->memory, &name, status) && region_keep(&graph->memory, &value, status) &&
                            node_set_attr(graph, &changed, name, value, status))) {
    return false;
  }
  if (node->output_types) {
    if (!node_resolve(graph, &changed, &graph->library, status) || !node_check_attrs(&changed, status)) return false;
    graph->output_count -= node->output_count;
    if (changed.output_count < node->output_count ||
        memcmp(changed.output_types, node->output_types, node->output_count) != 0) {
      return invalid(status, "that would change the outputs of node '%.200s'", node->name);
    }
    // Only a loop can be given the inputs that it then lacks.
    if (!strstr(node->type, "While") && !node_check_inputs(&changed, status)) return false;
  }
  release(node->tensor);
  changed.tensor = NULL;
  *node = changed;
  return true;
}

void TF_SetAttr(TF_Graph *handle, TF_Operation *operation, const char *attr_name, TF_Buffer *value, TF_Status *status) {
  API_BEGIN(status);
  Graph *graph;
  Wire message;
  GraphNode *node = open_for_edit(handle, operation, &graph, status);
  if (node && buffer_open(value, MESSAGE_ATTR_VALUE, &message, status))
    change_attr(graph, node, wire_of_text(attr_name), message, status);
  graph_close(graph);
}

void TF_ClearAttr(TF_Graph *handle, TF_Operation *operation, const char *attr_name, TF_Status *status) {
  API_BEGIN(status);
  Graph *graph;
  GraphNode *node = open_for_edit(handle, operation, &graph, status);
  if (node) change_attr(graph, node, wire_of_text(attr_name), (Wire){0}, status);
  graph_close(graph);
}

void TF_SetRequestedDevice(TF_Graph *handle, TF_Operation *operation, const char *device) {
  Graph *graph;
  GraphNode *node = open_for_edit(handle, operation, &graph, NULL);
  const char *copy = node ? region_text(&graph->memory, wire_of_text(device), NULL) : NULL;
  if (copy) node->device = copy;
  graph_close(graph);
}

void TF_SetFullType(TF_Graph *handle, TF_Operation *operation, const TF_Buffer *full_type) {
  Graph *graph;
  Wire message;
  GraphNode *node = open_for_edit(handle, operation, &graph, NULL);
  if (node && buffer_open(full_type, MESSAGE_FLAT, &message, NULL) && region_keep(&graph->memory, &message, NULL))
    node->full_type = message;
  graph_close(graph);
}
