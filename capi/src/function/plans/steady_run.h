// Runs a plan of nothing but kernels many times, as a loop does. All its memory and headers are made once, so a run
// only sets addresses.
#pragma once

#include "function/plans/plan.h"

typedef struct SteadyRun SteadyRun;

// For arguments with these layouts, of which only the first `changing` will lie elsewhere in later runs. The frame owns
// it. It gives NULL with an OK status if the plan does not suit.
SteadyRun *steady_open(Frame *frame, const Plan *plan, Tensor *const *arguments, int changing);

// The layout in which the plan gives a result, and whether it has to be copied from there.
const Tensor *steady_result(const SteadyRun *run, int index, bool *is_copied);

// Takes the address of each changing argument, and fills a dense tensor at the address for each result. None overlap.
bool steady_run(SteadyRun *run, char *const *arguments, char *const *results);
