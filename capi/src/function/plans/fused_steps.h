// A plan's steps as cpu/fusion sees them.
#pragma once

#include "cpu/fusion/fusion.h"
#include "function/plans/plan.h"

FusionOperand fusion_operand(const Plan *plan, const Operand *operand);
// `operands` are the step's own, and must outlast the result.
FusionStep fusion_step(const PlanStep *step, const FusionOperand *operands);
// For people. It is in scratch memory.
char *name_fused_ops(const FusionStep *steps, const int *order, const FusionGroup *group, Status *status);
