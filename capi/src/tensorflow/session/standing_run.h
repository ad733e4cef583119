// A small function's plan that stays open between calls, with its arena and the headers of its operands. Making those
// anew takes a small model as long as its kernels do. One thread at a time has it, and the others go without.
#pragma once

#include "function/plans/steady_run.h"
#include "tensorflow/session/thread_trials.h"

// A plan that is open for one of the threads that share out the pieces of a batch (rewriting/pieces.h).
typedef struct OpenPlan OpenPlan;

// All zeros is one that has not been opened.
typedef struct {
  atomic_bool is_taken;  // guards the rest; it stays set if the function does not suit
  const Plan *plan;
  OpenPlan *shares;  // room for one for each piece, in scratch memory
  int pieces, opened;
  ThreadTrials trials;
} StandingRun;

bool runs_on_host(const Frame *frame, Tensor *const *arguments, int count);

// As function_apply on each piece, for arguments of the same shapes each time, but it gives false if it has not run the
// function.
bool standing_run_try(StandingRun *run, Frame *frame, const Function *function, int pieces, Tensor *const *arguments,
                      Tensor **results);
void standing_run_close(StandingRun *run);
