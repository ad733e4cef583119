// Reduces the results of an element-wise loop, which are made a block at a time and are never in memory as a whole.
// The axes are those of the call's ReductionPlan.
#pragma once

#include "cpu/elementwise.h"
#include "cpu/reductions/reducer.h"

// `work` gives elements of `dtype`, and cannot fail. The order is that for a tensor of them without gaps, whose axes
// lie in the order of the first input's. The other inputs broadcast to that one.
bool reduce_mapped(Call *call, Tensor *out, Elementwise work, DType dtype, const MapOperand *inputs, Fold fold,
                   Yield yield);

// Reduces what a helper makes of the call's first input, which is taken as a float, and of `other`, which is NULL or
// has that float's wide dtype.
bool reduce_helped(Call *call, Tensor *out, Helper helper, Tensor *other, Fold fold);

// Room for a total for each result, with the reduced axes kept.
Tensor *new_totals(Call *call, DType dtype);

// Rounds totals, which may be NULL after a failure, into the call's output.
bool return_totals(Call *call, Tensor *totals);

// Reduces the call's first input, as the dtype that the op takes it as.
bool reduce_input(Call *call, Tensor *out, Fold fold, Yield yield);
