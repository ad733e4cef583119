// Lowers Switch and Merge. A Switch only gives its outputs guards, and a Merge chooses the input whose guard holds.
#include "tensorflow/lowering/scope.h"

static int int_constant(Scope *scope, int number) {
  return draft_constant(draft_of(scope), frame_scalar(frame_of(scope), TF_INT32, number));
}

void translate_switch(Scope *scope, GraphNode *node, int guard, Flow *outputs) {
  Guards *guards = &scope->lowering->guards;
  Flow data = flow_of(scope, node->inputs[0]);
  if (!keeps_references(node))
    data = (Flow){read_flow(scope, data, endpoint_type(node->inputs[0]), guard), guard, false};
  int choice = read_flow(scope, flow_of(scope, node->inputs[1]), endpoint_type(node->inputs[1]), guard);
  for (int i = 0; i < node->output_count; i++) outputs[i] = data;
  if (kind_of(scope, node) == NODE_SWITCH) {
    for (int i = 0; i < 2; i++) outputs[i].guard = guard_where(guards, guard, choice, i);
    return;
  }
  // An index out of range takes the last output. All the nodes that switch on one index share their predicates.
  for (int i = 0; scope_ok(scope) && i < node->output_count; i++) {
    outputs[i].guard = guard;
    if (i == node->output_count - 1) break;
    void **known =
        id_map_insert(&guards->known, (uint64_t)1 << 63 | (uint64_t)i << 32 | choice, frame_of(scope)->status);
    if (!known) return;
    if (!*known)
      *known = (void *)(intptr_t)draft_simple_op(draft_of(scope), OP_Equal, choice, int_constant(scope, i), TF_BOOL,
                                                 NO_VALUE);
    int is_chosen = (intptr_t)*known;
    outputs[i].guard = guard_where(guards, guard, is_chosen, true);
    guard = guard_where(guards, guard, is_chosen, false);
  }
}

void translate_merge(Scope *scope, GraphNode *node) {
  Draft *draft = draft_of(scope);
  int guard = DEAD, merged[2] = {0};  // a value, and the number of the input that it came from
  for (int i = node->input_count - 1; scope_ok(scope) && i >= 0; i--) {
    Flow input = flow_of(scope, node->inputs[i]);
    if (input.guard == DEAD) continue;
    int own[] = {read_flow(scope, input, node->output_types[0], input.guard), int_constant(scope, i)};
    int rest[] = {merged[0], merged[1]};
    bool is_only_choice = guard == DEAD || input.guard == ALWAYS;
    guard = guard_either(&scope->lowering->guards, input.guard, guard);
    memcpy(merged, own, sizeof own);
    if (is_only_choice || !can_outline(scope->lowering)) continue;
    int end = draft->steps.count;
    Stretch branches[] = {{end, end, own, 2}, {end, end, rest, 2}};
    draft_branches(draft, OP_If, condition_of(scope, input.guard), branches, 2, condition_of(scope, guard), merged);
  }
  Flow *outputs = settle_node(scope, node, guard);
  for (int i = 0; outputs && i < 2; i++) outputs[i].value = merged[i];
}
