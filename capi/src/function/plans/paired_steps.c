// Hands a depthwise convolution to the convolution before it, which then runs in its place. See cpu/windows/pair.h.
#include "core/text.h"
#include "cpu/fusion/fusion.h"
#include "cpu/windows/pair.h"
#include "function/constants.h"
#include "function/plans/step_epilogue.h"

enum { NO_STEP = -1 };

static bool is_unpaired_convolution(const Plan *plan, const PlanStep *step) {
  if (packer_of(step) != &convolution_packer || step->pair) return false;
  const Operand *operands = operands_of(plan, step);
  bool suits = operands->layout->dtype == TF_FLOAT;
  for (int i = 0; i < kernel_input_count(step); i++) suits &= operands[i].layout->dense && operands[i].layout->size > 0;
  return suits && operands[step->instruction.input_count].layout->size > 0;
}

static bool pairs_with(const Plan *plan, const PlanStep *first, const PlanStep *second) {
  const Operand *result = &operands_of(plan, first)[first->instruction.input_count];
  return is_unpaired_convolution(plan, first) && same_layout(result->layout, operands_of(plan, second)->layout) &&
         pairing_pays(first->rule_plan, second->rule_plan);
}

static char *name_ops(const PlanStep *first, const PlanStep *second, Status *status) {
  Text text = {.status = status};
  if (first->fused_ops) text_format(&text, "%s, ", first->fused_ops);
  text_add(&text, second->instruction.op->name);
  if (second->fused_ops) text_format(&text, ", %s", second->fused_ops);
  text_append(&text, "", 1);
  return text.data;
}

static void destroy_pair(Object *object) {
  StepPair *pair = (StepPair *)object;
  if (pair->rest) fusion_free(pair->rest);
}

// The operands are the first's inputs, and then the second's own, but for the result that it no longer reads.
static bool pair_up(Plan *plan, PlanStep *first, PlanStep *second, Status *status) {
  int inputs = first->instruction.input_count, count = inputs + operand_count(second) - 1;
  if (!first->epilogue && (first->epilogue = scratch_array(1, sizeof(StepEpilogue), status)))
    *first->epilogue = empty_epilogue(first);
  StepPair *pair = first->epilogue ? object_new_zeroed(sizeof *pair, destroy_pair, status) : NULL;
  char *names = pair ? name_ops(first, second, status) : NULL;
  Operand *operands = status_ok(status) ? ARRAY_APPEND(&plan->operands, count, status) : NULL;
  if (!operands) {
    release(pair);
    scratch_free(names);
    return false;
  }
  memcpy(operands, operands_of(plan, first), inputs * sizeof *operands);
  memcpy(operands + inputs, operands_of(plan, second) + 1, (count - inputs) * sizeof *operands);
  for (int i = 0; i < count; i++) retain(operands[i].layout);
  // No step writes it now, so it gets no memory.
  plan->blocks.items[operands_of(plan, second)->block].kind = BLOCK_HEAP;
  pair->first = *(Window *)first->rule_plan, pair->second = *(Window *)second->rule_plan;
  pair->shift = inputs - 1;
  pair->epilogue = second->epilogue ? *second->epilogue : empty_epilogue(second);
  pair->rest = second->fusion;
  first->pair = pair;
  first->instruction.first_operand = operands - plan->operands.items;
  first->instruction.input_count = count - 1;
  scratch_free(first->fused_ops);
  first->fused_ops = names;
  second->fusion = NULL;
  step_discard(second);
  *second = *first;
  *first = (PlanStep){.kind = STEP_KERNEL};
  return true;
}

bool pair_convolutions(Plan *plan, Status *status) {
  int *reads = count_reads(plan, status),
      *writers = reads ? scratch_array(plan->blocks.count, sizeof(int), status) : NULL;
  for (int i = 0; writers && i < plan->blocks.count; i++) writers[i] = NO_STEP;
  for (int index = 0, last_write = NO_STEP; status_ok(status) && index < plan->steps.count; index++) {
    PlanStep *step = &plan->steps.items[index];
    if (may_write(step)) last_write = index;
    if (!is_unpaired_convolution(plan, step)) continue;
    const Operand *operands = operands_of(plan, step);
    int writer = writers[operands->block];
    writers[operands[step->instruction.input_count].block] = index;
    if (writer > last_write && reads[operands->block] == 1 && pairs_with(plan, &plan->steps.items[writer], step)) {
      pair_up(plan, &plan->steps.items[writer], step, status);
    }
  }
  drop_empty_steps(plan);
  scratch_free(writers);
  scratch_free(reads);
  return status_ok(status);
}
