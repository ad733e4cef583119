#include "function/control/branches.h"

#include "function/constants.h"
#include "function/control/batched_ops.h"
#include "function/control/callee.h"
#include "function/control/gradients.h"
#include "function/control/whole.h"
#include "ops.h"
#include "runtime/dispatch/batched.h"

static bool run_branch(Call *call, Function *const *branches, int count, int taken, int first_argument,
                       bool has_fixed_shapes) {
  int argument_count = call->input_count - first_argument;
  if (!check_runs_unbatched(call)) return false;
  for (int i = 0; i < count; i++) {
    if (!check_result_count(call, branches[i], call->output_count)) return false;
  }
  Tensor **results = frame_array(call->frame, call->output_count, sizeof *results);
  if (!results) return false;
  Callee callee;
  bool ok = callee_open(&callee, call->frame, branches[taken], argument_count) &&
            callee_run(&callee, call->in + first_argument, 0, NULL, results);
  callee_close(&callee);
  return ok && return_values(call, results, has_fixed_shapes || (count == 1 && callee.has_fixed_shapes));
}

static Body body_of(Function *branch, Tensor *const *arguments) {
  return (Body){branch, .scanned = branch->argument_count, .is_branch = true, .inputs = arguments};
}

bool save_in_branches(Frame *frame, Function **branches, Tensor *const *arguments, const bool *followed) {
  int count = branches[0]->results.count;
  Function *saving[2];
  for (int i = 0; i < 2; i++) {
    Body body = body_of(branches[i], arguments);
    if (!(saving[i] = saving_function(frame, &body, followed))) return false;
  }
  for (int i = 0; i < 2; i++) branches[i] = padded_function(frame, saving[i], saving[!i], count, i == 1);
  return status_ok(frame->status);
}

bool same_results(const Function *a, const Function *b) {
  bool same = a->results.count == b->results.count;
  for (int i = 0; same && i < a->results.count; i++)
    same = same_layout(a->results.items[i].layout, b->results.items[i].layout);
  return same;
}

static bool are_interchangeable(const Call *call, Function *const *branches) {
  for (int i = 0; i < 2; i++) {
    if (!declares_shapes(branches[i]) || branches[i]->argument_count != call->input_count - 1) return false;
  }
  return branches[0]->results.count == call->output_count && same_results(branches[0], branches[1]);
}

static bool record_if(Call *call, Function **branches, const bool *followed) {
  if (followed && !save_in_branches(call->frame, branches, call->in + 1, followed + 1)) return false;
  Attr attrs[OP_MAX_ATTRS];
  memcpy(attrs, call->attrs, call->op->attr_count * sizeof *attrs);
  attrs[op_find_attr(call->op, "then_branch")].function = branches[0];
  attrs[op_find_attr(call->op, "else_branch")].function = branches[1];
  return run_whole(call, call->op, attrs, (Functions){branches, followed ? 2 : 0});
}

bool if_gradient(Backward *pass) {
  Function *branches[] = {ATTR(pass, then_branch).function, ATTR(pass, else_branch).function};
  const BackwardBody *backward[2];
  for (int i = 0; i < 2; i++) {
    Body body = body_of(branches[i], pass->in + 1);
    if (!(backward[i] = backward_body_for(pass, &body, 1))) return false;
  }
  Frame *frame = pass->frame;
  Function *first = backward[0]->function;
  Tensor **inputs = backward_inputs(pass, backward[0], 1),
         **outputs = frame_array(frame, first->results.count, sizeof *outputs);
  Ints types = result_types(frame, first);
  if (!status_ok(frame->status) ||
      !op_If(frame, pass->in[0], inputs, first->argument_count, types, first, backward[1]->function, outputs))
    return false;
  for (int i = 0; i < 2; i++) take_gradients(pass, backward[i], 1, outputs);
  return true;
}

bool if_compose(Call *call) {
  Function *branches[] = {ATTR(call, then_branch).function, ATTR(call, else_branch).function};
  bool is_whole = are_interchangeable(call, branches);
  if (is_whole) {
    bool *followed = followed_inputs(call->frame, (Functions){branches, 2}, call->in, call->input_count);
    if (!status_ok(call->status)) return false;
    if (followed || is_traced(call)) return record_if(call, branches, followed);
    if (any_is_batched(call->in, call->input_count)) return run_batched_if(call, branches);
    if (dry_run_state) return return_placeholders(call, branches[0], call->output_count, 0);
  }
  bool holds;
  return read_truth(call->frame, call->in[0], &holds) && run_branch(call, branches, 2, !holds, 1, is_whole);
}

bool case_compose(Call *call) {
  int count = ATTR(call, branches).count;
  int64_t index;
  return expect_rank(call, 0, 0) && read_int(call, 0, &index) &&
         run_branch(call, ATTR(call, branches).functions, count, index < 0 || index >= count ? count - 1 : index, 1,
                    false);
}

bool call_compose(Call *call) { return run_branch(call, &ATTR(call, f).function, 1, 0, 0, false); }
