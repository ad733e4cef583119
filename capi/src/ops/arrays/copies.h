// What the rules of the copying ops leave for their kernels.
#pragma once

#include "core/shape.h"

// The first `count` inputs follow each other along `axis` of the output.
typedef struct {
  int count, axis;
} JoinPlan;

// The diagonals to keep, clamped to the matrix.
typedef struct {
  int64_t first, last;
} BandPlan;

typedef struct {
  int64_t before, after;
} Margin;

// The arguments of SpaceToBatchND and BatchToSpaceND.
typedef struct {
  Shape shape;  // of a block, which covers the axes from 1 on
  int64_t size;
  Margin margins[MAX_RANK];
} BlocksPlan;
