// What the rules of the random ops leave for their kernels.
#pragma once

#include "base/common.h"

// Philox turns the key and the counter (`position`, `stream`) into four words, and the next position into the next.
typedef struct {
  uint64_t key, stream, position;
} RandomState;
enum { STATE_WORDS = sizeof(RandomState) / sizeof(int64_t) };

typedef struct {
  double offset, scale;  // for real numbers
  double highest;        // of the uniform ones
  uint64_t low, span;    // for integers, of which there are span + 1
  uint64_t threshold;    // an event happens when a word is below this
} SamplePlan;
