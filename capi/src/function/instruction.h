// Running one instruction, in the way that eager code does the same thing.
#pragma once

#include "function/function.h"

// Each input is a reference to a value, which may be exchanged for another, or else a place. So is each output, and
// the caller owns it, even after a failure. They start as NULL.
bool run_instruction(Frame *frame, const Instruction *instruction, void **inputs, void **outputs);

// Both accept NULL.
void drop_local(void *local, bool is_place);

// The handle that a caller gets for a value or a place. It takes over a value.
TFE_TensorHandle *result_handle(const Result *result, void *local, bool is_place, Status *status);
