// Running a function on values, once or many times, as the ops of control flow do.
#pragma once

#include "function/call.h"
#include "function/plans/plan.h"
#include "runtime/calls/call.h"

// Each of `results` gets a reference to a value, which the frame owns. Gradients follow the function's ops as the frame
// says. Its writes to its arguments are not seen by the caller.
bool function_apply(Frame *frame, Function *function, Tensor *const *arguments, int argument_count, Tensor **results);

// A function that is about to be run. While its arguments keep their layouts, a run makes no handle, and looks for no
// plan.
typedef struct {
  Frame *frame;
  Function *function;
  Frame planned;          // owns `run` and `expected`
  const Plan *plan;       // of `run`
  PlanRun *run;           // or NULL
  Tensor **expected;      // what `run` was opened for: each argument's layout, or the resource itself
  bool has_fixed_shapes;  // in each run so far, the results' shapes followed from those of the arguments
} Callee;

// It must be closed either way.
bool callee_open(Callee *callee, Frame *frame, Function *function, int argument_count);
void callee_close(Callee *callee);
// The caller owns the results, which are NULL after a failure. Only the first `changed` arguments may differ from those
// of the last run. `into` is NULL, or has for each result NULL or a dense tensor in whose memory it may be made.
bool callee_run(Callee *callee, Tensor *const *arguments, int changed, Tensor *const *into, Tensor **results);

// The plan that the next such run would take, if that is open already. Otherwise NULL.
const Plan *callee_plan(const Callee *callee, Tensor *const *arguments, int changed);

// For the compositions of the ops that run functions.

// TensorFlow's rule for a condition.
bool read_truth(Frame *frame, Tensor *condition, bool *truth);
// Only functions that declare their shapes have a batched form.
bool check_runs_unbatched(const Call *call);
bool check_result_count(const Call *call, const Function *function, int expected);
// Takes over the values, and makes each a dense output with an identity of its own.
bool return_values(Call *call, Tensor **values, bool has_fixed_shapes);
