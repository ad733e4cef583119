// The inner loops of the ops that slide a window over each channel by itself.
#pragma once

#include <stdatomic.h>

#include "base/isa.h"
#include "ops/nn/span.h"

// A loop named GRAD adds to the gradient of the operand that it names, and reads the output's gradient in
// `output`.
typedef enum {
  LOOP_DEPTHWISE_INPUT_GRAD,
  LOOP_DEPTHWISE_FILTER_GRAD,
  LOOP_MEAN,
  LOOP_MEAN_INPUT_GRAD,
  LOOP_MAX,
  LOOP_MAX_INPUT_GRAD,
  LOOP_DILATE,
  LOOP_COUNT,
} WindowLoop;

// Dense arrays with `channels` elements for each pixel or tap. A loop touches only those that it needs.
typedef struct {
  int64_t channels;
  const void *input, *filter;
  void *output, *grad;
  int64_t *input_positions, *filter_positions;  // of the maxima that a dilation finds
  atomic_bool *has_nonfinite_sums;              // which a mean sets
  bool skips_nan;                               // which otherwise counts as the largest value
} WindowData;

typedef struct {
  int lanes;
  // Each covers the channels [begin, end), which are a multiple of `lanes` in number.
  void (*over_span[LOOP_COUNT])(const Span *span, const WindowData *data, int64_t begin, int64_t end);
  // Adds `count` adjacent arrays of any length to `sums`, in order.
  void (*add_arrays)(void *sums, const void *arrays, int64_t count, int64_t length);
} WindowKernels;

typedef struct {
  const WindowKernels *f32, *f64;
} WindowLoops;

DECLARE_SIMD_TABLE(WindowLoops, window_loops)
