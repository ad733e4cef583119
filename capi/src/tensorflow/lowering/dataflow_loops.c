// Lowers the older form of a loop. Each value of its state passes from an Enter to a Merge, and from there to a Switch
// on the LoopCond, which sends it to an Exit, or through the body and a NextIteration back to the Merge.
//
// Its nodes are lowered three times, with the Merge nodes bound to the state: for the test; with the LoopCond bound to
// true, for the body; and with it bound to false, for the exits.
#include "tensorflow/lowering/scope.h"

// Which input of a Merge comes round from the body, or -1 for any other node.
static int back_edge(const Scope *scope, const GraphNode *node) {
  for (int i = 0; kind_of(scope, node) == NODE_MERGE && node->input_count == 2 && i < 2; i++) {
    if (kind_of(scope, node->inputs[i].node) == NODE_NEXT_ITERATION) return i;
  }
  return -1;
}

static void refuse_loop(Scope *scope, const GraphNode *node, const char *reason) {
  if (!scope_ok(scope)) return;
  invalid(frame_of(scope)->status, "its loop is not well formed: %s", reason);
  fail_in_node(frame_of(scope)->status, node);
}

static void join_loop(Scope *scope, GraphNode *exit) {
  GraphNode *gate = exit->inputs[0].node;
  for (int hops = 0; kind_of(scope, gate) == NODE_IDENTITY && hops < PT_MAX_CALL_DEPTH; hops++)
    gate = gate->inputs[0].node;
  GraphNode *test = kind_of(scope, gate) == NODE_SWITCH ? gate->inputs[1].node : gate;
  if (kind_of(scope, test) != NODE_LOOP_COND) return refuse_loop(scope, exit, "no Switch on a LoopCond leads to it");
  NodeState *state = state_of(scope, test);
  if (!state->loop && (state->loop = frame_array(frame_of(scope), 1, sizeof *state->loop)))
    *state->loop = (DataflowLoop){.test = test};
  if ((state_of(scope, exit)->loop = state->loop)) add_node(scope, &state->loop->exits, exit);
}

typedef struct {
  Nodes nodes;
  Values depths;  // how many inner loops each lies in
} Search;

static void reach(Scope *scope, Search *search, GraphNode *node, int depth) {
  if (!node || state_of(scope, node)->visit == scope->visit) return;
  state_of(scope, node)->visit = scope->visit;
  add_node(scope, &search->nodes, node);
  draft_push(draft_of(scope), &search->depths, depth);
}

// Goes back from the roots. With a loop, it stops at that loop's entries, and lists them and its Merge nodes. With
// none, it puts each Exit in its loop.
static void search_from(Scope *scope, const Nodes *roots, DataflowLoop *loop) {
  Search search = {0};
  scope->visit++;
  FOR_EACH(root, roots) reach(scope, &search, *root, -1);
  for (int i = 0; scope_ok(scope) && i < search.nodes.count; i++) {
    GraphNode *node = search.nodes.items[i];
    int depth = search.depths.items[i];
    if (!loop && kind_of(scope, node) == NODE_EXIT) join_loop(scope, node);
    if (loop && depth == 0 && back_edge(scope, node) >= 0) add_node(scope, &loop->merges, node);
    if (loop && depth == 0 && kind_of(scope, node) == NODE_ENTER) {
      add_node(scope, &loop->entries, node);
      continue;
    }
    depth += (kind_of(scope, node) == NODE_EXIT) - (kind_of(scope, node) == NODE_ENTER);
    for (int edge = 0; edge < node->control_count + node->input_count; edge++)
      reach(scope, &search, predecessor(scope, node, edge), depth);
  }
  if (loop) count_nodes(scope->lowering, search.nodes.count / 4);
  ARRAY_FREE(&search.nodes);
  ARRAY_FREE(&search.depths);
}

static DataflowLoop *loop_tested_by(const Scope *scope, int id) {
  return scope->nodes[id].kind == NODE_LOOP_COND ? scope->nodes[id].loop : NULL;
}

void find_loops(Scope *scope, const Nodes *roots) {
  search_from(scope, roots, NULL);
  for (int id = 0; scope_ok(scope) && id < scope->graph->nodes.count; id++) {
    DataflowLoop *loop = loop_tested_by(scope, id);
    if (loop) search_from(scope, &loop->exits, loop);
  }
}

void free_loops(Scope *scope) {
  for (int id = 0; id < scope->graph->nodes.count; id++) {
    DataflowLoop *loop = loop_tested_by(scope, id);
    if (!loop) continue;
    ARRAY_FREE(&loop->entries);
    ARRAY_FREE(&loop->merges);
    ARRAY_FREE(&loop->exits);
  }
}

static void bind(Scope *scope, GraphNode *node, int value, int guard) {
  Flow *outputs = settle_node(scope, node, guard);
  if (outputs) outputs[0].value = value;
}

static void bind_state(Scope *scope, const DataflowLoop *loop, const int *values, int guard) {
  for (int i = 0; i < loop->merges.count; i++) bind(scope, loop->merges.items[i], values[i], guard);
  FOR_EACH(entry, &loop->entries) {
    NodeState *state = state_of(scope, *entry);
    state->guard = guard;
    if (state->outputs) state->outputs[0].guard = guard;
  }
}

static void bind_test(Scope *scope, const DataflowLoop *loop, bool holds, int guard) {
  bind(scope, loop->test, draft_constant(draft_of(scope), frame_scalar(frame_of(scope), TF_BOOL, holds)), guard);
}

// Lowers the test, or else the body, and then forgets those nodes.
static Stretch lower_part(Scope *scope, const DataflowLoop *loop, const int *state, bool is_body) {
  int first = scope->lowered.count, count = is_body ? loop->merges.count : 1;
  int *results = draft_array(draft_of(scope), count);
  Nested nested = nested_begin(scope->lowering);
  bind_state(scope, loop, state, ALWAYS);
  if (is_body) bind_test(scope, loop, true, ALWAYS);
  for (int i = 0; scope_ok(scope) && i < count; i++) {
    GraphNode *last =
        is_body ? loop->merges.items[i]->inputs[back_edge(scope, loop->merges.items[i])].node : loop->test;
    lower_node(scope, last);
    Flow flow = flow_of(scope, (Endpoint){last, 0});
    if (flow.guard == DEAD) refuse_loop(scope, last, "no value reaches it");
    results[i] = flow.value;
  }
  while (scope->lowered.count > first) scope->nodes[scope->lowered.items[--scope->lowered.count]].progress = UNSEEN;
  return nested_end(scope->lowering, &nested, results, count);
}

static void run_loop(Scope *scope, const DataflowLoop *loop, int guard, int *final) {
  Draft *draft = draft_of(scope);
  int count = loop->merges.count, *initial = draft_array(draft, 2 * count);
  if (!initial) return;
  int *state = initial + count, first = draft->values.count;
  for (int i = 0; i < count; i++) {
    GraphNode *merge = loop->merges.items[i];
    Endpoint entry = merge->inputs[1 - back_edge(scope, merge)];
    if (kind_of(scope, entry.node) != NODE_ENTER || keeps_references(entry.node))
      refuse_loop(scope, merge, "its first value does not come from an Enter");
    initial[i] = flow_of(scope, entry).value;
    state[i] = draft_value(draft, merge->output_types[0]);
  }
  Stretch test = lower_part(scope, loop, state, false), body = lower_part(scope, loop, state, true);
  if (can_outline(scope->lowering))
    draft_loop(draft, first, initial, count, &test, &body, condition_of(scope, guard), final);
}

void translate_loop(Scope *scope, DataflowLoop *loop) {
  int guard = ALWAYS, *final = draft_array(draft_of(scope), loop->merges.count);
  FOR_EACH(entry, &loop->entries) guard = guard_both(&scope->lowering->guards, guard, state_of(scope, *entry)->guard);
  if (go_deeper(scope->lowering) && guard != DEAD) run_loop(scope, loop, guard, final);
  if (scope_ok(scope)) bind_state(scope, loop, final, guard);
  bind_test(scope, loop, false, guard);
  // Without its loop, an Exit only passes its input on.
  FOR_EACH(exit, &loop->exits) state_of(scope, *exit)->loop = NULL, state_of(scope, *exit)->progress = UNSEEN;
  FOR_EACH(exit, &loop->exits) lower_node(scope, *exit);
  FOR_EACH(exit, &loop->exits) state_of(scope, *exit)->loop = loop;
  scope->lowering->depth--;
}
