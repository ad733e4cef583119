#include "tensorflow/session/thread_trials.h"

#include "base/os/clock.h"
#include "base/threads/thread_count.h"

// A trial times some runs in the usual way, and then as many in the other. The fastest of each counts.
enum { TIMED_RUNS = 4, RUNS_BETWEEN = 200, LONGEST_PAUSE = 1 << 20 };

static bool is_alone(const ThreadTrials *trials) { return trials->stays_alone != (trials->run >= TIMED_RUNS); }

void thread_trials_begin(ThreadTrials *trials) {
  if (is_alone(trials)) trials->outer_limit = parallel_limit_this_thread(1);
  if (trials->run >= 0) trials->began_ns = clock_ns();
}

// The slower the other way, the rarer the trials, so that they never take more than a hundredth or two of the time.
static void decide(ThreadTrials *trials) {
  bool changes = trials->other_ns < trials->usual_ns - trials->usual_ns / 32;
  trials->stays_alone ^= changes;
  trials->run = -min_i64(RUNS_BETWEEN * max_i64(trials->other_ns / max_i64(trials->usual_ns, 1), 1), LONGEST_PAUSE);
}

void thread_trials_end(ThreadTrials *trials) {
  if (is_alone(trials)) parallel_limit_this_thread(trials->outer_limit);
  int run = trials->run++;
  if (run < 0) return;
  int64_t elapsed = clock_ns() - trials->began_ns, *best = run < TIMED_RUNS ? &trials->usual_ns : &trials->other_ns;
  *best = run % TIMED_RUNS == 0 ? elapsed : min_i64(*best, elapsed);
  if (trials->run == 2 * TIMED_RUNS) decide(trials);
}
