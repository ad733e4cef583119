// The commonest ends of a layer, which a loop can apply to its sums before it stores them.
#pragma once

#include "base/common.h"
#include "base/isa.h"

// Each part is optional, and they come in this order. The results have the bits of Add, Relu and Relu6.
typedef struct {
  const void *bias;    // an element for each column
  const void *addend;  // laid out as the result is
  float ceiling;       // of a rectifier: infinity for Relu, 6 for Relu6, and 0 for none
} Finish;

static inline bool finish_is_empty(const Finish *finish) {
  return !finish->bias && !finish->addend && finish->ceiling == 0;
}

typedef struct {
  // Finishes the elements [begin, end) of a result that is in memory already, and has `width` columns.
  void (*in_place)(float *result, int64_t width, int64_t begin, int64_t end, const Finish *finish);
} FinishLoops;

DECLARE_SIMD_TABLE(FinishLoops, finish_loops)
