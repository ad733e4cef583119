// A dataflow graph as TensorFlow describes it. It only describes: a session lowers it to a Function to run it.
#pragma once

#include "base/lock.h"
#include "runtime/calls/op.h"
#include "tensorflow/c/c_api.h"
#include "tensorflow/graph/library.h"
#include "tensorflow/graph/region.h"

typedef struct GraphNode GraphNode;
typedef struct StaticTensor StaticTensor;

// One output of a node.
typedef struct {
  GraphNode *node;
  int index;
} Endpoint;

typedef struct {
  Wire name;
  Wire value;  // a serialized AttrValue, which is well formed
} NodeAttr;

// A node, and all that it points at, lasts as long as its graph.
struct GraphNode {
  const char *name, *type, *device;
  int id;           // its position in the graph
  const OpDef *op;  // NULL for a call of a library function, an argument, or an op that we lack
  Wire signature;   // the serialized OpDef of its op or function; empty for the others
  int input_count, control_count, attr_count;
  int output_count;  // of an op that we lack: as many as are known to be used
  Endpoint *inputs;
  GraphNode **controls;   // which must run before it
  NodeAttr *attrs;        // all that it was given, and then the signature's defaults
  uint8_t *output_types;  // NULL for an op that we lack
  Wire full_type;         // only carried along

  // Made on first need.
  struct Tensor *tensor;  // the value of its tensor attribute
  StaticTensor *statics;  // what is known of each output without a run
  TF_Operation *handle;
};

enum { NODE_MAX_LIST_LENGTH = 1 << 16, GRAPH_MAX_OUTPUTS = 1 << 24 };

// Whoever reads or changes a graph that a handle names holds its lock.
typedef struct {
  Object object;
  Lock lock;
  ARRAY(GraphNode *) nodes;  // each after its inputs, but for edges from NextIteration and those that an edit made
  NameMap by_name;
  FunctionLibrary library;
  ARRAY(Wire) gradients;  // serialized GradientDefs, only carried along
  int producer, min_consumer;
  int64_t output_count;  // of all its nodes
  uint64_t edits;        // counts the changes to existing nodes; adding a node or a function is not one
  Region memory;
} Graph;

Graph *graph_new(Status *status);
static inline GraphNode *graph_find(const Graph *graph, Wire name) { return name_map_find(&graph->by_name, name); }
// Reads "node", or "node:1". TF_NOT_FOUND if there is no such output.
bool graph_find_output(const Graph *graph, Wire name, Endpoint *output, Status *status);

// A node in the graph's memory, with no inputs or attributes, which is not yet part of the graph.
GraphNode *graph_new_node(Graph *graph, Wire name, Wire type, Wire device, Status *status);
// Refuses a name that is taken.
bool graph_add(Graph *graph, GraphNode *node, Status *status);
// Takes back the nodes that were added last, which nothing refers to, so that `count` are left.
void graph_truncate(Graph *graph, int count);
// Puts each node after its inputs. Refuses a cycle that has no NextIteration in it.
bool graph_sort(Graph *graph, Status *status);

// Zero if it is unknown. A reference has the dtype of its value.
static inline DType endpoint_type(Endpoint output) {
  return output.node->output_types ? output.node->output_types[output.index] : 0;
}
// Checks that the node has that output. An op that we lack is taken at its consumer's word.
bool endpoint_check(Endpoint output, Status *status);
// Splits "node:1" at its last colon, if a number follows it. Otherwise the index is -1.
Wire split_index(Wire text, int *index);

// Puts the node's name and type before the message, and returns false.
bool fail_in_node(Status *status, const GraphNode *node);
