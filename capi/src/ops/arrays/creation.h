// What the rules of the ops that make sequences leave for their kernel.
#pragma once

#include "base/common.h"

// Element i is start + i * step: exact for integers, which wrap, and worked out in float64 for floats.
typedef struct {
  int64_t integer_start, integer_step;
  double start, step;
} Progression;
