#include "base/threads/interrupt.h"

#include "base/blocking.h"
#include "base/lock.h"
#include "base/os/clock.h"
#include "base/os/process.h"

// To answer, an interpreter has to take its global lock back, which can mean waiting for milliseconds.
#define ASK_EVERY_NS (40 * NS_PER_MS)

static bool (*_Atomic interrupt_hook)(void);

_Thread_local Interruptible *current_interruptible;
_Thread_local uint64_t cost_since_poll;
// It adds up over kernels, so that a long backward pass through products of middling size stops too.
static _Thread_local int64_t work_since_asking_ns;

void set_interrupt_hook(bool (*hook)(void)) { atomic_store(&interrupt_hook, hook); }

bool wait_is_interrupted(void) {
  bool (*hook)(void) = atomic_load(&interrupt_hook);
  return hook && hook();
}

void interruptible_begin(Interruptible *work) {
  *work = (Interruptible){.owner = &current_interruptible, .outer = current_interruptible};
  current_interruptible = work;
}

bool interruptible_end(Interruptible *work) {
  current_interruptible = work->outer;
  return !atomic_load_explicit(&work->stopped, memory_order_relaxed);
}

static bool is_time_to_ask(Interruptible *work) {
  int64_t now = coarse_clock_ns();
  if (work->last_poll_ns) work_since_asking_ns += now - work->last_poll_ns;
  work->last_poll_ns = now;
  return work_since_asking_ns >= ASK_EVERY_NS;
}

static void ask(Interruptible *work) {
  unsigned epoch = fork_epoch;
  work_since_asking_ns = 0;
  current_interruptible = NULL;  // the hook's own ops are no part of this work
  before_blocking();
  // A hook that forks leaves the child without the threads that were doing part of the work.
  if (wait_is_interrupted() || fork_epoch != epoch) atomic_store(&work->stopped, true);
  current_interruptible = work;
  work->last_poll_ns = coarse_clock_ns();
}

bool poll_interrupt(void) {
  Interruptible *work = current_interruptible;
  bool may_ask = work && work->owner == &current_interruptible && !work->stopped && locks_held == 0;
  if (may_ask && is_time_to_ask(work)) ask(work);
  bool stopped = work && work->stopped;
  cost_since_poll = stopped ? INTERRUPT_POLL_COST : 0;
  return stopped;
}
