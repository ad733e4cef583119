#include "tensorflow/session/standing_run.h"

#include "base/lock.h"
#include "base/threads/parallel.h"
#include "core/readable.h"
#include "cpu/foreign_bools.h"
#include "runtime/dispatch/profile.h"

// Of the arena and the arguments. Beside the work on more, opening a plan costs nothing.
enum { MOST_KEPT_BYTES = 1 << 20 };

struct OpenPlan {
  Frame frame;  // owns the next two
  SteadyRun *steady;
  char **addresses;  // of the arguments, and then of the results
  int pieces;
  Status status;
};

bool runs_on_host(const Frame *frame, Tensor *const *arguments, int count) {
  while (count > 0 && arguments[count - 1]->device == &host_device) count--;
  return count == 0 && (!frame->device || frame->device == &host_device);
}

static bool is_plain_call(const Frame *frame, Tensor *const *arguments, int count) {
  for (int i = 0; i < count; i++) {
    const Tensor *argument = arguments[i];
    if (!argument->dense || tensor_may_be_pending(argument)) return false;
    if (dtype_is_opaque(argument->dtype) || holds_foreign_bools(argument)) return false;
  }
  return !frame->interceptor && runs_on_host(frame, arguments, count) && !profile_is_running();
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
static bool open_plan(OpenPlan *open, const Plan *plan, const Frame *caller) {
  Frame *frame = &open->frame;
  frame_open(frame, caller->context, NULL, NULL, caller->status);
  int count = plan->argument_count;
  int64_t bytes = plan->arena_bytes;
  for (int i = 0; plan->is_usable && i < count; i++) bytes += tensor_bytes(plan->traits[i].layout);
  Tensor **stand_ins =
      plan->is_usable && bytes <= MOST_KEPT_BYTES ? frame_array(frame, count, sizeof *stand_ins) : NULL;
  for (int i = 0; stand_ins && i < count; i++) {
    const Tensor *like = plan->traits[i].layout;
    stand_ins[i] = frame_zeros(frame, like->dtype, like->rank, like->shape);
  }
  open->addresses = stand_ins ? frame_array(frame, count + plan->results.count, sizeof *open->addresses) : NULL;
  open->steady = open->addresses ? steady_open(frame, plan, stand_ins, count) : NULL;
  if (!open->steady) frame_close(frame);
  frame->status = &open->status;
  status_reset(frame->status);
  return open->steady;
}

static bool open_shares(StandingRun *run, int count, const Frame *caller) {
  if (!run->shares && !(run->shares = scratch_array(run->pieces, sizeof *run->shares, caller->status))) return false;
  while (run->opened < count && open_plan(&run->shares[run->opened], run->plan, caller)) run->opened++;
  return run->opened >= count;
}

// Of an argument, or after those of a result, for one piece.
static const Tensor *layout_at(const Plan *plan, const OpenPlan *open, int index) {
  return index < plan->argument_count ? plan->traits[index].layout
                                      : steady_result(open->steady, index - plan->argument_count, &(bool){false});
}

static void run_share(const Plan *plan, OpenPlan *open) {
  for (int left = open->pieces;
       steady_run(open->steady, open->addresses, open->addresses + plan->argument_count) && --left;) {
    for (int i = 0; i < plan->argument_count + plan->results.count; i++)
      open->addresses[i] += tensor_bytes(layout_at(plan, open, i));
  }
}

static void run_shares(void *arg, int64_t begin, int64_t end) {
  const StandingRun *run = arg;
  int limit = parallel_limit_this_thread(1);
  locks_held++;  // so that no worker asks the embedder whether to stop; a share is soon done
  for (int64_t i = begin; i < end; i++) run_share(run->plan, &run->shares[i]);
  locks_held--;
  parallel_limit_this_thread(limit);
}

static bool allocate_results(const StandingRun *run, Frame *frame, Tensor **results) {
  for (int i = 0; i < run->plan->results.count; i++) {
    const Tensor *like = layout_at(run->plan, run->shares, run->plan->argument_count + i);
    Shape shape;
    shape_set(&shape, like->rank, like->shape);
    if (run->pieces > 1) shape.dims[0] *= run->pieces;
    results[i] = frame_own(frame, tensor_new(&host_device, like->dtype, shape.rank, shape.dims, frame->status));
    if (!results[i]) return false;
  }
  return true;
}

static void run_steadily(StandingRun *run, Frame *frame, Tensor *const *arguments, Tensor **results) {
  const Plan *plan = run->plan;
  int count = run->pieces > 1 ? min_i64(run->pieces, parallel_threads()) : 1, taken = plan->argument_count;
  if ((count > run->opened && !open_shares(run, count, frame)) || !allocate_results(run, frame, results)) return;
  for (int share = 0, first = 0; share < count; first += run->shares[share++].pieces) {
    OpenPlan *open = &run->shares[share];
    open->frame.context = frame->context;
    open->pieces = (run->pieces - first + count - share - 1) / (count - share);
    for (int i = 0; i < taken + plan->results.count; i++) {
      open->addresses[i] = (i < taken ? arguments[i] : results[i - taken])->data;
      if (first > 0) open->addresses[i] += first * tensor_bytes(layout_at(plan, run->shares, i));
    }
  }
  count > 1 ? parallel_for(count, 1, run_shares, run) : run_share(plan, run->shares);
  for (OpenPlan *open = run->shares; open < run->shares + count; open++) {
    if (LIKELY(status_ok(&open->status))) continue;
    status_copy(frame->status, &open->status);
    status_reset(&open->status);
  }
}

bool standing_run_try(StandingRun *run, Frame *frame, const Function *function, int pieces, Tensor *const *arguments,
                      Tensor **results) {
  if (!is_plain_call(frame, arguments, function->argument_count)) return false;
  if (atomic_exchange_explicit(&run->is_taken, true, memory_order_acquire)) return false;
  if (run->opened == 0 && (run->plan = plan_for_dense(function))) {
    run->pieces = pieces;
    if (!open_shares(run, 1, frame)) return !status_ok(frame->status);
  }
  bool runs = run->opened > 0;
  if (runs) {
    thread_trials_begin(&run->trials);
    run_steadily(run, frame, arguments, results);
    thread_trials_end(&run->trials);
  }
  atomic_store_explicit(&run->is_taken, false, memory_order_release);
  return runs;
}

void standing_run_close(StandingRun *run) {
  while (run->opened > 0) frame_close(&run->shares[--run->opened].frame);
  scratch_free(run->shares);
}
