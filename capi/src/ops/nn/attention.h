// What the rules of attention work out for its kernels.
#pragma once

#include "core/shape.h"

typedef struct {
  Shape batch;
  int64_t queries, keys, depth, value_depth;
  double scale;
  int mask_input;  // its index, if there is a mask
} AttentionPlan;
