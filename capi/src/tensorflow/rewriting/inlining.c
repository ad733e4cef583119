#include "tensorflow/rewriting/inlining.h"

enum { UNDECIDED = -1 };

static int truth_of(const Tensor *condition) {
  bool is_decided = is_constant(condition) && condition->dtype == TF_BOOL && condition->rank == 0;
  return is_decided ? *condition->data != 0 : UNDECIDED;
}

static bool suits(const Function *function, int argument_count, int result_count) {
  return function->argument_count == argument_count && function->results.count == result_count;
}

// A test that turns out not to be decided runs again in the While.
static bool can_repeat(const Function *function) {
  FOR_EACH(instruction, &function->instructions) {
    if (instruction->op && has_effects(instruction)) return false;
  }
  return true;
}

// Nothing is gained from turns whose shapes are unknown.
static bool are_followed(Tensor *const *values, int count) {
  for (int i = 0; i < count; i++) {
    if (!has_shape(values[i]) && !(symbol_of(values[i]) && symbol_of(values[i])->list)) return false;
  }
  return true;
}

static bool keep_dtypes(Tensor *const *before, Tensor *const *after, int count) {
  for (int i = 0; i < count; i++) {
    if (has_shape(before[i]) && has_shape(after[i]) && before[i]->dtype != after[i]->dtype) return false;
  }
  return true;
}

// Takes as many turns as are decided, which changes `state`. Gives whether the loop has ended.
static bool unroll(Inlining *inlining, const Instruction *loop, Tensor **state) {
  const Function *test = ATTR(loop, cond).function, *body = ATTR(loop, body).function;
  int carried = body->results.count;
  if (!suits(test, loop->input_count, 1) || !can_repeat(test)) return false;
  Tensor **next = frame_array(inlining->rewriter->owner, carried, sizeof *next), *verdict;
  while (rewriter_ok(inlining->rewriter) && inlining->room > 0 && are_followed(state, carried)) {
    inline_function(inlining, test, state, &verdict);
    if (!rewriter_ok(inlining->rewriter) || truth_of(verdict) != true) return truth_of(verdict) == false;
    inlining->room -= 1 + test->instructions.count + body->instructions.count;
    inlining->has_overrun |= inlining->room <= 0;
    inline_function(inlining, body, state, next);
    if (!rewriter_ok(inlining->rewriter) || !keep_dtypes(state, next, carried)) return false;
    memcpy(state, next, carried * sizeof *next);
  }
  return false;
}

static void inline_op(Inlining *inlining, const Instruction *instruction, Tensor **in, Tensor **out) {
  const OpDef *op = instruction->op;
  int truth = op == &op_table[OP_If] ? truth_of(in[0]) : UNDECIDED;
  if (truth != UNDECIDED) {
    const Attr *branch = truth ? &ATTR(instruction, then_branch) : &ATTR(instruction, else_branch);
    inline_function(inlining, branch->function, in + 1, out);
  } else if (op == &op_table[OP_While] && unroll(inlining, instruction, in)) {
    memcpy(out, in, instruction->output_count * sizeof *out);
  } else {
    frame_run(&inlining->rewriter->frame, op, in, instruction->input_count, instruction->attrs, out,
              instruction->output_count);
  }
}

void inline_function(Inlining *inlining, const Function *function, Tensor *const *arguments, Tensor **results) {
  Rewriter *rewriter = inlining->rewriter;
  Frame frame;
  frame_open_within(&frame, rewriter->owner);
  Tensor **locals = frame_array(&frame, function->locals.count + function->operands.count, sizeof *locals);
  inlining->hides_shapes |= function->hides_shapes;
  for (int i = 0; locals && i < function->locals.count; i++) locals[i] = function->locals.items[i].constant;
  for (int i = 0; locals && i < function->argument_count; i++)
    locals[function->parameters.items[i].local] = arguments[i];
  for (int at = 0; rewriter_ok(rewriter) && at < function->instructions.count; at++) {
    const Instruction *instruction = &function->instructions.items[at];
    Tensor **in = locals + function->locals.count, **out = in + instruction->input_count;
    for (int i = 0; i < instruction->input_count; i++) in[i] = locals[inputs_of(function, instruction)[i]];
    if (instruction->kind == DO_READ) out[0] = in[0];
    if (instruction->kind == DO_OP) inline_op(inlining, instruction, in, out);
    for (int i = 0; rewriter_ok(rewriter) && i < instruction->output_count; i++)
      locals[outputs_of(function, instruction)[i]] = out[i];
  }
  for (int i = 0; i < function->results.count; i++)
    results[i] = rewriter_ok(rewriter) ? locals[function->results.items[i].local] : NULL;
  frame_close(&frame);
}
