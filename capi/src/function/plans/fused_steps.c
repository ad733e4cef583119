// Replaces each group of kernels that can run as one with a fused step. cpu/fusion picks the groups.
#include "function/plans/fused_steps.h"

#include "core/text.h"
#include "runtime/calls/call.h"

enum { MOST_NAMES = 24 };

typedef struct {
  Plan *plan;
  FusionStep *steps;
  FusionOperand *operands;
  int *order;
  FusionGroup *groups;
  int *listed_at;  // where among the plan's operands a fused step last had each block, or a negative number
} Pass;

FusionOperand fusion_operand(const Plan *plan, const Operand *operand) {
  bool is_known = plan->blocks.items[operand->block].kind == BLOCK_CONSTANT;
  return (FusionOperand){operand->layout, operand->block, operand->offset, is_known};
}

FusionStep fusion_step(const PlanStep *step, const FusionOperand *in) {
  static const char empty_plan[CALL_PLAN_BYTES];
  const Instruction *instruction = &step->instruction;
  FusionStep described = {.in = in, .input_count = instruction->input_count, .is_barrier = has_effects(instruction)};
  if (step->kind == STEP_KERNEL && instruction->output_count == 1) {
    described.op = instruction->op;
    described.plan = step->rule_plan ? step->rule_plan : empty_plan;
    described.out = in[instruction->input_count];
  }
  return described;
}

static void describe_steps(const Pass *pass) {
  const Plan *plan = pass->plan;
  for (int i = 0; i < plan->operands.count; i++) pass->operands[i] = fusion_operand(plan, &plan->operands.items[i]);
  enum { IS_RESULT = -2 };
  memset(pass->listed_at, -1, plan->blocks.count * sizeof *pass->listed_at);
  FOR_EACH(result, &plan->results) pass->listed_at[result->block] = IS_RESULT;
  for (int i = 0; i < plan->steps.count; i++) {
    FusionStep *step = &pass->steps[i];
    *step = fusion_step(&plan->steps.items[i], pass->operands + plan->steps.items[i].instruction.first_operand);
    step->is_kept = step->op && pass->listed_at[step->out.block] == IS_RESULT;
  }
}

static bool add_operand(const Pass *pass, int block, Status *status) {
  pass->listed_at[block] = pass->plan->operands.count;
  Operand *operand = ARRAY_APPEND(&pass->plan->operands, 1, status);
  if (operand) *operand = (Operand){block, 0, retain(pass->plan->blocks.items[block].layout)};
  return operand;
}

// Each block is listed once. For now, the fusion is left with its position in the list in place of its number.
static bool list_operands(const Pass *pass, const FusionGroup *group, PlanStep *fused, Status *status) {
  const int *members = pass->order + group->first;
  Instruction *instruction = &fused->instruction;
  int first = instruction->first_operand = pass->plan->operands.count;
  for (int i = 0; i < group->count; i++) pass->listed_at[pass->steps[members[i]].out.block] = first;
  for (int i = 0, *block; (block = fusion_block(fused->fusion, i)); i++) {
    if (pass->listed_at[*block] < first && !add_operand(pass, *block, status)) return false;
  }
  instruction->input_count = pass->plan->operands.count - first;
  for (int i = 0; i < group->count; i++) {
    const FusionStep *step = &pass->steps[members[i]];
    if (step->is_kept && !add_operand(pass, step->out.block, status)) return false;
    instruction->output_count += step->is_kept;
  }
  for (int i = 0, *block; (block = fusion_block(fused->fusion, i)); i++) *block = pass->listed_at[*block] - first;
  return true;
}

// Most blocks are unused now, and dropping them gives the rest their final numbers.
static bool number_blocks(Plan *plan, Status *status) {
  if (!drop_unused_blocks(plan, status)) return false;
  FOR_EACH(step, &plan->steps) {
    for (int i = 0, *block; step->fusion && (block = fusion_block(step->fusion, i)); i++) {
      *block = operands_of(plan, step)[*block].block;
    }
  }
  return true;
}

char *name_fused_ops(const FusionStep *steps, const int *order, const FusionGroup *group, Status *status) {
  Text text = {.status = status};
  for (int i = 0; i < group->count && i < MOST_NAMES; i++) {
    text_format(&text, "%s%s", i ? ", " : "", steps[order[group->first + i]].op->name);
  }
  if (group->count > MOST_NAMES) text_format(&text, " and %d more", group->count - MOST_NAMES);
  text_append(&text, "", 1);
  return text.data;
}

// Until all is made, `steps` owns only its fused steps.
static bool make_steps(const Pass *pass, PlanStep *steps, int count, Status *status) {
  int made = 0;
  for (; made < count && status_ok(status); made++) {
    const FusionGroup *group = &pass->groups[made];
    if (group->rows == 0) continue;
    PlanStep *fused = &steps[made];
    *fused = (PlanStep){.kind = STEP_FUSED, .fusion = fusion_new(pass->steps, pass->order, group, status)};
    if (fused->fusion && list_operands(pass, group, fused, status))
      fused->fused_ops = name_fused_ops(pass->steps, pass->order, group, status);
  }
  for (int i = 0; !status_ok(status) && i < made; i++) {
    if (pass->groups[i].rows > 0) step_discard(&steps[i]);
  }
  return status_ok(status);
}

// What only spare steps use takes no room in the arena.
static PlanStep as_spare(const Pass *pass, int index) {
  const FusionStep *member = &pass->steps[index];
  if (!member->is_kept) pass->plan->blocks.items[member->out.block].kind = BLOCK_HEAP;
  PlanStep spare = pass->plan->steps.items[index];
  spare.kind = STEP_SPARE;
  return spare;
}

static bool replace_steps(const Pass *pass, int count, Status *status) {
  Plan *plan = pass->plan;
  PlanStep *fused = scratch_array(count, sizeof *fused, status), *old = plan->steps.items;
  PlanStep *steps = fused ? scratch_array(count + (int64_t)plan->steps.count, sizeof *steps, status) : NULL;
  bool ok = steps && make_steps(pass, fused, count, status);
  int total = 0;
  for (int i = 0; ok && i < count; i++) {
    const FusionGroup *group = &pass->groups[i];
    const int *members = pass->order + group->first;
    bool needs_spares = group->rows > 0 && fusion_has_mean(fused[i].fusion);
    for (int k = 0; group->rows > 0 && k < group->count; k++) {
      if (needs_spares) {
        steps[total++] = as_spare(pass, members[k]);
      } else {
        step_discard(&old[members[k]]);
      }
    }
    steps[total++] = group->rows > 0 ? fused[i] : old[members[0]];
  }
  if (ok) {
    plan->steps.items = steps;
    plan->steps.count = plan->steps.capacity = total;
  }
  scratch_free(ok ? old : steps);
  scratch_free(fused);
  return ok;
}

bool fuse_steps(Plan *plan, Status *status) {
  int count = plan->steps.count;
  Pass pass = {.plan = plan};
  bool ok = (pass.steps = scratch_array(count, sizeof *pass.steps, status)) &&
            (pass.operands = scratch_array(plan->operands.count, sizeof *pass.operands, status)) &&
            (pass.order = scratch_array(count, sizeof *pass.order, status)) &&
            (pass.groups = scratch_array(count, sizeof *pass.groups, status)) &&
            (pass.listed_at = scratch_array(plan->blocks.count, sizeof *pass.listed_at, status));
  if (ok) {
    describe_steps(&pass);
    int group_count = fusion_group(pass.steps, count, plan->blocks.count, pass.order, pass.groups, status);
    ok = group_count >= 0 && replace_steps(&pass, group_count, status);
  }
  scratch_free(pass.steps);
  scratch_free(pass.operands);
  scratch_free(pass.order);
  scratch_free(pass.groups);
  scratch_free(pass.listed_at);
  return ok && number_blocks(plan, status);
}
