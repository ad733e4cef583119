// The functions that differentiate a loop's body, or a branch. Each is made once, from a dry run of the body under a
// tape, and kept with the body.
//
// The *saving* form of a body has further results, which are the values that its gradient reads. Since those are
// results like any other, and since the *backward* function is a body like any other, both can be differentiated again.
#pragma once

#include "function/control/batched_body.h"

// For gradients with respect to the arguments that are `followed`.
// It fails with TF_UNIMPLEMENTED if the body cannot be differentiated as a whole. The frame owns what these give.
Function *saving_function(Frame *frame, const Body *body, const bool *followed);
// The same function, with zeros in place of the results that another has from `first` on, before or after its own.
Function *padded_function(Frame *frame, Function *function, const Function *other, int first, bool zeros_come_first);

// The batched form of any function that declares its shapes. It is kept in the same way.
Function *batched_function(Frame *frame, Function *function, Tensor *const *inputs, const Mapping *mapping);

// What an argument of a backward function is, in terms of the op's inputs and outputs.
typedef struct {
  enum { FROM_INPUT, FROM_OUTPUT, FROM_OUTPUT_GRADIENT, FROM_ZEROS_LIKE_INPUT } kind;
  int index;
} Source;

// Where an input's gradient is among the outputs of the backward op.
typedef struct {
  int output;        // or NO_OUTPUT
  int right_factor;  // or NO_OUTPUT; otherwise the gradient is the sum of `left.T @ right` over the rows of these two
} Yield;

enum { NO_OUTPUT = -1 };

typedef struct {
  Function *function;
  int carried, scanned;
  Source *sources;  // for each argument
  Yield *yields;    // for each input of the op
} BackwardBody;

// For the gradients of the arguments that are `wanted`, given those of the results that are `reached`. Two branches of
// one op get the same sources and outputs.
const BackwardBody *backward_body(Frame *frame, const Body *body, const bool *wanted, const bool *reached);
