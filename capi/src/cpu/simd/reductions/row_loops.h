// The fused loops over the last axis of dense float32 or float64 tensors.
#pragma once

#include "base/common.h"
#include "base/isa.h"

typedef enum {
  ROWS_SOFTMAX,               // logits -> softmax
  ROWS_LOG_SOFTMAX,           // logits -> log-softmax
  ROWS_SOFTMAX_GRAD,          // softmax, grad -> gradient of the logits
  ROWS_LOG_SOFTMAX_GRAD,      // log-softmax, grad -> gradient of the logits
  ROWS_CROSS_ENTROPY,         // logits, probabilities -> loss, backprop
  ROWS_SPARSE_CROSS_ENTROPY,  // logits, valid int64 labels -> loss, backprop
  ROWS_LAYER_NORM,            // x, scale, offset -> y
  ROWS_LAYER_NORM_GRAD,       // x, scale, grad -> gradient of x; it adds to the gradients of scale and offset
  ROW_LOOP_COUNT
} RowLoopName;

// A loop makes several passes over a block of rows, which should fit in the first-level cache.
enum { ROW_BLOCK_LIMIT = 64, ROW_BLOCK_ELEMENTS = 2048, ROW_OPERANDS = 3 };

typedef struct {
  const void *in[ROW_OPERANDS];
  void *out[ROW_OPERANDS];
  int64_t columns;
  double epsilon;
} RowOperands;

// Works on at most ROW_BLOCK_LIMIT rows, at the first of which the operands point.
typedef void (*RowLoop)(const RowOperands *operands, int64_t rows);

typedef struct {
  RowLoop f32[ROW_LOOP_COUNT], f64[ROW_LOOP_COUNT];
} RowLoops;

DECLARE_SIMD_TABLE(RowLoops, row_loops)
