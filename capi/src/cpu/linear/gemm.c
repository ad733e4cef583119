// Shares a product out among the threads. The method and every cut along k follow from the operands' shapes and
// strides, so the bits do not depend on who computes what.
#include "cpu/linear/gemm.h"

#include <stdatomic.h>

#include "base/blocking.h"
#include "base/memory.h"
#include "base/threads/parallel.h"
#include "cpu/linear/gemm_parts.h"

enum {
  // Work is counted in multiply-adds.
  SCALAR_WORK = 64,       // up to here, setting up vectors costs more than it saves
  SERIAL_WORK = 1 << 18,  // about 6 microseconds, which is not worth sharing
  TILE_WORK = 1 << 16,
  LONG_RUN_WORK = 1 << 21,
  MEMORY_ROWS = 4,  // with fewer rows than this, reading B takes the time, and not the arithmetic

  STREAMED_TILE_BYTES = 32 << 10,
  MAX_TILE_ROWS = 516,
  MIN_TILE_ROWS = 48,
  MIN_OWN_ROWS = 12,
  FOREIGN_LINE_COST = 8,  // of a line that another core has just written, beside one that every core only reads
  BAND_ROWS = 2 * MAX_TILE_ROWS,
  CHEAP_PACKING_BYTES = 256 << 10,
  SMALL_RESULT_BYTES = 16 << 10,  // up to here, adding partial results costs little
  TILES_PER_THREAD = 8,
  TILE_BYTES = 512,  // across
  SLICE_DEPTH = 512,
  STREAMED_SLICE_DEPTH = 192,
  LEAST_HALVED_DEPTH = 64,
  MAX_SLICES = 64,
  // Merged tiles reach no further than this along a side that gemm_serial does not cut, so that it can stop soon.
  MAX_MERGED_SIDE = 4096,
};

typedef struct {
  Gemm g;
  const GemmKernels *kernels;
  Method method;
  int64_t tile_rows, tile_columns, tiles_across, tiles_down;
  int64_t band;         // Tiles are numbered down each column of a band that is so many high.
  int64_t slice_depth;  // when k is cut instead,
  char *slices;         // and the partial results
  atomic_bool failed;
} Job;

static double work_of(int64_t m, int64_t n, int64_t k) {
  return (double)(m < MEMORY_ROWS ? MEMORY_ROWS : m) * (double)n * (double)k;
}

// The last tile of a row takes the columns that are left, so none is narrower than a vector.
static Gemm tile_columns(const Job *job, Gemm g, int64_t first, int64_t count) {
  int64_t columns = first + count == job->tiles_across ? g.n : count * job->tile_columns;
  return gemm_columns(g, first * job->tile_columns, columns, job->kernels->size);
}

// The product as a dense partial result, for `sum_slices` to finish.
static Gemm redirected(Gemm g, char *partial) {
  return (Gemm){g.dtype, g.m, g.n, g.k, g.a, g.b, partial, g.n, NULL, false, NULL};
}

// Streaming passes over C many times. In place, the prefetcher would take the neighbouring tile from its thread
// on each pass.
static bool run_apart(const Gemm *g, const Job *job) {
  char *partial = scratch_alloc(g->m * g->n * job->kernels->size);
  Gemm apart = redirected(*g, partial);
  bool ok = partial && gemm_serial(&apart, job->kernels, job->method);
  if (ok) job->kernels->sum_slices(g, partial, 1);
  scratch_free(partial);
  return ok && gemm_finish(g);
}

// Neighbouring tiles are computed as one, which reads the operands fewer times.
static void run_tiles(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  while (begin < end && !job->failed) {
    int64_t top = begin / (job->band * job->tiles_across) * job->band, within = begin - top * job->tiles_across;
    int64_t height = min_i64(job->band, job->tiles_down - top), row = top + within % height, column = within / height;
    int64_t down = min_i64(end - begin, top + height - row);
    int64_t across = down < height ? 1 : min_i64((end - begin) / height, job->tiles_across - column);
    if (job->method == DOTS) across = min_i64(across, MAX_MERGED_SIDE / job->tile_columns);
    if (job->band == 1 && across == job->tiles_across) {
      down = min_i64((end - begin) / across, MAX_MERGED_SIDE / job->tile_rows);
    }
    Gemm part = gemm_rows(job->g, row * job->tile_rows, down * job->tile_rows, job->kernels->size);
    part = tile_columns(job, part, column, across);
    bool ok = job->method == STREAMED ? run_apart(&part, job) : gemm_serial(&part, job->kernels, job->method);
    if (!ok) job->failed = true;
    begin += across * down;
  }
}

static bool streams_b(Method method) { return method == ROW || method == STREAMED; }

// Near-equal tiles, as many for each thread. Memory serves long runs best.
static void cut_columns(Job *job, int64_t threads) {
  int64_t n = job->g.n, size = job->kernels->size;
  int64_t widest = streams_b(job->method) ? STREAMED_TILE_BYTES : TILE_BYTES;
  int64_t width = divide_up(n, threads * divide_up(n * size, threads * widest));
  width = whole_steps(max_i64(width, GEMM_MAX_PANEL_BYTES / size), max_i64(job->kernels->panel, CACHE_LINE / size));
  job->tile_columns = job->method == DOTS ? 2 * CACHE_LINE / size : width;
  job->tiles_across = max_i64((n + job->tile_columns / 2) / job->tile_columns, 1);
}

// In a chain of layers, a thread that keeps to its own rows reads only what it wrote itself, but it reads all of B.
static bool rows_come_first(const Job *job) {
  return (job->method == IN_PLACE || job->method == PREPACKED) && job->g.n <= FOREIGN_LINE_COST * job->g.m;
}

// Otherwise cutting between columns does, since each cut between rows reads or packs B once more.
static int64_t plan_tiles(Job *job, int threads) {
  const Gemm *g = &job->g;
  cut_columns(job, threads);
  int64_t fewest_rows = job->tiles_across > 1 ? 2 * MIN_TILE_ROWS : MIN_TILE_ROWS;
  int64_t down = min_i64(divide_up(TILES_PER_THREAD * threads, job->tiles_across), g->m / fewest_rows);
  down = max_i64(down, divide_up(g->m, MAX_TILE_ROWS));
  int64_t shares = rows_come_first(job) ? min_i64(threads, g->m / MIN_OWN_ROWS) : 1;
  job->tile_rows =
      shares > 1 && down <= shares ? divide_up(g->m, shares) : whole_steps(divide_up(g->m, down), GEMM_ROWS);
  job->tiles_down = divide_up(g->m, job->tile_rows);
  // Tiles above one another share the packing of B, and tiles side by side the reading of A.
  bool packing_costs = job->method == PACKED && (double)g->k * g->n * job->kernels->size > CHEAP_PACKING_BYTES;
  job->band = packing_costs ? even_piece(job->tiles_down, BAND_ROWS / job->tile_rows, 1) : 1;
  return job->tiles_across * job->tiles_down;
}

// Into how many slices to cut k, where that is the better cut. This alone changes the sums, so it follows
// from the shape, and not from the number of threads.
static int64_t count_slices(const Gemm *g, Method method, int size) {
  if (g->m * g->n * size > SMALL_RESULT_BYTES) return 0;
  int64_t slices = min_i64(g->k / (streams_b(method) ? STREAMED_SLICE_DEPTH : SLICE_DEPTH), MAX_SLICES) & -2;
  // A thread's rows of B fill its cache evenly, where its columns would crowd half of the sets.
  if (method == ROW && g->k >= LEAST_HALVED_DEPTH) slices = max_i64(slices, 2);
  return method == DOTS && g->n * size >= slices * 2 * CACHE_LINE ? 0 : slices;
}

static void run_slices(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  int size = job->kernels->size;
  for (int64_t across; begin < end && !job->failed; begin += across) {
    int64_t index = begin / job->tiles_across, column = begin % job->tiles_across;
    across = min_i64(end - begin, job->tiles_across - column);
    Gemm slice = gemm_terms(job->g, index * job->slice_depth, job->slice_depth, size);
    slice = tile_columns(job, redirected(slice, job->slices + index * slice.m * slice.n * size), column, across);
    if (!gemm_serial(&slice, job->kernels, job->method)) job->failed = true;
  }
}

// Shares out the terms of the sums, and then adds the partial results in order.
static bool run_sliced(Job *job, int64_t slices) {
  const Gemm *g = &job->g;
  job->slice_depth = whole_steps(divide_up(g->k, slices), 16);
  slices = divide_up(g->k, job->slice_depth);
  job->slices = scratch_alloc(slices * g->m * g->n * job->kernels->size);
  if (!job->slices) return false;
  cut_columns(job, divide_up(parallel_threads(), slices));
  parallel_for(slices * job->tiles_across, 1, run_slices, job);
  if (!job->failed) job->kernels->sum_slices(g, job->slices, slices);
  scratch_free(job->slices);
  return !job->failed && gemm_finish(g);
}

static bool run_real(const Gemm *g, const GemmKernels *kernels, Method method) {
  double work = work_of(g->m, g->n, g->k);
  if (work <= SERIAL_WORK) return gemm_serial(g, kernels, method);

  before_blocking();
  Job job = {.g = *g, .kernels = kernels, .method = method};
  int64_t slices = count_slices(g, method, kernels->size);
  if (slices > 0) return run_sliced(&job, slices);
  int64_t tiles = plan_tiles(&job, parallel_threads());
  int64_t grain = 1 + (int64_t)(TILE_WORK * (double)tiles / work);
  if (method == DOTS && g->m < MEMORY_ROWS) {
    // Each new stream of B starts slowly, which costs more than an uneven end.
    int64_t long_run = 1 + (int64_t)(LONG_RUN_WORK * (double)tiles / work);
    grain = max_i64(grain, min_i64(long_run, divide_up(tiles, parallel_threads())));
  }
  parallel_for(tiles, grain, run_tiles, &job);
  return !job.failed;
}

// A stride along an axis of length 1 means nothing, and a column is computed faster as a row.
static Gemm simplify_column(Gemm g) {
  if (g.c_row_stride == 1 && !g.bias && !gemm_widens_b(&g)) {
    Matrix a = g.a, b = g.b;
    g.a = (Matrix){b.data, b.col_stride, b.row_stride};
    g.b = (Matrix){a.data, a.col_stride, a.row_stride};
    g.c_row_stride = g.n = g.m;
    g.m = 1;
  }
  if (g.n == 1) g.b.col_stride = 1;
  return g;
}

static const GemmKernels *kernels_for(const GemmLoops *loops, TF_DataType dtype) {
  switch (dtype) {
    case TF_FLOAT: return loops->f32;
    case TF_DOUBLE: return loops->f64;
    case TF_HALF: return loops->f16;
    case TF_BFLOAT16: return loops->bf16;
    case TF_INT8:
    case TF_UINT8: return loops->u8;
    case TF_INT16:
    case TF_UINT16: return loops->u16;
    case TF_INT32:
    case TF_UINT32: return loops->u32;
    case TF_INT64:
    case TF_UINT64: return loops->u64;
    default: return NULL;
  }
}

bool gemm(const Gemm *g, Status *status) {
  if (g->dtype == TF_COMPLEX64 || g->dtype == TF_COMPLEX128) return gemm_complex(g, gemm, status);
  const GemmLoops *loops = gemm_loops();
  const GemmKernels *kernels = kernels_for(loops, g->dtype);
  if (!kernels) return fail(status, TF_UNIMPLEMENTED, "no matrix product for dtype %d", (int)g->dtype);
  if (g->m == 0 || g->n == 0) return true;
  if ((double)g->m * (double)g->n * (double)g->k <= SCALAR_WORK) {
    kernels->by_scalars(g);
    return gemm_finish(g) || gemm_out_of_memory(g, status);
  }
  if (gemm_suits_blas(g)) return gemm_by_blas(g, kernels->size, status);
  if (g->n > 1) return run_real(g, kernels, gemm_method(g, kernels)) || gemm_out_of_memory(g, status);
  Gemm simple = simplify_column(*g);
  return run_real(&simple, kernels, gemm_method(&simple, kernels)) || gemm_out_of_memory(g, status);
}

int64_t gemm_packed_bytes(const Gemm *g) {
  const GemmKernels *kernels = kernels_for(gemm_loops(), g->dtype);
  bool packs = g->n > 1 && (double)g->m * (double)g->n * (double)g->k > SCALAR_WORK && !gemm_widens_b(g) &&
               gemm_method(g, kernels) == PACKED && !gemm_suits_blas(g);
  return packs ? whole_steps(g->n, kernels->panel) * g->k * kernels->size : 0;
}

void gemm_pack(const Gemm *g, void *panels) { kernels_for(gemm_loops(), g->dtype)->pack(panels, &g->b, g->k, g->n); }

bool gemm_with_panels(const Gemm *g, const void *panels, Status *status) {
  const GemmKernels *kernels = kernels_for(gemm_loops(), g->dtype);
  Gemm packed = *g;
  packed.b = (Matrix){panels, kernels->panel, g->k};
  return run_real(&packed, kernels, PREPACKED) || gemm_out_of_memory(g, status);
}
