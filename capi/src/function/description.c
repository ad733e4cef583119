#include "function/description.h"

#include <inttypes.h>

#include "function/plans/plan.h"

enum { MOST_STEPS_SHOWN = 200 };

static void describe_layout(Text *text, const Tensor *layout) {
  if (layout) text_format(text, "%s%s", dtype_name(layout->dtype), SHAPE_OF(layout));
  if (!layout) text_add(text, "a variable");
}

static void describe_signature(Text *text, const Function *function) {
  text_add(text, "(");
  for (int i = 0; i < function->argument_count; i++) {
    text_add(text, i ? ", " : "");
    if (function->traits) describe_layout(text, function->traits[i].layout);
    if (!function->traits) text_add(text, "a tensor");
    int first = function->parameters.items[i].same_as;
    if (first != i) text_format(text, " that is argument %d again", first);
  }
  text_add(text, ")");
}

static void describe_step(Text *text, const Plan *plan, const PlanStep *step) {
  static const char *const verbs[INSTRUCTION_KINDS] = {
      [DO_OP] = "",
      [DO_WRITE] = "in place: ",
      [DO_HOLD] = "make a tensor to write to",
      [DO_VIEW] = "view: ",
      [DO_GRADIENT] = "get a gradient",
      [DO_SET_GRADIENT] = "set a gradient",
      [DO_ACCUMULATE] = "add to a gradient",
      [DO_REFER] = "refer to a tensor",
      [DO_SPARSE_PARTS] = "get a sparse gradient's rows",
  };
  const Instruction *instruction = &step->instruction;
  text_format(text, "  %s%s", verbs[instruction->kind], instruction->op ? instruction->op->name : "");
  if (step->weight) text_add(text, ", packing its weight once");
  if (step->epilogue) text_format(text, ", then in each tile: %s", step->fused_ops);
  if (step->kind == STEP_FUSED) text_format(text, "fused: %s", step->fused_ops);
  for (int i = 0; i < instruction->output_count; i++) {
    const Tensor *layout = operands_of(plan, step)[instruction->input_count + i].layout;
    if (layout) text_add(text, i ? ", " : " -> ");
    if (layout) describe_layout(text, layout);
  }
  text_add(text, "\n");
}

static bool is_shown(const PlanStep *step) { return step->instruction.kind != DO_READ && step->kind != STEP_SPARE; }

static void describe_plan(Text *text, const Plan *plan) {
  if (!plan->is_usable) return text_add(text, "It runs op by op, since a shape depends on values.\n");
  int count = 0, shown = 0;
  FOR_EACH(step, &plan->steps) count += is_shown(step);
  text_format(text, "A plan of %d steps, with an arena of %" PRId64 " bytes:\n", count, plan->arena_bytes);
  FOR_EACH(step, &plan->steps) {
    if (is_shown(step) && shown++ < MOST_STEPS_SHOWN) describe_step(text, plan, step);
  }
  if (count > MOST_STEPS_SHOWN) text_format(text, "  and %d more\n", count - MOST_STEPS_SHOWN);
}

void describe_function(Text *text, const Function *function) {
  for (; function; function = function->next) {
    int ops = 0;
    FOR_EACH(instruction, &function->instructions) ops += instruction->op != NULL;
    describe_signature(text, function);
    text_format(text, ": %d ops, %d captured tensors, %d results.\n", ops,
                function->parameters.count - function->argument_count, function->results.count);
    for (int i = 0; i < PT_MAX_PLANS; i++) {
      const Plan *plan = function->plans[i];
      if (plan) describe_plan(text, plan);
    }
  }
}

bool refuse_arguments(const Function *function, TFE_TensorHandle *const *arguments, int count, Status *status) {
  Text text = {.status = status};
  text_add(&text, "the function takes ");
  for (; function; function = function->next) {
    describe_signature(&text, function);
    text_add(&text, function->next ? " or " : ", but was given (");
  }
  for (int i = 0; status_ok(status) && i < count; i++) {
    Traits traits;
    find_traits(arguments[i], 0, &traits, status);
    text_add(&text, i ? ", " : "");
    describe_layout(&text, traits.layout);
    release(traits.layout);
  }
  if (status_ok(status)) invalid(status, "%.*s)", (int)text.size, text.data);
  text_free(&text);
  return false;
}
