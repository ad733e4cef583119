// What single threads have chosen in a context.
#pragma once

#include "runtime/scheduling/context.h"

// The policy of the calling thread.
Policy context_policy(Context *context);
void context_set_thread_policy(Context *context, Policy policy);
// A reference to the executor of the calling thread.
Executor *context_executor(Context *context);
void context_set_thread_executor(Context *context, Executor *executor);

// Stands for a thread, and outlives it.
typedef struct {
  Object object;
  atomic_bool ended;
  atomic_int queues;  // how many of its settings have an asynchronous executor
} ThreadMark;

// NULL until this thread has chosen anything.
extern _Thread_local ThreadMark *this_thread;

// Whether this thread has chosen an asynchronous executor, in any context.
static inline bool thread_may_queue(void) {
  return this_thread && atomic_load_explicit(&this_thread->queues, memory_order_relaxed);
}
static inline bool context_schedules(const Context *context) { return context->schedules || thread_may_queue(); }
// Appends a reference to each executor that a thread uses.
bool context_list_executors(Context *context, List *executors, Status *status);
