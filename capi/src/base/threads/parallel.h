// The process-wide thread pool.
#pragma once

#include <stdint.h>

#include "base/threads/thread_count.h"

typedef void (*ParallelTask)(void *arg, int64_t begin, int64_t end);

// The part of parallel_for that is not inlined: needs count > grain.
void parallel_dispatch(int64_t count, int64_t grain, ParallelTask task, void *arg);

// Covers [0, count) with calls of `task` and returns when all have finished. A range starts at a multiple of
// `grain` (which is at least 1) and ends at one or at `count`. How many grains a range spans varies from run
// to run, so a task whose result depends on its bounds must step through its range a grain at a time.
// Nested calls, and calls made while another thread is using the pool, run on the calling thread.
static inline void parallel_for(int64_t count, int64_t grain, ParallelTask task, void *arg) {
  if (count > grain) {
    parallel_dispatch(count, grain, task, arg);
  } else if (count > 0) {
    task(arg, 0, count);
  }
}

enum { LEAST_SHARE_BYTES = 8 << 10 };

// The part of parallel_pass that is not inlined.
void parallel_share(int64_t count, int64_t grain, int64_t item_bytes, ParallelTask task, void *arg);

// The same for a light pass through memory in order, whose task takes any bounds. Soon after other shared work, its
// operands probably lie in equal parts in the threads' caches. Moving them costs more than the pass, so each thread
// then takes its own part, even of less than a grain.
static inline void parallel_pass(int64_t count, int64_t grain, int64_t item_bytes, ParallelTask task, void *arg) {
  if (count > grain || count * item_bytes >= 2 * LEAST_SHARE_BYTES) {
    parallel_share(count, grain, item_bytes, task, arg);
  } else if (count > 0) {
    task(arg, 0, count);
  }
}
