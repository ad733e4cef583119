// An element-wise result of PT_Execute keeps the order in memory of transposed operands, as in NumPy, so that
// nothing is transposed at all: the op runs on views that undo their permutation, and a view redoes it.
#pragma once

#include "runtime/dispatch/dispatch.h"

// Whether the op is element-wise and its operands favour an order other than row-major. If so, `order` gets
// their axes, from the slowest in memory to the fastest.
bool find_memory_order(const Request *request, Shape *order);

// The op's result, which the frame owns.
Tensor *run_in_memory_order(Frame *frame, const Request *request, const Shape *order);
