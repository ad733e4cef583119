#include "runtime/scheduling/mode.h"

#include "base/lease.h"
#include "base/memory.h"
#include "base/os/thread.h"
#include "core/budget.h"
#include "runtime/scheduling/thread_settings.h"

static _Thread_local Mode *thread_mode;

Mode *swap_thread_mode(Mode *mode) {
  Mode *previous = thread_mode;
  thread_mode = mode;
  return previous;
}

static void drop_thread_mode(void *unused) { release(swap_thread_mode(NULL)); }

static void destroy_mode(Object *object) {
  Mode *mode = (Mode *)object;
  for (int i = 0; i < mode->recording.tape_count; i++) release(mode->recording.tapes[i]);
  release(mode->scheduler.executor);
  release(mode->scheduler.cancellation);
  release(mode->context);
}

Mode *mode_new(Context *context, const Device *device, const Recording *recording, Status *status) {
  Mode *mode = object_new_zeroed(sizeof *mode, destroy_mode, status);
  if (!mode) return NULL;
  mode->context = retain(context);
  mode->device = device;
  mode->scheduler = scheduler_with(NULL, NULL);
  if ((mode->records = recording != NULL)) mode->recording = *recording;
  for (int i = 0; i < mode->recording.tape_count; i++) retain(mode->recording.tapes[i]);
  return mode;
}

// Until the frame closes, this thread's new tensors count against the memory limit of its context, if there is one.
static __attribute__((noinline)) bool use_scheduler(Frame *frame, const Interceptor *scheduler) {
  Budget *budget = frame->context->budget;
  OBSERVE(stop, "it runs under an executor, a cancellation manager or a context's limits");
  frame->interceptor = scheduler;
  return !budget || budget == current_budget || frame_own(frame, budget_enter(budget, frame->status));
}

bool frame_open_in_mode(Frame *frame, const PT_Mode *handle, Status *status) {
  Object *lease;
  Mode *mode = lease_handle(HANDLE_MODE, handle, &lease, status);
  if (UNLIKELY(!mode)) {
    frame_open(frame, NULL, NULL, NULL, status);
    return false;
  }
  frame_open(frame, mode->context, mode->device, mode->records ? &mode->recording : NULL, status);
  list_push(&frame->owned, lease, status);  // the first, for which there is room
  return LIKELY(!mode_is_scheduled(mode)) || use_scheduler(frame, &mode->scheduler.interceptor);
}

void frame_open_on_thread(Frame *frame, Context *context, const Device *device, Status *status) {
  static const Recording for_backward_alone = {.for_backward = true};
  frame_open(frame, context, device, &for_backward_alone, status);
  frame->obeys_policy = true;
  Mode *mode = frame_own(frame, retain(thread_mode));
  if (mode) frame->recording = mode->records ? &mode->recording : NULL;
  if (context && UNLIKELY(context_schedules(context))) use_scheduler(frame, default_scheduler);
}

bool set_thread_mode(Mode *mode, Status *status) {
  static ThreadExitHook ending = {.run = drop_thread_mode};
  if (!thread_at_exit(&ending, &ending)) return fail_no_memory(status, sizeof mode);
  release(swap_thread_mode(retain(mode)));
  return true;
}
