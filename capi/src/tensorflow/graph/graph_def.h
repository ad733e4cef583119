// Graphs from and to tensorflow.GraphDef.
#pragma once

#include "core/text.h"
#include "tensorflow/graph/graph.h"

// A new graph, with a copy of the message. Its nodes may call the functions of `outer` too, which may be NULL.
Graph *graph_parse(Wire message, const FunctionLibrary *outer, Status *status);
// Adds the node of a NodeDef that lasts as long as the graph. It has its attributes, but is not resolved or connected.
GraphNode *graph_add_node_def(Graph *graph, Wire node_def, Status *status);

// Appends the outputs that one input of a NodeDef names.
typedef ARRAY(Endpoint) Endpoints;
typedef bool (*InputReader)(const Graph *graph, Wire input, Endpoints *outputs, Status *status);
// Gives each node its inputs from the NodeDefs in a message, from which the last nodes were made, and sorts the graph.
bool graph_connect(Graph *graph, Wire message, uint32_t number, InputReader read_input, Status *status);

void put_control_input(Text *out, const char *name);
// What a NodeDef holds besides its name and its inputs.
void write_node_settings(Text *out, const GraphNode *node);
void write_node_def(Text *out, const GraphNode *node);
void write_versions(Text *out, const Graph *graph);
void write_graph_def(Text *out, const Graph *graph);
