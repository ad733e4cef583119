// When long work asks the interrupt hook, and what the hook may do.
#include <complex.h>

#include "base/lock.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "check.h"
#include "child.h"
#include "cpu/linear/gemm.h"

static int asks, callers_thread;

static bool count_and_stop(void) {
  CHECK(thread_id() == callers_thread);
  asks++;
  return true;
}

static void work_until_stopped(void *unused, int64_t begin, int64_t end) {
  while (!should_stop(INTERRUPT_POLL_COST)) thread_sleep(NS_PER_MS);
}

// The caller's own share ends once a worker has begun, so the caller has to ask while it waits.
static void leave_it_to_a_worker(void *begun, int64_t begin, int64_t end) {
  if (thread_id() == callers_thread) {
    while (!*(atomic_bool *)begun) thread_sleep(NS_PER_MS);
  } else {
    *(atomic_bool *)begun = true;
    work_until_stopped(NULL, begin, end);
  }
}

static void check_is_stopped(ParallelTask task) {
  Interruptible work;
  interruptible_begin(&work);
  atomic_bool begun = false;
  parallel_for(3, 1, task, &begun);
  CHECK(should_stop(0) && !interruptible_end(&work) && !should_stop(0));
}

static void test_the_caller_asks_and_every_thread_stops(void) {
  set_interrupt_hook(count_and_stop);
  asks = 0;
  check_is_stopped(work_until_stopped);
  check_is_stopped(leave_it_to_a_worker);
  CHECK(asks == 2);
}

static void check_never_stops(void) {
  for (int i = 0; i < 100; i++) {
    thread_sleep(NS_PER_MS);
    CHECK(!should_stop(INTERRUPT_POLL_COST));
  }
}

static void test_other_work_and_work_under_a_lock_finish(void) {
  set_interrupt_hook(count_and_stop);
  check_never_stops();
  Interruptible work;
  Lock lock = {0};
  interruptible_begin(&work);
  lock_acquire(&lock);
  check_never_stops();
  lock_release(&lock);
  CHECK(interruptible_end(&work));
}

enum { SIDE = 512, DEPTH = 1700 };  // OpenBLAS takes this, in two calls for each tile
static float complex ones[SIDE * DEPTH];

static bool multiply_ones(float complex *c) {
  Gemm g = {TF_COMPLEX64, SIDE, SIDE, DEPTH, {ones, DEPTH, 1}, {ones, SIDE, 1}, c, SIDE, NULL, false, NULL};
  if (!gemm(&g, NULL)) return false;
  for (int i = 0; i < SIDE * SIDE; i++) CHECK(c[i] == DEPTH);
  return true;
}

static bool multiply_and_stop_later(void) {
  static float complex c[SIDE * SIDE];
  CHECK(multiply_ones(c));
  return ++asks == 2;
}

static void test_the_hook_may_multiply(void) {
  static float complex c[SIDE * SIDE];
  for (int i = 0; i < COUNT_OF(ones); i++) ones[i] = 1;
  set_interrupt_hook(multiply_and_stop_later);
  asks = 0;
  Interruptible work;
  interruptible_begin(&work);
  while (multiply_ones(c)) continue;
  CHECK(!interruptible_end(&work) && asks == 2);
}

#if CAN_FORK_BESIDE_THREADS
static pid_t child;

// Only the parent is told to stop.
static bool fork_and_stop(void) { return (child = fork()) != 0; }

static void test_work_is_abandoned_in_a_child_of_the_hook(void) {
  set_interrupt_hook(fork_and_stop);
  check_is_stopped(leave_it_to_a_worker);
  if (child == 0) _exit(0);
  int outcome;
  CHECK(waitpid(child, &outcome, 0) == child && outcome == 0);
}
#endif

int main(void) {
  limit_seconds(280);
  callers_thread = thread_id();
  parallel_set_threads(3);
  test_the_caller_asks_and_every_thread_stops();
  test_other_work_and_work_under_a_lock_finish();
  test_the_hook_may_multiply();
#if CAN_FORK_BESIDE_THREADS
  test_work_is_abandoned_in_a_child_of_the_hook();
#endif
  return 0;
}
