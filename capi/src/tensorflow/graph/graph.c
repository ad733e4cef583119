#include "tensorflow/graph/graph.h"

#include <stdio.h>

#include "base/handle.h"
#include "tensorflow/protobuf/messages.h"

enum { MAX_GRADIENTS = 4096 };

static void forget_node(GraphNode *node) {
  handle_delete(HANDLE_OPERATION, node->handle);
  release(node->tensor);
  for (int i = 0; i < node->static_count; i++) release(node->statics[i].value);
}

static void destroy_graph(Object *object) {
  Graph *graph = (Graph *)object;
  FOR_EACH(node, &graph->nodes) forget_node(*node);
  ARRAY_FREE(&graph->nodes);
  ARRAY_FREE(&graph->gradients);
  id_map_free(&graph->by_name);
  library_free(&graph->library);
  region_free(&graph->memory);
}

Graph *graph_new(Status *status) {
  Graph *graph = object_new_zeroed(sizeof *graph, destroy_graph, status);
  if (graph) graph->producer = GRAPH_DEF_VERSION;
  return graph;
}

bool fail_in_node(Status *status, const GraphNode *node) {
  char prefix[320];
  snprintf(prefix, sizeof prefix, "node '%.200s' (%.100s)", node->name, node->type);
  return fail_within(status, prefix);
}

static bool is_valid_name(Wire name) {
  for (const uint8_t *c = name.at; c != name.end; c++) {
    bool is_alphanumeric = (*c >= '0' && *c <= '9') || ((*c | 32) >= 'a' && (*c | 32) <= 'z');
    if (!is_alphanumeric && !(*c && strchr(c == name.at ? "._" : "._-/>", *c))) return false;
  }
  return wire_left(name);
}

bool check_node_name(Wire name, Status *status) {
  return is_valid_name(name) || invalid(status, "'%.*s' is not a valid name for a node", WIRE_TEXT(name));
}

GraphNode *graph_new_node(Graph *graph, Wire name, Wire type, Wire device, Status *status) {
  if (!wire_left(name) || memchr(name.at, 0, wire_left(name))) {
    invalid(status, "a node's name is empty, or holds a NUL");
    return NULL;
  }
  Region *memory = &graph->memory;
  GraphNode *node = region_array(memory, 1, sizeof *node, status);
  bool ok = node && (node->name = region_text(memory, name, status)) &&
            (node->type = region_text(memory, type, status)) && (node->device = region_text(memory, device, status));
  return ok ? node : NULL;
}

bool graph_add(Graph *graph, GraphNode *node, Status *status) {
  if (graph_find(graph, wire_of_text(node->name)))
    return invalid(status, "Duplicate node name in graph: '%.200s'", node->name);
  GraphNode **place = ARRAY_APPEND(&graph->nodes, 1, status);
  if (!place) return false;
  *place = node;
  node->id = graph->nodes.count - 1;
  if (name_map_add(&graph->by_name, node, status)) return true;
  graph->nodes.count--;
  return false;
}

void graph_truncate(Graph *graph, int count) {
  while (graph->nodes.count > count) {
    GraphNode *node = graph->nodes.items[--graph->nodes.count];
    name_map_remove(&graph->by_name, node->name);
    forget_node(node);
  }
}

bool graph_add_gradient(Graph *graph, Wire gradient_def, Status *status) {
  Wire name = wire_bytes(gradient_def, GRADIENT_DEF_FUNCTION);
  FOR_EACH(other, &graph->gradients) {
    if (!wire_equal(wire_bytes(*other, GRADIENT_DEF_FUNCTION), name)) continue;
    return wire_equal(*other, gradient_def) ||
           invalid(status, "function '%.*s' has another gradient already", WIRE_TEXT(name));
  }
  if (graph->gradients.count == MAX_GRADIENTS)
    return invalid(status, "a graph has at most %d gradient functions", MAX_GRADIENTS);
  Wire *place = region_keep(&graph->memory, &gradient_def, status) ? ARRAY_APPEND(&graph->gradients, 1, status) : NULL;
  if (place) *place = gradient_def;
  return place;
}

bool graph_add_library(Graph *graph, const Graph *other, Status *status) {
  FOR_EACH(function, &other->library.functions) {
    if (!library_accepts(&graph->library, *function, status)) return false;
  }
  FOR_EACH(gradient, &other->gradients) {
    if (!graph_add_gradient(graph, *gradient, status)) return false;
  }
  FOR_EACH(function, &other->library.functions) {
    if (!library_add(&graph->library, *function, status)) return false;
  }
  return true;
}

bool node_waits_for(const GraphNode *node, const GraphNode *control) {
  for (int i = 0; i < node->control_count; i++) {
    if (node->controls[i] == control) return true;
  }
  return false;
}

bool graph_has_scope(const Graph *graph, const char *name) {
  size_t length = strlen(name);
  FOR_EACH(node, &graph->nodes) {
    const char *other = (*node)->name;
    if (strncmp(other, name, length) == 0 && (other[length] == '/' || !other[length])) return true;
  }
  return false;
}

const char *graph_unused_name(Graph *graph, const char *base, bool (*is_taken)(const Graph *, const char *),
                              Status *status) {
  size_t room = strlen(base) + sizeof "_2147483647";
  char *name = region_array(&graph->memory, room, 1, status);
  if (name) strcpy(name, base);
  for (int suffix = 1; name && is_taken(graph, name); suffix++) snprintf(name, room, "%s_%d", base, suffix);
  return name;
}

bool endpoint_check(Endpoint output, Status *status) {
  GraphNode *node = output.node;
  int limit = node->output_types ? node->output_count : NODE_MAX_LIST_LENGTH;
  if (output.index < 0 || output.index >= limit) {
    return fail(status, TF_OUT_OF_RANGE, "node '%.200s' (%.100s) has %d outputs, and so no output %d", node->name,
                node->type, node->output_count, output.index);
  }
  if (output.index >= node->output_count) node->output_count = output.index + 1;
  return true;
}

Wire split_index(Wire text, int *index) {
  size_t length = wire_left(text), digits = 0;
  int number = 0;
  for (int scale = 1; digits < 9 && digits < length; digits++, scale *= 10) {
    unsigned digit = text.at[length - 1 - digits] - '0';
    if (digit > 9) break;
    number += (int)digit * scale;
  }
  bool has_index = digits && digits < length && text.at[length - 1 - digits] == ':';
  *index = has_index ? number : -1;
  return has_index ? wire_over(text.at, length - 1 - digits) : text;
}

bool graph_find_output(const Graph *graph, Wire name, Endpoint *output, Status *status) {
  output->node = graph_find(graph, split_index(name, &output->index));
  if (output->index < 0) output->index = 0;
  if (output->node && endpoint_check(*output, NULL)) return true;
  return fail(status, TF_NOT_FOUND, "the graph has no tensor '%.*s'", WIRE_TEXT(name));
}

// A depth-first walk, which keeps an order that is right already.
bool graph_sort(Graph *graph, Status *status) {
  enum { UNSEEN = -1, PLACED = -2 };
  int count = graph->nodes.count, placed = 0, depth = 0;
  GraphNode **order = scratch_array(count, sizeof *order, status);
  int *next_edge = order ? scratch_array(count, sizeof *next_edge, status) : NULL;
  bool ok = next_edge;
  for (int i = 0; ok && i < count; i++) next_edge[i] = UNSEEN;
  // The path from the root grows down from the end of `order`.
  for (int root = 0; ok && root < count; root++) {
    GraphNode *found = graph->nodes.items[root];
    while (ok && (found || depth)) {
      if (found && next_edge[found->id] == UNSEEN) {
        next_edge[found->id] = 0;
        order[count - ++depth] = found;
      } else if (found && next_edge[found->id] != PLACED) {
        ok = invalid(status, "the graph has a cycle through node '%.200s'", found->name);
      }
      found = NULL;
      if (!depth) break;
      GraphNode *node = order[count - depth];
      int edge = next_edge[node->id]++;
      if (edge == node->input_count + node->control_count) {
        next_edge[node->id] = PLACED;
        depth--;
        order[placed++] = node;
        continue;
      }
      found = edge < node->input_count ? node->inputs[edge].node : node->controls[edge - node->input_count];
      if (strstr(node->type, "Merge") && strstr(found->type, "NextIteration")) found = NULL;
    }
  }
  for (int i = 0; ok && i < count; i++) (graph->nodes.items[i] = order[i])->id = i;
  scratch_free(order);
  scratch_free(next_edge);
  return ok;
}
