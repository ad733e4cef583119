// Turns stretches of a draft into If, Case and While ops.
#include "tensorflow/lowering/draft.h"

// Adds the step in place of those from `begin`. Its outputs have the dtypes of `like`.
static void replace_steps(Draft *draft, int begin, DraftOp op, Attr *attrs, const int *like, int *outputs) {
  int64_t *types = draft_ok(draft) ? frame_array(draft->frame, op.output_count, sizeof *types + 1) : NULL;
  if (!types) return;
  uint8_t *dtypes = (uint8_t *)(types + op.output_count);
  for (int i = 0; i < op.output_count; i++) types[i] = dtypes[i] = draft_at(draft, like[i])->dtype;
  set_attr(op.op, attrs, ATTR_Tout, (Attr){.ints = types, .count = op.output_count});
  op.attrs = attrs, op.dtypes = dtypes;
  draft->steps.count = begin;
  draft_op(draft, &op, outputs);
}

void draft_branches(Draft *draft, OpName name, int selector, Stretch *branches, int count, int condition,
                    int *outputs) {
  const OpDef *op = &op_table[name];
  Values arguments = {0}, inputs = {0};
  for (int i = 0; i < count; i++) {
    stretch_settle(draft, &branches[i]);
    stretch_add_arguments(draft, &branches[i], &arguments);
  }
  Function **functions = frame_array(draft->frame, count, sizeof *functions);
  for (int i = 0; functions && i < count; i++) functions[i] = stretch_function(draft, &branches[i], &arguments);
  draft_push(draft, &inputs, selector);
  FOR_EACH(argument, &arguments) draft_push(draft, &inputs, *argument);
  if (draft_ok(draft)) {
    Attr attrs[OP_MAX_ATTRS] = {0};
    set_attr(op, attrs, ATTR_branches, (Attr){.functions = functions, .count = count});
    set_attr(op, attrs, ATTR_then_branch, (Attr){.function = functions[0]});
    set_attr(op, attrs, ATTR_else_branch, (Attr){.function = functions[count - 1]});
    DraftOp step = {op, NULL, inputs.items, inputs.count, NULL, branches[0].result_count, condition};
    replace_steps(draft, branches[0].begin, step, attrs, branches[0].results, outputs);
  }
  ARRAY_FREE(&arguments);
  ARRAY_FREE(&inputs);
}

typedef struct {
  int first, count;
  const int *by;  // for each of the values from `first`
} Renaming;

static int renamed(const Renaming *renaming, int value) {
  int index = value - renaming->first;
  return index >= 0 && index < renaming->count ? renaming->by[index] : value;
}

static void rename_values(Draft *draft, Stretch *stretch, const Renaming *renaming) {
  int *results = draft_array(draft, stretch->result_count);
  if (!results) return;
  for (int i = 0; i < stretch->result_count; i++) results[i] = renamed(renaming, stretch->results[i]);
  stretch->results = results;
  for (int at = stretch->begin; at < stretch->end; at++) {
    DraftStep *step = &draft->steps.items[at];
    int *inputs = step_operands(draft, step);
    for (int i = 0; i < step->instruction.input_count; i++) inputs[i] = renamed(renaming, inputs[i]);
    step->condition = renamed(renaming, step->condition);
  }
}

// The While carries only what the body changes. It reads the rest from outside, where they may be constants.
void draft_loop(Draft *draft, int state, const int *initial, int count, Stretch *test, Stretch *body, int condition,
                int *outputs) {
  int *current = draft_array(draft, 2 * count);
  if (!current) return;
  int *next = current + count, carried = 0;
  Values arguments = {0}, inputs = {0};
  for (int i = 0; i < count; i++) {
    bool changes = body->results[i] != state + i && body->results[i] != initial[i];
    current[i] = changes ? state + i : initial[i];
    if (!changes) continue;
    next[carried++] = body->results[i];
    draft_push(draft, &arguments, state + i);
    draft_push(draft, &inputs, initial[i]);
  }
  body->results = next, body->result_count = carried;
  Stretch *parts[] = {test, body};
  for (int i = 0; i < 2; i++) {
    rename_values(draft, parts[i], &(Renaming){state, count, current});
    stretch_settle(draft, parts[i]);
    stretch_add_arguments(draft, parts[i], &arguments);
  }
  for (int i = carried; i < arguments.count; i++) draft_push(draft, &inputs, arguments.items[i]);
  const OpDef *op = &op_table[OP_While];
  Attr attrs[OP_MAX_ATTRS] = {0};
  set_attr(op, attrs, ATTR_cond, (Attr){.function = stretch_function(draft, test, &arguments)});
  set_attr(op, attrs, ATTR_body, (Attr){.function = stretch_function(draft, body, &arguments)});
  int *final = draft_array(draft, inputs.count);
  DraftOp step = {op, NULL, inputs.items, inputs.count, NULL, inputs.count, condition};
  replace_steps(draft, test->begin, step, attrs, inputs.items, final);
  for (int i = 0; draft_ok(draft) && i < count; i++) outputs[i] = current[i] == state + i ? *final++ : initial[i];
  ARRAY_FREE(&arguments);
  ARRAY_FREE(&inputs);
}
