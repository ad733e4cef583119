// What a lowered run has been specialized into, for feeds of some shapes.
#pragma once

#include "tensorflow/lowering/run.h"

// A counted object.
typedef struct ShapedRun ShapedRun;

// All zeros has none.
typedef struct {
  ShapedRun *items[PT_MAX_PLANS];
  int count;
} ShapedRuns;

// The one for these arguments, of which the feeds come first. It is borrowed. NULL on failure, or if there is no room.
ShapedRun *shaped_run_for(Frame *frame, ShapedRuns *runs, Context *context, const Lowered *lowered,
                          Tensor *const *arguments);
void shaped_runs_clear(ShapedRuns *runs);

// As function_apply. Any number of threads may.
bool shaped_run_apply(Frame *frame, ShapedRun *run, Tensor *const *arguments, Tensor **results);
// Whether it has been seen that the shapes of its results follow from those of its feeds.
bool shaped_run_has_plan(const ShapedRun *run);
