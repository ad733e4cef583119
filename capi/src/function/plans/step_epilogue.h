// The element-wise steps that a plan has handed to a kernel. See cpu/epilogue.h.
#pragma once

#include "cpu/packer.h"
#include "function/plans/plan.h"
#include "ops/nn/window.h"

enum { NO_OPERAND = -1 };

// What they read from elsewhere follows the kernel's inputs among the step's operands. Those that a Finish cannot do
// are the step's `fusion`.
typedef struct StepEpilogue {
  const Packer *packer;
  int kernel_inputs;
  int scale, bias, addend;  // operands, or NO_OPERAND
  float ceiling;
} StepEpilogue;

// A depthwise convolution that follows a convolution's epilogue. The step's output is then this one's.
typedef struct StepPair {
  Object object;
  Window first, second;
  int shift;  // the step's operands from here on are numbered as the second's own were
  StepEpilogue epilogue;
  struct Fusion *rest;
} StepPair;

static inline int kernel_input_count(const PlanStep *step) {
  return step->epilogue ? step->epilogue->kernel_inputs : step->instruction.input_count;
}

// NULL unless the step is a product or a convolution.
const Packer *packer_of(const PlanStep *step);

static inline StepEpilogue empty_epilogue(const PlanStep *step) {
  return (StepEpilogue){packer_of(step), step->instruction.input_count, NO_OPERAND, NO_OPERAND, NO_OPERAND, 0};
}

// How often steps and results read each block, in scratch memory.
int *count_reads(const Plan *plan, Status *status);
// Drops the steps that a pass has left as kernels with no op.
void drop_empty_steps(Plan *plan);

// The size of the panels for such a step's weight, or 0 if they are not worth keeping.
int64_t panel_bytes(const Plan *plan, const PlanStep *step, const Packer *packer);

// Runs the rule and the kernel of a step that has a packed weight or an epilogue. The call has all the step's operands.
bool compute_layer(Call *call, const PlanStep *step, char *const *blocks);
