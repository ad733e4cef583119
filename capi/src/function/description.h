// Functions in words.
#pragma once

#include "core/text.h"
#include "function/function.h"

// Each of its signatures, and the steps of the plans that it has so far.
void describe_function(Text *text, const Function *function);

// Fails with the arguments' dtypes and shapes, beside those that the function takes.
bool refuse_arguments(const Function *function, TFE_TensorHandle *const *arguments, int count, Status *status);
