// Threads share out tiles of the result. A tile goes through the terms in blocks whose depth follows from the shapes,
// so that how the result is cut has no effect on its bits.
#include "cpu/windows/contraction.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"

enum {
  LAST = LATTICE_AXES - 1,
  DEPTH = 256,
  LEAST_DEPTH = 64,
  UNCROWDED_BYTES = 256 << 10,
  MAX_TILE_ROWS = 384,
  MIN_TILE_ROWS = 48,  // each tile reads its part of b anew, and may pack it
  TILE_BYTES = 128 << 10,
  TILE_ROW_BYTES = 4096,
  PACKED_ROW_BYTES = 512,  // with DEPTH, a copy of b that stays in the L2 cache
  // Work is counted in multiply-adds.
  SERIAL_WORK = 1 << 18,
  GRAIN_WORK = 1 << 15,
  MEMORY_ROWS = 16,  // with fewer, reading b takes the time, and not the arithmetic
  PACKED_ROWS = 96,  // of a, at a time
  LONG_RUN = 32,     // adjacent elements
};

typedef struct {
  const Contraction *contraction;
  const ContractionKernels *kernels;
  int64_t first_row, rows, first_term, last_term, depth;
  int64_t tile_rows, tile_columns, tiles_across, tiles;
  bool packs_a, packs_b;
  atomic_bool failed;
} Job;

static const ContractionKernels *kernels_among(const ContractionLoops *loops, DType dtype) {
  return dtype == TF_FLOAT ? loops->f32 : dtype == TF_DOUBLE ? loops->f64 : loops->i64;
}

const ContractionKernels *contraction_kernels(DType dtype) { return kernels_among(contraction_loops(), dtype); }

// Wider vectors than a row needs are slower to load, and have to be masked.
static const ContractionKernels *kernels_for(const Contraction *c) {
  bool is_narrow = c->dtype != TF_INT64 && c->n * dtype_size(c->dtype) <= NARROW_BYTES;
  return kernels_among(is_narrow ? SIMD_PICK_NARROW(contraction_loops) : contraction_loops(), c->dtype);
}

// Where the rows of a are adjacent, its terms lie far apart, and crowd a few cache sets. This copies the runs of
// adjacent rows to panels first.
static void multiply_packed(const ContractionKernels *kernels, const TableProduct *whole, char *copy) {
  int64_t rows[PACKED_ROWS], terms[DEPTH], panel = kernels->panel;
  for (int64_t p = 0; p < whole->k; p++) terms[p] = p * panel;
  TableProduct part = *whole;
  part.a = copy;
  part.a_rows = rows;
  part.a_terms = terms;
  for (int64_t first = 0; first < whole->m; first += PACKED_ROWS, part.c_rows += PACKED_ROWS) {
    const int64_t *from = whole->a_rows + first;
    part.m = min_i64(PACKED_ROWS, whole->m - first);
    for (int64_t i = 0, used = 0; i < part.m;) {
      int64_t run = 1;
      while (i + run < part.m && from[i + run] == from[i] + run) run++;
      kernels->pack(copy + used * kernels->size, (const char *)whole->a + from[i] * kernels->size, whole->a_terms,
                    part.k, run);
      for (int64_t done = 0; done < run; done += panel, used += panel * part.k) {
        for (int64_t j = 0; j < min_i64(panel, run - done); j++) rows[i++] = used + j;
      }
    }
    kernels->multiply(&part);
  }
}

static bool reads_b_in_place(const Contraction *c, const ContractionKernels *kernels) {
  return c->b_terms.lengths[LAST] == lattice_size(&c->b_terms) && (kernels->masks_freely || c->n % kernels->lanes == 0);
}

typedef struct {
  int64_t row, group, column;
} Tile;

static Tile tile_at(const Job *job, int64_t index) {
  int64_t line = index / job->tiles_across, groups = job->contraction->groups;
  return (Tile){line / groups * job->tile_rows, line % groups, index % job->tiles_across * job->tile_columns};
}

// Where a tile's block of b starts, unless the tile has to pack it.
static const char *find_b(const Job *job, Tile tile, int64_t term) {
  const Contraction *c = job->contraction;
  int64_t offset = term * c->b_terms.steps[LAST] + tile.group * c->n + tile.column;
  return job->packs_b ? NULL : c->b + offset * job->kernels->size;
}

// The copy of a comes after the panels of b.
static bool run_tile(const Job *job, int64_t index, char *copies) {
  const Contraction *c = job->contraction;
  const ContractionKernels *kernels = job->kernels;
  const ContractionLoops *loops = contraction_loops();
  int64_t a_rows[MAX_TILE_ROWS + SPARE_OFFSETS], c_rows[MAX_TILE_ROWS + SPARE_OFFSETS];
  int64_t a_terms[DEPTH + SPARE_OFFSETS], b_terms[DEPTH + SPARE_OFFSETS];
  Tile tile = tile_at(job, index);
  int64_t column = tile.group * c->n + tile.column;
  TableProduct product = {.m = min_i64(job->tile_rows, job->rows - tile.row),
                          .n = min_i64(job->tile_columns, c->n - tile.column),
                          .a = c->a + tile.group * c->a_group_step * kernels->size,
                          .b_row_step = job->packs_b ? kernels->panel : c->b_terms.steps[LAST],
                          .c = c->c + column * kernels->size,
                          .a_rows = a_rows,
                          .a_terms = a_terms,
                          .c_rows = c_rows};
  loops->list_offsets(a_rows, &c->a_rows, job->first_row + tile.row, product.m);
  loops->list_offsets(c_rows, &c->c_rows, job->first_row + tile.row, product.m);
  int64_t term = job->first_term;
  do {
    product.k = min_i64(job->depth, job->last_term - term);
    if (should_stop(product.m * product.n * product.k)) return false;
    loops->list_offsets(a_terms, &c->a_terms, term, product.k);
    bool is_last = term + job->depth >= job->last_term;
    if (is_last) product.finish = finish_from(c->finish, column, column, kernels->size);
    product.b = job->packs_b ? copies : find_b(job, tile, term);
    product.b_panel_step = job->packs_b ? product.k * kernels->panel : kernels->panel;
    const char *next_b = is_last ? find_b(job, tile_at(job, (index + 1) % job->tiles), job->first_term)
                                 : find_b(job, tile, term + job->depth);
    product.next = panel_foresight(next_b, product.b_row_step * kernels->size, kernels->panel * kernels->size);
    if (job->packs_b) {
      loops->list_offsets(b_terms, &c->b_terms, term, product.k);
      kernels->pack(copies, c->b + column * kernels->size, b_terms, product.k, product.n);
    }
    if (job->packs_a) {
      multiply_packed(kernels, &product, copies + job->packs_b * product.k * job->tile_columns * kernels->size);
    } else {
      kernels->multiply(&product);
    }
    product.accumulate = true;
  } while ((term += job->depth) < job->last_term);
  return run_rest_of_epilogue(c->epilogue, (char *)product.c + c_rows[0] * kernels->size, product.m, product.n,
                              c->groups * c->n);
}

static void run_tiles(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  int64_t depth = min_i64(job->depth, 1 + job->last_term - job->first_term);
  int64_t packed_rows = job->packs_a ? PACKED_ROWS + (PACKED_ROWS / LONG_RUN + 2) * job->kernels->panel : 0;
  int64_t bytes = depth * (job->packs_b * job->tile_columns + packed_rows) * job->kernels->size;
  char *copies = bytes ? scratch_alloc(bytes) : NULL;
  bool ok = copies || !bytes;
  for (int64_t tile = begin; ok && tile < end; tile++) ok = run_tile(job, tile, copies);
  if (!ok) job->failed = true;
  scratch_free(copies);
}

// Cuts between rows come first, since a thread then reads the rows that it wrote in the layer before.
static void cut_tiles(Job *job, int64_t threads) {
  const Contraction *c = job->contraction;
  int64_t unit = job->packs_b ? job->kernels->panel : job->kernels->lanes, units = divide_up(c->n, unit);
  int64_t row_bytes = c->n * job->kernels->size,
          across = divide_up(row_bytes, job->packs_b ? PACKED_ROW_BYTES : TILE_ROW_BYTES);
  int64_t tallest = min_i64(MAX_TILE_ROWS, max_i64(TILE_BYTES * across / row_bytes, MIN_TILE_ROWS));
  int64_t down = divide_up(job->rows, job->packs_b ? MAX_TILE_ROWS : tallest);
  int64_t fewest = job->packs_b ? MIN_TILE_ROWS : FEWEST_SHARED_ROWS;
  if (job->rows < fewest * threads && units >= threads && !job->packs_b) down = divide_up(job->rows, MAX_TILE_ROWS);
  down = max_i64(down, min_i64(threads, job->rows / fewest));
  across = max_i64(across, min_i64(units, divide_up(threads, c->groups * down)));
  down = max_i64(down, min_i64(job->rows / STRIP_ROWS, threads / (c->groups * across)));
  // A whole number of tiles for each thread, where there are few enough for that to matter.
  if (down > threads) down = divide_up(down, threads) * threads;
  if (down == 1 && across > threads) across = divide_up(across, threads) * threads;
  job->tile_rows = divide_up(job->rows, down);
  job->tile_columns = divide_up(units, across) * unit;
  job->tiles_across = divide_up(c->n, job->tile_columns);
  job->tiles = c->groups * divide_up(job->rows, job->tile_rows) * job->tiles_across;
}

// Rows that lie a multiple of a large power of two apart fall into a few cache sets, which hold only so many of them.
static int64_t uncrowded_depth(int64_t row_bytes) {
  int64_t power_of_two = max_i64(row_bytes & -row_bytes, 1);
  return max_i64(LEAST_DEPTH, min_i64(DEPTH, UNCROWDED_BYTES / power_of_two));
}

static Job new_job(const Contraction *c, int64_t first_row, int64_t rows, int64_t first_term, int64_t last_term) {
  Job job = {c, kernels_for(c), first_row, rows, first_term, last_term, .failed = false};
  job.packs_a = c->a_rows.steps[LAST] == 1 && c->a_rows.lengths[LAST] >= LONG_RUN && c->a_terms.steps[LAST] >= LONG_RUN;
  job.packs_b = !reads_b_in_place(c, job.kernels);
  job.depth = job.packs_b ? DEPTH : uncrowded_depth(c->b_terms.steps[LAST] * job.kernels->size);
  return job;
}

bool contract_rows(const Contraction *c, int64_t begin, int64_t end) {
  if (begin == end) return true;
  Job job = new_job(c, begin, end - begin, 0, lattice_size(&c->a_terms));
  cut_tiles(&job, 1);
  run_tiles(&job, 0, job.tiles);
  return !job.failed;
}

bool contract(const Contraction *c, int64_t begin, int64_t end) {
  Job job = new_job(c, 0, lattice_size(&c->a_rows), begin, end);
  double work =
      (double)max_i64(job.rows, MEMORY_ROWS) * c->groups * max_i64(c->n, job.kernels->lanes) * (1 + end - begin);
  cut_tiles(&job, work > SERIAL_WORK ? parallel_threads() : 1);
  parallel_for(job.tiles, work > SERIAL_WORK ? 1 + (int64_t)(GRAIN_WORK * job.tiles / work) : job.tiles, run_tiles,
               &job);
  return !job.failed;
}
