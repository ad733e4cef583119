// BasicIndexAdd, whose inputs are a tensor, N specs and N values.
#pragma once

#include "ops/arrays/slices.h"
#include "runtime/calls/call.h"

static inline int part_count(const Call *call) { return call->input_count / 2; }
static inline Tensor *part_value(const Call *call, int part) { return call->in[1 + part_count(call) + part]; }

// Finds where in the output a part goes, and checks that its value fits. Temporaries go to `frame`.
bool locate_part(const Call *call, Frame *frame, int part, Region *region);
