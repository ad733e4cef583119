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
  ROWS_GROUP_NORM,            // x, scale, offset -> y; the last two inputs have an element for each channel of each row
  ROWS_GROUP_NORM_GRAD,       // x, scale, grad -> gradients of x, and of each row's scale and offset
  ROWS_IMAGE_NORM,            // these two likewise, for rows that are images with their channels last, and which
  ROWS_IMAGE_NORM_GRAD,       // share their scale and offset
  ROW_LOOP_COUNT
} RowLoopName;

// A loop makes several passes over a block of rows, which should fit in the first-level cache.
enum { ROW_BLOCK_LIMIT = 64, ROW_BLOCK_ELEMENTS = 2048, ROW_OPERANDS = 3 };

typedef struct {
  const void *in[ROW_OPERANDS];
  void *out[ROW_OPERANDS];
  int64_t columns;
  int64_t groups, channels;  // of a group norm; the channels are those of one group
  double epsilon;
  void *work;  // for images: image_work_bytes of memory
} RowOperands;

enum { IMAGE_LINE_ELEMENTS = 256, IMAGE_SLICE_LINES = 32, IMAGE_GRAIN_ELEMENTS = 1 << 15 };

// The length of the lines into which an image is cut. Each of its pixels has `width` elements.
static inline int64_t image_line(int64_t size, int64_t width) {
  return min_i64(size, divide_up(IMAGE_LINE_ELEMENTS, width) * width);
}

static inline int64_t image_work_bytes(int64_t size, int64_t width) {
  int64_t line = image_line(size, width);
  return (10 + 2 * divide_up(size, IMAGE_SLICE_LINES * line)) * line * (int64_t)sizeof(double);
}

// Works on at most ROW_BLOCK_LIMIT rows, at the first of which the operands point.
typedef void (*RowLoop)(const RowOperands *operands, int64_t rows);

typedef struct {
  RowLoop f32[ROW_LOOP_COUNT], f64[ROW_LOOP_COUNT];
} RowLoops;

DECLARE_SIMD_TABLE(RowLoops, row_loops)
