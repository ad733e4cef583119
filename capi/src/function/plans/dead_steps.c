// A step whose outputs nothing reads is dropped, unless it has effects or can fail.
#include "function/plans/plan.h"

bool drop_dead_steps(Plan *plan, Status *status) {
  bool *is_read = scratch_array(plan->blocks.count, sizeof *is_read, status);
  if (!is_read) return false;
  memset(is_read, 0, plan->blocks.count);
  FOR_EACH(result, &plan->results) is_read[result->block] = true;
  PlanStep *steps = plan->steps.items;
  int first_kept = plan->steps.count;
  for (int index = plan->steps.count - 1; index >= 0; index--) {
    PlanStep *step = &steps[index];
    const Operand *operands = operands_of(plan, step);
    bool is_needed = step_is_barrier(plan, step);
    for (int i = step->instruction.input_count; i < operand_count(step); i++) is_needed |= is_read[operands[i].block];
    if (!is_needed) {
      step_discard(step);
      continue;
    }
    for (int i = 0; i < step->instruction.input_count; i++) is_read[operands[i].block] = true;
    steps[--first_kept] = *step;
  }
  plan->steps.count -= first_kept;
  if (steps) memmove(steps, steps + first_kept, plan->steps.count * sizeof *steps);
  scratch_free(is_read);
  return true;
}
