// A task holds snapshots without their histories, and no context. So it never holds borrowed memory, a custom device or
// a gradient's closure, and letting go of it on the executor's thread runs none of the caller's code.
#include "runtime/scheduling/task.h"

#include "base/memory.h"
#include "base/threads/parallel.h"
#include "core/budget.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/dispatch/profile.h"
#include "runtime/scheduling/context.h"

// Handing a kernel to another thread costs about as much as one over this many elements.
enum { BRIEF_ELEMENTS = 4096 };

// The rule runs on the task's own call, so whatever its plan points at lasts until the kernel has run.
typedef struct {
  Job job;
  Cancellation *cancellation;
  Budget *budget;
  int threads;
  Frame frame;
  Call call;
  Tensor *tensors[];  // the inputs, the outputs, and then the attributes
} Task;

static void empty_task(Task *task) {
  frame_close(&task->frame);
  for (int i = 0; i < task->call.input_count + task->call.output_count; i++) release(task->tensors[i]);
  attrs_drop(task->call.op, task->call.attrs);
  release(task->cancellation);
  release(task->budget);
}

static void run_kernel_now(Task *task, Status *status) {
  Call *call = &task->call;
  int outer_cap = task->threads ? parallel_limit_this_thread(task->threads) : 0;
  Budget *outer_budget = current_budget;
  current_budget = task->budget;
  int64_t start = profile_clock();
  if (!run_planned_kernel(call)) {
    fail_within(status, call->op->name);
    if (task->frame.outermost != call->op) fail_within(status, task->frame.outermost->name);
  }
  profile_add(PT_EVENT_KERNEL, task->frame.outermost->name, call->device, start, 0);
  current_budget = outer_budget;
  if (task->threads) parallel_limit_this_thread(outer_cap);
}

// An input's failure is passed on as it is, so that it goes on naming the op that began it.
static void run_task(Job *job, Status *status) {
  Task *task = (Task *)job;
  task->call.status = task->frame.status = status;
  bool ok = true;
  for (int i = 0; ok && i < task->call.input_count; i++) ok = buffer_wait(task->tensors[i]->buffer, status);
  if (ok && !check_not_cancelled(task->cancellation, status)) ok = fail_within(status, task->frame.outermost->name);
  if (ok) run_kernel_now(task, status);
  empty_task(task);
}

static bool hold_inputs(Task *task, const Call *call) {
  for (int i = 0; i < call->input_count; i++) {
    Tensor *snapshot = tensor_snapshot(call->in[i], call->status);
    task->tensors[i] = snapshot ? tensor_detach(snapshot, call->status) : NULL;
    release(snapshot);
    if (!task->tensors[i]) return false;
  }
  return true;
}

static Task *task_new(const Call *call, Cancellation *cancellation) {
  size_t tensor_bytes = ((size_t)call->input_count + call->output_count) * sizeof(Tensor *);
  Task *task = scratch_array(1, sizeof *task + tensor_bytes + attrs_bytes(call->op, call->attrs), call->status);
  if (!task) return NULL;
  task->job = (Job){.run = run_task};
  task->cancellation = retain(cancellation);
  task->budget = retain(current_budget);
  task->threads = call->frame->context ? call->frame->context->options.threads : 0;
  frame_open(&task->frame, NULL, call->device, NULL, call->status);
  task->frame.interceptor = default_scheduler;  // the ops that the kernel runs are not queued
  task->frame.outermost = call->frame->outermost;
  memcpy(&task->call, call, offsetof(Call, plan));
  task->call.frame = &task->frame;
  task->call.in = memset(task->tensors, 0, tensor_bytes);
  task->call.out = task->tensors + call->input_count;
  task->call.attrs = attrs_copy(call->op, call->attrs, (char *)task->tensors + tensor_bytes);
  return task;
}

// Whether the rule has allocated every output, in memory that nothing else has.
static bool outputs_are_planned(const Call *call) {
  for (int i = 0; i < call->output_count; i++) {
    const Tensor *out = call->out[i];
    if (!out || !is_unique(out->buffer) || dtype_is_opaque(out->dtype)) return false;
  }
  return !has_nothing_to_fill(call);
}

static bool is_brief(const Task *task) {
  int64_t elements = 0;
  for (int i = 0; elements <= BRIEF_ELEMENTS && i < task->call.input_count + task->call.output_count; i++) {
    Future *future = task->tensors[i]->buffer->future;
    if (i < task->call.input_count && future && !future_succeeded(future)) return false;
    elements += task->tensors[i]->size;
  }
  return elements <= BRIEF_ELEMENTS && !task->call.op->is_users;
}

static bool submit(Task *task, Call *call, Executor *executor) {
  if (!(task->job.future = future_new(call->status))) return false;
  for (int i = 0; i < call->output_count; i++) {
    if (!(call->out[i] = tensor_clone(task->call.out[i], call->status))) return false;
    call->out[i]->buffer->future = retain(task->job.future);
    task->job.bytes += call->out[i]->buffer->bytes;
  }
  kernels_queued++;
  return executor_submit(executor, &task->job, is_brief(task), call->status);
}

static bool finish_now(Task *task, Call *call) {
  bool ok = wait_for_inputs(call) && run_planned_kernel(&task->call);
  for (int i = 0; ok && i < call->output_count; i++) call->out[i] = retain(task->call.out[i]);
  return ok;
}

bool queue_kernel(Call *call, Executor *executor, Cancellation *cancellation) {
  Task *task = task_new(call, cancellation);
  if (!task) return false;
  bool ok = hold_inputs(task, call) && call->op->rule(&task->call);
  bool queues = ok && outputs_are_planned(&task->call);
  if (queues && submit(task, call, executor)) return true;
  ok = ok && !queues && finish_now(task, call);
  empty_task(task);
  release(task->job.future);
  scratch_free(task);
  return ok;
}
