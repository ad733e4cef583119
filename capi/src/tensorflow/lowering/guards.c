#include "tensorflow/lowering/guards.h"

static Guard guard_at(const Guards *guards, int guard) {
  return guard == ALWAYS ? (Guard){.condition = NO_VALUE} : guards->all.items[guard - 1];
}

int guard_condition(const Guards *guards, int guard) { return guard_at(guards, guard).condition; }

static int add_guard(Guards *guards, int parent, int predicate, bool expected) {
  Draft *draft = guards->draft;
  Guard outer = guard_at(guards, parent);
  if (outer.depth == PT_MAX_SWITCH_DEPTH)
    fail(draft->frame->status, TF_RESOURCE_EXHAUSTED, "Switch nodes can be nested only %d deep", PT_MAX_SWITCH_DEPTH);
  int condition = expected ? predicate : draft_simple_op(draft, OP_LogicalNot, predicate, NO_VALUE, TF_BOOL, NO_VALUE);
  if (parent != ALWAYS)
    condition = draft_simple_op(draft, OP_LogicalAnd, outer.condition, condition, TF_BOOL, NO_VALUE);
  Guard *guard = draft_ok(draft) ? ARRAY_APPEND(&guards->all, 1, draft->frame->status) : NULL;
  if (guard) *guard = (Guard){parent, outer.depth + 1, predicate, expected, condition};
  return guard ? guards->all.count : ALWAYS;
}

int guard_where(Guards *guards, int parent, int predicate, bool expected) {
  if (parent == DEAD || !draft_ok(guards->draft)) return DEAD;
  const Tensor *constant = draft_at(guards->draft, predicate)->constant;
  if (constant && constant->size == 1) return (*constant->data != 0) == expected ? parent : DEAD;
  for (int each = parent; each != ALWAYS; each = guard_at(guards, each).parent) {
    Guard outer = guard_at(guards, each);
    if (outer.predicate == predicate) return outer.expected == expected ? parent : DEAD;
  }
  uint64_t key = (uint64_t)(parent + 1) << 32 | (uint64_t)predicate << 1 | expected;
  void **known = id_map_insert(&guards->known, key, guards->draft->frame->status);
  if (known && !*known) *known = (void *)(intptr_t)add_guard(guards, parent, predicate, expected);
  return known ? (int)(intptr_t)*known : DEAD;
}

static int common_ancestor(const Guards *guards, int a, int b) {
  while (a != b) {
    int *deeper = guard_at(guards, a).depth > guard_at(guards, b).depth ? &a : &b;
    *deeper = guard_at(guards, *deeper).parent;
  }
  return a;
}

// `guard`, where also all holds that `other` adds to its ancestor `common`.
static int extend(Guards *guards, int guard, int other, int common) {
  if (other == common) return guard;
  Guard last = guard_at(guards, other);
  return guard_where(guards, extend(guards, guard, last.parent, common), last.predicate, last.expected);
}

int guard_both(Guards *guards, int a, int b) {
  if (a == DEAD || b == DEAD) return DEAD;
  int common = common_ancestor(guards, a, b);
  return common == a ? b : extend(guards, a, b, common);
}

int guard_either(Guards *guards, int a, int b) {
  if (a == DEAD || b == DEAD) return a == DEAD ? b : a;
  int common = common_ancestor(guards, a, b);
  Guard first = guard_at(guards, a), second = guard_at(guards, b);
  bool are_opposite = first.parent == common && second.parent == common && first.predicate == second.predicate;
  if (common == a || common == b || are_opposite) return common;
  int holds = draft_simple_op(guards->draft, OP_LogicalOr, first.condition, second.condition, TF_BOOL, NO_VALUE);
  return guard_where(guards, common, holds, true);
}
