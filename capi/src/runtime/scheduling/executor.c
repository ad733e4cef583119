#include "runtime/scheduling/executor.h"

#include "base/memory.h"
#include "base/os/cpus.h"
#include "base/os/futex.h"
#include "base/os/mutex.h"
#include "base/os/process.h"
#include "base/os/thread.h"

// Outputs are allocated as they are queued, so a queue is bounded in bytes too: past this, running ahead would only
// trade the allocator's warm blocks for page faults. A thread leaves once it has been idle for a while.
enum { QUEUE_BYTES = 64 << 20, JOBS_OF_ANY_SIZE = 2, IDLE_MS = 100 };

static Mutex mutex = MUTEX_INIT;
static Condition all_done = CONDITION_INIT;
static int queued_jobs;  // in all executors
static int drains;       // while there are any, nothing is queued
static unsigned epoch = 1;

// Returns with the mutex held.
static void drain(void) {
  mutex_lock(&mutex);
  drains++;
  while (queued_jobs > 0 && !running_future) condition_wait(&all_done, &mutex);
}

static void after_fork_in_parent(void) {
  drains--;
  mutex_unlock(&mutex);
}

static void after_fork_in_child(void) {
  drains = 0;
  epoch++;
  condition_reset(&all_done);
  mutex_unlock(&mutex);
}

void executors_shut_down(void) {
  drain();
  mutex_unlock(&mutex);
}

// This comes after every constructor, so the queues drain before other fork handlers take locks that kernels need.
static void install_hooks(void) {
  process_at_fork(drain, after_fork_in_parent, after_fork_in_child);
  process_at_exit(executors_shut_down);
}

static void destroy_executor(Object *object) { release(((Executor *)object)->first_failure); }

Executor *executor_new(bool is_async, int limit, Status *status) {
  static Once installed = ONCE_INIT;
  run_once(&installed, install_hooks);
  Executor *executor = object_new_zeroed(sizeof *executor, destroy_executor, status);
  if (!executor) return NULL;
  executor->is_async = is_async;
  executor->limit = limit > 0 ? limit : PT_DEFAULT_QUEUE_LENGTH;
  return executor;
}

// Called without the mutex, and returns with it held.
static void run(Executor *executor, Job *job) {
  Status status;
  status_reset(&status);
  Future *outer = running_future;
  running_future = job->future;
  job->run(job, &status);
  running_future = outer;
  mutex_lock(&mutex);
  if (!status_ok(&status) && !executor->first_failure) executor->first_failure = retain(job->future);
  future_settle(job->future, &status);
}

static void free_job(Job *job) {
  release(job->future);
  scratch_free(job);
}

// With the mutex held. NULL when none has come in time.
static Job *next_job(Executor *executor) {
  if (executor->first) return executor->first;
  atomic_store(&executor->worker_asleep, 1);
  mutex_unlock(&mutex);
  futex_wait_for(&executor->worker_asleep, 1, IDLE_MS);
  mutex_lock(&mutex);
  atomic_store(&executor->worker_asleep, 0);
  return executor->first;
}

static void *work(void *arg) {
  Executor *executor = arg;
  thread_set_name("pytensor-queue");
  mutex_lock(&mutex);
  for (Job *job; (job = next_job(executor));) {
    int callers_cpu = executor->callers_cpu;
    executor->callers_cpu = -1;
    mutex_unlock(&mutex);
    leave_cpu(callers_cpu);
    run(executor, job);
    if (!(executor->first = job->next)) executor->last = NULL;
    executor->count--;
    executor->bytes -= job->bytes;
    free_job(job);
    if (--queued_jobs == 0 && drains) condition_wake_all(&all_done);
  }
  executor->worker_epoch = 0;
  mutex_unlock(&mutex);
  release(executor);
  return NULL;
}

// With the mutex held.
static bool have_worker(Executor *executor, Status *status) {
  if (executor->worker_epoch == epoch) return true;
  if (executor->worker_epoch) release(executor);  // the reference of a thread that a fork left behind
  executor->worker_epoch = 0;
  if (allocation_fails() || !thread_start(work, executor)) {
    return fail(status, TF_RESOURCE_EXHAUSTED, "cannot start the executor's thread");
  }
  retain(executor);
  executor->worker_epoch = epoch;
  return true;
}

// With the mutex held, which it drops meanwhile.
static bool wait_for_job(const Job *job, Status *status) {
  Future *future = retain(job->future);
  mutex_unlock(&mutex);
  bool ok = future_wait(future, status);
  release(future);
  mutex_lock(&mutex);
  return ok;
}

static bool is_full(const Executor *executor) {
  return executor->count >= executor->limit || (executor->count >= JOBS_OF_ANY_SIZE && executor->bytes >= QUEUE_BYTES);
}

bool executor_submit(Executor *executor, Job *job, bool brief, Status *status) {
  bool ok = true, wake = false;
  mutex_lock(&mutex);
  while (ok && is_full(executor)) ok = wait_for_job(executor->first, status);
  if (ok && (drains || (brief && !executor->first))) {
    mutex_unlock(&mutex);
    run(executor, job);
    free_job(job);
  } else if ((ok = ok && have_worker(executor, status))) {
    job->next = NULL;
    *(executor->last ? &executor->last->next : &executor->first) = job;
    executor->last = job;
    executor->callers_cpu = current_cpu();
    executor->count++;
    executor->bytes += job->bytes;
    queued_jobs++;
    wake = atomic_exchange(&executor->worker_asleep, 0);
  }
  mutex_unlock(&mutex);
  if (wake) futex_wake_all(&executor->worker_asleep);
  return ok;
}

bool executor_wait(Executor *executor, bool forget, Status *status) {
  mutex_lock(&mutex);
  bool ok = !executor->last || wait_for_job(executor->last, status);
  Future *failed = ok ? executor->first_failure : NULL;
  if (failed) status_copy(status, failed->failure);
  if (failed && forget) {
    executor->first_failure = NULL;
    release(failed);
  }
  mutex_unlock(&mutex);
  return ok && !failed;
}

void executor_clear_error(Executor *executor) {
  mutex_lock(&mutex);
  release(executor->first_failure);
  executor->first_failure = NULL;
  mutex_unlock(&mutex);
}
