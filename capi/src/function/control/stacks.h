// A stack is a dense tensor on the host that has a row for each turn of a loop.
#pragma once

#include "core/tensor.h"

// Uninitialised, for `count` rows like `row`.
Tensor *stack_new(const Tensor *row, int64_t count, Status *status);
// A view.
Tensor *first_rows(const Tensor *stack, int64_t count, Status *status);
// Makes `*row`, which is NULL or an earlier row, a view of this one. Its header is used again if nothing else holds it.
bool select_row(Tensor **row, const Tensor *stack, int64_t index, Status *status);
