// The inner loops of convolution: matrix products whose rows and terms lie wherever tables of offsets say, and
// Winograd's transforms around them. Offsets and steps count elements.
#pragma once

#include "base/common.h"
#include "base/isa.h"

enum {
  LINE_BYTES = 64,
  STRIP_ROWS = 6,  // of a product, which stay in registers together
  WINOGRAD_POINTS = 16,
  WINOGRAD_OUTPUTS = 4,
};

// c[c_rows[i] + j] = the sum over p of a[a_rows[i] + a_terms[p]] * B[p][j], taken in order of p, plus the old
// value if `accumulate` is set, or else plus bias[j] if there is a bias. m and n are positive.
typedef struct {
  int64_t m, n, k;
  const void *a, *panels;  // B, as aligned matrices of k rows and `panel` columns, the last padded with zeros
  void *c;
  const int64_t *a_rows, *a_terms, *c_rows;
  const void *bias;
  bool accumulate;
  bool prefetch;  // whether to ask for each strip of `a` ahead of time, which takes adjacent terms
} TableProduct;

// Each transform reads or writes its 16 points `point_step` apart.
typedef struct {
  // From the channels [begin, end) of 4 by 4 pixels. Successive vectors of channels go STRIP_ROWS vectors apart.
  void (*tile)(void *points, int64_t point_step, const void *const *pixels, int64_t begin, int64_t end);
  // From 3 by 3 matrices of k rows and n columns, to panels for each point.
  void (*filter)(void *points, int64_t point_step, const void *taps, int64_t tap_step, int64_t row_step, int64_t k,
                 int64_t n);
  // To n channels of 2 by 2 pixels, skipping those that are NULL. False if a result is not finite.
  bool (*output)(void *const *pixels, const void *points, int64_t point_step, const void *bias, int64_t n);
} WinogradKernels;

typedef struct {
  int size, lanes, panel;  // bytes in an element; elements in a vector; columns in a panel
  void (*multiply)(const TableProduct *product);
  // Makes the panels of the matrix whose row p has n elements from b[b_terms[p]] on.
  void (*pack)(void *panels, const void *b, const int64_t *b_terms, int64_t k, int64_t n);
} ContractionKernels;

typedef struct {
  const ContractionKernels *f32, *f64, *i64;
  const WinogradKernels *winograd_f32, *winograd_f64;
} ContractionLoops;

DECLARE_SIMD_TABLE(ContractionLoops, contraction_loops)
