// A lowering under way, which the files of this folder share.
#pragma once

#include "core/text.h"
#include "tensorflow/graph/node_attrs.h"
#include "tensorflow/lowering/guards.h"
#include "tensorflow/lowering/node_kinds.h"
#include "tensorflow/lowering/run.h"

typedef struct Scope Scope;

typedef struct {
  void (*translate)(Scope *scope, GraphNode *node);  // translate_node, which comes back here for calls and loops
  Draft draft;
  Guards guards;
  const FunctionLibrary *library;
  Lowered *frozen_in;  // NULL unless variables are being frozen
  bool changes_variables;
  Text lacking;  // the names of the ops that are needed and unknown
  int depth, node_count;
} Lowering;

// What passes along an edge.
typedef struct {
  int value;
  int guard;
  bool is_reference;  // the value is the resource of a variable, which each consumer reads
} Flow;

typedef struct DataflowLoop DataflowLoop;

typedef struct {
  NodeKind kind;
  enum { UNSEEN, WAITING, LOWERED } progress;
  int guard;           // says whether the node runs
  Flow *outputs;       // NULL if they are dead or unknown
  int *fed;            // NULL, or for each output a value or NO_VALUE
  int visit;           // the last search that reached it
  DataflowLoop *loop;  // of a LoopCond or an Exit
} NodeState;

// One use of a graph: the session's own, or the body of a function for one call.
struct Scope {
  Lowering *lowering;
  Graph *graph;
  const char *function;  // NULL for the session's graph
  int guard;             // of the nodes that have no inputs
  NodeState *nodes;
  Values lowered;  // the ids of the nodes, in order
  int visit;
};

typedef ARRAY(GraphNode *) Nodes;

static inline Draft *draft_of(const Scope *scope) { return &scope->lowering->draft; }
static inline Frame *frame_of(const Scope *scope) { return scope->lowering->draft.frame; }
static inline bool scope_ok(const Scope *scope) { return draft_ok(draft_of(scope)); }
static inline NodeState *state_of(const Scope *scope, const GraphNode *node) { return &scope->nodes[node->id]; }
static inline int condition_of(const Scope *scope, int guard) {
  return guard_condition(&scope->lowering->guards, guard);
}
// After an op that we lack, the lowering goes on only to find the others.
static inline bool can_outline(const Lowering *lowering) {
  return draft_ok(&lowering->draft) && !lowering->lacking.size;
}
static inline NodeKind kind_of(const Scope *scope, const GraphNode *node) { return state_of(scope, node)->kind; }

// --- scope.c ---

// Lowers the node, after all that it waits for.
void lower_node(Scope *scope, GraphNode *node);
void add_node(Scope *scope, Nodes *nodes, GraphNode *node);
// The node of an output, or NULL if that is fed.
GraphNode *source_of(const Scope *scope, Endpoint output);
// NULL for a node whose only output is fed, since it has no need to run.
GraphNode *unless_fed(const Scope *scope, GraphNode *node);
// The node that one edge into `node` comes from, counting control edges first; or NULL if that edge is fed.
GraphNode *predecessor(const Scope *scope, const GraphNode *node, int edge);
// Of an output that is fed or lowered.
Flow flow_of(const Scope *scope, Endpoint output);
// Marks a node as lowered. Its outputs have the node's guard, and are NULL if that is DEAD, or on failure.
Flow *settle_node(Scope *scope, GraphNode *node, int guard);

// What is lowered between these two may run apart from the rest, as the body of a loop does.
typedef struct {
  Stretch stretch;
  IdMap outer_guards;
} Nested;
Nested nested_begin(Lowering *lowering);
Stretch nested_end(Lowering *lowering, Nested *nested, const int *results, int count);
// Fails if calls and loops nest too deeply. The caller takes one off `depth` afterwards, either way.
bool go_deeper(Lowering *lowering);
// Fails once the lowering has done more than PT_MAX_LOWERED_NODES nodes' worth of work.
bool count_nodes(Lowering *lowering, int count);

// --- nodes.c ---

// Lowers a node whose inputs have been.
void translate_node(Scope *scope, GraphNode *node);

// --- state.c ---

// The value that a consumer under `guard` sees, which is that of the variable if the flow is a reference.
int read_flow(Scope *scope, Flow flow, DType dtype, int guard);
// The resource of a node that only names a variable or a table, as `op` would with these attributes. Otherwise
// NO_VALUE.
int named_resource(Scope *scope, GraphNode *node, const OpDef *op, const Attr *attrs);
// As draft_op, but it freezes the variables that it can.
void draft_stateful_op(Lowering *lowering, const DraftOp *op, int *outputs);
// Lowers a node that takes references as `op`, its resource_form.
void translate_reference_op(Scope *scope, GraphNode *node, const OpDef *op, int guard, Flow *outputs);

// --- whole_graph.c ---

// Lowers what a run needs, and gives what each fetch receives. The feeds have the values `fed`.
void lower_graph(Scope *scope, const GraphRun *run, const int *fed, Flow *fetched);

// --- calls.c ---

// Free the body even on failure.
const FunctionDef *open_function(Lowering *lowering, Wire name, CallAttrs attrs, FunctionBody *body);
// Lowers it in place, under `guard`.
void inline_body(Lowering *lowering, const FunctionBody *body, const char *name, const int *arguments, int guard,
                 int *results);
// For a node that runs library functions.
void translate_call(Scope *scope, GraphNode *node, const int *inputs, int guard, int *outputs);

// --- switches.c ---

void translate_switch(Scope *scope, GraphNode *node, int guard, Flow *outputs);
void translate_merge(Scope *scope, GraphNode *node);

// --- dataflow_loops.c ---

struct DataflowLoop {
  GraphNode *test;  // its LoopCond
  Nodes entries, merges, exits;
};

// Finds the loops that the nodes need. free_loops undoes it.
void find_loops(Scope *scope, const Nodes *roots);
void free_loops(Scope *scope);
// Lowers a loop whose entries have been, and its exits with it.
void translate_loop(Scope *scope, DataflowLoop *loop);
