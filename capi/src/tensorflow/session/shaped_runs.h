// The functions that a lowered run has been specialized into, each for feeds of some shapes.
#pragma once

#include "tensorflow/lowering/run.h"

typedef struct {
  Function *function;
  Tensor **layouts;  // of the feeds
} ShapedRun;

// All zeros has none.
typedef struct {
  ShapedRun items[PT_MAX_PLANS];
  int count, feed_count;
} ShapedRuns;

// The function to run on these arguments, of which the feeds come first. Once there is no more room, it is the lowered
// one itself. It is borrowed, or NULL on failure.
Function *shaped_run_for(ShapedRuns *runs, Context *context, const Lowered *lowered, Tensor *const *arguments,
                         Status *status);
void shaped_runs_clear(ShapedRuns *runs);
