// Lowers one use of a graph, from its feeds to its fetches and targets.
#include "tensorflow/lowering/scope.h"

static void feed(Scope *scope, Endpoint output, int value) {
  NodeState *state = state_of(scope, output.node);
  if (!state->fed && (state->fed = draft_array(draft_of(scope), output.node->output_count))) {
    for (int i = 0; i < output.node->output_count; i++) state->fed[i] = NO_VALUE;
  }
  if (!state->fed) return;
  if (state->fed[output.index] != NO_VALUE)
    invalid(frame_of(scope)->status, "'%.200s:%d' is fed twice", output.node->name, output.index);
  state->fed[output.index] = value;
}

void lower_graph(Scope *scope, const GraphRun *run, const int *fed, Flow *fetched) {
  int count = scope->graph->nodes.count;
  scope->nodes = scope_ok(scope) ? scratch_array(count, sizeof *scope->nodes, frame_of(scope)->status) : NULL;
  if (!scope->nodes) return;
  for (int i = 0; i < count; i++) scope->nodes[i] = (NodeState){.kind = node_kind(scope->graph->nodes.items[i])};
  // Opening a function costs something for each node, needed or not.
  if (scope->function) count_nodes(scope->lowering, 1 + count / 2);
  for (int i = 0; i < run->feed_count; i++) feed(scope, run->feeds[i], fed[i]);
  Nodes roots = {0};
  for (int i = 0; i < run->fetch_count; i++) add_node(scope, &roots, source_of(scope, run->fetches[i]));
  for (int i = 0; i < run->target_count; i++) add_node(scope, &roots, unless_fed(scope, run->targets[i]));
  find_loops(scope, &roots);
  FOR_EACH(root, &roots) lower_node(scope, *root);
  for (int i = 0; scope_ok(scope) && i < run->fetch_count; i++) {
    Flow flow = fetched[i] = flow_of(scope, run->fetches[i]);
    if (flow.guard != DEAD && !run->fetches_references)
      fetched[i].value = read_flow(scope, flow, endpoint_type(run->fetches[i]), flow.guard);
  }
  ARRAY_FREE(&roots);
  free_loops(scope);
  ARRAY_FREE(&scope->lowered);
  scratch_free(scope->nodes);
}
