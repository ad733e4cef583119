#include "tensorflow/session/shaped_runs.h"

#include "function/constants.h"
#include "function/control/callee.h"
#include "ops.h"
#include "runtime/dispatch/profile.h"
#include "tensorflow/rewriting/specialize.h"
#include "tensorflow/session/standing_run.h"

enum { BYTES_WORTH_TRIMMING = 512 << 10 };

struct ShapedRun {
  Object object;
  Function *function;  // for one piece
  int pieces;
  bool is_on_host;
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

ShapedRun *shaped_run_for(Frame *frame, ShapedRuns *runs, Context *context, const Lowered *lowered,
                          Tensor *const *arguments) {
  Status *status = frame->status;
  bool is_on_host = runs_on_host(frame, arguments, lowered->function->argument_count);
  for (int i = 0; i < runs->count; i++) {
    if (runs->items[i]->is_on_host == is_on_host && takes(runs->items[i], arguments)) return runs->items[i];
  }
  ShapedRun *run = runs->count < PT_MAX_PLANS ? object_new_zeroed(sizeof *run, destroy_run, status) : NULL;
  if (!run) return NULL;
  run->is_on_host = is_on_host, run->pieces = 1;
  for (int i = 0; status_ok(status) && i < lowered->function->argument_count - lowered->resources.count; i++) {
    Tensor **layout = ARRAY_APPEND(&run->layouts, 1, status);
    if (layout) *layout = dense_layout(arguments[i], status);
  }
  if (status_ok(status))
    run->function = specialize(context, lowered->function, arguments, is_on_host ? &run->pieces : NULL, status);
  if (run->function) return runs->items[runs->count++] = run;
  release(run);
  return NULL;
}

void shaped_runs_clear(ShapedRuns *runs) {
  while (runs->count > 0) release(runs->items[--runs->count]);
}

static bool has_plan(const Function *function) { return function->plans[1] && function->plans[1]->is_usable; }

// A profile sees the ops of the run that makes the plan, and later runs as a whole.
static bool apply(Frame *frame, Function *function, Tensor *const *arguments, Tensor **results) {
  int64_t start = frame->outermost || !has_plan(function) ? 0 : profile_clock();
  bool ok = function_apply(frame, function, arguments, function->argument_count, results);
  if (start) profile_add(PT_EVENT_OP, "SessionRun", &host_device, start, 0);
  return ok;
}

static bool apply_to_pieces(Frame *frame, Function *function, int pieces, Tensor *const *arguments, Tensor **results) {
  int taken = function->argument_count, count = taken + function->results.count;
  if (pieces == 1) return apply(frame, function, arguments, results);
  // Each argument's pieces, each result's, and then one piece of each.
  Tensor **all = frame_array(frame, count * (pieces + 1), sizeof *all), *axis = frame_scalar(frame, TF_INT32, 0);
  if (!all) return false;
  Tensor **one = all + count * pieces;
  for (int i = 0; i < taken; i++) op_Split(frame, axis, arguments[i], pieces, all + i * pieces);
  for (int piece = 0; piece < pieces; piece++) {
    for (int i = 0; i < taken; i++) one[i] = all[i * pieces + piece];
    if (!status_ok(frame->status) || !apply(frame, function, one, one + taken)) return false;
    for (int i = taken; i < count; i++) all[i * pieces + piece] = one[i];
  }
  for (int i = taken; i < count; i++) results[i - taken] = op_ConcatV2(frame, all + i * pieces, pieces, axis);
  return status_ok(frame->status);
}

bool shaped_run_apply(Frame *frame, ShapedRun *run, Tensor *const *arguments, Tensor **results) {
  Function *function = run->function;
  if (standing_run_try(&run->standing, frame, function, run->pieces, arguments, results))
    return status_ok(frame->status);
  bool had_plan = function->plans[1] != NULL;
  bool ok = apply_to_pieces(frame, function, run->pieces, arguments, results);
  // The run that makes a plan gives each result a block of its own. Later ones have one arena, and no use for those.
  if (!had_plan && function->plans[1] && memory_cached_bytes() > BYTES_WORTH_TRIMMING) memory_trim();
  return ok;
}

bool shaped_run_has_plan(const ShapedRun *run) { return has_plan(run->function); }
