// A dataflow graph as TensorFlow describes it. It only describes: a session lowers it to a Function to run it.
#pragma once

#include "base/lock.h"
#include "runtime/calls/op.h"
#include "tensorflow/c/c_api.h"
#include "tensorflow/graph/library.h"
#include "tensorflow/graph/region.h"

typedef struct GraphNode GraphNode;

// One output of a node.
typedef struct {
  GraphNode *node;
  int index;
} Endpoint;

typedef struct {
  Wire name;
  Wire value;  // a serialized AttrValue, which is well formed
} NodeAttr;

// A rank or a dimension of -1 is unknown.
typedef struct {
  int rank;
  const int64_t *dims;
} StaticShape;

// What is known of an output without a run: see static_shapes.h.
typedef struct {
  StaticShape declared, inferred;
  struct Tensor *value;  // or NULL
  Wire handle_data;      // only carried along
} StaticTensor;

// A node, and all that it points at, lasts as long as its graph.
struct GraphNode {
  const char *name, *type, *device;
  int id;  // its position in the graph
  const OpDef
      *op;  // NULL for a call of a library function, an argument, an op that only graphs have, or one that we lack
  Wire signature;  // the serialized OpDef of its op or function; empty for the others
  int input_count, control_count, attr_count;
  int output_count;  // of an op that we lack: as many as are known to be used
  Endpoint *inputs;
  GraphNode **controls;   // which must run before it
  NodeAttr *attrs;        // all that it was given, and then the signature's defaults
  uint8_t *output_types;  // NULL for an op that we lack
  Wire full_type;         // only carried along

  // Made on first need.
  struct Tensor *tensor;  // the value of its tensor attribute
  StaticTensor *statics;
  int static_count;
  uint64_t inferred_at;  // one more than the graph's `edits` when `statics` were inferred
  TF_Operation *handle;
};

// The version of GraphDef that the TensorFlow of TF_Version() writes.
enum { GRAPH_DEF_VERSION = 2129 };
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

// What a GraphDef allows. A node that is built may have other names.
bool check_node_name(Wire name, Status *status);
// A node in the graph's memory, with no inputs or attributes, which is not yet part of the graph.
GraphNode *graph_new_node(Graph *graph, Wire name, Wire type, Wire device, Status *status);
// Refuses a name that is taken.
bool graph_add(Graph *graph, GraphNode *node, Status *status);
// Takes back the nodes that were added last, which nothing refers to, so that `count` are left.
void graph_truncate(Graph *graph, int count);
// Adds the functions and gradients of another graph, unless one of them is refused.
bool graph_add_library(Graph *graph, const Graph *other, Status *status);
// Keeps a copy of a serialized GradientDef. Refuses a second gradient for one function.
bool graph_add_gradient(Graph *graph, Wire gradient_def, Status *status);
// Puts each node after its inputs. Refuses a cycle that has no NextIteration in it.
bool graph_sort(Graph *graph, Status *status);

static inline bool graph_has_node(const Graph *graph, const char *name) {
  return graph_find(graph, wire_of_text(name));
}
// Whether a node has that name, or one that begins with it and a slash.
bool graph_has_scope(const Graph *graph, const char *name);
// `base`, or else "base_1" and so on: the first that `is_taken` denies. It lies in the graph's memory.
const char *graph_unused_name(Graph *graph, const char *base, bool (*is_taken)(const Graph *, const char *),
                              Status *status);

// Zero if it is unknown. A reference has the dtype of its value.
static inline DType endpoint_type(Endpoint output) {
  return output.node->output_types ? output.node->output_types[output.index] : 0;
}
// For an IdMap.
static inline uint64_t endpoint_key(Endpoint output) {
  return (uint64_t)(output.node->id + 1) << 32 | (uint32_t)output.index;
}
// Checks that the node has that output. An op that we lack is taken at its consumer's word.
bool endpoint_check(Endpoint output, Status *status);
// Splits "node:1" at its last colon, if a number follows it. Otherwise the index is -1.
Wire split_index(Wire text, int *index);

bool node_waits_for(const GraphNode *node, const GraphNode *control);
// Puts the node's name and type before the message, and returns false.
bool fail_in_node(Status *status, const GraphNode *node);
