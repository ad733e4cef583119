#include "function/plans/steady_run.h"

#include "cpu/copy.h"
#include "cpu/foreign_bools.h"
#include "cpu/fusion/fusion.h"
#include "function/constants.h"
#include "function/plans/packed_weights.h"
#include "function/plans/step_epilogue.h"
#include "runtime/dispatch/dispatch.h"

enum { NO_ARGUMENT = -1 };

typedef struct {
  PlanStep step;     // the plan's, but it may have a packed weight of this run's
  Tensor **headers;  // for a kernel's operands; NULL until the step first runs
  bool is_ready;
} SteadyStep;

typedef struct {
  Operand operand;
  Tensor *from, *to;  // NULL if the result is made in its place
} SteadyResult;

struct SteadyRun {
  const Plan *plan;
  Frame *frame;
  Buffer *arena;
  Tensor *const *arguments;
  int changing, step_count, moving_count;
  char **addresses;  // of each block, or NULL until it has memory
  int *argument_of;  // each block
  int *moving;       // the blocks that are changing arguments
  SteadyResult *results;
  SteadyStep *steps;
};

static bool is_plain(const Tensor *tensor) {
  return tensor->device == &host_device && !dtype_is_opaque(tensor->dtype) && tensor->dtype != TF_STRING;
}

static bool suits(const Plan *plan, Tensor *const *arguments) {
  bool suits = plan->parameter_count == plan->argument_count;
  for (int i = 0; i < plan->argument_count; i++) suits &= is_plain(arguments[i]) && !holds_foreign_bools(arguments[i]);
  FOR_EACH(block, &plan->blocks) suits &= block->layout ? is_plain(block->layout) : block->kind == BLOCK_PARAMETER;
  FOR_EACH(step, &plan->steps) suits &= step->kind != STEP_INSTRUCTION || step->instruction.kind == DO_READ;
  return suits;
}

static Tensor *header_for(SteadyRun *run, const Tensor *layout, int block) {
  int argument = run->argument_of[block];
  Buffer *buffer = argument == NO_ARGUMENT ? run->arena : run->arguments[argument]->buffer;
  Tensor *header = frame_own(run->frame, tensor_clone_as(layout, TENSOR_VALUE, buffer, run->frame->status));
  if (header) tensor_set_identity(header, new_value_ids(1), NULL, false);
  return header;
}

static void place_arguments_and_arena(SteadyRun *run) {
  const Plan *plan = run->plan;
  for (int i = 0; i < plan->blocks.count; i++) {
    const Block *block = &plan->blocks.items[i];
    run->argument_of[i] = block->kind == BLOCK_PARAMETER ? block->offset : NO_ARGUMENT;
    run->addresses[i] = block->kind == BLOCK_ARENA      ? run->arena->data + block->offset
                        : block->kind == BLOCK_CONSTANT ? block->layout->data
                                                        : NULL;
  }
  FOR_EACH(step, &plan->steps) {
    const Operand *operands = operands_of(plan, step);
    if (step->kind == STEP_INSTRUCTION) run->argument_of[operands[1].block] = run->argument_of[operands[0].block];
    if (step->kind != STEP_INSTRUCTION) run->steps[run->step_count++] = (SteadyStep){.step = *step};
  }
  for (int i = 0; i < plan->blocks.count; i++) {
    if (run->argument_of[i] == NO_ARGUMENT) continue;
    run->addresses[i] = run->arguments[run->argument_of[i]]->data;
    if (run->argument_of[i] < run->changing) run->moving[run->moving_count++] = i;
  }
}

// The first result that is a whole block is made in its place. Until a run, any address marks the block as taken.
static bool place_results(SteadyRun *run) {
  for (int i = 0; status_ok(run->frame->status) && i < run->plan->results.count; i++) {
    SteadyResult *result = &run->results[i];
    *result = (SteadyResult){.operand = run->plan->results.items[i]};
    int index = result->operand.block;
    const Block *block = &run->plan->blocks.items[index];
    if (block->kind == BLOCK_HEAP && result->operand.layout == block->layout && !run->addresses[index]) {
      run->addresses[index] = run->arena->data;
      continue;
    }
    const Tensor *layout = result->operand.layout ? result->operand.layout : run->arguments[block->offset];
    Tensor *dense = frame_own(run->frame, dense_layout(layout, run->frame->status));
    result->from = header_for(run, layout, index);
    result->to = dense ? header_for(run, dense, index) : NULL;
  }
  return status_ok(run->frame->status);
}

SteadyRun *steady_open(Frame *frame, const Plan *plan, Tensor *const *arguments, int changing) {
  if (!suits(plan, arguments)) return NULL;
  SteadyRun *run = frame_array(frame, 1, sizeof *run);
  if (!run) return NULL;
  *run = (SteadyRun){plan, frame, .arguments = arguments, changing};
  run->steps = frame_array(frame, plan->steps.count, sizeof *run->steps);
  run->arena = frame_own(frame, buffer_new(&host_device, TF_UINT8, max_i64(plan->arena_bytes, 1), frame->status));
  run->addresses = frame_array(frame, plan->blocks.count, sizeof *run->addresses);
  run->argument_of = frame_array(frame, plan->blocks.count, sizeof *run->argument_of);
  run->moving = frame_array(frame, plan->blocks.count, sizeof *run->moving);
  run->results = frame_array(frame, plan->results.count, sizeof *run->results);
  if (!status_ok(frame->status)) return NULL;
  place_arguments_and_arena(run);
  return place_results(run) ? run : NULL;
}

const Tensor *steady_result(const SteadyRun *run, int index, bool *is_copied) {
  const SteadyResult *result = &run->results[index];
  *is_copied = result->from != NULL;
  return result->from ? result->from : result->operand.layout;
}

// Opens the call's frame, and points its operands at where their blocks now are.
static void begin_call(const SteadyRun *run, const SteadyStep *steady, Call *call, Frame *frame) {
  const Instruction *instruction = &steady->step.instruction;
  const Operand *operands = operands_of(run->plan, &steady->step);
  for (int i = 0; i < operand_count(&steady->step); i++) {
    if (steady->headers[i] != operands[i].layout) {
      steady->headers[i]->data = run->addresses[operands[i].block] + operands[i].offset;
    }
  }
  frame_open_within(frame, run->frame);
  frame->outermost = steady->step.outermost;
  frame->device = call->device = &host_device;
  call->op = instruction->op, call->attrs = instruction->attrs;
  call->frame = frame, call->status = frame->status;
  call->in = steady->headers, call->input_count = instruction->input_count;
  call->out = call->in + call->input_count, call->output_count = instruction->output_count;
}

// A weight that is an argument stays the same for as long as this run lasts.
static void pack_unchanging_weight(SteadyRun *run, SteadyStep *steady) {
  Call call;
  PlanStep planned = steady->step;
  planned.rule_plan = call.plan;
  const Packer *packer = planned.weight || planned.pair ? NULL : packer_of(&planned);
  if (!packer || run->argument_of[operands_of(run->plan, &planned)[1].block] < run->changing) return;
  Frame frame;
  begin_call(run, steady, &call, &frame);
  call.input_count = kernel_input_count(&planned);
  int64_t bytes = call.op->rule(&call) ? panel_bytes(run->plan, &planned, packer) : 0;
  frame_close(&frame);
  if (bytes > 0) steady->step.weight = frame_own(run->frame, packed_weight_new(packer, bytes, call.status));
}

// This waits until the step is due, since a spare one seldom is.
static __attribute__((noinline)) bool make_ready(SteadyRun *run, SteadyStep *steady) {
  Frame *frame = run->frame;
  const Operand *operands = operands_of(run->plan, &steady->step);
  int count = operand_count(&steady->step);
  if (steady->step.kind != STEP_FUSED) steady->headers = frame_array(frame, count, sizeof *steady->headers);
  for (int i = 0; status_ok(frame->status) && i < count; i++) {
    int index = operands[i].block;
    const Block *block = &run->plan->blocks.items[index];
    if (block->kind == BLOCK_HEAP && !run->addresses[index]) {
      const Tensor *like = block->layout;
      Tensor *memory = frame_own(frame, tensor_new(&host_device, like->dtype, like->rank, like->shape, frame->status));
      if (memory) run->addresses[index] = memory->data;
    }
    if (!steady->headers) continue;
    steady->headers[i] =
        block->kind == BLOCK_CONSTANT ? operands[i].layout : header_for(run, operands[i].layout, index);
  }
  if (status_ok(frame->status)) pack_unchanging_weight(run, steady);
  return steady->is_ready = status_ok(frame->status);
}

static bool run_kernel(SteadyRun *run, const SteadyStep *steady) {
  const PlanStep *step = &steady->step;
  Frame frame;
  Call call;
  begin_call(run, steady, &call, &frame);
  bool ok = step->weight || step->epilogue ? compute_layer(&call, step, run->addresses) : compute_at_once(&call);
  frame_close(&frame);
  if (LIKELY(ok)) return true;
  fail_within(frame.status, call.op->name);
  return step->outermost && step->outermost != call.op && fail_within(frame.status, step->outermost->name);
}

static bool run_step(SteadyRun *run, SteadyStep *steady) {
  if (UNLIKELY(!steady->is_ready) && !make_ready(run, steady)) return false;
  if (steady->step.kind != STEP_FUSED) return run_kernel(run, steady);
  bool is_doubtful, ok = fusion_run(steady->step.fusion, run->addresses, &is_doubtful, run->frame->status);
  if (!ok || LIKELY(!is_doubtful)) return ok;
  SteadyStep *spare = steady;
  while (spare > run->steps && spare[-1].step.kind == STEP_SPARE) spare--;
  while (ok && spare < steady) ok = run_step(run, spare++);
  return ok;
}

bool steady_run(SteadyRun *run, char *const *arguments, char *const *results) {
  int result_count = run->plan->results.count;
  for (int i = 0; i < run->moving_count; i++) {
    run->addresses[run->moving[i]] = arguments[run->argument_of[run->moving[i]]];
  }
  for (int i = 0; i < result_count; i++) {
    if (!run->results[i].from) run->addresses[run->results[i].operand.block] = results[i];
  }
  for (SteadyStep *steady = run->steps; steady < run->steps + run->step_count; steady++) {
    if (steady->step.kind != STEP_SPARE && !run_step(run, steady)) return false;
  }
  for (int i = 0; i < result_count; i++) {
    const SteadyResult *result = &run->results[i];
    if (!result->from) continue;
    result->from->data = run->addresses[result->operand.block] + result->operand.offset;
    result->to->data = results[i];
    if (!copy_tensor(result->to, result->from, run->frame->status)) return false;
  }
  return true;
}
