// Giving up a long wait or long work because the embedder asks for it, as on Ctrl-C.
//
//   Interruptible work;
//   interruptible_begin(&work);
//   for (...) { if (should_stop(cost)) break; ... }     here, or in any parallel_for task
//   if (!interruptible_end(&work)) the result is incomplete
//
// The embedder's hook may run any code, ops included. So it is asked only on the thread that began the work, and never
// while that thread holds a Lock. That is also why a write in place always finishes.
#pragma once

#include <stdatomic.h>

#include "base/common.h"

enum {
  INTERRUPT_POLL_MS = 10,        // for a thread that waits
  INTERRUPT_POLL_COST = 1 << 22  // for one that works, in multiply-adds
};

void set_interrupt_hook(bool (*hook)(void));

// Asks the hook now. Call it after before_blocking.
bool wait_is_interrupted(void);

typedef struct Interruptible {
  atomic_bool stopped;
  const void *owner;     // stands for the thread that began it
  int64_t last_poll_ns;  // by that thread, or 0
  struct Interruptible *outer;
} Interruptible;

// The work that this thread is doing or helping with, or NULL.
extern _Thread_local Interruptible *current_interruptible;

void interruptible_begin(Interruptible *work);
// False if the work was stopped.
bool interruptible_end(Interruptible *work);

// Whether the current work has been stopped. It asks the hook when that is due.
bool poll_interrupt(void);

// The same for an inner loop, which is about to do `cost` multiply-adds. Once true, it stays so until the work ends.
static inline bool should_stop(int64_t cost) {
  extern _Thread_local uint64_t cost_since_poll;
  return UNLIKELY((cost_since_poll += cost) >= INTERRUPT_POLL_COST) && poll_interrupt();
}
