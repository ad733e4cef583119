// An epilogue: element-wise steps that a plan has handed to the kernel before them. The kernel runs them over each tile
// of its result once the tile's sums are whole, while it is still in the cache. They give the bits of their own
// kernels.
#pragma once

#include "cpu/simd/finish.h"

typedef struct Epilogue {
  float *result;  // dense
  int64_t width;  // its last dimension
  Finish finish;
  const struct Fusion *rest;  // the steps after those, or NULL
  char *const *blocks;        // as fusion_run takes them
} Epilogue;

// Runs all the steps over a tile of the result, on this thread. It does nothing for NULL. False for lack of memory.
bool run_epilogue(const Epilogue *epilogue, void *tile, int64_t rows, int64_t columns, int64_t row_stride);
// The same for a kernel that has applied the Finish in its registers.
bool run_rest_of_epilogue(const Epilogue *epilogue, void *tile, int64_t rows, int64_t columns, int64_t row_stride);
