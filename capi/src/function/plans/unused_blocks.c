// Drops the blocks and operands that the other passes have left unused, so that a run spends nothing on them.
#include "function/plans/plan.h"

typedef struct {
  Plan *plan;
  Plan kept;
  int *numbers;  // each block's new number, or -1
} Compaction;

static void move_operand(Compaction *compaction, Operand *to, Operand *from) {
  int *number = &compaction->numbers[from->block];
  if (*number < 0) {
    Block *block = &compaction->plan->blocks.items[from->block];
    compaction->kept.blocks.items[ *number = compaction->kept.blocks.count++] = *block;
    block->layout = NULL;
  }
  Operand moved = {*number, from->offset, from->layout};
  from->layout = NULL;
  *to = moved;
}

bool drop_unused_blocks(Plan *plan, Status *status) {
  int operand_total = 0;
  FOR_EACH(step, &plan->steps) operand_total += operand_count(step);
  Compaction compaction = {plan, .numbers = scratch_array(plan->blocks.count, sizeof(int), status)};
  Plan *kept = &compaction.kept;
  int most_blocks = min_i64(plan->blocks.count, (int64_t)operand_total + plan->results.count);
  kept->blocks.items = scratch_array(kept->blocks.capacity = most_blocks, sizeof(Block), status);
  kept->operands.items = scratch_array(kept->operands.capacity = operand_total, sizeof(Operand), status);
  if (status_ok(status)) {
    memset(compaction.numbers, -1, plan->blocks.count * sizeof(int));
    FOR_EACH(step, &plan->steps) {
      Operand *operands = operands_of(plan, step);
      step->instruction.first_operand = kept->operands.count;
      for (int i = 0; i < operand_count(step); i++) {
        move_operand(&compaction, &kept->operands.items[kept->operands.count++], &operands[i]);
      }
    }
    FOR_EACH(result, &plan->results) move_operand(&compaction, result, result);
    FOR_EACH(block, &plan->blocks) release(block->layout);
    FOR_EACH(operand, &plan->operands) release(operand->layout);
    Plan old = {.blocks = plan->blocks, .operands = plan->operands};
    plan->blocks = kept->blocks, plan->operands = kept->operands;
    kept->blocks = old.blocks, kept->operands = old.operands;
  }
  ARRAY_FREE(&kept->blocks);
  ARRAY_FREE(&kept->operands);
  scratch_free(compaction.numbers);
  return status_ok(status);
}
