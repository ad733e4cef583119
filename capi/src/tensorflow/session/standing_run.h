// A small function's plan that stays open between calls, with its arena and the headers of its operands. Making those
// anew takes a small model as long as its kernels do. One thread at a time has it, and the others go without.
#pragma once

#include "function/plans/steady_run.h"
#include "tensorflow/session/thread_trials.h"

// All zeros is one that has not been opened.
typedef struct {
  atomic_bool is_taken;  // guards the rest; it stays set if the function does not suit
  Frame frame;           // owns `steady`
  SteadyRun *steady;
  char **addresses;  // of the arguments, and then of the results
  ThreadTrials trials;
} StandingRun;

// As function_apply, for arguments of the same shapes each time, but it gives false if it has not run the function.
bool standing_run_try(StandingRun *run, Frame *frame, const Function *function, Tensor *const *arguments,
                      Tensor **results);
void standing_run_close(StandingRun *run);
