// The element-wise steps that a plan has handed to a kernel. See cpu/epilogue.h.
#pragma once

#include "cpu/packer.h"
#include "function/plans/plan.h"

enum { NO_OPERAND = -1 };

// What they read from elsewhere follows the kernel's inputs among the step's operands. Those that a Finish cannot do
// are the step's `fusion`.
typedef struct StepEpilogue {
  const Packer *packer;
  int kernel_inputs;
  int scale, bias, addend;  // operands, or NO_OPERAND
  float ceiling;
} StepEpilogue;

static inline int kernel_input_count(const PlanStep *step) {
  return step->epilogue ? step->epilogue->kernel_inputs : step->instruction.input_count;
}

// NULL unless the step is a product or a convolution.
const Packer *packer_of(const PlanStep *step);

// The size of the panels for such a step's weight, or 0 if they are not worth keeping.
int64_t panel_bytes(const Plan *plan, const PlanStep *step, const Packer *packer);

// Runs the rule and the kernel of a step that has a packed weight or an epilogue. The call has all the step's operands.
bool compute_layer(Call *call, const PlanStep *step, char *const *blocks);
