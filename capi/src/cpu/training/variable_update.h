// How a kernel changes variables.
#pragma once

#include "core/tensor.h"

enum { MAX_UPDATED_VARIABLES = 5 };

// `values` are dense, and free to write to.
typedef bool VariableUpdate(Tensor *const *values, void *arg, Status *status);

// Runs `update` on the values of the variables that `resources` name, as one atomic change.
bool update_variables(Tensor *const *resources, int count, VariableUpdate *update, void *arg, Status *status);
