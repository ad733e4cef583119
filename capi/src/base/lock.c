#include "base/lock.h"

#include "base/blocking.h"
#include "base/os/process.h"
#include "base/os/thread.h"

enum { SPINS = 1000, YIELDS = 100, NAP_NANOSECONDS = 50 * 1000 };

_Thread_local int locks_held;

void lock_acquire(Lock *lock) {
  locks_held++;
  for (int64_t tries = 0;; tries++) {
    // A lock taken in an earlier epoch belongs to a thread that the fork left behind.
    unsigned holder = atomic_load_explicit(&lock->holder_epoch, memory_order_relaxed);
    if (holder != fork_epoch && atomic_compare_exchange_weak(&lock->holder_epoch, &holder, fork_epoch)) return;
    if (tries < SPINS) continue;
    before_blocking();
    if (tries < SPINS + YIELDS) {
      thread_yield();
    } else {
      thread_sleep(NAP_NANOSECONDS);
    }
  }
}
