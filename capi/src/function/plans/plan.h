// A plan: a function made ready for parameters with given traits. Its compositions are expanded into kernels, and its
// views and constants are folded, so that each operand is a fixed layout within a *block* of memory.
#pragma once

#include "function/function.h"

typedef enum {
  BLOCK_ARENA,      // a kernel fills it, and only kernels read it
  BLOCK_HEAP,       // a kernel fills it, and it is a tensor of its own, which may outlive the run
  BLOCK_GIVEN,      // a tensor that an instruction gives
  BLOCK_CONSTANT,   // `layout` is the tensor itself
  BLOCK_PLACE,      // no memory: a place that an instruction gives
  BLOCK_PARAMETER,  // likewise, one that the caller gives
} BlockKind;

typedef struct {
  BlockKind kind;
  int last_use;    // the step after which it is dropped, or NEVER
  Tensor *layout;  // NULL for a place
  int64_t offset;  // in the arena; or a parameter's index
} Block;

typedef struct {
  int block;
  int64_t offset;  // in bytes, from the block's element at index zero
  Tensor *layout;  // NULL for a place; for a constant, the tensor itself
} Operand;

typedef enum {
  STEP_KERNEL,       // runs the op's rule and kernel into outputs that are whole blocks, which it alone writes
  STEP_FUSED,        // the same for several ops
  STEP_SPARE,        // a kernel of the next fused step, which runs only if that one's results are doubtful
  STEP_INSTRUCTION,  // run_instruction
} StepKind;

typedef struct {
  StepKind kind;
  Instruction instruction;  // whose operands are the plan's; a fused step has no op
  const OpDef *outermost;   // the op that the function names, for errors
  void *rule_plan;          // what the rule left in the Call, or NULL for nothing; it lasts until the plan is finished
  struct Fusion *fusion;
  struct PackedWeight *weight;    // of a kernel, or NULL
  struct StepEpilogue *epilogue;  // likewise
  struct StepPair *pair;          // likewise; it needs an epilogue
  char *fused_ops;                // their names, for people; in scratch memory
} PlanStep;

struct Plan {
  Object object;
  Traits *traits;  // NULL if they are the function's own
  int parameter_count;
  int argument_count;  // the parameters after these are captured
  bool is_usable;      // otherwise it only says that calls with these traits run op by op
  ARRAY(Block) blocks;
  ARRAY(PlanStep) steps;
  ARRAY(Operand) operands;
  ARRAY(Operand) results;
  int64_t arena_bytes;
};

static inline Operand *operands_of(const Plan *plan, const PlanStep *step) {
  return plan->operands.items + step->instruction.first_operand;
}

static inline int operand_count(const PlanStep *step) {
  return step->instruction.input_count + step->instruction.output_count;
}

static inline bool may_write(const PlanStep *step) {
  return step->kind == STEP_INSTRUCTION && has_effects(&step->instruction) && !reads_resource(step->instruction.op);
}

static inline bool is_place_block(const Block *block) { return block->kind >= BLOCK_PLACE; }

// What a block takes of the arena.
static inline int64_t padded_bytes(const Block *block) {
  return divide_up(max_i64(tensor_bytes(block->layout), 1), MEMORY_ALIGNMENT) * MEMORY_ALIGNMENT;
}

Plan *plan_new(Status *status);
// Frees what the step holds. Its operands stay in the plan.
void step_discard(PlanStep *step);
// Whether nothing may move past it, and it stays even if its outputs are unused: it has effects, or can fail.
bool step_is_barrier(const Plan *plan, const PlanStep *step);

// Runs the passes below, in order.
bool plan_finish(Plan *plan, Status *status);

bool drop_repeated_steps(Plan *plan, Status *status);
bool drop_dead_steps(Plan *plan, Status *status);
bool add_epilogues(Plan *plan, Status *status);
bool fuse_steps(Plan *plan, Status *status);
bool pair_convolutions(Plan *plan, Status *status);
bool drop_unused_blocks(Plan *plan, Status *status);
bool pack_weights(Plan *plan, Status *status);
// Finds each block's last use, and decides where it lies.
bool place_blocks(Plan *plan, Status *status);
// Part of that: lays the arena out again for the caches of several cores. `slot_of` is room for an int for each block.
void center_blocks(Plan *plan, int *slot_of);

// Runs the function op by op, and makes a plan from what it sees. `*plan` is left NULL if there is no memory for one.
bool run_and_plan(Frame *frame, const Function *function, TFE_TensorHandle *const *parameters,
                  TFE_TensorHandle **results, Plan **plan);

// The frame records nothing and has no interceptor.
bool plan_run(Frame *frame, const Function *function, const Plan *plan, TFE_TensorHandle *const *parameters,
              TFE_TensorHandle **results);

// For running a plan many times, on values. The frame owns it. An argument that is only read may have no handle.
typedef struct PlanRun PlanRun;
PlanRun *plan_open(Frame *frame, const Plan *plan, TFE_TensorHandle *const *parameters);
// `arguments` stand in for the missing handles. See callee_run for the rest.
bool plan_run_on_values(PlanRun *run, Tensor *const *arguments, Tensor *const *into, Tensor **results);

// An op that a plan runs whole may set this: its outputs may have other shapes for other values of its inputs.
extern _Thread_local bool last_shapes_may_vary;
