// Products whose A or C holds 16-bit floats. They are converted a tile at a time, and the tiles follow from the shape.
#include <stdalign.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/linear/gemm.h"
#include "cpu/linear/gemm_parts.h"
#include "cpu/linear/half_matrices.h"

#if PT_WIDEST_ISA >= 2
#include <cpuid.h>
#endif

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
  LONG_SUM = 4096,  // past this, the terms of a single tile are shared out
  MAX_SLICES = 64,
  SLICE_BLOCK_ITEMS = 1 << 13,
  STACK_BYTES = 16 << 10,
};

typedef struct {
  const Gemm *g;
  DType a_dtype, c_dtype;
  bool by_pairs;
  int64_t rows, columns, depth;  // of a tile, and of a block of its terms
  int64_t slice_depth;           // when the terms of a small result are shared out instead,
  float *slices;                 // and the partial results
  size_t sums_bytes, block_bytes;
  atomic_bool failed;
} Job;

typedef struct {
  float *sums;
  void *block;       // of A, as the kernel reads it
  uint16_t *staged;  // of A, if its strides do not suit
} Workspace;

static Gemm slice_of(const Job *job, int64_t index) {
  const Gemm *g = job->g;
  Gemm slice = gemm_terms(*g, index * job->slice_depth, job->slice_depth, sizeof(float));
  Matrix a = halves_from(g->a, 0, index * job->slice_depth);
  return (Gemm){g->dtype, g->m, g->n, slice.k, a, slice.b, job->slices + index * g->m * g->n, .c_row_stride = g->n};
}

static Gemm tile_of(const Job *job, int64_t index) {
  int64_t across = divide_up(job->g->n, job->columns), row = index / across * job->rows;
  int64_t column = index % across * job->columns;
  Gemm tile = gemm_columns(*job->g, column, job->columns, sizeof(float));
  tile.m = min_i64(job->rows, tile.m - row);
  tile.a = halves_from(tile.a, row, 0);
  tile.c = (char *)job->g->c + (row * tile.c_row_stride + column) * dtype_size(job->c_dtype);
  return tile;
}

// False if the work is stopped, or the numbers are too small.
static bool run_by_pairs(const Job *job, const Gemm *tile, Workspace room) {
  Gemm block = *tile;
  for (int64_t p = 0; p < tile->k; p += job->depth) {
    int64_t k = min_i64(job->depth, tile->k - p);
    block.a = with_dense_rows(halves_from(tile->a, 0, p), tile->m, k, room.staged);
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
    widen_matrix(job->a_dtype, room.block, halves_from(tile->a, 0, p), block.m, block.k, room.staged);
    block.a = (Matrix){room.block, block.k, 1};
    if (!gemm(&block, NULL)) return false;
  }
  if (job->c_dtype != TF_FLOAT) narrow_matrix(job->c_dtype, tile->c, tile->c_row_stride, wide.c, tile->m, tile->n);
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
    Gemm tile = job->slices ? slice_of(job, i) : tile_of(job, i);
    if (!(job->by_pairs && run_by_pairs(job, &tile, room)) && !run_widened(job, &tile, room)) job->failed = true;
  }
  if (memory != on_stack) scratch_free(memory);
}

// Adds the partial results in order, into the room after them if C is not float32.
static bool run_sliced(Job *job) {
  const Gemm *g = job->g;
  job->slice_depth = whole_steps(divide_up(g->k, MAX_SLICES), job->depth);
  int64_t count = divide_up(g->k, job->slice_depth);
  if (!(job->slices = scratch_alloc((count + 1) * g->m * g->n * sizeof(float)))) return false;
  DType c_dtype = job->c_dtype;
  job->c_dtype = TF_FLOAT;
  parallel_for(count, 1 + TILE_WORK / (THIN_ROWS * g->n * job->slice_depth), run_tiles, job);
  Gemm wide = *g;
  if (c_dtype != TF_FLOAT) wide.c = job->slices + count * g->m * g->n, wide.c_row_stride = g->n;
  if (!job->failed) {
    gemm_loops()->f32->sum_slices(&wide, job->slices, count);
    if (c_dtype != TF_FLOAT) narrow_matrix(c_dtype, g->c, g->c_row_stride, wide.c, g->m, g->n);
  }
  scratch_free(job->slices);
  return !job->failed && gemm_finish(g);
}

// Only on AMD's CPUs is the instruction known to be faster than two of float32.
static bool has_fast_pairs(void) {
#if PT_WIDEST_ISA >= 2
  static atomic_int known = -1;  // asking a virtual machine takes microseconds
  if (known < 0) {
    unsigned vendor = 0, features = 0, unused[3];
    __get_cpuid(0, &unused[0], &vendor, &unused[1], &unused[2]);
    __get_cpuid_count(7, 1, &features, &unused[0], &unused[1], &unused[2]);
    known = vendor == signature_AMD_ebx && features & bit_AVX512BF16;
  }
  return cpu_isa == ISA_AVX512 && known;
#else
  return false;
#endif
}

static bool suits_pairs(const Gemm *g, DType c_dtype) {
  return c_dtype == TF_BFLOAT16 && g->m >= PAIRS_FEWEST_ROWS && g->n > 1 &&
         (double)g->m * (double)g->n * (double)g->k >= PAIRS_LEAST_WORK &&
         (g->b.row_stride == 1 || g->b.col_stride == 1) && has_fast_pairs();
}

bool gemm_halves(const Gemm *g, DType a_dtype, DType c_dtype, Status *status) {
  bool slices = g->k > LONG_SUM && g->m <= PANEL && g->n <= PANEL;
  Job job = {.g = g, .a_dtype = a_dtype, .c_dtype = c_dtype, .by_pairs = !slices && suits_pairs(g, c_dtype)};
  job.rows = even_piece(g->m, TILE_ROWS, GEMM_ROWS);
  int64_t down = divide_up(g->m, job.rows), side = (slices ? SLICE_BLOCK_ITEMS : BLOCK_ITEMS) / job.rows;
  bool is_thin = !job.by_pairs && g->m <= THIN_ROWS;
  int64_t panels = min_i64(max_i64(down * divide_up(g->n, PANEL) / FEWEST_TILES, 1), TILE_PANELS);
  job.columns = even_piece(g->n, is_thin ? side : panels * PANEL, PANEL);
  job.depth = even_piece(max_i64(g->k, 1), job.by_pairs ? GEMM_PAIRS_DEPTH : side, 32);
  int64_t padded_rows = job.by_pairs ? whole_steps(job.rows, GEMM_ROWS) : job.rows;
  job.sums_bytes = padded_rows * whole_steps(job.columns, PANEL) * sizeof(float);
  job.block_bytes = padded_rows * whole_steps(job.depth, 32) * sizeof(float);
  if (slices) return run_sliced(&job) || gemm_out_of_memory(g, status);
  int64_t tiles = down * divide_up(g->n, job.columns);
  double work = (double)job.rows * (double)max_i64(job.columns, PANEL / 2) * (double)(g->k + 1);
  parallel_for(tiles, is_thin ? tiles : 1 + (int64_t)(TILE_WORK / work), run_tiles, &job);
  return !job.failed || gemm_out_of_memory(g, status);
}
