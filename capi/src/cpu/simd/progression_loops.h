// The loops that write evenly spaced numbers.
#pragma once

#include "base/isa.h"
#include "core/dtype.h"
#include "ops/arrays/creation.h"

// Writes `count` elements of the progression, from element `first` on.
typedef void ProgressionLoop(void *to, const Progression *progression, int64_t first, int count);

typedef struct {
  ProgressionLoop *by_dtype[DTYPE_LIMIT];
} ProgressionLoops;

DECLARE_SIMD_TABLE(ProgressionLoops, progression_loops)
