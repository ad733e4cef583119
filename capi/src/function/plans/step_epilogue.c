#include "function/plans/step_epilogue.h"

#include "cpu/fusion/fusion.h"
#include "cpu/windows/pair.h"
#include "function/plans/packed_weights.h"
#include "ops.h"
#include "runtime/dispatch/dispatch.h"

const Packer *packer_of(const PlanStep *step) {
  if (step->kind != STEP_KERNEL || !step->rule_plan) return NULL;
  const OpDef *op = step->instruction.op;
  return op->kernel == product_kernel ? &product_packer : op->kernel == convolve_kernel ? &convolution_packer : NULL;
}

int *count_reads(const Plan *plan, Status *status) {
  int *reads = scratch_array(plan->blocks.count, sizeof *reads, status);
  if (!reads) return NULL;
  memset(reads, 0, plan->blocks.count * sizeof *reads);
  FOR_EACH(result, &plan->results) reads[result->block]++;
  FOR_EACH(step, &plan->steps) {
    for (int i = 0; i < step->instruction.input_count; i++) reads[operands_of(plan, step)[i].block]++;
  }
  return reads;
}

void drop_empty_steps(Plan *plan) {
  int kept = 0;
  FOR_EACH(step, &plan->steps) {
    if (step->kind != STEP_KERNEL || step->instruction.op) plan->steps.items[kept++] = *step;
  }
  plan->steps.count = kept;
}

static const void *elements_of(Tensor *const *operands, int index) {
  return index == NO_OPERAND ? NULL : operands[index]->data;
}

static Epilogue open_epilogue(const StepEpilogue *planned, Tensor *const *operands, const Tensor *out,
                              const Fusion *rest, char *const *blocks) {
  Finish finish = {elements_of(operands, planned->scale), elements_of(operands, planned->bias),
                   elements_of(operands, planned->addend), planned->ceiling};
  return (Epilogue){(float *)out->data, out->shape[out->rank - 1], finish, rest, blocks};
}

static bool compute_pair(Call *call, const StepPair *pair, const Epilogue *between) {
  Tensor *const *operands = call->in + pair->shift, *out = call->out[0];
  Epilogue after = open_epilogue(&pair->epilogue, operands, out, pair->rest, between->blocks);
  Convolution first = convolution_of(&pair->first, call->in, call->input_count, out, between);
  Convolution second = convolution_of(&pair->second, operands, pair->epilogue.kernel_inputs, out, &after);
  return convolve_pair(call, &first, &second);
}

bool compute_layer(Call *call, const PlanStep *step, char *const *blocks) {
  const StepEpilogue *planned = step->epilogue;
  if (!planned) return call->op->rule(call) && compute_with_packed_weight(call, step->weight, NULL);
  Epilogue epilogue = open_epilogue(planned, call->in, call->out[0], step->fusion, blocks);
  call->input_count = planned->kernel_inputs;
  if (step->pair) return compute_pair(call, step->pair, &epilogue);
  if (!call->op->rule(call) || !suit_inputs_to_kernel(call)) return false;
  return step->weight ? compute_with_packed_weight(call, step->weight, &epilogue)
                      : planned->packer->kernel(call, NULL, &epilogue);
}
