// Checks a call against its op's record.
#pragma once

#include "runtime/calls/call.h"

// Sets the lengths of the input lists that `attrs` leaves open, and checks that `input_count` is then right.
// A list of types is given its length, and NULL for its values.
bool infer_list_lengths(const OpDef *op, Attr *attrs, int input_count, Status *status);

// Completes the attributes from the inputs and the defaults, checks them and the inputs' dtypes, and counts
// the outputs.
bool check_signature(Call *call);
