#include "base/lock.h"

#include "base/blocking.h"
#include "base/os/process.h"
#include "base/os/thread.h"

enum { SPINS = 1000, YIELDS = 100, NAP_NANOSECONDS = 50 * 1000 };

// A lock taken in an earlier epoch belongs to a thread that the fork left behind.
static unsigned epoch = 1;

static void next_epoch(void) { epoch++; }
__attribute__((constructor(101))) static void watch_forks(void) { process_at_fork(NULL, NULL, next_epoch); }

void lock_acquire(Lock *lock) {
  for (long tries = 0;; tries++) {
    unsigned holder = atomic_load_explicit(&lock->holder_epoch, memory_order_relaxed);
    if (holder != epoch && atomic_compare_exchange_weak(&lock->holder_epoch, &holder, epoch)) return;
    if (tries < SPINS) continue;
    before_blocking();
    if (tries < SPINS + YIELDS) {
      thread_yield();
    } else {
      thread_sleep(NAP_NANOSECONDS);
    }
  }
}
