// Makes a plan by watching a function run. Each op is followed down to its kernels, and a tensor's mark says which
// block it lies in, so views need no steps. What is computed from constants alone has no mark, and is a constant
// itself.
#include "base/containers/id_map.h"
#include "core/observer.h"
#include "function/constants.h"
#include "function/instruction.h"
#include "function/interpreter.h"
#include "function/marks.h"
#include "function/plans/plan.h"
#include "runtime/dispatch/dispatch.h"

typedef struct Planner {
  const Function *function;
  Plan *plan;
  Status status;  // once it has failed, the function runs on unwatched
  Marks marks;
  ARRAY(const char *) addresses;  // where each block lies in this run
  int *places;                    // the block of each local that is one
  IdMap constants;                // blocks plus one, by hash_constant
  int64_t folded_bytes;
  const OpDef *outermost;
} Planner;

static _Thread_local Planner *planner;
_Thread_local bool last_shapes_may_vary;

static bool is_planning(void) { return status_ok(&planner->status); }

static void give_up(void) { fail(&planner->status, TF_UNIMPLEMENTED, "a shape depends on values"); }

// Takes over `layout`.
static int add_block(BlockKind kind, Tensor *layout, const char *address) {
  Block *block = is_planning() ? ARRAY_APPEND(&planner->plan->blocks, 1, &planner->status) : NULL;
  if (block) *block = (Block){kind, NEVER, layout, 0};
  if (!block) release(layout);
  const char **noted = block ? ARRAY_APPEND(&planner->addresses, 1, &planner->status) : NULL;
  if (noted) *noted = address;
  return noted ? planner->plan->blocks.count - 1 : 0;
}

static Operand constant_operand(const Tensor *tensor) {
  void **known = id_map_insert(&planner->constants, hash_constant(tensor), &planner->status);
  int block = known ? (int)(intptr_t)*known - 1 : -1;
  if (block < 0 || !same_constant(planner->plan->blocks.items[block].layout, tensor)) {
    Tensor *constant = tensor_detach(tensor, &planner->status);
    if (constant) constant->mark = 0;
    if (constant && !buffer_freeze(constant->buffer)) give_up();
    block = add_block(BLOCK_CONSTANT, constant, tensor->data);
    if (known && is_planning()) *known = (void *)(intptr_t)(block + 1);
  }
  return is_planning() ? (Operand){block, 0, retain(planner->plan->blocks.items[block].layout)} : (Operand){0};
}

static Operand value_operand(const Tensor *tensor) {
  int block = mark_number(&planner->marks, tensor);
  if (!is_planning()) return (Operand){0};
  if (block < 0) return constant_operand(tensor);
  Tensor *whole = planner->plan->blocks.items[block].layout;
  int64_t offset = tensor->size ? tensor->data - planner->addresses.items[block] : 0;
  return (Operand){block, offset,
                   offset == 0 && same_layout(tensor, whole) ? retain(whole) : tensor_layout(tensor, &planner->status)};
}

static Operand output_operand(BlockKind kind, Tensor *output) {
  int block = add_block(kind, tensor_layout(output, &planner->status), output->data);
  set_mark(&planner->marks, output, block);
  return value_operand(output);
}

// Adds a step, and gives its operands to fill in.
static Operand *add_step(StepKind kind, Instruction instruction, const void *rule_plan) {
  static const char nothing[CALL_PLAN_BYTES];
  Plan *plan = planner->plan;
  PlanStep *step = is_planning() ? ARRAY_APPEND(&plan->steps, 1, &planner->status) : NULL;
  if (!step) return NULL;
  *step = (PlanStep){kind, instruction, .outermost = planner->outermost};
  step->instruction.first_operand = plan->operands.count;
  step->instruction.cuts_gradients = false;
  if (!instruction_copy_attrs(&step->instruction, &planner->status)) return NULL;
  if (rule_plan && memcmp(rule_plan, nothing, sizeof nothing) != 0) {
    if (!(step->rule_plan = scratch_array(1, sizeof nothing, &planner->status))) return NULL;
    memcpy(step->rule_plan, rule_plan, sizeof nothing);
  }
  return ARRAY_APPEND(&plan->operands, operand_count(step), &planner->status);
}

// Gives `*value` a header of its own, which can be marked.
static bool own_header(Tensor **value) {
  if (is_unique(*value)) return true;
  Tensor *clone = tensor_clone(*value, &planner->status);
  if (!clone) return false;
  release(*value);
  *value = clone;
  return true;
}

static bool is_known(const Tensor *tensor) { return mark_number(&planner->marks, tensor) < 0; }

// Large constants are better computed again than kept.
static bool folds(Tensor *const *inputs, int input_count, Tensor *const *outputs, int output_count) {
  enum { MOST_BYTES_EACH = 64 << 10 };
  int64_t bytes = 0;
  for (int i = 0; i < input_count; i++) {
    if (!is_known(inputs[i])) return false;
  }
  for (int i = 0; i < output_count; i++) bytes += tensor_bytes(outputs[i]);
  if (bytes > MOST_BYTES_EACH || planner->folded_bytes + bytes > PT_MAX_FOLDED_BYTES) return false;
  planner->folded_bytes += bytes;
  return true;
}

static void add_kernel(StepKind kind, Instruction instruction, Tensor *const *inputs, Tensor **outputs,
                       const void *rule_plan) {
  if (folds(inputs, instruction.input_count, outputs, instruction.output_count)) return;
  Operand *operands = add_step(kind, instruction, rule_plan);
  for (int i = 0; operands && i < instruction.input_count; i++) *operands++ = value_operand(inputs[i]);
  for (int i = 0; operands && i < instruction.output_count && own_header(&outputs[i]); i++) {
    *operands++ = output_operand(kind == STEP_KERNEL ? BLOCK_ARENA : BLOCK_GIVEN, outputs[i]);
  }
}

static void copied(Tensor *copy, const Tensor *original) {
  Attr attrs[OP_MAX_ATTRS];
  Tensor *inputs[] = {(Tensor *)original};
  add_kernel(STEP_KERNEL, copy_instruction(copy->dtype, attrs), inputs, &copy, NULL);
}

static void elements_read(const Tensor *tensor) {
  if (!is_known(tensor)) give_up();
}

// The copy is made again by the rule in each run, and tells it the same.
static void copied_by_rule(Tensor *copy, const Tensor *original) { copy->mark = original->mark; }

// What the rule and the kernel do within is theirs to do again.
static bool plan_kernel(Call *call) {
  static const Observer watching_rule = {.copied = copied_by_rule, .elements_read = elements_read};
  const Observer *watching = observer;
  const Interceptor *interceptor = call->frame->interceptor;
  Tensor **inputs = call->in;
  call->frame->interceptor = NULL;
  memset(call->plan, 0, sizeof call->plan);
  observer = &watching_rule;
  bool ok = wait_for_inputs(call) && (!call->op->rule || call->op->rule(call)), fills = call->op->rule != NULL;
  // Only then can it be given outputs that are there already.
  for (int i = 0; ok && i < call->output_count; i++) {
    fills &= call->out[i] && is_unique(call->out[i]) && is_unique(call->out[i]->buffer) &&
             !dtype_is_opaque(call->out[i]->dtype);
  }
  observer = NULL;
  ok = ok && run_planned_kernel(call);
  observer = watching;
  call->frame->interceptor = interceptor;
  if (!ok || (call->output_count == 1 && call->input_count > 0 && call->out[0] == inputs[0])) return ok;

  for (int i = 0; !call->op->rule && i < call->input_count; i++) elements_read(inputs[i]);
  Instruction instruction = {DO_OP, .op = call->op, call->attrs, .input_count = call->input_count, call->output_count};
  add_kernel(fills ? STEP_KERNEL : STEP_INSTRUCTION, instruction, inputs, call->out, call->plan);
  return true;
}

static bool compute(Call *call) { return call->op->compose ? call->op->compose(call) : plan_kernel(call); }

static bool intercept(const Frame *frame, Request *request) { return dispatch_intercepted(frame, request, true); }

static bool expand_op(Frame *outer, const Instruction *instruction, void **inputs, void **outputs) {
  static const Interceptor interceptor = {intercept, compute};
  static const Observer watching = {.interceptor = &interceptor, .copied = copied, .elements_read = elements_read};
  Frame frame;
  frame_open_within(&frame, outer);
  frame.interceptor = &interceptor;
  observer = &watching;
  planner->outermost = instruction->op;
  bool ok = run_instruction(&frame, instruction, inputs, outputs);
  planner->outermost = NULL;
  observer = NULL;
  return ok;
}

// For an op that has just run whole. A recording has checked its draws already; in any other function, their integer
// inputs may be shapes.
static bool shapes_may_vary(const Instruction *instruction, Tensor *const *inputs) {
  if (instruction->op->runs_functions || last_shapes_may_vary) return last_shapes_may_vary;
  if (planner->function->traits || !instruction->output_count) return false;
  if (instruction->op->outputs[0].dtype == TF_VARIANT) return false;
  for (int i = 0; i < instruction->input_count && !dtype_is_opaque(inputs[0]->dtype); i++) {
    if (dtype_is_integer(inputs[i]->dtype) && !is_known(inputs[i])) return true;
  }
  return false;
}

static bool plan_instruction(Frame *frame, const Instruction *instruction, void **inputs, void **outputs) {
  if (!is_planning()) return run_instruction(frame, instruction, inputs, outputs);
  if (instruction->kind == DO_OP && !has_effects(instruction)) return expand_op(frame, instruction, inputs, outputs);
  const int *locals = inputs_of(planner->function, instruction);
  Operand *operands = add_step(STEP_INSTRUCTION, *instruction, NULL);
  for (int i = 0; operands && i < instruction->input_count; i++) {
    *operands++ =
        takes_place(instruction->kind, i) ? (Operand){.block = planner->places[locals[i]]} : value_operand(inputs[i]);
  }
  last_shapes_may_vary = false;
  if (!run_instruction(frame, instruction, inputs, outputs)) return false;
  if (instruction->kind == DO_OP && shapes_may_vary(instruction, (Tensor **)inputs)) give_up();
  for (int i = 0; operands && i < instruction->output_count; i++) {
    if (gives_place(instruction->kind, i)) {
      operands[i].block = planner->places[locals[instruction->input_count + i]] = add_block(BLOCK_PLACE, NULL, NULL);
    } else if (own_header((Tensor **)&outputs[i])) {
      operands[i] = output_operand(BLOCK_GIVEN, outputs[i]);
    }
  }
  return true;
}

static void begin_plan(void) {
  const Function *function = planner->function;
  planner->plan = plan_new(&planner->status);
  if (planner->plan) planner->plan->argument_count = function->argument_count;
  if (function->hides_shapes) give_up();
  planner->places = scratch_array(function->locals.count, sizeof *planner->places, &planner->status);
  for (int i = 0; is_planning() && i < function->parameters.count; i++) {
    int block = planner->places[function->parameters.items[i].local] = add_block(BLOCK_PARAMETER, NULL, NULL);
    if (is_planning()) planner->plan->blocks.items[block].offset = i;
  }
}

static void add_results(void *const *locals) {
  const Function *function = planner->function;
  Operand *operands =
      is_planning() ? ARRAY_APPEND(&planner->plan->results, function->results.count, &planner->status) : NULL;
  for (int i = 0; operands && i < function->results.count; i++) {
    int local = function->results.items[i].local;
    operands[i] = function->locals.items[local].is_place ? (Operand){.block = planner->places[local]}
                                                         : value_operand(locals[local]);
  }
}

bool run_and_plan(Frame *frame, const Function *function, TFE_TensorHandle *const *parameters,
                  TFE_TensorHandle **results, Plan **plan) {
  Planner *outer = planner, own = {.function = function, .marks = new_marks()};
  planner = &own;
  begin_plan();
  Interpreter interpreter;
  if (interpreter_begin(&interpreter, frame, function, parameters) &&
      interpret(&interpreter, frame, plan_instruction)) {
    add_results(interpreter.locals);
  }
  bool ok = interpreter_end(&interpreter, results, frame->status);
  planner = outer;
  ARRAY_FREE(&own.addresses);
  scratch_free(own.places);
  id_map_free(&own.constants);

  *plan = ok && status_ok(&own.status) && plan_finish(own.plan, &own.status) ? retain(own.plan) : NULL;
  if (ok && own.status.code == TF_UNIMPLEMENTED) *plan = plan_new(NULL);
  release(own.plan);
  return ok;
}
