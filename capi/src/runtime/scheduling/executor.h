// An executor: a bounded queue of jobs, and the thread that runs them in order.
#pragma once

#include "core/future.h"

typedef struct Job {
  // Leaves its outcome in `status`, and frees all that the job holds but the job itself and its future.
  void (*run)(struct Job *job, Status *status);
  Future *future;
  size_t bytes;  // of its outputs
  struct Job *next;
} Job;

typedef struct Executor {
  Object object;
  bool is_async;
  int limit;
  // The rest is guarded by one lock for all executors.
  Job *first, *last;  // a job stays in the queue while it runs
  int count;
  size_t bytes;
  int callers_cpu;  // where the latest job came from, until the thread has made way; then -1
  Future *first_failure;
  unsigned worker_epoch;  // the fork epoch in which its thread started, or 0 when there is none
  atomic_uint worker_asleep;
} Executor;

// A `limit` of zero or less stands for the default.
Executor *executor_new(bool is_async, int limit, Status *status);

// Takes over `job`, which is scratch memory, unless it fails. It waits while the queue is full. A `brief` job, which
// costs less to run than to hand over, runs on this thread if the queue is empty.
bool executor_submit(Executor *executor, Job *job, bool brief, Status *status);

// Waits for the jobs queued so far, and reports the first failure. With `forget`, that is then forgotten.
bool executor_wait(Executor *executor, bool forget, Status *status);
void executor_clear_error(Executor *executor);

// For exit: waits for every queue to empty. From then on, jobs run on the threads that submit them.
void executors_shut_down(void);
