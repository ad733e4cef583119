// The passes over a plan, in order.
#include "function/plans/plan.h"

bool plan_finish(Plan *plan, Status *status) {
  plan->is_usable = drop_repeated_steps(plan, status) && drop_dead_steps(plan, status) && add_epilogues(plan, status) &&
                    fuse_steps(plan, status) && pair_convolutions(plan, status) && pack_weights(plan, status) &&
                    place_blocks(plan, status);
  FOR_EACH(step, &plan->steps) {
    scratch_free(step->rule_plan);
    step->rule_plan = NULL;
  }
  return plan->is_usable;
}
