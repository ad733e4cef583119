// A kernel that repeats an earlier one is dropped, and its readers read the earlier one's outputs.
#include "base/containers/hash.h"
#include "base/containers/id_map.h"
#include "function/constants.h"
#include "function/plans/plan.h"

static uint64_t hash_step(const Plan *plan, const PlanStep *step) {
  uint64_t hash = (uintptr_t)step->instruction.op;
  const Operand *operands = operands_of(plan, step);
  for (int i = 0; i < step->instruction.input_count; i++) {
    hash =
        hash_word(hash_word(hash_word(hash, operands[i].block), operands[i].offset), hash_layout(operands[i].layout));
  }
  return hash_word(hash, hash_layout(operands[step->instruction.input_count].layout));
}

static bool same_step(const Plan *plan, const PlanStep *a, const PlanStep *b) {
  const Operand *x = operands_of(plan, a), *y = operands_of(plan, b);
  bool same = same_operation(&a->instruction, &b->instruction);
  for (int i = 0; same && i < a->instruction.input_count; i++) {
    same = x[i].block == y[i].block && x[i].offset == y[i].offset && same_layout(x[i].layout, y[i].layout);
  }
  return same;
}

// Two tensors that the caller gets or writes to would otherwise share memory, and the first write would copy it.
static bool can_merge(const Plan *plan, const PlanStep *step, const bool *escapes) {
  const Operand *operands = operands_of(plan, step);
  bool can = step->kind == STEP_KERNEL && step->instruction.output_count > 0;
  for (int i = step->instruction.input_count; can && i < operand_count(step); i++) can = !escapes[operands[i].block];
  return can;
}

static void find_escapes(const Plan *plan, bool *escapes) {
  memset(escapes, 0, plan->blocks.count);
  FOR_EACH(result, &plan->results) escapes[result->block] = true;
  FOR_EACH(step, &plan->steps) {
    if (step->instruction.kind == DO_HOLD) escapes[operands_of(plan, step)->block] = true;
  }
}

bool drop_repeated_steps(Plan *plan, Status *status) {
  int *stands_for = scratch_array(plan->blocks.count, sizeof(int) + sizeof(bool), status), kept = 0;
  if (!stands_for) return false;
  bool *escapes = (bool *)(stands_for + plan->blocks.count);
  for (int i = 0; i < plan->blocks.count; i++) stands_for[i] = i;
  find_escapes(plan, escapes);
  IdMap seen = {0};
  FOR_EACH(step, &plan->steps) {
    Operand *operands = operands_of(plan, step);
    for (int i = 0; i < step->instruction.input_count; i++) operands[i].block = stands_for[operands[i].block];
    bool is_candidate = status_ok(status) && can_merge(plan, step, escapes);
    PlanStep **earlier = is_candidate ? (PlanStep **)id_map_insert(&seen, hash_step(plan, step), status) : NULL;
    if (earlier && *earlier && same_step(plan, *earlier, step)) {
      for (int i = step->instruction.input_count; i < operand_count(step); i++) {
        stands_for[operands[i].block] = operands_of(plan, *earlier)[i].block;
      }
      step_discard(step);
      continue;
    }
    if (earlier) *earlier = &plan->steps.items[kept];
    plan->steps.items[kept++] = *step;
  }
  plan->steps.count = kept;
  id_map_free(&seen);
  scratch_free(stands_for);
  return status_ok(status);
}
