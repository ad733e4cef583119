#include "tensorflow/graph/function_body.h"

#include "tensorflow/graph/node_signature.h"

// An input in a function is "argument" or "node:output", which may be lists, or one of those with ":index".
static bool read_input(const Graph *graph, Wire input, Endpoints *outputs, Status *status) {
  int index, first = 0;
  Wire name = split_index(input, &index), output = {0};
  const uint8_t *colon = wire_left(name) ? memchr(name.at, ':', wire_left(name)) : NULL;
  if (colon) {
    output = (Wire){colon + 1, name.end};
    name.end = colon;
  }
  GraphNode *node = graph_find(graph, name);
  if (!node) return invalid(status, "'%.*s' is not in the function", WIRE_TEXT(input));
  int count = node->output_count;
  if (!node->output_types) {
    index = (int)max_i64(index, 0);  // the position is a guess, but such a node never runs
    count = index + 1;
  } else if (colon && !node_find_arg(node, OP_DEF_OUTPUT, output, &first, &count, status)) {
    return false;
  }
  if (index >= count) return invalid(status, "'%.*s' is past the end of a list of %d", WIRE_TEXT(input), count);
  if (outputs->count > GRAPH_MAX_OUTPUTS) return invalid(status, "a graph has at most %d edges", GRAPH_MAX_OUTPUTS);
  for (int i = index < 0 ? 0 : index; i < (index < 0 ? count : index + 1); i++) {
    Endpoint *added = ARRAY_APPEND(outputs, 1, status);
    if (!added || !endpoint_check(*added = (Endpoint){node, first + i}, status)) return false;
  }
  return true;
}

static bool add_argument(FunctionBody *body, const GraphNode *call, Wire arg, Status *status) {
  Graph *graph = body->graph;
  ArgTypes types;
  if (!arg_types(call, arg, &types, status)) return false;
  if (body->arguments.count + types.count > NODE_MAX_LIST_LENGTH)
    return invalid(status, "it has more than %d arguments", NODE_MAX_LIST_LENGTH);
  GraphNode *node =
      graph_new_node(graph, wire_bytes(arg, ARG_DEF_NAME), wire_of_text(ARGUMENT_NODE), (Wire){0}, status);
  if (!node || !(node->output_types = region_array(&graph->memory, types.count, 1, status))) return false;
  Endpoint *arguments = ARRAY_APPEND(&body->arguments, types.count, status);
  for (; arguments && node->output_count < types.count; node->output_count++) {
    node->output_types[node->output_count] = arg_types_next(&types);
    arguments[node->output_count] = (Endpoint){node, node->output_count};
  }
  return arguments && graph_add(graph, node, status);
}

static bool fill_placeholders(GraphNode *node, const GraphNode *call, Status *status) {
  for (NodeAttr *attr = node->attrs; attr && attr < node->attrs + node->attr_count; attr++) {
    Wire name = wire_bytes(attr->value, ATTR_VALUE_PLACEHOLDER);
    if (!wire_left(name)) continue;
    const NodeAttr *given = node_find_attr(call, name);
    if (!given)
      return invalid(status, "node '%.200s' needs attribute '%.*s', which the call lacks", node->name, WIRE_TEXT(name));
    attr->value = given->value;
  }
  return true;
}

// A map's entry, under its key.
typedef struct {
  const char *name;
  Wire value;
} Returned;

static bool add_results(FunctionBody *body, Wire function, const GraphNode *call, NameMap *returned, Status *status) {
  Graph *graph = body->graph;
  for (Wire rest = function, entry; wire_next_bytes(&rest, FUNCTION_DEF_RET, &entry);) {
    Returned *item = region_array(&graph->memory, 1, sizeof *item, status);
    if (!item || !(item->name = region_text(&graph->memory, wire_bytes(entry, ENTRY_KEY), status))) return false;
    item->value = wire_bytes(entry, ENTRY_VALUE);
    if (!name_map_add(returned, item, status)) return false;
  }
  for (Wire rest = call->signature, arg; wire_next_bytes(&rest, OP_DEF_OUTPUT, &arg);) {
    Wire name = wire_bytes(arg, ARG_DEF_NAME);
    const Returned *item = name_map_find(returned, name);
    if (!item) return invalid(status, "nothing is returned for output '%.*s'", WIRE_TEXT(name));
    int first = body->results.count;
    ArgTypes types;
    if (!arg_types(call, arg, &types, status) || !read_input(graph, item->value, &body->results, status)) return false;
    bool agrees = body->results.count - first == types.count;
    for (int i = first; agrees && i < body->results.count; i++) {
      DType declared = arg_types_next(&types), found = endpoint_type(body->results.items[i]);
      agrees = !found || found == declared;
    }
    if (!agrees) return invalid(status, "output '%.*s' is not of the type that it declares", WIRE_TEXT(name));
  }
  return true;
}

static bool add_effects(FunctionBody *body, Wire function, Status *status) {
  for (Wire entry; wire_next_bytes(&function, FUNCTION_DEF_CONTROL_RET, &entry);) {
    Wire name = wire_bytes(entry, ENTRY_VALUE);
    GraphNode **effect = ARRAY_APPEND(&body->effects, 1, status);
    if (!effect) return false;
    *effect = graph_find(body->graph, name);
    if (!*effect) return invalid(status, "its control output '%.*s' is not in the function", WIRE_TEXT(name));
  }
  return true;
}

static bool build(FunctionBody *body, const FunctionDef *function, CallAttrs attrs, const FunctionLibrary *library,
                  Status *status) {
  Graph *graph = body->graph;
  GraphNode call = {.name = function->name, .type = function->name, .signature = function->signature};
  // The nodes point into the function, which the graph therefore keeps.
  if (!library_add(&graph->library, (FunctionDef *)function, status) ||
      !region_keep(&graph->memory, &attrs.message, status) ||
      !node_add_attrs(graph, &call, attrs.message, attrs.number, status) ||
      !node_add_defaults(graph, &call, call.signature, status)) {
    return false;
  }
  for (Wire rest = call.signature, arg; wire_next_bytes(&rest, OP_DEF_INPUT, &arg);) {
    if (!add_argument(body, &call, arg, status)) return false;
  }
  for (Wire rest = function->bytes, node_def; wire_next_bytes(&rest, FUNCTION_DEF_NODE, &node_def);) {
    GraphNode *node = graph_add_node_def(graph, node_def, status);
    if (!node || !fill_placeholders(node, &call, status) || !node_resolve(graph, node, library, status)) return false;
  }
  NameMap returned = {0};
  bool ok = graph_connect(graph, function->bytes, FUNCTION_DEF_NODE, read_input, status) &&
            add_results(body, function->bytes, &call, &returned, status) && add_effects(body, function->bytes, status);
  id_map_free(&returned);
  return ok;
}

bool function_body_open(FunctionBody *body, const FunctionDef *function, CallAttrs attrs,
                        const FunctionLibrary *library, Status *status) {
  *body = (FunctionBody){.graph = graph_new(status)};
  return body->graph && (build(body, function, attrs, library, status) || fail_within(status, function->name));
}

void function_body_free(FunctionBody *body) {
  release(body->graph);
  ARRAY_FREE(&body->arguments);
  ARRAY_FREE(&body->results);
  ARRAY_FREE(&body->effects);
}
