// The GraphDef is first read into a graph of its own, the source, whose nodes are changed as the options say and then
// moved over.
#include "tensorflow/building/import.h"

#include "tensorflow/graph/graph_def.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/graph/node_attrs.h"

typedef struct {
  Graph *graph, *source;
  const ImportOptions *options;
  Frame frame;
  const char *prefix;
  IdMap replacements;  // Endpoints in the graph, by the source's that they replace
  const char **names;  // the new name of each source node
} Import;

static Endpoint replaced(const Import *import, Endpoint output) {
  void **replacement = id_map_find(&import->replacements, endpoint_key(output));
  return replacement ? *(Endpoint *)*replacement : output;
}

// The node is NULL if the source has no such output.
static Endpoint find_in_source(const Import *import, NamedOutput named) {
  Endpoint output = {graph_find(import->source, wire_of_text(named.name)), named.index};
  return output.node && (named.index == CONTROL_INDEX || endpoint_check(output, NULL)) ? output : (Endpoint){0};
}

static bool add_mapping(Import *import, const InputMapping *mapping, ImportResults *results) {
  Status *status = import->frame.status;
  Endpoint from = find_in_source(import, mapping->from), *to = frame_array(&import->frame, 1, sizeof *to);
  if (!to || !(to->node = graph_node_of(import->graph, mapping->to.oper, status))) return false;
  to->index = mapping->to.index;
  if (mapping->from.index != CONTROL_INDEX && !endpoint_check(*to, status)) return false;
  if (!from.node) {
    results->missing_indexes[results->missing_count] = mapping->from.index;
    results->missing_names[results->missing_count] =
        region_text(&results->memory, wire_of_text(mapping->from.name), status);
    return results->missing_names[results->missing_count++];
  }
  if (from.index != CONTROL_INDEX && endpoint_type(from) && endpoint_type(*to) &&
      endpoint_type(from) != endpoint_type(*to)) {
    return invalid(status, "'%.200s:%d' has dtype %s, and cannot be replaced by a tensor of %s", from.node->name,
                   from.index, dtype_name(endpoint_type(from)), dtype_name(endpoint_type(*to)));
  }
  void **place = id_map_insert(&import->replacements, endpoint_key(from), status);
  return place && (*place = to);
}

static bool add_mappings(Import *import, ImportResults *results) {
  int count = import->options->mappings.count;
  results->missing_names = region_array(&results->memory, count, sizeof *results->missing_names, import->frame.status);
  results->missing_indexes =
      region_array(&results->memory, count, sizeof *results->missing_indexes, import->frame.status);
  FOR_EACH(mapping, &import->options->mappings) {
    if (!status_ok(import->frame.status) || !add_mapping(import, mapping, results)) return false;
  }
  return status_ok(import->frame.status);
}

// NULL if writing has failed. It frees the text.
static const char *keep_text(Import *import, Text *text) {
  const char *kept =
      status_ok(text->status) ? region_text(&import->source->memory, wire_written(text), text->status) : NULL;
  text_free(text);
  return kept;
}

static bool choose_prefix(Import *import) {
  Status *status = import->frame.status;
  Wire prefix = wire_of_text(import->options->prefix);
  if (wire_left(prefix) && prefix.end[-1] == '/') prefix.end--;
  if (!wire_left(prefix)) return true;
  if (!check_node_name(prefix, status) || !(import->prefix = region_text(&import->source->memory, prefix, status)))
    return false;
  if (import->options->uniquify_prefix)
    import->prefix = graph_unused_name(import->graph, import->prefix, graph_has_scope, status);
  return import->prefix;
}

static const char *new_name(Import *import, const GraphNode *node) {
  if (!import->prefix && !graph_has_node(import->graph, node->name)) return node->name;
  Text text = {.status = import->frame.status};
  if (import->prefix) {
    text_add(&text, import->prefix);
    text_add(&text, "/");
  }
  size_t start = text.size;
  text_add(&text, node->name);
  size_t end = text.size;
  for (int suffix = 1; import->options->uniquify_names && status_ok(text.status); suffix++) {
    Wire name = wire_written(&text), own_part = {name.at + start, name.end};
    if (!graph_find(import->graph, name) && (suffix == 1 || !graph_find(import->source, own_part))) break;
    text.size = end;
    text_format(&text, "_%d", suffix);
  }
  return keep_text(import, &text);
}

static bool set_attr(Import *import, GraphNode *node, const char *name, Text *text) {
  size_t length = text->size;
  const char *value = keep_text(import, text);
  return value && node_set_attr(import->source, node, wire_of_text(name), wire_over(value, length), text->status);
}

// Colocations name nodes, and a loop's frame must differ from that of another import of the same GraphDef.
static bool rename_in_attrs(Import *import, GraphNode *node) {
  AttrValue colocations = node_attr(node, "_class"), frame_name = node_attr(node, "frame_name");
  if (attr_value_is(colocations, TF_ATTR_STRING, true)) {
    Text text = {.status = import->frame.status};
    size_t list = field_begin(&text, ATTR_VALUE_LIST), mark = strlen(COLOCATION_MARK);
    for (AttrItem item; attr_value_next(&colocations, &item);) {
      Wire name = item.bytes;
      const GraphNode *other =
          wire_left(name) > mark ? graph_find(import->source, (Wire){name.at + mark, name.end}) : NULL;
      size_t field = field_begin(&text, ATTR_VALUE_STRING);
      text_append(&text, (const char *)name.at, other ? mark : wire_left(name));
      if (other) text_add(&text, import->names[other->id]);
      field_end(&text, field);
    }
    field_end(&text, list);
    if (!set_attr(import, node, "_class", &text)) return false;
  }
  if (!import->prefix || !strstr(node->type, "Enter") || !attr_value_is(frame_name, TF_ATTR_STRING, false)) return true;
  Text text = {.status = import->frame.status};
  Wire name = attr_value_first(frame_name).bytes;
  size_t field = field_begin(&text, ATTR_VALUE_STRING);
  text_add(&text, import->prefix);
  text_add(&text, "/");
  text_append(&text, (const char *)name.at, wire_left(name));
  field_end(&text, field);
  return set_attr(import, node, "frame_name", &text);
}

// A node that waits for another imported one inherits the dependencies from it.
static bool reconnect(Import *import, GraphNode *node, GraphNode *const *dependencies) {
  bool inherits = false;
  for (Endpoint *input = node->inputs; input < node->inputs + node->input_count; input++) {
    GraphNode *before = input->node;
    *input = replaced(import, *input);
    inherits |= input->node == before && before->id < node->id;
  }
  GraphNode **controls = node->controls;
  int count = node->control_count, added = import->options->dependencies.count;
  node->controls = region_array(&import->source->memory, count + added, sizeof *controls, import->frame.status);
  if (!node->controls) return false;
  node->control_count = 0;
  for (int i = 0; i < count; i++) {
    GraphNode *control = replaced(import, (Endpoint){controls[i], CONTROL_INDEX}).node;
    inherits |= control == controls[i];
    if (control == controls[i] || !node_waits_for(node, control)) node->controls[node->control_count++] = control;
  }
  for (int i = 0; !inherits && i < added; i++) {
    if (!node_waits_for(node, dependencies[i])) node->controls[node->control_count++] = dependencies[i];
  }
  return true;
}

static bool adapt_nodes(Import *import) {
  const ImportOptions *options = import->options;
  Graph *source = import->source;
  GraphNode **dependencies =
      graph_nodes_of(&import->frame, import->graph, (const TF_Operation *const *)options->dependencies.items,
                     options->dependencies.count, "dependencies");
  const char *device = region_text(&source->memory, wire_of_text(options->default_device), import->frame.status);
  import->names = frame_array(&import->frame, source->nodes.count, sizeof *import->names);
  if (!status_ok(import->frame.status)) return false;
  bool renames = false, reconnects = options->mappings.count || options->dependencies.count;
  FOR_EACH(node, &source->nodes) {
    if (!(import->names[(*node)->id] = new_name(import, *node))) return false;
    renames |= import->names[(*node)->id] != (*node)->name;
  }
  FOR_EACH(node, &source->nodes) {
    if (!*(*node)->device) (*node)->device = device;
    if ((renames && !rename_in_attrs(import, *node)) || (reconnects && !reconnect(import, *node, dependencies)))
      return false;
  }
  return true;
}

// The outputs that are asked for, and then the nodes.
static Endpoint *find_returned(Import *import) {
  const ImportOptions *options = import->options;
  int output_count = options->returned_outputs.count, count = output_count + options->returned_nodes.count;
  Endpoint *found = frame_array(&import->frame, count, sizeof *found);
  for (int i = 0; found && i < count; i++) {
    NamedOutput named =
        i < output_count ? options->returned_outputs.items[i] : options->returned_nodes.items[i - output_count];
    found[i] = find_in_source(import, named);
    if (!found[i].node) {
      invalid(import->frame.status, "the %s to return, '%.200s', is not in the GraphDef",
              i < output_count ? "output" : "operation", named.name);
      return NULL;
    }
    if (i < output_count) found[i] = replaced(import, found[i]);
  }
  return found;
}

static bool give_returned(Import *import, const Endpoint *returned, ImportResults *results) {
  Status *status = import->frame.status;
  results->output_count = import->options->returned_outputs.count;
  results->node_count = import->options->returned_nodes.count;
  results->outputs = region_array(&results->memory, results->output_count, sizeof *results->outputs, status);
  results->nodes = region_array(&results->memory, results->node_count, sizeof *results->nodes, status);
  for (int i = 0; status_ok(status) && i < results->output_count; i++)
    results->outputs[i] = endpoint_handle(import->graph, *returned++, status);
  for (int i = 0; status_ok(status) && i < results->node_count; i++)
    results->nodes[i] = node_handle(import->graph, returned++->node, status);
  return status_ok(status);
}

static bool move_nodes(Import *import, const Endpoint *returned, ImportResults *results) {
  Graph *graph = import->graph, *source = import->source;
  Status *status = import->frame.status;
  int old_count = graph->nodes.count;
  bool ok = true;
  for (int i = 0; ok && i < source->nodes.count; i++) {
    source->nodes.items[i]->name = import->names[i];
    ok = graph_add(graph, source->nodes.items[i], status);
  }
  source->nodes.count = 0;
  if (!ok || !give_returned(import, returned, results) || !graph_add_library(graph, source, status)) {
    graph_truncate(graph, old_count);
    return false;
  }
  region_absorb(&graph->memory, &source->memory);
  graph->output_count += source->output_count;
  graph->producer = (int)min_i64(graph->producer, source->producer);
  graph->min_consumer = (int)max_i64(graph->min_consumer, source->min_consumer);
  return true;
}

bool graph_import(Graph *graph, Wire graph_def, const ImportOptions *options, ImportResults *results, Status *status) {
  static const ImportOptions no_options;
  ImportResults unwanted = {0};
  if (!results) results = &unwanted;
  Import import = {.graph = graph, .options = options ? options : &no_options};
  frame_open(&import.frame, NULL, NULL, NULL, status);
  import.source = frame_own(&import.frame, graph_parse(graph_def, &graph->library, status));
  Endpoint *returned = import.source && add_mappings(&import, results) ? find_returned(&import) : NULL;
  bool ok = returned && choose_prefix(&import) && adapt_nodes(&import) && move_nodes(&import, returned, results);
  id_map_free(&import.replacements);
  region_free(&unwanted.memory);
  frame_close(&import.frame);
  return ok;
}
