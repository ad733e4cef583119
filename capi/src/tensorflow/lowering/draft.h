// A function in the making: steps over numbered values, from which stretches are cut to become Functions.
//
// Once the frame has failed, whatever would give a value gives UNKNOWN_VALUE, so callers check only at the end.
#pragma once

#include "function/function.h"

enum { UNKNOWN_VALUE = 0, NO_VALUE = -1, NO_STEP = -1 };

typedef ARRAY(int) Values;

typedef struct {
  DType dtype;
  Tensor *constant;  // or NULL; the frame owns it
  int made_by;       // a step, or NO_STEP
  int stamp, note;   // for the pass under way: `note` means something while `stamp` is the draft's
} DraftValue;

typedef struct {
  Instruction instruction;  // its op is NULL once it has been dropped
  int condition;            // a bool scalar that says whether it runs, or NO_VALUE
} DraftStep;

typedef struct {
  Frame *frame;
  ARRAY(DraftValue) values;
  ARRAY(DraftStep) steps;
  Values operands;
  int stamp;
} Draft;

void draft_begin(Draft *draft, Frame *frame);
void draft_end(Draft *draft);

static inline bool draft_ok(const Draft *draft) { return status_ok(draft->frame->status); }
static inline DraftValue *draft_at(const Draft *draft, int value) { return &draft->values.items[value]; }
static inline int *step_operands(const Draft *draft, const DraftStep *step) {
  return draft->operands.items + step->instruction.first_operand;
}

// Appends to an array, unless the frame has failed.
void draft_push(Draft *draft, Values *values, int value);
// In the frame's memory, and all UNKNOWN_VALUE. NULL on failure.
int *draft_array(Draft *draft, int count);

// One that no step makes, such as an argument.
int draft_value(Draft *draft, DType dtype);
int draft_constant(Draft *draft, Tensor *constant);

typedef struct {
  const OpDef *op;
  const Attr *attrs;  // NULL for the defaults; what they point at must last as long as the frame
  const int *inputs;
  int input_count;
  const uint8_t *dtypes;  // of the outputs
  int output_count;
  int condition;
} DraftOp;

// Adds a step, or works its outputs out now if they follow from constants.
void draft_op(Draft *draft, const DraftOp *op, int *outputs);
// The same for an op with one output and no options. `second` may be NO_VALUE.
int draft_simple_op(Draft *draft, OpName name, int first, int second, DType dtype, int condition);
// A step that makes values which exist already, and is not yet in the draft.
DraftStep draft_step(Draft *draft, const DraftOp *op, const int *outputs);
// Adds such a step.
void draft_append(Draft *draft, const DraftOp *op, const int *outputs);

// Sets the attribute of that name, if the op has one.
void set_attr(const OpDef *op, Attr *attrs, AttrName name, Attr value);
bool only_reads_variable(const OpDef *op);
// Whether it runs even if nothing uses its outputs.
bool must_run(const OpDef *op);

// Consecutive steps, and the values that are wanted of them.
typedef struct {
  int begin, end;
  const int *results;
  int result_count;
} Stretch;

// These are in outline.c. First, drop what the results and the effects do not need, and put conditional steps in If
// ops.
void stretch_settle(Draft *draft, const Stretch *stretch);
// Appends the values from outside that it uses, other than plain constants, unless they are there already.
void stretch_add_arguments(Draft *draft, const Stretch *stretch, Values *arguments);
// The frame owns it. A resource that is not among the arguments becomes a constant.
Function *stretch_function(Draft *draft, const Stretch *stretch, const Values *arguments);

// These are in structures.c. Each replaces stretches at the end of the draft with one step.

// An If for a `selector` that chooses between two branches, or a Case.
void draft_branches(Draft *draft, OpName name, int selector, Stretch *branches, int count, int condition, int *outputs);
// The stretches read the loop's state from `count` consecutive values, of which the first is `state`.
void draft_loop(Draft *draft, int state, const int *initial, int count, Stretch *test, Stretch *body, int condition,
                int *outputs);
