// Whether threads pay for a run of many short kernels depends on how far apart their cores are, and the system moves
// them. So such a run is now and then timed both ways, and keeps to the faster. Its results have the same bits in both.
#pragma once

#include "base/common.h"

// All zeros begins with threads.
typedef struct {
  bool stays_alone;  // on the calling thread, but for the trials
  int run;           // below zero between trials
  int outer_limit;
  int64_t began_ns, usual_ns, other_ns;
} ThreadTrials;

// Around each run.
void thread_trials_begin(ThreadTrials *trials);
void thread_trials_end(ThreadTrials *trials);
