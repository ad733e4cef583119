#include "function/plans/step_epilogue.h"

#include "function/plans/packed_weights.h"
#include "ops.h"

const Packer *packer_of(const PlanStep *step) {
  if (step->kind != STEP_KERNEL || !step->rule_plan) return NULL;
  const OpDef *op = step->instruction.op;
  return op->kernel == product_kernel ? &product_packer : op->kernel == convolve_kernel ? &convolution_packer : NULL;
}

static const void *elements_of(const Call *call, int operand) {
  return operand == NO_OPERAND ? NULL : call->in[operand]->data;
}

bool compute_layer(Call *call, const PlanStep *step, char *const *blocks) {
  const StepEpilogue *planned = step->epilogue;
  const Tensor *out = call->out[0];
  Epilogue epilogue;
  if (planned) {
    Finish finish = {elements_of(call, planned->scale), elements_of(call, planned->bias),
                     elements_of(call, planned->addend), planned->ceiling};
    epilogue = (Epilogue){(float *)out->data, out->shape[out->rank - 1], finish, step->fusion, blocks};
    call->input_count = planned->kernel_inputs;
  }
  if (!call->op->rule(call)) return false;
  if (step->weight) return compute_with_packed_weight(call, step->weight, planned ? &epilogue : NULL);
  return planned->packer->kernel(call, NULL, &epilogue);
}
