#include "cpu/simd/reductions/row_loops.h"

#include <float.h>
#include <string.h>

#include "base/threads/parallel.h"
#include "cpu/scalar/vector_math.h"
#include "cpu/simd/lanes.h"
#include "cpu/simd/reductions/fold.h"

enum {
  LONG_ROW = 128,    // elements; shorter rows are run together, so that few fall outside a full vector
  ROW_WAYS = 4,      // vectors that are worked on together
  ROW_CHUNK = 2048,  // elements that are added in their own precision, before they join a float64 total
};

// With d = x - centre: a, a * b, a * d * inverse, a * b * d * inverse, and d * d.
typedef enum { TERM_A, TERM_AB, TERM_AZ, TERM_AB_Z, TERM_XX } TermForm;

#define REAL float
#define REAL_BITS uint32_t
#define DTYPE TF_FLOAT
#define X86(name) X86_VECTOR(name, ps)
#define NAME(name) name##_f32
#include "cpu/simd/reductions/row_loops_template.h"

#define REAL double
#define REAL_BITS uint64_t
#define DTYPE TF_DOUBLE
#define X86(name) X86_VECTOR(name, pd)
#define NAME(name) name##_f64
#include "cpu/simd/reductions/row_loops_template.h"

#define LOOPS(suffix)                                                   \
  {                                                                     \
      [ROWS_SOFTMAX] = softmax_rows_##suffix,                           \
      [ROWS_LOG_SOFTMAX] = log_softmax_rows_##suffix,                   \
      [ROWS_SOFTMAX_GRAD] = softmax_grad_rows_##suffix,                 \
      [ROWS_LOG_SOFTMAX_GRAD] = log_softmax_grad_rows_##suffix,         \
      [ROWS_CROSS_ENTROPY] = cross_entropy_rows_##suffix,               \
      [ROWS_SPARSE_CROSS_ENTROPY] = sparse_cross_entropy_rows_##suffix, \
      [ROWS_LAYER_NORM] = layer_norm_rows_##suffix,                     \
      [ROWS_LAYER_NORM_GRAD] = layer_norm_grad_rows_##suffix,           \
      [ROWS_GROUP_NORM] = group_norm_rows_##suffix,                     \
      [ROWS_GROUP_NORM_GRAD] = group_norm_grad_rows_##suffix,           \
      [ROWS_IMAGE_NORM] = image_norm_rows_##suffix,                     \
      [ROWS_IMAGE_NORM_GRAD] = image_norm_grad_rows_##suffix,           \
  }

const RowLoops SIMD_TABLE(row_loops) = {LOOPS(f32), LOOPS(f64)};
