// Large products through OpenBLAS, in fixed tiles of C.
#include <limits.h>
#include <stdatomic.h>
#include <string.h>

#include "base/isa.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/linear/blas.h"
#include "cpu/linear/gemm_parts.h"

enum { MIN_SIDE = 256, MIN_TILES = 2, TILE = 512 };

// A call cannot be interrupted, so it takes only so many terms of each sum, and the last up to twice as many. These are
// whole numbers of the blocks in which OpenBLAS adds the terms on x86-64, so the cuts change no bit there.
enum { FLOAT_DEPTH = 2240, OTHER_DEPTH = 768 };

// The Fortran interface, which takes scalars by address and so has one signature for all four types.
typedef void FortranGemm(const char *transpose_a, const char *transpose_b, const int *m, const int *n, const int *k,
                         const void *alpha, const void *a, const int *lda, const void *b, const int *ldb,
                         const void *beta, void *c, const int *ldc);

typedef struct {
  const Gemm *g;
  int size;
  int64_t tile_rows, tile_columns;
  FortranGemm *function;
  const void *zero, *one;
  Status *status;
  atomic_bool failed;
} Job;

static bool has_dense_rows(Matrix x, int64_t columns) {
  return x.col_stride == 1 && x.row_stride >= columns && x.row_stride <= INT_MAX;
}

static bool has_blas_layout(Matrix x, int64_t rows, int64_t columns) {
  return has_dense_rows(x, columns) || has_dense_rows((Matrix){x.data, x.col_stride, x.row_stride}, rows);
}

static const char *function_name(TF_DataType dtype) {
  switch (dtype) {
    case TF_FLOAT: return "sgemm_";
    case TF_DOUBLE: return "dgemm_";
    case TF_COMPLEX64: return "cgemm_";
    case TF_COMPLEX128: return "zgemm_";
    default: return NULL;
  }
}

// With AVX2 or AVX-512, our own real kernels measure as fast or faster, and share the work out more evenly.
bool gemm_suits_blas(const Gemm *g) {
  if (cpu_isa >= ISA_AVX2 && (g->dtype == TF_FLOAT || g->dtype == TF_DOUBLE)) return false;
  return g->m >= TILE && g->n >= TILE && g->k >= MIN_SIDE && g->k <= INT_MAX && function_name(g->dtype) &&
         !(g->bias && g->accumulate) && has_blas_layout(g->a, g->m, g->k) && has_blas_layout(g->b, g->k, g->n) &&
         has_dense_rows((Matrix){g->c, g->c_row_stride, 1}, g->n) && blas_is_serial();
}

// Fortran's matrices are column-major, so it is asked for the transpose of C, as B' A'.
static void call_blas(const Job *job, const Gemm *g) {
  for (int64_t i = 0; g->bias && i < g->m; i++) {
    memcpy((char *)g->c + i * g->c_row_stride * job->size, g->bias, g->n * job->size);
  }
  bool plain_a = g->a.col_stride == 1, plain_b = g->b.col_stride == 1;
  int m = (int)g->m, n = (int)g->n, k = (int)g->k, ldc = (int)g->c_row_stride;
  int lda = (int)(plain_a ? g->a.row_stride : g->a.col_stride);
  int ldb = (int)(plain_b ? g->b.row_stride : g->b.col_stride);
  job->function(plain_b ? "N" : "T", plain_a ? "N" : "T", &n, &m, &k, job->one, g->b.data, &ldb, g->a.data, &lda,
                g->bias || g->accumulate ? job->one : job->zero, g->c, &ldc);
}

static bool run_tile(const Job *job, const Gemm *tile, Status *status) {
  int64_t depth = tile->dtype == TF_FLOAT ? FLOAT_DEPTH : OTHER_DEPTH;
  for (int64_t done = 0; done < tile->k;) {
    Gemm part = gemm_terms(*tile, done, tile->k - done < 2 * depth ? tile->k : depth, job->size);
    if (should_stop(part.m * part.n * part.k)) return fail(status, TF_CANCELLED, "the product was interrupted");
    if (!blas_enter(status)) return false;
    call_blas(job, &part);
    blas_leave();
    done += part.k;
  }
  return gemm_finish(tile) || gemm_out_of_memory(tile, status);
}

static void run_tiles(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  int64_t across = divide_up(job->g->n, job->tile_columns);
  for (int64_t i = begin; i < end && !job->failed; i++) {
    Gemm tile = gemm_rows(*job->g, i / across * job->tile_rows, job->tile_rows, job->size);
    tile = gemm_columns(tile, i % across * job->tile_columns, job->tile_columns, job->size);
    Status status;
    if (!run_tile(job, &tile, &status) && !atomic_exchange(&job->failed, true)) status_copy(job->status, &status);
  }
}

// Cuts a side into at least MIN_TILES near-equal parts.
static int64_t tile_side(int64_t length) {
  int64_t tiles = divide_up(length, TILE);
  return divide_up(length, 16 * (tiles < MIN_TILES ? MIN_TILES : tiles)) * 16;
}

bool gemm_by_blas(const Gemm *g, int size, Status *status) {
  static const float float_one[2] = {1, 0};
  static const double double_one[2] = {1, 0}, zero[2] = {0, 0};
  bool single = g->dtype == TF_FLOAT || g->dtype == TF_COMPLEX64;
  Job job = {
      .g = g,
      .size = size,
      .tile_rows = tile_side(g->m),
      .tile_columns = tile_side(g->n),
      .function = blas_symbol(function_name(g->dtype)),
      .zero = zero,
      .one = single ? (const void *)float_one : double_one,
      .status = status,
  };
  parallel_for(divide_up(g->m, job.tile_rows) * divide_up(g->n, job.tile_columns), 1, run_tiles, &job);
  return !job.failed;
}
