// The ops that run one function once.
#include "function/control/callee.h"
#include "ops.h"

static bool run_branch(Call *call, Function *const *branches, int count, int taken, int first_argument) {
  int argument_count = call->input_count - first_argument;
  bool are_declared = true;
  for (int i = 0; i < count; i++) {
    if (!check_result_count(call, branches[i], call->output_count)) return false;
    are_declared &= declares_shapes(branches[i]);
  }
  Tensor **results = frame_array(call->frame, call->output_count, sizeof *results);
  if (!results) return false;
  Callee callee;
  bool ok = callee_open(&callee, call->frame, branches[taken], argument_count) &&
            callee_run(&callee, call->in + first_argument, 0, NULL, results);
  callee_close(&callee);
  return ok && return_values(call, results, are_declared || (count == 1 && callee.has_fixed_shapes));
}

bool if_compose(Call *call) {
  Function *branches[] = {ATTR(call, then_branch).function, ATTR(call, else_branch).function};
  bool holds;
  return read_truth(call->frame, call->in[0], &holds) && run_branch(call, branches, 2, !holds, 1);
}

bool case_compose(Call *call) {
  int count = ATTR(call, branches).count;
  int64_t index;
  return expect_rank(call, 0, 0) && read_int(call, 0, &index) &&
         run_branch(call, ATTR(call, branches).functions, count, index < 0 || index >= count ? count - 1 : index, 1);
}

bool call_compose(Call *call) { return run_branch(call, &ATTR(call, f).function, 1, 0, 0); }
