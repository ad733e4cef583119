// Picks the steps whose weights are worth keeping packed.
#include "base/containers/id_map.h"
#include "function/constants.h"
#include "function/plans/packed_weights.h"
#include "function/plans/step_epilogue.h"
#include "ops.h"

enum { FEWEST_BYTES = 16 << 10 };

int64_t panel_bytes(const Plan *plan, const PlanStep *step, const Packer *packer) {
  const Instruction *instruction = &step->instruction;
  Tensor *layouts[4];  // two factors, perhaps a bias, and the result
  int inputs = kernel_input_count(step);
  for (int i = 0; i <= inputs; i++) {
    layouts[i] = operands_of(plan, step)[i < inputs ? i : instruction->input_count].layout;
    if (layouts[i]->size == 0 || !(instruction->op->strided || layouts[i]->dense)) return 0;
  }
  if (layouts[1]->dtype != TF_FLOAT && layouts[1]->dtype != TF_DOUBLE) return 0;
  Call call = {.in = layouts, .out = layouts + inputs, .input_count = inputs};
  memcpy(call.plan, step->rule_plan, sizeof call.plan);
  int64_t bytes = packer->bytes(&call);
  bool is_mostly_padding = bytes / 2 > (int64_t)tensor_bytes(layouts[1]);
  return bytes < FEWEST_BYTES || is_mostly_padding ? 0 : bytes;
}

static bool only_reads(const Plan *plan) {
  FOR_EACH(step, &plan->steps) {
    if (may_write(step)) return false;
  }
  return true;
}

// The blocks that should be the same in the next run: constants, and captured tensors if the function writes to none.
static void find_weights(const Plan *plan, bool *is_weight) {
  bool keeps_captures = only_reads(plan);
  for (int i = 0; i < plan->blocks.count; i++) {
    const Block *block = &plan->blocks.items[i];
    bool is_captured = block->kind == BLOCK_PARAMETER && block->offset >= plan->argument_count;
    is_weight[i] = block->kind == BLOCK_CONSTANT || (is_captured && keeps_captures);
  }
  FOR_EACH(step, &plan->steps) {
    const Operand *operands = operands_of(plan, step);
    const Instruction *instruction = &step->instruction;
    bool shares_memory =
        instruction->kind == DO_READ || instruction->kind == DO_VIEW || instruction->op == &op_table[OP_ReadVariableOp];
    for (int i = instruction->input_count; shares_memory && i < operand_count(step); i++) {
      is_weight[operands[i].block] = is_weight[operands[0].block];
    }
  }
}

// As the turns of an unrolled loop do.
static bool packs_alike(const Plan *plan, const PlanStep *a, const PlanStep *b) {
  const Operand *x = operands_of(plan, a), *y = operands_of(plan, b);
  return packer_of(a) == packer_of(b) && memcmp(a->rule_plan, b->rule_plan, CALL_PLAN_BYTES) == 0 &&
         x[1].offset == y[1].offset && same_layout(x[1].layout, y[1].layout);
}

bool pack_weights(Plan *plan, Status *status) {
  bool *is_weight = scratch_array(plan->blocks.count, sizeof *is_weight, status);
  if (!is_weight) return false;
  find_weights(plan, is_weight);
  IdMap latest = {0};  // the step that last packed each block
  FOR_EACH(step, &plan->steps) {
    const Packer *packer = packer_of(step);
    int64_t bytes = packer && is_weight[operands_of(plan, step)[1].block] ? panel_bytes(plan, step, packer) : 0;
    if (bytes == 0) continue;
    PlanStep **earlier = (PlanStep **)id_map_insert(&latest, operands_of(plan, step)[1].block + 1, status);
    if (!earlier) break;
    bool shares = *earlier && packs_alike(plan, *earlier, step);
    if (!(step->weight = shares ? retain((*earlier)->weight) : packed_weight_new(packer, bytes, status))) break;
    *earlier = step;
  }
  id_map_free(&latest);
  scratch_free(is_weight);
  return status_ok(status);
}
