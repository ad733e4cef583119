// Runs a plan. It changes nothing in the plan but its packed weights, which guard themselves, so any number of threads
// may.
#include "core/readable.h"
#include "cpu/foreign_bools.h"
#include "cpu/fusion/fusion.h"
#include "function/constants.h"
#include "function/instruction.h"
#include "function/interpreter.h"
#include "function/plans/plan.h"
#include "function/plans/step_epilogue.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/tensor_handles.h"

struct PlanRun {
  const Plan *plan;
  Frame *frame;
  Buffer *arena;
  char **addresses;          // of each block's element at index zero
  void **held;               // each block's tensor or place, or NULL
  Tensor *const *arguments;  // the values of the parameters that have no handle
};

// A reference to a value, with an identity of its own, or else a place.
static void *open_operand(const PlanRun *run, const Operand *operand) {
  const Block *block = &run->plan->blocks.items[operand->block];
  Tensor *whole = run->held[operand->block];
  if (is_place_block(block)) return whole;
  if (block->kind == BLOCK_CONSTANT) return retain(operand->layout);
  if (block->kind == BLOCK_HEAP && operand->layout == block->layout) return retain(whole);
  Tensor *tensor =
      tensor_clone_as(operand->layout, TENSOR_VALUE, whole ? whole->buffer : run->arena, run->frame->status);
  if (!tensor) return NULL;
  tensor->data = run->addresses[operand->block] + operand->offset;
  tensor->id = new_value_ids(1);
  return tensor;
}

static void drop_finished(PlanRun *run, const PlanStep *step, int count, bool places) {
  const Operand *operands = operands_of(run->plan, step);
  for (int i = 0; i < count; i++) {
    const Block *block = &run->plan->blocks.items[operands[i].block];
    void **held = &run->held[operands[i].block];
    if (!*held || block->last_use != step - run->plan->steps.items || (is_place_block(block) && !places)) continue;
    drop_local(*held, is_place_block(block));
    *held = NULL;
  }
}

static bool allocate_outputs(PlanRun *run, const PlanStep *step) {
  const Operand *operands = operands_of(run->plan, step);
  for (int i = step->instruction.input_count; i < operand_count(step); i++) {
    int index = operands[i].block;
    const Tensor *layout = run->plan->blocks.items[index].layout;
    if (run->plan->blocks.items[index].kind != BLOCK_HEAP || run->held[index]) continue;
    Tensor *tensor = tensor_new(&host_device, layout->dtype, layout->rank, layout->shape, run->frame->status);
    if (!tensor) return false;
    run->held[index] = tensor;
    run->addresses[index] = tensor->data;
  }
  return true;
}

static bool open_operands(const PlanRun *run, const PlanStep *step, int count, List *opened) {
  const Operand *operands = operands_of(run->plan, step);
  while (opened->capacity < operand_count(step)) {
    if (!list_grow(opened, run->frame->status)) return false;
  }
  while (opened->count < count) {
    if (!(opened->items[opened->count] = open_operand(run, &operands[opened->count]))) return false;
    opened->count++;
  }
  return true;
}

static bool run_kernel(PlanRun *run, const PlanStep *step) {
  const Instruction *instruction = &step->instruction;
  Frame frame;
  frame_open_within(&frame, run->frame);
  frame.outermost = step->outermost;
  frame.device = &host_device;
  List opened;
  list_init(&opened);
  bool ok = open_operands(run, step, operand_count(step), &opened);
  if (ok) {
    Call call;
    call.op = instruction->op, call.attrs = instruction->attrs;
    call.frame = &frame, call.status = frame.status, call.device = &host_device;
    call.in = (Tensor **)opened.items, call.input_count = instruction->input_count;
    call.out = call.in + call.input_count, call.output_count = instruction->output_count;
    ok = step->weight || step->epilogue ? compute_layer(&call, step, run->addresses) : compute_at_once(&call);
    if (!ok) fail_within(frame.status, call.op->name);
  }
  frame_close(&frame);
  list_release(&opened);
  return ok;
}

// The plan was made for the layout that the instruction gave then.
static bool accept_value(PlanRun *run, int index) {
  Status *status = run->frame->status;
  const Tensor *value = run->held[index] = make_readable(run->held[index], status);
  const Tensor *expected = run->plan->blocks.items[index].layout;
  if (!value) return false;
  run->addresses[index] = value->data;
  return same_layout(value, expected) ||
         fail(status, TF_ABORTED, "a %s tensor of shape %s has become %s of shape %s while a function was using it",
              dtype_name(expected->dtype), SHAPE_OF(expected), dtype_name(value->dtype), SHAPE_OF(value));
}

static bool run_whole_instruction(PlanRun *run, const PlanStep *step) {
  const Instruction *instruction = &step->instruction;
  const Operand *operands = operands_of(run->plan, step);
  int input_count = instruction->input_count;
  List opened;
  list_init(&opened);
  bool ok = open_operands(run, step, input_count, &opened);
  if (ok) {
    // First, or a value that is written over would count as a snapshot.
    drop_finished(run, step, input_count, false);
    for (int i = input_count; i < operand_count(step); i++) opened.items[i] = NULL;
    ok = run_instruction(run->frame, instruction, opened.items, opened.items + input_count);
    for (int i = input_count; i < operand_count(step); i++) {
      run->held[operands[i].block] = opened.items[i];
      ok = ok && (!operands[i].layout || accept_value(run, operands[i].block));
    }
  }
  for (int i = takes_place(instruction->kind, 0); i < opened.count; i++) release(opened.items[i]);
  list_clear(&opened);
  return ok;
}

static bool reads_argument(PlanRun *run, const PlanStep *step) {
  const Operand *operands = operands_of(run->plan, step);
  if (step->instruction.kind != DO_READ || run->held[operands[0].block]) return false;
  Tensor *value = run->arguments[run->plan->blocks.items[operands[0].block].offset];
  run->held[operands[1].block] = retain(value);
  run->addresses[operands[1].block] = value->data;
  return true;
}

// A fusion reads its operands by address, so no device normalises their bools on the way in.
static bool normalize_bools(PlanRun *run, const PlanStep *step) {
  const Operand *operands = operands_of(run->plan, step);
  for (int i = 0; i < step->instruction.input_count; i++) {
    int index = operands[i].block;
    Tensor *value = run->held[index];
    if (!value || !holds_foreign_bools(value)) continue;
    Tensor *normal = with_normal_bools(value, run->frame->status);
    if (!normal) return false;
    release(value);
    run->held[index] = normal, run->addresses[index] = normal->data;
  }
  return true;
}

static bool run_step(PlanRun *run, const PlanStep *step);

static bool run_fused(PlanRun *run, const PlanStep *step) {
  bool is_doubtful, ok = fusion_run(step->fusion, run->addresses, &is_doubtful, run->frame->status);
  if (!ok || LIKELY(!is_doubtful)) return ok;
  const PlanStep *spare = step;
  while (spare > run->plan->steps.items && spare[-1].kind == STEP_SPARE) spare--;
  while (ok && spare < step) ok = run_step(run, spare++);
  return ok;
}

static bool run_step(PlanRun *run, const PlanStep *step) {
  Status *status = run->frame->status;
  if (run->arguments && reads_argument(run, step)) return true;
  if ((step->fusion || step->pair) && !normalize_bools(run, step)) return false;
  bool ok = step->kind == STEP_INSTRUCTION ? run_whole_instruction(run, step)
            : !allocate_outputs(run, step) ? false
            : step->kind == STEP_FUSED     ? run_fused(run, step)
                                           : run_kernel(run, step);
  drop_finished(run, step, operand_count(step), true);
  return ok ||
         (step->outermost && step->outermost != step->instruction.op && fail_within(status, step->outermost->name));
}

static bool begin(PlanRun *run, TFE_TensorHandle *const *parameters) {
  const Plan *plan = run->plan;
  int count = plan->blocks.count;
  if (plan->arena_bytes > 0) {
    run->arena = frame_own(run->frame, buffer_new(&host_device, TF_UINT8, plan->arena_bytes, run->frame->status));
  }
  if (!(run->held = frame_array(run->frame, count, sizeof *run->held + sizeof *run->addresses))) return false;
  run->addresses = (char **)(run->held + count);
  for (int i = 0; i < count; i++) {
    const Block *block = &plan->blocks.items[i];
    run->held[i] = block->kind == BLOCK_PARAMETER ? parameters[block->offset] : NULL;
    if (block->kind == BLOCK_ARENA) run->addresses[i] = run->arena->data + block->offset;
    if (block->kind == BLOCK_CONSTANT) run->addresses[i] = block->layout->data;
  }
  return true;
}

static bool run_steps(PlanRun *run) {
  bool ok = true;
  for (int i = 0; ok && i < run->plan->steps.count; i++) {
    const PlanStep *step = &run->plan->steps.items[i];
    ok = step->kind == STEP_SPARE || run_step(run, step);
  }
  return ok;
}

static void drop_held(PlanRun *run) {
  for (int i = 0; i < run->plan->blocks.count; i++) {
    const Block *block = &run->plan->blocks.items[i];
    if (!run->held[i] || block->kind == BLOCK_PARAMETER) continue;
    drop_local(run->held[i], is_place_block(block));
    run->held[i] = NULL;
  }
}

bool plan_run(Frame *frame, const Function *function, const Plan *plan, TFE_TensorHandle *const *parameters,
              TFE_TensorHandle **results) {
  PlanRun run = {.plan = plan, .frame = frame};
  if (!begin(&run, parameters)) return false;
  run_steps(&run);
  int made = 0;
  for (; status_ok(frame->status) && made < plan->results.count; made++) {
    const Operand *result = &plan->results.items[made];
    results[made] =
        result_handle(&function->results.items[made], open_operand(&run, result), !result->layout, frame->status);
  }
  drop_held(&run);
  return keep_results(results, made, frame->status);
}

PlanRun *plan_open(Frame *frame, const Plan *plan, TFE_TensorHandle *const *parameters) {
  PlanRun *run = frame_array(frame, 1, sizeof *run);
  if (run) *run = (PlanRun){.plan = plan, .frame = frame};
  return run && begin(run, parameters) ? run : NULL;
}

bool plan_run_on_values(PlanRun *run, Tensor *const *arguments, Tensor *const *into, Tensor **results) {
  const Plan *plan = run->plan;
  run->arguments = arguments;
  for (int i = 0; into && i < plan->results.count; i++) {
    const Operand *result = &plan->results.items[i];
    const Block *block = &plan->blocks.items[result->block];
    if (!into[i] || block->kind != BLOCK_HEAP || result->layout != block->layout || run->held[result->block]) continue;
    if (!same_layout(into[i], block->layout)) continue;
    run->held[result->block] = retain(into[i]);
    run->addresses[result->block] = into[i]->data;
  }
  bool ok = run_steps(run);
  for (int i = 0; ok && i < plan->results.count; i++) {
    const Operand *result = &plan->results.items[i];
    void *opened = open_operand(run, result);
    results[i] = result->layout ? opened
                 : opened       ? handle_value(opened, run->frame->status)
                                : retain(arguments[plan->blocks.items[result->block].offset]);
    ok = results[i] != NULL;
  }
  drop_held(run);
  return ok;
}
