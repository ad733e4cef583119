#include "tensorflow/graph/graph_def.h"

#include "tensorflow/graph/node_signature.h"
#include "tensorflow/protobuf/writer.h"

GraphNode *graph_add_node_def(Graph *graph, Wire node_def, Status *status) {
  Wire fields[NODE_DEF_FULL_TYPE + 1] = {0}, rest = node_def;
  for (WireField field; wire_next(&rest, &field, NULL);) {
    if (field.number <= NODE_DEF_FULL_TYPE) fields[field.number] = field.bytes;
  }
  GraphNode *node = graph_new_node(graph, fields[NODE_DEF_NAME], fields[NODE_DEF_OP], fields[NODE_DEF_DEVICE], status);
  if (!node) return NULL;
  node->full_type = fields[NODE_DEF_FULL_TYPE];
  bool ok = (*node->type || invalid(status, "node '%.200s' names no op", node->name)) &&
            node_add_attrs(graph, node, node_def, NODE_DEF_ATTR, status) && graph_add(graph, node, status);
  return ok ? node : NULL;
}

// `found` is room to work in.
static bool connect(Graph *graph, GraphNode *node, Wire node_def, InputReader read_input, Endpoints *found,
                    Status *status) {
  found->count = 0;
  for (Wire input; wire_next_bytes(&node_def, NODE_DEF_INPUT, &input);) {
    if (wire_left(input) && *input.at == '^') {
      Endpoint *control = ARRAY_APPEND(found, 1, status);
      if (!control) return false;
      control->node = graph_find(graph, (Wire){input.at + 1, input.end});
      if (!control->node) return invalid(status, "its control input '%.*s' is not in the graph", WIRE_TEXT(input));
      node->control_count++;
    } else if (node->control_count) {
      return invalid(status, "its control inputs must come after the others");
    } else if (!read_input(graph, input, found, status)) {
      return false;
    }
  }
  node->input_count = found->count - node->control_count;
  node->inputs = region_array(&graph->memory, node->input_count, sizeof *node->inputs, status);
  node->controls = region_array(&graph->memory, node->control_count, sizeof *node->controls, status);
  if (!node->inputs || !node->controls) return false;
  for (int i = 0; i < node->input_count; i++) node->inputs[i] = found->items[i];
  for (int i = 0; i < node->control_count; i++) node->controls[i] = found->items[node->input_count + i].node;
  return true;
}

bool graph_connect(Graph *graph, Wire message, uint32_t number, InputReader read_input, Status *status) {
  Endpoints found = {0};
  int position = graph->nodes.count - wire_count(message, number);
  int64_t edges = 0;
  bool ok = true;
  for (Wire node_def; ok && wire_next_bytes(&message, number, &node_def);) {
    GraphNode *node = graph->nodes.items[position++];
    ok = (connect(graph, node, node_def, read_input, &found, status) || fail_in_node(status, node)) &&
         node_check_inputs(node, status) &&
         ((edges += found.count) <= GRAPH_MAX_OUTPUTS ||
          invalid(status, "a graph has at most %d edges", GRAPH_MAX_OUTPUTS));
  }
  ARRAY_FREE(&found);
  return ok && graph_sort(graph, status);
}

static bool read_graph_input(const Graph *graph, Wire input, Endpoints *outputs, Status *status) {
  Endpoint *output = ARRAY_APPEND(outputs, 1, status);
  return output && (graph_find_output(graph, input, output, NULL) ||
                    invalid(status, "its input '%.*s' is not in the graph", WIRE_TEXT(input)));
}

static bool parse_library(Graph *graph, Wire library, const FunctionLibrary *outer, Status *status) {
  for (Wire rest = library, message; wire_next_bytes(&rest, LIBRARY_FUNCTION, &message);) {
    FunctionDef *function = function_def_new(message, status);
    // Nodes point into their functions, so those that will join `outer` must use its copy.
    FunctionDef *known = function ? library_find(outer, wire_of_text(function->name)) : NULL;
    bool ok = function && (!known || library_accepts(outer, function, status)) &&
              library_add(&graph->library, known ? known : function, status);
    release(function);
    if (!ok) return false;
  }
  for (Wire rest = library, message; wire_next_bytes(&rest, LIBRARY_GRADIENT, &message);) {
    if (!graph_add_gradient(graph, message, status)) return false;
  }
  return true;
}

static bool parse(Graph *graph, Wire message, const FunctionLibrary *outer, Status *status) {
  Wire versions = wire_bytes(message, GRAPH_DEF_VERSIONS);
  graph->producer = (int)wire_int(versions, VERSIONS_PRODUCER);
  graph->min_consumer = (int)wire_int(versions, VERSIONS_MIN_CONSUMER);
  if (graph->min_consumer > GRAPH_DEF_VERSION) {
    return invalid(status, "the GraphDef needs a reader of version %d, and this one is %d", graph->min_consumer,
                   GRAPH_DEF_VERSION);
  }
  for (Wire rest = message, library; wire_next_bytes(&rest, GRAPH_DEF_LIBRARY, &library);) {
    if (!parse_library(graph, library, outer, status)) return false;
  }
  for (Wire rest = message, node_def; wire_next_bytes(&rest, GRAPH_DEF_NODE, &node_def);) {
    GraphNode *node =
        region_keep(&graph->memory, &node_def, status) ? graph_add_node_def(graph, node_def, status) : NULL;
    if (!node || !check_node_name(wire_of_text(node->name), status)) return false;
    bool is_own = library_find(&graph->library, wire_of_text(node->type));
    if (!node_resolve(graph, node, is_own ? &graph->library : outer, status)) return false;
  }
  return graph_connect(graph, message, GRAPH_DEF_NODE, read_graph_input, status);
}

Graph *graph_parse(Wire message, const FunctionLibrary *outer, Status *status) {
  Graph *graph = message_check(message, MESSAGE_GRAPH_DEF, status) ? graph_new(status) : NULL;
  if (graph && parse(graph, message, outer, status)) return graph;
  release(graph);
  return NULL;
}

void put_control_input(Text *out, const char *name) {
  size_t input = field_begin(out, NODE_DEF_INPUT);
  text_add(out, "^");
  text_add(out, name);
  field_end(out, input);
}

void write_node_settings(Text *out, const GraphNode *node) {
  put_text(out, NODE_DEF_OP, node->type);
  if (*node->device) put_text(out, NODE_DEF_DEVICE, node->device);
  for (int i = 0; i < node->attr_count; i++) put_entry(out, NODE_DEF_ATTR, node->attrs[i].name, node->attrs[i].value);
  if (wire_left(node->full_type)) put_bytes(out, NODE_DEF_FULL_TYPE, node->full_type);
}

void write_node_def(Text *out, const GraphNode *node) {
  put_text(out, NODE_DEF_NAME, node->name);
  write_node_settings(out, node);
  for (int i = 0; i < node->input_count; i++) {
    size_t input = field_begin(out, NODE_DEF_INPUT);
    text_add(out, node->inputs[i].node->name);
    if (node->inputs[i].index) text_format(out, ":%d", node->inputs[i].index);
    field_end(out, input);
  }
  for (int i = 0; i < node->control_count; i++) put_control_input(out, node->controls[i]->name);
}

void write_versions(Text *out, const Graph *graph) {
  if (graph->producer) put_int(out, VERSIONS_PRODUCER, graph->producer);
  if (graph->min_consumer) put_int(out, VERSIONS_MIN_CONSUMER, graph->min_consumer);
}

void write_graph_def(Text *out, const Graph *graph) {
  FOR_EACH(node, &graph->nodes) {
    size_t node_def = field_begin(out, GRAPH_DEF_NODE);
    write_node_def(out, *node);
    field_end(out, node_def);
  }
  size_t library = field_begin(out, GRAPH_DEF_LIBRARY);
  FOR_EACH(function, &graph->library.functions) put_bytes(out, LIBRARY_FUNCTION, (*function)->bytes);
  FOR_EACH(gradient, &graph->gradients) put_bytes(out, LIBRARY_GRADIENT, *gradient);
  field_end(out, library);
  size_t versions = field_begin(out, GRAPH_DEF_VERSIONS);
  write_versions(out, graph);
  field_end(out, versions);
}
