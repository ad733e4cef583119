// Chooses a method for a product, and cuts it up for one thread's caches.
#include <stdalign.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "cpu/linear/gemm_parts.h"

enum {
  PACKED_ROW_BYTES = 1024,   // of a block of B that stays in the L2 cache
  CACHED_PANEL_ROWS = 2048,  // a B of as many bytes stays there too: wider panels come with larger caches
  UNPACKED_ROWS = 96,        // up to here, packing such a B costs more than it saves
  STACK_BYTES = 16 << 10,
  FEW_ROWS = 12,       // up to here, a large B is read where it lies
  STREAMED_DEPTH = 8,  // rows of that B read side by side, per this many rows of A
  STREAMED_WIDTH = 2048,
  SHORT_ROW_BYTES = 1024,
  DOT_DEPTH = 4096,  // keeps long sums blocked, and the rows of A in cache
};

// From the start of a block of B's rows to its end.
static int64_t b_span(const Gemm *g, const GemmKernels *kernels) {
  return llabs(g->b.row_stride) * min_i64(g->k, kernels->depth) * kernels->size;
}

static bool b_fits_l1(const Gemm *g, const GemmKernels *kernels) { return b_span(g, kernels) <= GEMM_L1_BYTES; }

Method gemm_method(const Gemm *g, const GemmKernels *kernels) {
  bool dense_terms = g->a.col_stride == 1 && g->b.row_stride == 1;
  // Dots end with a sum across lanes, which costs more than transposing B unless k is long beside m.
  if (dense_terms && g->k >= 16 && (g->n <= 4 || (g->m <= 4 * FEW_ROWS && g->m * 8 <= g->k))) return DOTS;
  if (g->b.col_stride != 1) return PACKED;
  if (g->m == 1) return ROW;
  if (gemm_widens_b(g)) return PACKED;
  bool fits_l2 = b_span(g, kernels) <= CACHED_PANEL_ROWS * kernels->panel * kernels->size;
  if (b_fits_l1(g, kernels) || (fits_l2 && g->m <= UNPACKED_ROWS)) return IN_PLACE;
  return g->m <= FEW_ROWS ? STREAMED : PACKED;
}

// Packs all of B into `buffer`, or else only the columns after the last whole panel.
static void run_panels(const Gemm *g, const GemmKernels *kernels, bool pack_all, char *buffer, Lookahead *next_b) {
  int64_t whole = g->n & -kernels->panel;
  if (pack_all) {
    Gemm packed = *g;
    packed.b = (Matrix){buffer, kernels->panel, 1};
    kernels->pack(buffer, &g->b, g->k, g->n);
    kernels->by_panels(&packed, kernels->panel * g->k, buffer + whole * g->k * kernels->size, next_b);
    return;
  }
  if (whole < g->n) {
    Matrix rest = {(const char *)g->b.data + whole * kernels->size, g->b.row_stride, 1};
    kernels->pack(buffer, &rest, g->k, g->n - whole);
  }
  kernels->by_panels(g, kernels->panel, buffer, NULL);
}

static void run_prepacked(const Gemm *g, const GemmKernels *kernels) {
  Gemm rest = gemm_columns(*g, g->n & -kernels->panel, kernels->panel, kernels->size);
  kernels->by_panels(g, kernels->panel * g->b.col_stride, rest.b.data, NULL);
}

static bool run_block(const Gemm *g, const GemmKernels *kernels, Method method, char *buffer, Lookahead *next_b) {
  if (should_stop(g->m * g->n * g->k)) return false;
  switch (method) {
    case DOTS: kernels->by_dots(g); break;
    case ROW: kernels->by_row(g); break;
    case PREPACKED: run_prepacked(g, kernels); break;
    default: run_panels(g, kernels, method == PACKED, buffer, next_b);
  }
  return true;
}

// Short rows are read best in their own order, as one stream.
static bool spreads_terms(const Gemm *g, const GemmKernels *kernels, Method method) {
  return method == ROW && !b_fits_l1(g, kernels) && llabs(g->b.row_stride) * kernels->size >= SHORT_ROW_BYTES;
}

// The terms of each sum that a block takes.
static int64_t block_depth(const Gemm *g, const GemmKernels *kernels, Method method) {
  if (method == DOTS) return DOT_DEPTH;
  if (method == STREAMED) return whole_steps(g->m, STREAMED_DEPTH);
  return spreads_terms(g, kernels, method) ? GEMM_ROW_DEPTH : even_piece(g->k, kernels->depth, 4);
}

static int64_t block_width(const Gemm *g, const GemmKernels *kernels, Method method) {
  if (method == DOTS || method == ROW) return g->n;
  bool is_packed = method == PACKED || method == PREPACKED;
  return even_piece(g->n, is_packed ? PACKED_ROW_BYTES / kernels->size : STREAMED_WIDTH, kernels->panel);
}

// The block of B after the one at row p and column j.
static Lookahead next_block(const Gemm *g, const GemmKernels *kernels, int64_t p, int64_t j, int64_t depth,
                            int64_t width) {
  p += depth;
  if (p >= g->k) p = 0, j += width;
  if (j >= g->n) return (Lookahead){0};
  Gemm next = gemm_terms(gemm_columns(*g, j, width, kernels->size), p, depth, kernels->size);
  int64_t turns = max_i64(g->m / GEMM_ROWS * (width / kernels->panel), 1) * divide_up(depth, GEMM_TURN_TERMS);
  return lookahead_of(next.b, next.k, next.n, gemm_b_size(g, kernels->size), turns);
}

// Block number `index` of the terms, which takes one from each of `depth` equal runs. Successive blocks then read B as
// a few long streams, which memory serves faster than one short stream for each row.
static Gemm spread_terms(Gemm g, int64_t index, int64_t depth, int size) {
  int64_t spread = divide_up(g.k, depth);
  g = gemm_terms(g, index, g.k, size);
  g.k = divide_up(g.k, spread);
  g.a.col_stride *= spread;
  g.b.row_stride *= spread;
  return g;
}

bool gemm_serial(const Gemm *g, const GemmKernels *kernels, Method method) {
  int size = kernels->size, panel = kernels->panel;
  int64_t depth = block_depth(g, kernels, method), width = block_width(g, kernels, method);
  bool packs_edge = (method == IN_PLACE || method == STREAMED) && g->n & (panel - 1);
  int64_t packed_columns = method == PACKED ? (width + panel - 1) & -panel : packs_edge ? panel : 0;
  size_t bytes = depth * size * packed_columns;
  alignas(64) char on_stack[STACK_BYTES];
  char *buffer = bytes <= sizeof on_stack ? on_stack : scratch_alloc(bytes);
  if (!buffer) return false;
  bool ok = true;
  if (g->k <= depth && g->n <= width) {
    ok = run_block(g, kernels, method, buffer, NULL) && gemm_finish(g);
  } else {
    bool spreads = spreads_terms(g, kernels, method);
    for (int64_t j = 0; ok && j < g->n; j += width) {
      Gemm columns = gemm_columns(*g, j, width, size);
      for (int64_t p = 0; ok && p < g->k; p += depth) {
        Gemm block = spreads ? spread_terms(columns, p / depth, depth, size) : gemm_terms(columns, p, depth, size);
        Lookahead next_b = method == PACKED ? next_block(g, kernels, p, j, depth, width) : (Lookahead){0};
        ok = run_block(&block, kernels, method, buffer, &next_b);
      }
      ok = ok && gemm_finish(&columns);
    }
  }
  if (buffer != on_stack) scratch_free(buffer);
  return ok;
}
