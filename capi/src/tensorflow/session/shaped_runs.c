#include "tensorflow/session/shaped_runs.h"

#include "function/constants.h"
#include "tensorflow/rewriting/specialize.h"

static bool takes(const ShapedRun *run, Tensor *const *feeds, int count) {
  for (int i = 0; i < count; i++) {
    if (feeds[i]->dtype != run->layouts[i]->dtype || !same_shape(feeds[i], run->layouts[i])) return false;
  }
  return true;
}

static void free_run(ShapedRun *run, int feed_count) {
  release(run->function);
  for (int i = 0; run->layouts && i < feed_count; i++) release(run->layouts[i]);
  scratch_free(run->layouts);
}

Function *shaped_run_for(ShapedRuns *runs, Context *context, const Lowered *lowered, Tensor *const *arguments,
                         Status *status) {
  int feed_count = runs->feed_count = lowered->function->argument_count - lowered->resources.count;
  for (int i = 0; i < runs->count; i++) {
    if (takes(&runs->items[i], arguments, feed_count)) return runs->items[i].function;
  }
  if (runs->count == PT_MAX_PLANS) return lowered->function;
  ShapedRun run = {.layouts = scratch_array(feed_count, sizeof *run.layouts, status)};
  for (int i = 0; run.layouts && i < feed_count; i++) run.layouts[i] = dense_layout(arguments[i], status);
  if (status_ok(status)) run.function = specialize(context, lowered->function, arguments, status);
  if (run.function) runs->items[runs->count++] = run;
  if (!run.function) free_run(&run, feed_count);
  return run.function;
}

void shaped_runs_clear(ShapedRuns *runs) {
  while (runs->count > 0) free_run(&runs->items[--runs->count], runs->feed_count);
}
