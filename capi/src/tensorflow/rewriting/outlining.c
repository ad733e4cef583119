#include "tensorflow/rewriting/outlining.h"

#include "tensorflow/lowering/draft.h"

static void push_values(Draft *draft, Values *values, Tensor *const *tensors, int count) {
  for (int i = 0; i < count; i++)
    draft_push(draft, values,
               is_constant(tensors[i]) ? draft_constant(draft, tensors[i]) : symbol_of(tensors[i])->note);
}

static void push_new_values(Draft *draft, Values *values, Tensor *const *tensors, int count) {
  for (int i = 0; i < count; i++) {
    int value = draft_value(draft, tensors[i]->dtype);
    if (symbol_of(tensors[i])) symbol_of(tensors[i])->note = value;
    draft_push(draft, values, value);
  }
}

static Function *function_of(Frame *frame, const Steps *steps, const Tensors *arguments, const Tensors *results) {
  Draft draft;
  draft_begin(&draft, frame);
  Values taken = {0}, used = {0};
  push_new_values(&draft, &taken, arguments->items, arguments->count);
  for (int i = 0; draft_ok(&draft) && i < steps->count; i++, used.count = 0) {
    const Step *step = steps->items[i];
    push_values(&draft, &used, step->in, step->input_count);
    push_new_values(&draft, &used, step->out, step->output_count);
    DraftOp op = {step->op, step->attrs, used.items, step->input_count, NULL, step->output_count, NO_VALUE};
    if (draft_ok(&draft)) draft_append(&draft, &op, used.items + step->input_count);
  }
  push_values(&draft, &used, results->items, results->count);
  Function *function = stretch_function(&draft, &(Stretch){0, draft.steps.count, used.items, used.count}, &taken);
  ARRAY_FREE(&taken);
  ARRAY_FREE(&used);
  draft_end(&draft);
  return function;
}

// One step whose shapes depend on values leaves its whole function without a plan, as a detector's last ones would. So
// the steps that can run ahead of all such become a function of their own.

enum { FEWEST_STEPS_APART = 8 };
enum { MADE_LATER, MADE_AHEAD, PASSED_ON };

static bool runs_ahead(const Step *step, bool is_first) {
  for (int i = 0; i < step->input_count; i++) {
    if (maker_of(step->in[i]) && symbol_of(step->in[i])->note == MADE_LATER) return false;
  }
  return step->has_shapes && !step->op->stateful && (is_first || !must_run(step->op));
}

static void pass_on(Rewriter *rewriter, Tensor *const *tensors, int count, Tensors *passed) {
  for (int i = 0; i < count; i++) {
    if (!maker_of(tensors[i]) || symbol_of(tensors[i])->note != MADE_AHEAD) continue;
    symbol_of(tensors[i])->note = PASSED_ON;
    push_tensor(rewriter, passed, tensors[i]);
  }
}

static void push_step(Rewriter *rewriter, Steps *steps, Step *step) {
  Step **added = rewriter_ok(rewriter) ? ARRAY_APPEND(steps, 1, rewriter->owner->status) : NULL;
  if (added) *added = step;
}

// `later` begins with the call. Gives whether the split is worth making.
static bool split_steps(Rewriter *rewriter, Steps *ahead, Steps *later, Tensors *passed) {
  bool has_unknown_shapes = false;
  FOR_EACH(each, &rewriter->steps) {
    Step *step = *each;
    bool is_ahead = runs_ahead(step, later->count == 1);
    push_step(rewriter, is_ahead ? ahead : later, step);
    if (!is_ahead) pass_on(rewriter, step->in, step->input_count, passed);
    for (int i = 0; i < step->output_count; i++) {
      if (symbol_of(step->out[i])) symbol_of(step->out[i])->note = is_ahead ? MADE_AHEAD : MADE_LATER;
      has_unknown_shapes |= !has_shape(step->out[i]);
    }
  }
  pass_on(rewriter, rewriter->results.items, rewriter->results.count, passed);
  return rewriter_ok(rewriter) && has_unknown_shapes && ahead->count >= FEWEST_STEPS_APART;
}

static void describe_call(Rewriter *rewriter, const Steps *ahead, const Tensors *passed, Step *call) {
  const Tensors *arguments = &rewriter->arguments;
  int64_t *dtypes = frame_array(rewriter->owner, passed->count, sizeof *dtypes);
  for (int i = 0; dtypes && i < passed->count; i++) dtypes[i] = passed->items[i]->dtype;
  set_attr(call->op, call->attrs, ATTR_Tout, (Attr){.ints = dtypes, .count = passed->count});
  set_attr(call->op, call->attrs, ATTR_f, (Attr){.function = function_of(rewriter->owner, ahead, arguments, passed)});
  call->in = arguments->items, call->input_count = arguments->count;
  call->out = passed->items, call->output_count = passed->count;
}

Function *outline_steps(Rewriter *rewriter, bool hides_shapes) {
  drop_unused_steps(rewriter);
  if (!rewriter_ok(rewriter)) return NULL;
  Steps ahead = {0}, later = {0};
  Tensors passed = {0};
  Attr attrs[OP_MAX_ATTRS] = {0};
  Step call = {.op = &op_table[OP_PartitionedCall], .attrs = attrs};
  push_step(rewriter, &later, &call);
  bool is_split = split_steps(rewriter, &ahead, &later, &passed);
  if (is_split) describe_call(rewriter, &ahead, &passed, &call);
  Function *function =
      function_of(rewriter->owner, is_split ? &later : &rewriter->steps, &rewriter->arguments, &rewriter->results);
  if (function) function->hides_shapes |= hides_shapes;
  ARRAY_FREE(&ahead);
  ARRAY_FREE(&later);
  ARRAY_FREE(&passed);
  return function;
}
