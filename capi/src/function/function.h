// A function: a flat list of instructions over numbered locals. It is immutable once it is finished.
//
// A local is a *value*, which is an immutable tensor, or a *place*, which is a handle whose tensor can be read and
// written. Each parameter is a place: first the arguments, and then the *captures*, which every call shares.
#pragma once

#include "base/containers/array.h"
#include "function/traits.h"

// In the comments, p and q are places.
typedef enum {
  DO_OP,            // outputs = op(inputs)
  DO_READ,          // value = p
  DO_WRITE,         // p = op(p, the other inputs)
  DO_HOLD,          // p = a new tensor that begins as the value
  DO_VIEW,          // places = the views that op(p, the other inputs) gives
  DO_GRADIENT,      // q = the accumulated gradient of p
  DO_SET_GRADIENT,  // the gradient of p = nothing, a value, or sparse values and their rows
  DO_ACCUMULATE,    // the gradient of p += a value, or sparse values and their rows
  DO_SPARSE_PARTS,  // rows, q = the parts of the sparse p
  DO_REFER,         // value = a reference to p, for an op whose functions write to it
  INSTRUCTION_KINDS,
} InstructionKind;

typedef struct {
  InstructionKind kind;
  bool cuts_gradients;  // it was recorded under no_grad
  const OpDef *op;      // or NULL
  Attr *attrs;
  int first_operand;  // the index of its inputs among the function's operands; its outputs follow them
  int input_count, output_count;
} Instruction;

static inline bool takes_place(InstructionKind kind, int input) {
  return input == 0 && kind != DO_OP && kind != DO_HOLD;
}

static inline bool gives_place(InstructionKind kind, int output) {
  return kind == DO_SPARSE_PARTS ? output == 1 : kind != DO_OP && kind != DO_READ && kind != DO_REFER;
}

// Whether it changes anything but its outputs, or gives other outputs each time.
static inline bool has_effects(const Instruction *instruction) {
  InstructionKind kind = instruction->kind;
  if (kind == DO_OP) return instruction->op->stateful || instruction->op->is_users;
  return kind == DO_WRITE || kind == DO_SET_GRADIENT || kind == DO_ACCUMULATE;
}

static inline bool reads_resource(const OpDef *op) {
  return op == &op_table[OP_ReadVariableOp] || op == &op_table[OP_ResourceGather];
}

enum { NO_LOCAL = -1, NEVER = -1 };

typedef struct {
  bool is_place;
  bool is_used_as_place;  // and not only read
  Tensor *constant;       // or NULL
  int last_use;           // the instruction after which it is dropped, or NEVER
} Local;

typedef struct {
  int local;
  TFE_TensorHandle *capture;  // NULL for an argument
  int same_as;                // the first argument that was the same handle when it was recorded
  bool gradient_matters;      // the function uses its accumulated gradient without setting it first
  bool is_written;            // by a dry run
} Parameter;

// What a backward pass from a result would have met, in the code that was recorded. Each is an error of its own.
typedef enum { NO_HISTORY, CONSUMED_HISTORY, USES_TAPE_GRADIENT } ResultHistory;

typedef struct {
  int local;
  bool read_only;
  ResultHistory history;
  Tensor *layout;    // the dtype and shape that it always has, or NULL; the function takes it over
  bool is_followed;  // in a saving function (control/derivatives.h): it depends on an argument that gradients follow
} Result;

typedef struct Plan Plan;

typedef struct Function {
  Object object;
  ARRAY(Local) locals;
  ARRAY(Parameter) parameters;
  int argument_count;
  bool owns_captures;
  ARRAY(Instruction) instructions;
  ARRAY(int) operands;
  ARRAY(Result) results;

  // What its parameters were like when it was recorded. A function with none takes any.
  Traits *traits;
  bool records;           // gradients were being recorded
  bool differentiates;    // it has a backward pass of its own
  bool returns_followed;  // backward() could go on from a result
  bool hides_gradients;   // it cannot be differentiated
  bool hides_shapes;      // some may depend on state that its parameters do not show, so it has no plans
  bool writes;            // to places
  bool can_fail;          // on its values

  bool reads_resources;
  int nesting;  // how deep the functions in its attributes go

  Object *_Atomic derivatives;  // see control/derivatives.h
  struct Function *next;        // the same function for another signature; it holds a reference
  Buffer *metadata;             // that its file had, or NULL
  // The first is for its own traits. Each is set once.
  Plan *_Atomic plans[PT_MAX_PLANS];
} Function;

// Building one. Each step that gives a local gives NO_LOCAL on failure.
Function *function_new(Status *status);
int function_add_local(Function *function, bool is_place, Status *status);
// The constant is retained, and must not be in memory that outsiders can write to.
int function_add_constant(Function *function, Tensor *constant, Status *status);
// NULL for an argument, all of which come first.
int function_add_parameter(Function *function, TFE_TensorHandle *capture, Status *status);
// It copies the attributes, and ignores `first_operand`. The outputs are new locals, of which it gives the first.
int function_add_instruction(Function *function, Instruction instruction, const int *inputs, Status *status);
bool function_add_result(Function *function, Result result, Status *status);
void function_finish(Function *function);
bool refuse_call_depth(Status *status);

static inline const int *inputs_of(const Function *function, const Instruction *instruction) {
  return function->operands.items + instruction->first_operand;
}

static inline const int *outputs_of(const Function *function, const Instruction *instruction) {
  return inputs_of(function, instruction) + instruction->input_count;
}

// Whether each result has a known shape, as in the function of a dry run.
bool declares_shapes(const Function *function);

// Whether two have the same instructions, constants, captures and traits.
bool functions_agree(const Function *a, const Function *b);

// A copy of the attributes in memory of its own, for an op that may be NULL; and its end.
bool instruction_copy_attrs(Instruction *instruction, Status *status);
void instruction_free_attrs(Instruction *instruction);
// One that makes a dense copy, with its attributes in `attrs`.
Instruction copy_instruction(DType dtype, Attr attrs[OP_MAX_ATTRS]);
// Whether two do the same to their operands.
bool same_operation(const Instruction *a, const Instruction *b);
