#include "tensorflow/session/shaped_runs.h"

#include "function/constants.h"
#include "function/control/callee.h"
#include "tensorflow/rewriting/specialize.h"
#include "tensorflow/session/standing_run.h"

enum { BYTES_WORTH_TRIMMING = 512 << 10 };

struct ShapedRun {
  Object object;
  Function *function;
  StandingRun standing;
  ARRAY(Tensor *) layouts;  // of the feeds
};

static void destroy_run(Object *object) {
  ShapedRun *run = (ShapedRun *)object;
  standing_run_close(&run->standing);
  release(run->function);
  FOR_EACH(layout, &run->layouts) release(*layout);
  ARRAY_FREE(&run->layouts);
}

static bool takes(const ShapedRun *run, Tensor *const *feeds) {
  for (int i = 0; i < run->layouts.count; i++) {
    if (feeds[i]->dtype != run->layouts.items[i]->dtype || !same_shape(feeds[i], run->layouts.items[i])) return false;
  }
  return true;
}

ShapedRun *shaped_run_for(ShapedRuns *runs, Context *context, const Lowered *lowered, Tensor *const *arguments,
                          Status *status) {
  for (int i = 0; i < runs->count; i++) {
    if (takes(runs->items[i], arguments)) return runs->items[i];
  }
  ShapedRun *run = runs->count < PT_MAX_PLANS ? object_new_zeroed(sizeof *run, destroy_run, status) : NULL;
  if (!run) return NULL;
  for (int i = 0; status_ok(status) && i < lowered->function->argument_count - lowered->resources.count; i++) {
    Tensor **layout = ARRAY_APPEND(&run->layouts, 1, status);
    if (layout) *layout = dense_layout(arguments[i], status);
  }
  if (status_ok(status) && (run->function = specialize(context, lowered->function, arguments, status)))
    return runs->items[runs->count++] = run;
  release(run);
  return NULL;
}

void shaped_runs_clear(ShapedRuns *runs) {
  while (runs->count > 0) release(runs->items[--runs->count]);
}

bool shaped_run_apply(Frame *frame, ShapedRun *run, Tensor *const *arguments, Tensor **results) {
  Function *function = run->function;
  if (standing_run_try(&run->standing, frame, function, arguments, results)) return status_ok(frame->status);
  bool had_plan = function->plans[1] != NULL;
  bool ok = function_apply(frame, function, arguments, function->argument_count, results);
  // The run that makes a plan gives each result a block of its own. Later ones have one arena, and no use for those.
  if (!had_plan && function->plans[1] && memory_cached_bytes() > BYTES_WORTH_TRIMMING) memory_trim();
  return ok;
}

bool shaped_run_has_plan(const ShapedRun *run) {
  const Plan *plan = run->function->plans[1];
  return plan && plan->is_usable;
}
