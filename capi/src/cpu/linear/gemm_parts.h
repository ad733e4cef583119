// What the files behind gemm share. `size` is always that of an element of A or C, in bytes.
#pragma once

#include <inttypes.h>

#include "base/common.h"
#include "base/status.h"
#include "cpu/epilogue.h"
#include "cpu/simd/linear/gemm_loops.h"

typedef enum {
  DOTS,      // rows of A against dense columns of B
  ROW,       // one row of A against dense rows of B
  IN_PLACE,  // panels of a B that is small enough for the L1 cache, or for the L2 cache if A has few rows
  STREAMED,  // panels of a large B, read once, a few rows at a time
  PACKED,    // panels of a copy of B
  // The sums of PACKED, for a B that is in whole panels already. Its strides lead to the first column of any panel.
  PREPACKED,
} Method;

static inline int64_t whole_steps(int64_t n, int64_t step) { return divide_up(n, step) * step; }

// The length of near-equal pieces of `total`: a multiple of `step`, and at most `limit` rounded up to one.
static inline int64_t even_piece(int64_t total, int64_t limit, int64_t step) {
  return total <= limit ? total : whole_steps(divide_up(total, divide_up(total, limit)), step);
}

static inline bool gemm_widens_b(const Gemm *g) { return g->dtype == TF_HALF || g->dtype == TF_BFLOAT16; }
static inline int gemm_b_size(const Gemm *g, int size) { return gemm_widens_b(g) ? 2 : size; }

// The product that gives up to `count` rows of C, from `first` on.
static inline Gemm gemm_rows(Gemm g, int64_t first, int64_t count, int size) {
  g.m = min_i64(count, g.m - first);
  g.a.data = (const char *)g.a.data + first * g.a.row_stride * size;
  g.c = (char *)g.c + first * g.c_row_stride * size;
  return g;
}

// The product that gives up to `count` columns of C, from `first` on.
static inline Gemm gemm_columns(Gemm g, int64_t first, int64_t count, int size) {
  g.n = min_i64(count, g.n - first);
  g.b.data = (const char *)g.b.data + first * g.b.col_stride * gemm_b_size(&g, size);
  g.c = (char *)g.c + first * size;
  if (g.bias) g.bias = (const char *)g.bias + first * size;
  return g;
}

// The product that adds up to `count` terms of each sum, from `first` on, once the earlier ones are in C.
static inline Gemm gemm_terms(Gemm g, int64_t first, int64_t count, int size) {
  g.k = min_i64(count, g.k - first);
  g.a.data = (const char *)g.a.data + first * g.a.col_stride * size;
  g.b.data = (const char *)g.b.data + first * g.b.row_stride * gemm_b_size(&g, size);
  if (first > 0) {
    g.bias = NULL;
    g.accumulate = true;
  }
  return g;
}

// Every part of C gets this once, when its sums are whole. False for lack of memory.
static inline bool gemm_finish(const Gemm *g) {
  return !g->epilogue || run_epilogue(g->epilogue, g->c, g->m, g->n, g->c_row_stride);
}

Method gemm_method(const Gemm *g, const GemmKernels *kernels);
// Runs on this thread, and finishes C. False when memory runs out, or the work is stopped.
bool gemm_serial(const Gemm *g, const GemmKernels *kernels, Method method);

// Always returns false.
static inline bool gemm_out_of_memory(const Gemm *g, Status *status) {
  return fail(status, TF_RESOURCE_EXHAUSTED,
              "out of memory for a product of [%" PRId64 ", %" PRId64 "] and [%" PRId64 ", %" PRId64 "] matrices", g->m,
              g->k, g->k, g->n);
}

// Whether a float or complex product is large, has strides that OpenBLAS takes, and OpenBLAS is there.
bool gemm_suits_blas(const Gemm *g);
bool gemm_by_blas(const Gemm *g, int size, Status *status);

// A complex product, by way of real ones.
typedef bool RealGemm(const Gemm *g, Status *status);
bool gemm_complex(const Gemm *g, RealGemm *real_gemm, Status *status);
