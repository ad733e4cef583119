#include "runtime/scheduling/scheduler.h"

#include "base/threads/parallel.h"
#include "runtime/scheduling/cancellation.h"
#include "runtime/scheduling/executor.h"
#include "runtime/scheduling/placement.h"
#include "runtime/scheduling/task.h"
#include "runtime/scheduling/thread_settings.h"

static bool compute_on_host(Call *call, const Scheduler *scheduler) {
  const OpDef *op = call->op;
  if (op->compose) return op->compose(call);
  // Running stateful ops on the caller's thread is what keeps them in program order.
  if (scheduler->executor && op->rule && !op->stateful) {
    return queue_kernel(call, scheduler->executor, scheduler->cancellation);
  }
  call->frame->interceptor = default_scheduler;  // the ops that a kernel runs are not queued
  bool ok = wait_for_inputs(call) && compute_at_once(call);
  call->frame->interceptor = &scheduler->interceptor;
  return ok;
}

static bool compute(Call *call) {
  const Scheduler *scheduler = (const Scheduler *)call->frame->interceptor;
  bool done = false;
  return offer_to_custom_device(call, scheduler->requested, scheduler->needs_shapes, &done) &&
         (done || compute_on_host(call, scheduler));
}

static bool place_and_run(const Frame *frame, Scheduler scheduler, Request *request) {
  Frame placed;
  frame_open_within(&placed, frame);
  placed.obeys_policy = frame->obeys_policy;
  placed.interceptor = &scheduler.interceptor;
  scheduler.requested = frame->device;
  // An update that has begun is finished, or cancelling it would spoil its target.
  if (request->op->stateful) scheduler.cancellation = NULL;
  if (request->in_place) scheduler.executor = NULL;
  Placement placement;
  Tensor **given = request->inputs;
  bool ok = place(&placed, request->op, given, request->input_count, &placement) ||
            fail_within(frame->status, request->op->name);
  if (ok) {
    placed.device = placement.device;
    scheduler.needs_shapes = placement.needs_shapes;
    request->inputs = placement.inputs;
    ok = dispatch_intercepted(&placed, request, placement.stays_whole);
    request->inputs = given;
  }
  frame_close(&placed);
  for (int i = 0; ok && i < request->output_count; i++) label_output(request->outputs[i], placement.device);
  return ok;
}

static bool schedule(const Frame *frame, Request *request) {
  bool is_chosen = frame->interceptor && frame->interceptor->dispatch == schedule;
  Scheduler scheduler = is_chosen ? *(const Scheduler *)frame->interceptor : scheduler_with(NULL, NULL);
  if (frame->outermost) return place_and_run(frame, scheduler, request);

  Context *context = frame->context;
  if (!check_not_cancelled(scheduler.cancellation, frame->status)) return fail_within(frame->status, request->op->name);
  Executor *executor = scheduler.executor || !context ? retain(scheduler.executor) : context_executor(context);
  scheduler.executor = executor && executor->is_async ? executor : NULL;
  int cap = context ? context->options.threads : 0, outer_cap = cap ? parallel_limit_this_thread(cap) : 0;

  bool ok = place_and_run(frame, scheduler, request);

  if (cap) parallel_limit_this_thread(outer_cap);
  release(executor);
  return ok;
}

static const Scheduler plain_scheduler = {.interceptor = {schedule, compute}};
const Interceptor *const default_scheduler = &plain_scheduler.interceptor;

Scheduler scheduler_with(Executor *executor, Cancellation *cancellation) {
  return (Scheduler){plain_scheduler.interceptor, .executor = executor, .cancellation = cancellation};
}
