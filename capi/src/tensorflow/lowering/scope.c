// Walks a graph from what is wanted back to what is fed, and lowers each node after its inputs.
#include "tensorflow/lowering/scope.h"

void add_node(Scope *scope, Nodes *nodes, GraphNode *node) {
  GraphNode **added = node && scope_ok(scope) ? ARRAY_APPEND(nodes, 1, frame_of(scope)->status) : NULL;
  if (added) *added = node;
}

static int fed_value(const Scope *scope, Endpoint output) {
  const int *fed = state_of(scope, output.node)->fed;
  return fed ? fed[output.index] : NO_VALUE;
}

GraphNode *source_of(const Scope *scope, Endpoint output) {
  return fed_value(scope, output) == NO_VALUE ? output.node : NULL;
}

GraphNode *unless_fed(const Scope *scope, GraphNode *node) {
  return node->output_count == 1 ? source_of(scope, (Endpoint){node, 0}) : node;
}

GraphNode *predecessor(const Scope *scope, const GraphNode *node, int edge) {
  return edge < node->control_count ? unless_fed(scope, node->controls[edge])
                                    : source_of(scope, node->inputs[edge - node->control_count]);
}

Flow flow_of(const Scope *scope, Endpoint output) {
  const NodeState *state = state_of(scope, output.node);
  if (!source_of(scope, output)) return (Flow){fed_value(scope, output), scope->guard, false};
  return state->outputs ? state->outputs[output.index] : (Flow){UNKNOWN_VALUE, state->guard, false};
}

Flow *settle_node(Scope *scope, GraphNode *node, int guard) {
  NodeState *state = state_of(scope, node);
  state->progress = LOWERED, state->guard = guard;
  draft_push(draft_of(scope), &scope->lowered, node->id);
  bool has_outputs = guard != DEAD && node->output_types && scope_ok(scope);
  state->outputs = has_outputs ? frame_array(frame_of(scope), node->output_count, sizeof(Flow)) : NULL;
  for (int i = 0; state->outputs && i < node->output_count; i++)
    state->outputs[i] = (Flow){UNKNOWN_VALUE, guard, false};
  return state->outputs;
}

bool count_nodes(Lowering *lowering, int count) {
  return (lowering->node_count += count) <= PT_MAX_LOWERED_NODES ||
         fail(lowering->draft.frame->status, TF_RESOURCE_EXHAUSTED,
              "a run can need at most %d nodes, with its calls expanded", PT_MAX_LOWERED_NODES);
}

typedef struct {
  GraphNode *node;
  int edge;  // the next to follow
} Visit;

// A loop is lowered whole, so its exits wait for its entries.
static bool next_wait(const Scope *scope, Visit *visit, GraphNode **awaited) {
  const GraphNode *node = visit->node;
  const DataflowLoop *loop = kind_of(scope, node) == NODE_EXIT ? state_of(scope, node)->loop : NULL;
  if (visit->edge == (loop ? loop->entries.count : node->control_count + node->input_count)) return false;
  *awaited = loop ? loop->entries.items[visit->edge] : predecessor(scope, node, visit->edge);
  visit->edge++;
  return true;
}

void lower_node(Scope *scope, GraphNode *next) {
  Status *status = frame_of(scope)->status;
  ARRAY(Visit) path = {0};
  while (scope_ok(scope) && (next || path.count > 0)) {
    NodeState *state = next ? state_of(scope, next) : NULL;
    if (state && state->progress == WAITING) {
      invalid(status, "it depends on itself, in a cycle that is not a well-formed loop");
      fail_in_node(status, next);
    } else if (state && state->progress == UNSEEN) {
      Visit *visit = count_nodes(scope->lowering, 1) ? ARRAY_APPEND(&path, 1, status) : NULL;
      if (visit) visit->node = next;
      state->progress = WAITING;
    }
    next = NULL;
    if (scope_ok(scope) && path.count > 0 && !next_wait(scope, &path.items[path.count - 1], &next))
      scope->lowering->translate(scope, path.items[--path.count].node);
  }
  ARRAY_FREE(&path);
}

bool go_deeper(Lowering *lowering) {
  return ++lowering->depth <= PT_MAX_CALL_DEPTH ||
         fail(lowering->draft.frame->status, TF_RESOURCE_EXHAUSTED,
              "calls and loops can be nested only %d deep, and a function cannot call itself", PT_MAX_CALL_DEPTH);
}

Nested nested_begin(Lowering *lowering) {
  Nested nested = {{.begin = lowering->draft.steps.count}, lowering->guards.known};
  lowering->guards.known = (IdMap){0};
  return nested;
}

Stretch nested_end(Lowering *lowering, Nested *nested, const int *results, int count) {
  id_map_free(&lowering->guards.known);
  lowering->guards.known = nested->outer_guards;
  return (Stretch){nested->stretch.begin, lowering->draft.steps.count, results, count};
}
