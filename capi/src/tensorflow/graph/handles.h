// Graphs and their nodes behind tickets. An operation's ticket is made on first need and dies with its graph, which
// lives while its own ticket or a session holds it.
#pragma once

#include "base/handle.h"
#include "runtime/calls/frame.h"
#include "tensorflow/graph/graph.h"

// Leases the graph and locks it. graph_close undoes both, and accepts NULL.
Graph *graph_open(const TF_Graph *handle, Status *status);
void graph_close(Graph *graph);

// The node, with its graph opened.
GraphNode *operation_open(const TF_Operation *handle, Graph **graph, Status *status);

// The node or the output that a caller names, which must be in `graph`. The graph must be leased, and for an output
// locked.
GraphNode *graph_node_of(const Graph *graph, const TF_Operation *handle, Status *status);
bool graph_endpoint_of(const Graph *graph, TF_Output output, Endpoint *endpoint, Status *status);

// The same for a caller's array, into memory that the frame owns. NULL on failure.
Endpoint *graph_endpoints_of(Frame *frame, const Graph *graph, const TF_Output *outputs, int count, const char *name);
GraphNode **graph_nodes_of(Frame *frame, const Graph *graph, const TF_Operation *const *handles, int count,
                           const char *name);

// The same ticket every time. The graph must be locked.
TF_Operation *node_handle(Graph *graph, GraphNode *node, Status *status);
static inline TF_Output endpoint_handle(Graph *graph, Endpoint output, Status *status) {
  return (TF_Output){node_handle(graph, output.node, status), output.index};
}
