// A Finish as a pass of its own, for kernels that do not apply it in their registers.
#pragma once

#include "base/isa.h"
#include "cpu/simd/finish.h"

typedef struct {
  // Finishes the elements [begin, end) of a result that is in memory already, and has `width` columns.
  void (*in_place)(float *result, int64_t width, int64_t begin, int64_t end, const Finish *finish);
} FinishLoops;

DECLARE_SIMD_TABLE(FinishLoops, finish_loops)
