#include "tensorflow/session/standing_run.h"

#include "core/readable.h"
#include "cpu/foreign_bools.h"
#include "runtime/dispatch/profile.h"

// Of the arena and the arguments. Beside the work on more, opening a plan costs nothing.
enum { MOST_KEPT_BYTES = 1 << 20 };

static bool is_plain_call(const Frame *frame, Tensor *const *arguments, int count) {
  for (int i = 0; i < count; i++) {
    const Tensor *argument = arguments[i];
    if (argument->device != &host_device || !argument->dense || tensor_may_be_pending(argument)) return false;
    if (dtype_is_opaque(argument->dtype) || holds_foreign_bools(argument)) return false;
  }
  return !frame->interceptor && (!frame->device || frame->device == &host_device) && !profile_is_running();
}

// NULL until there is one.
static const Plan *plan_for_dense(const Function *function) {
  for (int i = 1; i < PT_MAX_PLANS && function->plans[i]; i++) {
    const Plan *plan = function->plans[i];
    int dense = 0;
    while (dense < plan->parameter_count && plan->traits[dense].layout && plan->traits[dense].layout->dense) dense++;
    if (dense == plan->parameter_count) return plan;
  }
  return NULL;
}

// The plan is opened on stand-ins, so that it holds no memory of a caller's.
static bool open_run(StandingRun *run, const Plan *plan, Tensor *const *arguments) {
  Frame *frame = &run->frame;
  int count = plan->argument_count;
  int64_t bytes = plan->arena_bytes;
  for (int i = 0; i < count; i++) bytes += tensor_bytes(arguments[i]);
  Tensor **stand_ins =
      plan->is_usable && bytes <= MOST_KEPT_BYTES ? frame_array(frame, count, sizeof *stand_ins) : NULL;
  for (int i = 0; stand_ins && i < count; i++)
    stand_ins[i] = frame_zeros(frame, arguments[i]->dtype, arguments[i]->rank, arguments[i]->shape);
  run->addresses = stand_ins ? frame_array(frame, count + plan->results.count, sizeof *run->addresses) : NULL;
  return run->addresses && (run->steady = steady_open(frame, plan, stand_ins, count));
}

static void run_steadily(StandingRun *run, Frame *frame, const Function *function, Tensor *const *arguments,
                         Tensor **results) {
  char **outputs = run->addresses + function->argument_count;
  for (int i = 0; i < function->argument_count; i++) run->addresses[i] = arguments[i]->data;
  for (int i = 0; i < function->results.count; i++) {
    const Tensor *like = steady_result(run->steady, i, &(bool){false});
    results[i] = frame_own(frame, tensor_new(&host_device, like->dtype, like->rank, like->shape, frame->status));
    if (!results[i]) return;
    outputs[i] = results[i]->data;
  }
  thread_trials_begin(&run->trials);
  steady_run(run->steady, run->addresses, outputs);
  thread_trials_end(&run->trials);
}

bool standing_run_try(StandingRun *run, Frame *frame, const Function *function, Tensor *const *arguments,
                      Tensor **results) {
  if (!is_plain_call(frame, arguments, function->argument_count)) return false;
  if (atomic_exchange_explicit(&run->is_taken, true, memory_order_acquire)) return false;
  const Plan *plan = run->steady ? NULL : plan_for_dense(function);
  if (plan) frame_open(&run->frame, frame->context, NULL, NULL, frame->status);
  if (plan && !open_run(run, plan, arguments)) {
    frame_close(&run->frame);
    return !status_ok(frame->status);
  }
  bool runs = run->steady != NULL;
  run->frame.status = frame->status, run->frame.context = frame->context;
  if (runs) run_steadily(run, frame, function, arguments, results);
  atomic_store_explicit(&run->is_taken, false, memory_order_release);
  return runs;
}

void standing_run_close(StandingRun *run) {
  if (run->steady) frame_close(&run->frame);
}
