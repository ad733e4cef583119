// Runs a function op by op through dispatch, which works for any shapes and under any mode.
#pragma once

#include "function/function.h"

// Runs each instruction in place of run_instruction, for whoever wants to see them.
typedef bool InstructionRunner(Frame *frame, const Instruction *instruction, void **inputs, void **outputs);

// One call's locals: a value or a place for each, or NULL.
typedef struct {
  const Function *function;
  void **locals;
} Interpreter;

// The frame owns its memory, but it must be ended either way. There is a handle for each parameter.
bool interpreter_begin(Interpreter *interpreter, Frame *frame, const Function *function,
                       TFE_TensorHandle *const *parameters);
bool interpret(Interpreter *interpreter, Frame *frame, InstructionRunner *run);
// Gives the caller a handle for each result, unless `status` has failed, and drops the locals.
bool interpreter_end(Interpreter *interpreter, TFE_TensorHandle **results, Status *status);
// The same with a reference to each value, which the caller owns even after a failure.
bool interpreter_end_with_values(Interpreter *interpreter, Tensor **results, Status *status);

// Deletes the handles unless `status` is OK, and says whether it is.
bool keep_results(TFE_TensorHandle **results, int count, Status *status);
