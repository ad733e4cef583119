#include "tensorflow/graph/handles.h"

// What an operation's ticket names. It holds no reference, since the graph owns the ticket.
typedef struct {
  Object object;
  Graph *graph;
  GraphNode *node;
} Operation;

Graph *graph_open(const TF_Graph *handle, Status *status) {
  Graph *graph = handle_acquire(HANDLE_GRAPH, handle, status);
  if (graph) lock_acquire(&graph->lock);
  return graph;
}

void graph_close(Graph *graph) {
  if (graph) lock_release(&graph->lock);
  release(graph);
}

static bool look_up(const TF_Operation *handle, Graph **graph, GraphNode **node, Status *status) {
  Operation *operation = handle_acquire(HANDLE_OPERATION, handle, status);
  if (!operation) return false;
  *graph = operation->graph;
  *node = operation->node;
  release(operation);
  return true;
}

GraphNode *operation_open(const TF_Operation *handle, Graph **graph, Status *status) {
  Graph *owner;
  GraphNode *node;
  *graph = NULL;
  if (!look_up(handle, &owner, &node, status)) return NULL;
  // A graph deletes its tickets before its memory is reused, so a ticket that is still live proves this to be the
  // graph.
  bool is_retained = object_try_retain((Object *)owner);
  if (is_retained && handle_is_live(handle)) {
    lock_acquire(&owner->lock);
    *graph = owner;
    return node;
  }
  if (is_retained) release(owner);
  fail_because(status, PT_CAUSE_CLOSED, "the operation's graph has been closed");
  return NULL;
}

GraphNode *graph_node_of(const Graph *graph, const TF_Operation *handle, Status *status) {
  Graph *owner;
  GraphNode *node;
  if (!look_up(handle, &owner, &node, status)) return NULL;
  return owner == graph || invalid(status, "the operation belongs to another graph") ? node : NULL;
}

bool graph_endpoint_of(const Graph *graph, TF_Output output, Endpoint *endpoint, Status *status) {
  *endpoint = (Endpoint){graph_node_of(graph, output.oper, status), output.index};
  return endpoint->node && endpoint_check(*endpoint, status);
}

Endpoint *graph_endpoints_of(Frame *frame, const Graph *graph, const TF_Output *outputs, int count, const char *name) {
  bool ok = status_ok(frame->status) && check_array(outputs, count, GRAPH_MAX_OUTPUTS, name, frame->status);
  Endpoint *endpoints = ok ? frame_array(frame, count, sizeof *endpoints) : NULL;
  for (int i = 0; endpoints && i < count; i++) {
    if (!graph_endpoint_of(graph, outputs[i], &endpoints[i], frame->status)) return NULL;
  }
  return endpoints;
}

GraphNode **graph_nodes_of(Frame *frame, const Graph *graph, const TF_Operation *const *handles, int count,
                           const char *name) {
  bool ok = status_ok(frame->status) && check_array(handles, count, GRAPH_MAX_OUTPUTS, name, frame->status);
  GraphNode **nodes = ok ? frame_array(frame, count, sizeof *nodes) : NULL;
  for (int i = 0; nodes && i < count; i++) {
    if (!(nodes[i] = graph_node_of(graph, handles[i], frame->status))) return NULL;
  }
  return nodes;
}

TF_Operation *node_handle(Graph *graph, GraphNode *node, Status *status) {
  Operation *operation = node->handle ? NULL : object_new(sizeof *operation, NULL, status);
  if (operation) {
    operation->graph = graph;
    operation->node = node;
    node->handle = handle_new(HANDLE_OPERATION, operation, status);
  }
  return node->handle;
}
