// Makes Functions of the stretches of a draft.
#include "tensorflow/lowering/draft.h"

static bool has_note(const Draft *draft, int value) { return draft_at(draft, value)->stamp == draft->stamp; }

static void note(Draft *draft, int value, int number) {
  draft_at(draft, value)->stamp = draft->stamp;
  draft_at(draft, value)->note = number;
}

#define FOR_EACH_STEP(step, draft, stretch)                                     \
  for (int at = (stretch)->begin; draft_ok(draft) && at < (stretch)->end; at++) \
    for (const DraftStep *step = &(draft)->steps.items[at]; step && step->instruction.op; step = NULL)

static void add_argument(Draft *draft, const Stretch *stretch, int value, Values *arguments) {
  const DraftValue *used = draft_at(draft, value);
  bool is_plain = used->constant && used->dtype != TF_RESOURCE;
  if (is_plain || used->made_by >= stretch->begin || has_note(draft, value)) return;
  note(draft, value, 0);
  draft_push(draft, arguments, value);
}

void stretch_add_arguments(Draft *draft, const Stretch *stretch, Values *arguments) {
  if (!draft_ok(draft)) return;
  draft->stamp++;
  FOR_EACH(argument, arguments) note(draft, *argument, 0);
  FOR_EACH_STEP(step, draft, stretch) {
    for (int i = 0; i < step->instruction.input_count; i++)
      add_argument(draft, stretch, step_operands(draft, step)[i], arguments);
  }
  for (int i = 0; i < stretch->result_count; i++) add_argument(draft, stretch, stretch->results[i], arguments);
}

// A plan expects each instruction to give the shapes that it gave before. It sees what they depend on among the inputs
// and the variables that are arguments, but not in a table, a file or any other variable.
static bool hides_shapes(const Draft *draft, const DraftStep *step) {
  const Instruction *instruction = &step->instruction;
  const OpDef *op = instruction->op;
  bool uses_resource = instruction->input_count && draft_at(draft, step_operands(draft, step)[0])->dtype == TF_RESOURCE;
  if (!op->stateful || op->runs_functions || instruction->output_count == 0) return false;
  return uses_resource ? !only_reads_variable(op) : op == &op_table[OP_RestoreV2];
}

static int local_of(Draft *draft, Function *function, int value) {
  Tensor *constant = draft_at(draft, value)->constant;
  if (has_note(draft, value)) return draft_at(draft, value)->note;
  if (!constant) invalid(draft->frame->status, "a tensor is used outside the loop or the branch that makes it");
  if (!draft_ok(draft)) return NO_LOCAL;
  function->hides_shapes |= constant->dtype == TF_RESOURCE;
  note(draft, value, function_add_constant(function, constant, draft->frame->status));
  return draft_at(draft, value)->note;
}

static void add_step(Draft *draft, Function *function, const DraftStep *step, Values *locals) {
  Instruction instruction = step->instruction;
  const int *operands = step_operands(draft, step);
  locals->count = 0;
  for (int i = 0; i < instruction.input_count; i++) draft_push(draft, locals, local_of(draft, function, operands[i]));
  if (!draft_ok(draft)) return;
  int first = function_add_instruction(function, instruction, locals->items, draft->frame->status);
  for (int i = 0; i < instruction.output_count; i++) note(draft, operands[instruction.input_count + i], first + i);
  function->hides_shapes |= hides_shapes(draft, step);
  function->can_fail |= instruction.op->checks_values != 0;
}

Function *stretch_function(Draft *draft, const Stretch *stretch, const Values *arguments) {
  Status *status = draft->frame->status;
  Function *function = draft_ok(draft) ? frame_own(draft->frame, function_new(status)) : NULL;
  draft->stamp++;
  for (int i = 0; draft_ok(draft) && i < arguments->count; i++) function_add_parameter(function, NULL, status);
  for (int i = 0; draft_ok(draft) && i < arguments->count; i++) {
    Instruction read = {DO_READ, .input_count = 1, .output_count = 1};
    note(draft, arguments->items[i],
         function_add_instruction(function, read, &function->parameters.items[i].local, status));
  }
  Values locals = {0};
  FOR_EACH_STEP(step, draft, stretch) add_step(draft, function, step, &locals);
  ARRAY_FREE(&locals);
  for (int i = 0; draft_ok(draft) && i < stretch->result_count; i++)
    function_add_result(function, (Result){.local = local_of(draft, function, stretch->results[i])}, status);
  if (!draft_ok(draft)) return NULL;
  function->returns_followed = true;
  function_finish(function);
  return function;
}

// Notes the step of each value's last use.
static void drop_unneeded(Draft *draft, const Stretch *stretch) {
  draft->stamp++;
  for (int i = 0; i < stretch->result_count; i++) note(draft, stretch->results[i], stretch->end);
  for (int at = stretch->end - 1; at >= stretch->begin; at--) {
    DraftStep *step = &draft->steps.items[at];
    Instruction *instruction = &step->instruction;
    const int *operands = step_operands(draft, step);
    bool is_needed = instruction->op && must_run(instruction->op);
    for (int i = 0; i < instruction->output_count; i++)
      is_needed |= has_note(draft, operands[instruction->input_count + i]);
    if (!is_needed) instruction->op = NULL;
    for (int i = -1; instruction->op && i < instruction->input_count; i++) {
      int used = i < 0 ? step->condition : operands[i];
      if (used != NO_VALUE && !has_note(draft, used)) note(draft, used, at);
    }
  }
}

// The steps from `begin` that have one condition. Its results are what later steps use.
static Stretch find_conditional(Draft *draft, int begin, int end) {
  const DraftStep *steps = draft->steps.items;
  Stretch run = {.begin = begin, .end = begin};
  int outputs = 0;
  while (run.end < end && (!steps[run.end].instruction.op || steps[run.end].condition == steps[begin].condition))
    outputs += steps[run.end++].instruction.output_count;
  int *results = draft_array(draft, outputs);
  FOR_EACH_STEP(step, draft, &run) {
    const int *made = step_operands(draft, step) + step->instruction.input_count;
    for (int i = 0; i < step->instruction.output_count; i++) {
      if (has_note(draft, made[i]) && draft_at(draft, made[i])->note >= run.end) results[run.result_count++] = made[i];
    }
  }
  run.results = results;
  return run;
}

// When the steps do not run, zeros stand for their results. Only steps that do not run either would read those.
static void put_in_if(Draft *draft, const Stretch *run) {
  Frame *frame = draft->frame;
  const OpDef *op = &op_table[OP_If];
  int64_t *dtypes = frame_array(frame, run->result_count, sizeof *dtypes);
  int *zeros = draft_array(draft, run->result_count);
  for (int i = 0; draft_ok(draft) && i < run->result_count; i++) {
    dtypes[i] = draft_at(draft, run->results[i])->dtype;
    zeros[i] = draft_constant(draft, frame_zeros(frame, dtypes[i], 0, NULL));
  }
  Values arguments = {0}, inputs = {0};
  stretch_add_arguments(draft, run, &arguments);
  Stretch skipped = {.results = zeros, .result_count = run->result_count};
  Attr attrs[OP_MAX_ATTRS] = {0};
  set_attr(op, attrs, ATTR_Tout, (Attr){.ints = dtypes, .count = run->result_count});
  set_attr(op, attrs, ATTR_then_branch, (Attr){.function = stretch_function(draft, run, &arguments)});
  set_attr(op, attrs, ATTR_else_branch, (Attr){.function = stretch_function(draft, &skipped, &arguments)});
  draft_push(draft, &inputs, draft->steps.items[run->begin].condition);
  FOR_EACH(argument, &arguments) draft_push(draft, &inputs, *argument);
  for (int at = run->begin; at < run->end; at++) draft->steps.items[at].instruction.op = NULL;
  DraftOp branch = {op, attrs, inputs.items, inputs.count, NULL, run->result_count, NO_VALUE};
  if (draft_ok(draft)) draft->steps.items[run->begin] = draft_step(draft, &branch, run->results);
  ARRAY_FREE(&arguments);
  ARRAY_FREE(&inputs);
}

void stretch_settle(Draft *draft, const Stretch *stretch) {
  if (!draft_ok(draft)) return;
  drop_unneeded(draft, stretch);
  ARRAY(Stretch) runs = {0};
  for (int at = stretch->begin; draft_ok(draft) && at < stretch->end; at++) {
    const DraftStep *step = &draft->steps.items[at];
    if (!step->instruction.op || step->condition == NO_VALUE) continue;
    Stretch run = find_conditional(draft, at, stretch->end), *added = ARRAY_APPEND(&runs, 1, draft->frame->status);
    if (added) *added = run;
    at = run.end - 1;
  }
  for (int i = 0; draft_ok(draft) && i < runs.count; i++) put_in_if(draft, &runs.items[i]);
  ARRAY_FREE(&runs);
}
