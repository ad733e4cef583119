// Rewrites a lowered function for the shapes of one call. Loops of known length are unrolled, and what Keras spells out
// becomes single ops. The result may round differently, and has no gradient.
#pragma once

#include "function/function.h"

// It takes arguments with the dtypes and the shapes of these. The caller owns it. Unless `pieces` is NULL, it may
// instead take one piece of each at a time, and `*pieces` is set to their number: see pieces.h.
Function *specialize(Context *context, const Function *function, Tensor *const *arguments, int *pieces, Status *status);
