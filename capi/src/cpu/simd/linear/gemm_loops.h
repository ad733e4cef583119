// The inner loops of gemm. Each runs on one thread, needs m, n, k > 0, and sums in an order that k alone
// decides.
#pragma once

#include "base/common.h"
#include "base/isa.h"
#include "cpu/simd/linear/gemm_operands.h"

enum {
  GEMM_PAIRS_DEPTH = 256,      // the most terms that `by_pairs` takes
  GEMM_MAX_PANEL_BYTES = 256,  // every panel's width divides this
  GEMM_ROWS = 6,               // of C, that `by_panels` holds in registers for floats
  GEMM_ROW_DEPTH = 8,          // the rows of a large B that `by_row` is given at once
  GEMM_TURN_TERMS = 32,        // of a block of C, between turns of looking ahead
  GEMM_L1_BYTES = 32 << 10,
  CACHE_LINE = 64,
};

// Memory that is needed soon. It is prefetched a few lines in a turn, since a burst would take all of the core's room
// for misses, and hold up the arithmetic.
typedef struct {
  const char *run;
  int64_t stride, run_bytes, runs, done_bytes, lines_at_once;
} Lookahead;

// Covers a matrix in `turns` turns, if its rows or its columns are dense.
static inline Lookahead lookahead_of(Matrix x, int64_t rows, int64_t columns, int size, int64_t turns) {
  if (x.col_stride != 1 && x.row_stride != 1) return (Lookahead){0};
  Lookahead ahead = x.col_stride == 1 ? (Lookahead){x.data, x.row_stride * size, columns * size, .runs = rows}
                                      : (Lookahead){x.data, x.col_stride * size, rows * size, .runs = columns};
  ahead.lines_at_once = divide_up(ahead.runs * divide_up(ahead.run_bytes, CACHE_LINE), turns);
  return ahead;
}

typedef struct {
  int size;   // of an element of A or C, in bytes
  int panel;  // columns of B that `by_panels` works on at once
  int depth;  // the largest k that it takes

  // Any strides, also k = 0, and no set-up cost.
  void (*by_scalars)(const Gemm *g);
  // Needs dense rows of A and dense columns of B.
  void (*by_dots)(const Gemm *g);
  // Needs m = 1 and dense rows of B.
  void (*by_row)(const Gemm *g);
  // Needs dense rows within each panel of B. Whole panels lie `panel_stride` elements apart; the columns left
  // over come packed in `last_panel`. `next_b` may be NULL.
  void (*by_panels)(const Gemm *g, int64_t panel_stride, const void *last_panel, Lookahead *next_b);
  // Copies a k by n matrix into dense k by `panel` matrices, padding the last to whole vectors.
  void (*pack)(void *panels, const Matrix *b, int64_t k, int64_t n);
  // Floats only. Sets `sum` to that of the products of `count` dense complex numbers.
  void (*complex_dot)(void *sum, const void *x, const void *y, int64_t count);
  // Finishes C from `count` dense m by n partial products.
  void (*sum_slices)(const Gemm *g, const void *slices, int64_t count);
} GemmKernels;

typedef struct {
  const GemmKernels *f32, *f64, *f16, *bf16, *u8, *u16, *u32, *u64;
  // Needs AVX512_BF16, and A, B and C of bfloat16. Adds `k` terms from `first` on, at most GEMM_PAIRS_DEPTH, to `sums`,
  // and after the last fills C. A has dense rows and holds just those terms; B has dense rows or columns. `packed_a`
  // and `sums` are aligned, and padded to whole strips of rows, to 32 terms and to whole panels. False, with C spoilt,
  // if a sum might be subnormal.
  bool (*by_pairs)(const Gemm *g, int64_t first, int64_t k, uint16_t *packed_a, void *sums);
} GemmLoops;

DECLARE_SIMD_TABLE(GemmLoops, gemm_loops)
