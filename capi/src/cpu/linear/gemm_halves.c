// Products whose A or C holds 16-bit floats. They are converted a tile at a time, and the tiles follow from the shape.
#include <stdalign.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/linear/gemm.h"
#include "cpu/linear/gemm_parts.h"
#include "cpu/simd/widen.h"

enum {
  BLOCK_ITEMS = 1 << 16,  // of A or C, that are kept as float32
  TILE_ROWS = 240,
  TILE_PANELS = 4,
  PANEL = GEMM_MAX_PANEL_BYTES / sizeof(float),
  FEWEST_TILES = 4,
  TILE_WORK = 1 << 18,
  THIN_ROWS = 12,  // up to here, gemm shares the work out better than tiles do
  PAIRS_FEWEST_ROWS = 4,
  PAIRS_LEAST_WORK = 256,
  LONG_SUM = 4096,  // past this, gemm shares out the terms of a single tile
  STACK_BYTES = 16 << 10,
};

typedef struct {
  const Gemm *g;
  DType a_dtype, c_dtype;
  bool by_pairs;
  int64_t rows, columns, depth;  // of a tile, and of a block of its terms
  size_t sums_bytes, block_bytes;
  atomic_bool failed;
} Job;

typedef struct {
  float *sums;
  void *block;       // of A, as the kernel reads it
  uint16_t *staged;  // of A, if its strides do not suit
} Workspace;

static Gemm tile_of(const Job *job, int64_t index) {
  int64_t across = divide_up(job->g->n, job->columns), row = index / across * job->rows;
  int64_t column = index % across * job->columns;
  Gemm tile = gemm_columns(*job->g, column, job->columns, sizeof(float));
  tile.m = min_i64(job->rows, tile.m - row);
  tile.a.data = (const char *)tile.a.data + row * tile.a.row_stride * dtype_size(job->a_dtype);
  tile.c = (char *)job->g->c + (row * tile.c_row_stride + column) * dtype_size(job->c_dtype);
  return tile;
}

// Some columns of a 16-bit matrix, with dense rows.
static Matrix dense_rows(Matrix x, int64_t rows, int64_t first, int64_t columns, uint16_t *room) {
  x.data = (const uint16_t *)x.data + first * x.col_stride;
  if (x.col_stride == 1) return x;
  copy_block((char *)room, (Steps){2 * columns, 2}, x.data, (Steps){2 * x.row_stride, 2 * x.col_stride}, rows, columns,
             2);
  return (Matrix){room, columns, 1};
}

static void widen_rows(DType dtype, float *to, Matrix from, int64_t rows, int64_t columns) {
  if (from.row_stride == columns) columns *= rows, rows = 1;
  ConvertLoop widen = widen_table()->widen[dtype];
  for (int64_t i = 0; i < rows; i++)
    widen(to + i * columns, (const uint16_t *)from.data + i * from.row_stride, columns);
}

static void narrow_rows(DType dtype, uint16_t *to, int64_t stride, const float *from, int64_t rows, int64_t columns) {
  if (stride == columns) columns *= rows, rows = 1;
  ConvertLoop narrow = widen_table()->narrow[dtype];
  for (int64_t i = 0; i < rows; i++) narrow(to + i * stride, from + i * columns, columns);
}

// False if the work is stopped, or the numbers are too small.
static bool run_by_pairs(const Job *job, const Gemm *tile, Workspace room) {
  Gemm block = *tile;
  for (int64_t p = 0; p < tile->k; p += job->depth) {
    int64_t k = min_i64(job->depth, tile->k - p);
    block.a = dense_rows(tile->a, tile->m, p, k, room.staged);
    if (should_stop(tile->m * tile->n * k) || !gemm_loops()->by_pairs(&block, p, k, room.block, room.sums))
      return false;
  }
  return true;
}

static bool run_widened(const Job *job, const Gemm *tile, Workspace room) {
  Gemm wide = *tile;
  wide.epilogue = NULL;
  if (job->c_dtype != TF_FLOAT) wide.c = room.sums, wide.c_row_stride = tile->n;
  for (int64_t p = 0; p == 0 || p < tile->k; p += job->depth) {
    Gemm block = gemm_terms(wide, p, job->depth, sizeof(float));
    widen_rows(job->a_dtype, room.block, dense_rows(tile->a, block.m, p, block.k, room.staged), block.m, block.k);
    block.a = (Matrix){room.block, block.k, 1};
    if (!gemm(&block, NULL)) return false;
  }
  if (job->c_dtype != TF_FLOAT) narrow_rows(job->c_dtype, tile->c, tile->c_row_stride, wide.c, tile->m, tile->n);
  return gemm_finish(tile);
}

static void run_tiles(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  alignas(64) char on_stack[STACK_BYTES];
  size_t bytes = job->sums_bytes + 2 * job->block_bytes;
  char *memory = bytes <= sizeof on_stack ? on_stack : scratch_alloc(bytes);
  if (!memory) job->failed = true;
  for (int64_t i = begin; i < end && !job->failed; i++) {
    Workspace room = {(float *)memory, memory + job->sums_bytes, (uint16_t *)(memory + bytes - job->block_bytes)};
    Gemm tile = tile_of(job, i);
    if (!(job->by_pairs && run_by_pairs(job, &tile, room)) && !run_widened(job, &tile, room)) job->failed = true;
  }
  if (memory != on_stack) scratch_free(memory);
}

// Only on AMD's CPUs is the instruction known to be faster than two of float32.
static bool has_fast_pairs(void) {
#if PT_WIDEST_ISA >= 2
  return cpu_isa == ISA_AVX512 && __builtin_cpu_supports("avx512bf16") && __builtin_cpu_is("amd");
#else
  return false;
#endif
}

static bool suits_pairs(const Gemm *g, DType c_dtype) {
  return c_dtype == TF_BFLOAT16 && g->m >= PAIRS_FEWEST_ROWS && g->n > 1 &&
         (double)g->m * (double)g->n * (double)g->k >= PAIRS_LEAST_WORK &&
         (g->b.row_stride == 1 || g->b.col_stride == 1) && (g->k <= LONG_SUM || g->m > TILE_ROWS || g->n > PANEL) &&
         has_fast_pairs();
}

bool gemm_halves(const Gemm *g, DType a_dtype, DType c_dtype, Status *status) {
  Job job = {.g = g, .a_dtype = a_dtype, .c_dtype = c_dtype, .by_pairs = suits_pairs(g, c_dtype)};
  job.rows = even_piece(g->m, TILE_ROWS, GEMM_ROWS);
  int64_t down = divide_up(g->m, job.rows), side = BLOCK_ITEMS / job.rows;
  bool is_thin = !job.by_pairs && g->m <= THIN_ROWS;
  int64_t panels = min_i64(max_i64(down * divide_up(g->n, PANEL) / FEWEST_TILES, 1), TILE_PANELS);
  job.columns = even_piece(g->n, is_thin ? side : panels * PANEL, PANEL);
  job.depth = even_piece(max_i64(g->k, 1), job.by_pairs ? GEMM_PAIRS_DEPTH : side, 32);
  int64_t padded_rows = job.by_pairs ? whole_steps(job.rows, GEMM_ROWS) : job.rows;
  job.sums_bytes = padded_rows * whole_steps(job.columns, PANEL) * sizeof(float);
  job.block_bytes = padded_rows * whole_steps(job.depth, 32) * sizeof(float);
  int64_t tiles = down * divide_up(g->n, job.columns);
  double work = (double)job.rows * (double)max_i64(job.columns, PANEL / 2) * (double)(g->k + 1);
  parallel_for(tiles, is_thin ? tiles : 1 + (int64_t)(TILE_WORK / work), run_tiles, &job);
  return !job.failed || gemm_out_of_memory(g, status);
}
