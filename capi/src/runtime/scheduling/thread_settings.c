#include "runtime/scheduling/thread_settings.h"

#include "base/os/thread.h"

typedef struct {
  Object object;
  ThreadMark *thread;
  Policy policy;
  Executor *executor;
} ThreadSettings;

_Thread_local ThreadMark *this_thread;

static void mark_ended(void *mark) {
  this_thread = NULL;
  atomic_store(&((ThreadMark *)mark)->ended, true);
  release(mark);
}

static ThreadMark *mark_this_thread(void) {
  static ThreadExitHook ending = {.run = mark_ended};
  ThreadMark *mark = this_thread ? this_thread : object_new_zeroed(sizeof *mark, NULL, NULL);
  if (mark == this_thread || (mark && thread_at_exit(&ending, mark))) return this_thread = mark;
  release(mark);
  return NULL;
}

static void set_executor(ThreadSettings *settings, Executor *executor) {
  Executor *previous = settings->executor;
  settings->thread->queues += (executor && executor->is_async) - (previous && previous->is_async);
  settings->executor = retain(executor);
  release(previous);
}

static void destroy_settings(Object *object) {
  set_executor((ThreadSettings *)object, NULL);
  release(((ThreadSettings *)object)->thread);
}

// These two run with the context's lock held.
static ThreadSettings *find(Context *context) {
  for (int i = 0; i < context->thread_settings.count; i++) {
    ThreadSettings *settings = context->thread_settings.items[i];
    if (settings->thread == this_thread) return settings;
  }
  return NULL;
}

static ThreadSettings *find_or_add(Context *context) {
  ThreadSettings *settings = find(context);
  if (settings) return settings;
  List *all = &context->thread_settings;
  for (int i = all->count - 1; i >= 0; i--) {
    if (!atomic_load(&((ThreadSettings *)all->items[i])->thread->ended)) continue;
    release(all->items[i]);
    all->items[i] = all->items[--all->count];
  }
  if (!mark_this_thread() || !(settings = object_new_zeroed(sizeof *settings, destroy_settings, NULL))) return NULL;
  settings->thread = retain(this_thread);
  settings->policy = context->options.policy;
  set_executor(settings, context->executor);
  if (list_push(all, settings, NULL)) return settings;
  release(settings);
  return NULL;
}

Policy context_policy(Context *context) {
  if (!this_thread) return context->options.policy;
  lock_acquire(&context->lock);
  ThreadSettings *settings = find(context);
  Policy policy = settings ? settings->policy : context->options.policy;
  lock_release(&context->lock);
  return policy;
}

void context_set_thread_policy(Context *context, Policy policy) {
  lock_acquire(&context->lock);
  ThreadSettings *settings = find_or_add(context);
  if (settings) settings->policy = policy;
  lock_release(&context->lock);
}

Executor *context_executor(Context *context) {
  if (!this_thread) return retain(context->executor);
  lock_acquire(&context->lock);
  ThreadSettings *settings = find(context);
  Executor *executor = retain(settings ? settings->executor : context->executor);
  lock_release(&context->lock);
  return executor;
}

void context_set_thread_executor(Context *context, Executor *executor) {
  lock_acquire(&context->lock);
  ThreadSettings *settings = find_or_add(context);
  if (settings) set_executor(settings, executor);
  lock_release(&context->lock);
}

bool context_list_executors(Context *context, List *executors, Status *status) {
  lock_acquire(&context->lock);
  const List *all = &context->thread_settings;
  bool ok = true;
  for (int i = -1; ok && i < all->count; i++) {
    Executor *executor = i < 0 ? context->executor : ((ThreadSettings *)all->items[i])->executor;
    if ((ok = list_push(executors, executor, status))) retain(executor);
  }
  lock_release(&context->lock);
  return ok;
}
