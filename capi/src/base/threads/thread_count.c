#include "base/threads/thread_count.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/common.h"
#include "base/os/clock.h"
#include "base/os/process.h"

#define AFFINITY_LIFETIME_NS (10 * NS_PER_MS)

enum { UNREAD = -1 };

static atomic_int chosen_threads;                // or 0
static atomic_int environment_threads = UNREAD;  // or 0
static atomic_int quota_threads = UNREAD;
static _Thread_local int thread_cap;

static _Thread_local struct {
  CpuSet cpus;
  int64_t expiry_ns;
} affinity;

const CpuSet *own_cpus(void) {
  int64_t now = coarse_clock_ns();
  if (now >= affinity.expiry_ns) {
    get_affinity(&affinity.cpus);
    affinity.expiry_ns = now + AFFINITY_LIFETIME_NS;
  }
  return &affinity.cpus;
}

void forget_own_cpus(void) { affinity.expiry_ns = 0; }

static int clamp_threads(long n) { return n <= 0 ? 0 : n < MAX_THREADS ? (int)n : MAX_THREADS; }

static int read_environment(void) {
  static const char *const names[] = {"PYTENSOR_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "OMP_NUM_THREADS"};
  int threads = 0;
  for (int i = 0; !threads && i < COUNT_OF(names); i++) {
    const char *setting = environment_variable(names[i]);
    // OpenMP's may be a list, which starts with the outermost level.
    if (setting) threads = clamp_threads(strtol(setting, NULL, 10));
  }
  return threads;
}

static int default_threads(void) {
  int threads = environment_threads;
  if (threads == UNREAD) environment_threads = threads = read_environment();
  if (threads) return threads;
  threads = quota_threads;
  if (threads == UNREAD) quota_threads = threads = clamp_threads(cpu_quota());
  return (int)min_i64(threads, own_cpus()->count);
}

int parallel_threads(void) {
  int threads = chosen_threads;
  if (!threads) threads = default_threads();
  return thread_cap > 0 && thread_cap < threads ? thread_cap : threads;
}

static void forget_defaults(void) {
  environment_threads = quota_threads = UNREAD;
  forget_own_cpus();
}

// A forked child may be given other limits than its parent.
__attribute__((constructor)) static void watch_for_fork(void) { process_at_fork(NULL, NULL, forget_defaults); }

void parallel_set_threads(int n) {
  chosen_threads = clamp_threads(n);
  forget_defaults();
}

int parallel_limit_this_thread(int n) {
  int previous = thread_cap;
  thread_cap = n;
  return previous;
}
