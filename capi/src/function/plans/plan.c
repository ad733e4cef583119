#include "function/plans/plan.h"

#include "cpu/fusion/fusion.h"

void step_discard(PlanStep *step) {
  instruction_free_attrs(&step->instruction);
  scratch_free(step->rule_plan);
  if (step->fusion) fusion_free(step->fusion);
  scratch_free(step->fused_ops);
  release(step->weight);
  scratch_free(step->epilogue);
  release(step->pair);
  step->pair = NULL;
  step->epilogue = NULL, step->weight = NULL, step->rule_plan = NULL, step->fusion = NULL, step->fused_ops = NULL;
}

static void destroy_plan(Object *object) {
  Plan *plan = (Plan *)object;
  FOR_EACH(step, &plan->steps) step_discard(step);
  FOR_EACH(block, &plan->blocks) release(block->layout);
  FOR_EACH(operand, &plan->operands) release(operand->layout);
  FOR_EACH(result, &plan->results) release(result->layout);
  ARRAY_FREE(&plan->steps);
  ARRAY_FREE(&plan->blocks);
  ARRAY_FREE(&plan->operands);
  ARRAY_FREE(&plan->results);
  traits_free(plan->traits, plan->parameter_count);
}

Plan *plan_new(Status *status) { return object_new_zeroed(sizeof(Plan), destroy_plan, status); }

bool step_is_barrier(const Plan *plan, const PlanStep *step) {
  const Instruction *instruction = &step->instruction;
  if (step->kind == STEP_FUSED) return false;
  if (instruction->kind != DO_OP || has_effects(instruction)) return has_effects(instruction);
  return instruction->input_count > 0 && op_can_fail(instruction->op, operands_of(plan, step)->layout->dtype);
}
