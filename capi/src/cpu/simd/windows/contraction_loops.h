// The inner loops of convolution: matrix products whose rows and terms lie wherever tables of offsets say,
// Winograd's transforms around them, and rows of depthwise convolutions. Offsets and steps count elements.
#pragma once

#include "base/common.h"
#include "base/isa.h"
#include "cpu/simd/finish.h"
#include "ops/nn/span.h"

enum {
  LINE_BYTES = 64,
  LATTICE_AXES = 4,
  SPARE_OFFSETS = 8,
  STRIP_ROWS = 6,        // of a product, which stay in registers together
  DEPTHWISE_PIXELS = 8,  // likewise
  WINOGRAD_POINTS = 16,
  WINOGRAD_OUTPUTS = 4,
};

// The offsets, in elements, of the points of a grid, in row-major order.
typedef struct {
  int64_t lengths[LATTICE_AXES], steps[LATTICE_AXES];
} Lattice;

// Memory that is needed soon. As strip s of a product takes term p, it asks for the line at first + p * term_step +
// s * strip_step, if s < strips. The steps count bytes.
typedef struct {
  const char *first;
  int64_t term_step, strip_step, strips;
} Foresight;

// `first` may be NULL.
static inline Foresight panel_foresight(const char *first, int64_t row_step, int row_bytes) {
  return (Foresight){first, row_step, LINE_BYTES, first ? divide_up(row_bytes, LINE_BYTES) : 0};
}

// Asks for adjacent bytes in their own order, which the processor then foresees too. The product has k terms.
static inline Foresight run_foresight(const char *first, int64_t bytes, int64_t k) {
  return (Foresight){first, LINE_BYTES, k * LINE_BYTES, bytes / (k * LINE_BYTES)};
}

// c[c_rows[i] + j] = the sum over p of a[a_rows[i] + a_terms[p]] * B[p][j], taken in order of p, plus the old
// value if `accumulate` is set, and then finished. m and n are positive.
typedef struct {
  int64_t m, n, k;
  // B is in panels of `panel` columns. Unless the kernels mask freely, the last must be readable in whole vectors.
  const void *a, *b;
  int64_t b_row_step, b_panel_step;
  Foresight next;  // during the last panel; each of the others asks for the panel after it
  void *c;
  const int64_t *a_rows, *a_terms, *c_rows;
  Finish finish;
  bool accumulate;
} TableProduct;

// The output pixels [begin, end) of some adjacent rows. The spans' pixels and taps are whole rows of the images and the
// filter.
typedef struct {
  int64_t channels, begin, end;
  int64_t first_channel, last_channel;  // likewise
  const Span *rows;
  int count;
  bool is_flat;  // the window has one tap along the depth, which is never outside the image
  const WindowAxis *width;
  const void *input, *filter;
  void *output;
  Finish finish;  // with no addend
  int64_t taps;   // in a whole window
} DepthwiseBand;

// Transformed tiles. Point p of tile i starts at element p * step + rows[i].
typedef struct {
  void *data;
  int64_t step;
  const int64_t *rows;
  int64_t tiles;
} WinogradPoints;

// Pixels are given by their offsets, which are negative for those outside the image.
typedef struct {
  // From n channels of each tile's 4 by 4 pixels. Successive vectors of channels go STRIP_ROWS vectors apart.
  void (*tiles)(const WinogradPoints *points, const void *input, int64_t (*pixels)[WINOGRAD_POINTS], int64_t n);
  // From 3 by 3 matrices of k rows and n columns, to panels for each point. `panel` is the kernels', or holds all n.
  void (*filter)(void *points, int64_t point_step, int64_t panel, const void *taps, int64_t tap_step, int64_t row_step,
                 int64_t k, int64_t n);
  // To n channels of each tile's 2 by 2 pixels. False if a sum is not finite.
  bool (*outputs)(void *result, const int64_t (*pixels)[WINOGRAD_OUTPUTS], const WinogradPoints *points,
                  const Finish *finish, int64_t n);
} WinogradKernels;

typedef struct {
  int size, lanes, panel;  // bytes in an element; elements in a vector; columns in a panel
  bool masks_freely;
  void (*multiply)(const TableProduct *product);
  // Makes dense panels, padded to whole vectors, of the matrix whose row p has n elements from b[b_terms[p]] on.
  void (*pack)(void *panels, const void *b, const int64_t *b_terms, int64_t k, int64_t n);
  void (*depthwise)(const DepthwiseBand *band);
} ContractionKernels;

typedef struct {
  const ContractionKernels *f32, *f64, *i64;
  const WinogradKernels *winograd_f32, *winograd_f64;
  // Of `count` points from `first` on. It may write SPARE_OFFSETS more.
  void (*list_offsets)(int64_t *offsets, const Lattice *lattice, int64_t first, int64_t count);
} ContractionLoops;

DECLARE_SIMD_TABLE(ContractionLoops, contraction_loops)
