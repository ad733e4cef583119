// A job is cut into pieces, and each thread is dealt a run of them: its lane. A thread works through its own
// lane from the front, so successive jobs find their data in the same core's cache, and then steals from the
// back of the others. Nobody reads the job before claiming a piece, so the caller waits for pieces, never for
// threads.
#include "base/threads/parallel.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#include "base/blocking.h"
#include "base/common.h"
#include "base/os/clock.h"
#include "base/os/cpus.h"
#include "base/os/futex.h"
#include "base/os/process.h"
#include "base/os/thread.h"
#include "base/threads/interrupt.h"

enum {
  CACHE_LINE = 64,
  ARGUMENT_BYTES = 768,  // a task's argument, and what it points to further up the caller's stack
  MAX_PIECES = UINT16_MAX,
  SPIN_NS = 200000,        // about ten times the cost of waking a sleeping thread
  YIELD_AFTER_NS = 20000,  // from here on, an idle worker gives way to any thread that wants its core
  FRESH_NS = 20000,        // after a job, for which its results are taken to be in the threads' caches
  CALLER_ASLEEP = 1 << 30,
};

// The unclaimed pieces of a lane. The job's thread count is in the same word, so that a worker left over from
// a wider job cannot join a narrower one.
typedef struct {
  uint16_t begin, end;
  uint32_t threads;
} Pieces;

typedef struct {
  alignas(CACHE_LINE) _Atomic Pieces pieces;
  void *_Atomic argument;  // of the job, as a hint
  atomic_bool asleep;
  unsigned cpus_version;  // of the CPUs that its worker runs on
} Lane;

static struct {
  alignas(CACHE_LINE) atomic_bool busy;  // whoever sets this owns `workers` and may post a job
  int workers;
  CpuSet cpus;          // the latest caller's
  atomic_uint wakeups;  // the futex that workers sleep on

  alignas(CACHE_LINE) ParallelTask task;
  void *arg;
  int64_t count, piece_size;
  Interruptible *interruptible;
  unsigned cpus_version;
  atomic_int callers_cpu;
  atomic_uint unfinished;  // pieces, plus CALLER_ASLEEP; the futex that the caller sleeps on

  Lane lanes[MAX_THREADS];  // the caller has the first
} pool;

static _Thread_local int64_t last_job_ns;  // its end, or 0 if that is long ago

static unsigned wake_mask(int lane) { return 1u << (lane % 32); }

// A line that another core holds takes up to 200 ns to come, so those that a job passes around are asked for together.
// Compilers use x86's own instruction only for CPUs that they know to have it, though all others ignore it.
static void prefetch_to_write(const void *line) {
#ifdef __x86_64__
  __asm__ volatile("prefetchw (%0)" : : "r"(line));
#else
  __builtin_prefetch(line, 1);
#endif
}

// Pauses for a moment, and returns the nanoseconds since the first call with this `start`, which begins as 0.
static int64_t spin(int64_t *start) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("isb");
#endif
  int64_t now = clock_ns();
  if (*start == 0) *start = now;
  return now - *start;
}

// A worker stands in for the caller: it runs where the caller may, and stops when the caller is interrupted.
static void join_job(Lane *lane) {
  current_interruptible = pool.interruptible;
  if (lane->cpus_version == pool.cpus_version) return;
  lane->cpus_version = pool.cpus_version;
  set_affinity(&pool.cpus);
}

// Claims a third of what is left in a lane and runs it. Returns the number of pieces run.
static unsigned run_some(int lane, int self) {
  _Atomic Pieces *pieces = &pool.lanes[lane].pieces;
  Pieces seen = atomic_load(pieces), left, taken;
  do {
    if (seen.begin == seen.end || self >= (int)seen.threads) return 0;
    int share = (seen.end - seen.begin + 2) / 3;
    left = taken = seen;
    if (lane == self) {
      left.begin = taken.end = seen.begin + share;
    } else {
      left.end = taken.begin = seen.end - share;
    }
  } while (!atomic_compare_exchange_weak(pieces, &seen, left));

  if (self > 0) join_job(&pool.lanes[self]);
  int64_t end = taken.end * pool.piece_size;
  pool.task(pool.arg, taken.begin * pool.piece_size, end < pool.count ? end : pool.count);
  return taken.end - taken.begin;
}

static void run_lanes(int self, int threads) {
  for (int i = 0; i < threads; i++) {
    unsigned finished = 0;
    for (unsigned ran; (ran = run_some((self + i) % threads, self));) finished += ran;
    if (finished && atomic_fetch_sub(&pool.unfinished, finished) == (finished | CALLER_ASLEEP)) {
      futex_wake_all(&pool.unfinished);
    }
  }
}

static bool has_work(Lane *lane) {
  Pieces pieces = atomic_load(&lane->pieces);
  return pieces.begin != pieces.end;
}

static void wait_for_work(int self) {
  Lane *lane = &pool.lanes[self];
  for (int64_t start = 0; !has_work(lane);) {
    int64_t waited = spin(&start);
    if (waited > SPIN_NS) {
      unsigned wakeups = atomic_load(&pool.wakeups);
      atomic_store(&lane->asleep, true);
      if (!has_work(lane)) futex_wait_masked(&pool.wakeups, wakeups, wake_mask(self));
      // A caller that cleared the flag may have finished alone, but its next job is probably close behind.
      if (!atomic_exchange(&lane->asleep, false)) start = 0;
      leave_cpu(atomic_load_explicit(&pool.callers_cpu, memory_order_relaxed));
    } else if (waited > YIELD_AFTER_NS) {
      thread_yield();
    }
  }
}

static void *worker_main(void *lane) {
  int self = (int)((Lane *)lane - pool.lanes);
  thread_set_name("pytensor");
  for (;;) {
    wait_for_work(self);
    prefetch_to_write(lane);
    const char *argument = atomic_load_explicit(&pool.lanes[self].argument, memory_order_relaxed);
    for (int byte = 0; argument && byte < ARGUMENT_BYTES; byte += CACHE_LINE) __builtin_prefetch(argument + byte);
    leave_cpu(atomic_load_explicit(&pool.callers_cpu, memory_order_relaxed));
    Pieces pieces = atomic_load(&pool.lanes[self].pieces);
    run_lanes(self, (int)pieces.threads);
  }
  return NULL;
}

// Returns how many of the `threads` wanted exist. Workers are never joined, and all they share is static, so
// the process may exit at any time.
static int start_workers(int threads) {
  while (pool.workers + 1 < threads && thread_start(worker_main, &pool.lanes[pool.workers + 1])) pool.workers++;
  return pool.workers + 1 < threads ? pool.workers + 1 : threads;
}

static void deal_pieces(int pieces, int threads) {
  unsigned sleepers = 0;
  for (int i = threads - 1; i >= 0; i--) {
    Lane *lane = &pool.lanes[i];
    Pieces share = {.begin = pieces * i / threads, .end = pieces * (i + 1) / threads, .threads = threads};
    atomic_store_explicit(&lane->argument, pool.arg, memory_order_relaxed);
    atomic_store(&lane->pieces, share);
    if (atomic_load(&lane->asleep) && atomic_exchange(&lane->asleep, false)) sleepers |= wake_mask(i);
  }
  if (sleepers) {
    atomic_fetch_add(&pool.wakeups, 1);
    futex_wake_masked(&pool.wakeups, sleepers);
  }
}

// The interrupt hook may fork, and in the child the pieces will never be finished.
static void wait_for_pieces(unsigned epoch) {
  for (int64_t start = 0; atomic_load(&pool.unfinished) & ~CALLER_ASLEEP && fork_epoch == epoch;) {
    if (spin(&start) < SPIN_NS) continue;
    unsigned state = atomic_fetch_or(&pool.unfinished, CALLER_ASLEEP) | CALLER_ASLEEP;
    if (state != CALLER_ASLEEP) futex_wait_for(&pool.unfinished, state, INTERRUPT_POLL_MS);
    poll_interrupt();
  }
}

static void share_callers_cpus(void) {
  const CpuSet *cpus = own_cpus();
  if (memcmp(&pool.cpus, cpus, sizeof *cpus) != 0) {
    pool.cpus = *cpus;
    pool.cpus_version++;
  }
  atomic_store_explicit(&pool.callers_cpu, current_cpu(), memory_order_relaxed);
}

void parallel_dispatch(int64_t count, int64_t grain, ParallelTask task, void *arg) {
  before_blocking();
  int threads = parallel_threads();
  if (threads == 1 || atomic_load(&pool.busy) || atomic_exchange(&pool.busy, true)) {
    task(arg, 0, count);
    return;
  }
  int64_t piece_size = ((count - 1) / grain / MAX_PIECES + 1) * grain;
  int pieces = (int)((count - 1) / piece_size + 1);
  threads = start_workers(threads < pieces ? threads : pieces);

  unsigned epoch = fork_epoch;
  for (int i = 0; i < threads; i++) prefetch_to_write(&pool.lanes[i]);
  share_callers_cpus();
  pool.interruptible = current_interruptible;
  pool.task = task;
  pool.arg = arg;
  pool.count = count;
  pool.piece_size = piece_size;
  atomic_store_explicit(&pool.unfinished, pieces, memory_order_relaxed);
  deal_pieces(pieces, threads);
  run_lanes(0, threads);
  wait_for_pieces(epoch);
  atomic_store_explicit(&pool.busy, false, memory_order_release);
  last_job_ns = clock_ns();
}

void parallel_share(int64_t count, int64_t grain, int64_t item_bytes, ParallelTask task, void *arg) {
  if (last_job_ns && clock_ns() - last_job_ns > FRESH_NS) last_job_ns = 0;
  int64_t last = last_job_ns, threads = last ? min_i64(parallel_threads(), count * item_bytes / LEAST_SHARE_BYTES) : 1;
  if (threads < 2 || count > 2 * threads * grain) return parallel_for(count, grain, task, arg);
  int64_t line = divide_up(CACHE_LINE, item_bytes);
  parallel_for(count, divide_up(count, threads * line) * line, task, arg);
  if (count <= grain) last_job_ns = last;  // or small passes would keep one another shared for ever
}

// A forked child has none of the workers.
static void forget_workers(void) { memset(&pool, 0, sizeof pool); }

__attribute__((constructor)) static void watch_for_fork(void) { process_at_fork(NULL, NULL, forget_workers); }
