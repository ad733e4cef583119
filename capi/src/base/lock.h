// A one-word lock that needs no set-up, tells the embedder before it waits, and is free in a forked child.
#pragma once

#include <stdatomic.h>

typedef struct {
  atomic_uint holder_epoch;  // 0 when free; otherwise the fork epoch in which it was taken
} Lock;

// By this thread. While there are any, it must not run the embedder's code, which could want the same lock.
extern _Thread_local int locks_held;

void lock_acquire(Lock *lock);

static inline void lock_release(Lock *lock) {
  atomic_store_explicit(&lock->holder_epoch, 0, memory_order_release);
  locks_held--;
}
