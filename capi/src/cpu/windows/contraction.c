// Threads share out tiles of the result. A tile goes through the terms in blocks of a fixed depth, so that how
// the result is cut has no effect on its bits.
#include "cpu/windows/contraction.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"

enum {
  LAST = LATTICE_AXES - 1,
  DEPTH = 256,
  MAX_TILE_ROWS = 384,
  MIN_TILE_ROWS = 48,    // each tile packs its part of b anew
  TILE_ROW_BYTES = 512,  // with DEPTH, a block of b that stays in the L2 cache
  TILE_WORK = 1 << 17,   // the least worth a thread's while, in multiply-adds
  TILES_PER_THREAD = 2,
  PACKED_ROWS = 96,  // of a, at a time
  LONG_RUN = 32,     // adjacent elements
};

typedef struct {
  const Contraction *contraction;
  const ContractionKernels *kernels;
  int64_t rows, first_term, last_term;
  int64_t tile_rows, tile_columns, tiles_across;
  bool packs_a;
  atomic_bool failed;
} Job;

const ContractionKernels *contraction_kernels(DType dtype) {
  const ContractionLoops *loops = contraction_loops();
  return dtype == TF_FLOAT ? loops->f32 : dtype == TF_DOUBLE ? loops->f64 : loops->i64;
}

static void list_offsets(int64_t *offsets, const Lattice *lattice, int64_t first, int64_t count) {
  int64_t at[LATTICE_AXES] = {0}, step = lattice->steps[LAST];
  for (int i = LAST; first > 0; first /= lattice->lengths[i--]) at[i] = first % lattice->lengths[i];
  for (int64_t *end = offsets + count; offsets < end;) {
    int64_t offset = 0, run = min_i64(end - offsets, lattice->lengths[LAST] - at[LAST]);
    for (int i = 0; i < LATTICE_AXES; i++) offset += at[i] * lattice->steps[i];
    for (; run > 0; run--, offset += step) *offsets++ = offset;
    at[LAST] = 0;
    for (int i = LAST - 1; i >= 0 && ++at[i] == lattice->lengths[i]; i--) at[i] = 0;
  }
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

// A packed b has the panels of each block of terms in turn, for each group.
static int64_t packed_offset(const Contraction *c, const ContractionKernels *kernels, int64_t group, int64_t term) {
  return (group * lattice_size(&c->b_terms) + term) * divide_up(c->n, kernels->panel) * kernels->panel * kernels->size;
}

int64_t contraction_packed_bytes(const Contraction *c) {
  return packed_offset(c, contraction_kernels(c->dtype), c->groups, 0);
}

void contraction_pack(const Contraction *c, char *panels) {
  const ContractionKernels *kernels = contraction_kernels(c->dtype);
  int64_t b_terms[DEPTH], terms = lattice_size(&c->b_terms);
  for (int64_t term = 0; term < terms; term += DEPTH) {
    int64_t depth = min_i64(DEPTH, terms - term);
    list_offsets(b_terms, &c->b_terms, term, depth);
    for (int64_t group = 0; group < c->groups; group++) {
      kernels->pack(panels + packed_offset(c, kernels, group, term), c->b + group * c->n * kernels->size, b_terms,
                    depth, c->n);
    }
  }
}

// The copy of a comes after the panels of b.
static bool run_tile(const Job *job, int64_t tile, char *panels) {
  const Contraction *c = job->contraction;
  int64_t a_rows[MAX_TILE_ROWS], c_rows[MAX_TILE_ROWS], a_terms[DEPTH], b_terms[DEPTH];
  int64_t column = tile % job->tiles_across * job->tile_columns, group = tile / job->tiles_across % c->groups;
  int64_t row = tile / job->tiles_across / c->groups * job->tile_rows;
  int64_t column_bytes = (group * c->n + column) * job->kernels->size;
  TableProduct product = {.m = min_i64(job->tile_rows, job->rows - row),
                          .n = min_i64(job->tile_columns, c->n - column),
                          .a = c->a + group * c->a_group_step * job->kernels->size,
                          .panels = panels,
                          .c = c->c + column_bytes,
                          .a_rows = a_rows,
                          .a_terms = a_terms,
                          .c_rows = c_rows,
                          .bias = c->bias ? c->bias + column_bytes : NULL};
  // In a long row that is read only once, the processor has too little time to see the pattern.
  product.prefetch = c->a_terms.steps[LAST] == 1 && c->a_terms.lengths[LAST] >= max_i64(LONG_RUN, job->last_term);
  list_offsets(a_rows, &c->a_rows, row, product.m);
  list_offsets(c_rows, &c->c_rows, row, product.m);
  int64_t term = job->first_term;
  do {
    product.k = min_i64(DEPTH, job->last_term - term);
    if (should_stop(product.m * product.n * product.k)) return false;
    list_offsets(a_terms, &c->a_terms, term, product.k);
    if (c->panels) {
      product.panels =
          c->panels + packed_offset(c, job->kernels, group, term) + column * product.k * job->kernels->size;
    } else {
      list_offsets(b_terms, &c->b_terms, term, product.k);
      job->kernels->pack(panels, c->b + column_bytes, b_terms, product.k, product.n);
    }
    if (job->packs_a) {
      multiply_packed(job->kernels, &product, panels + product.k * job->tile_columns * job->kernels->size);
    } else {
      job->kernels->multiply(&product);
    }
    product.accumulate = true;
  } while ((term += DEPTH) < job->last_term);
  return true;
}

static void run_tiles(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  int64_t depth = min_i64(DEPTH, 1 + job->last_term - job->first_term);
  int64_t packed_rows = job->packs_a ? PACKED_ROWS + (PACKED_ROWS / LONG_RUN + 2) * job->kernels->panel : 0;
  char *panels = scratch_alloc(depth * (job->tile_columns + packed_rows) * job->kernels->size);
  bool ok = panels != NULL;
  for (int64_t tile = begin; ok && tile < end; tile++) ok = run_tile(job, tile, panels);
  if (!ok) job->failed = true;
  scratch_free(panels);
}

bool contract(const Contraction *c, int64_t begin, int64_t end) {
  Job job = {c, contraction_kernels(c->dtype), lattice_size(&c->a_rows), begin, end, .failed = false};
  int64_t panel = job.kernels->panel, panels = divide_up(c->n, panel), threads = parallel_threads();
  int64_t down = divide_up(job.rows, MAX_TILE_ROWS), across = divide_up(c->n * job.kernels->size, TILE_ROW_BYTES);
  while (threads > 1 && c->groups * down * across < TILES_PER_THREAD * threads) {
    bool tall = job.rows / down >= 2 * MIN_TILE_ROWS, wide = panels / across >= 2;
    if (!tall && !wide) break;
    *(tall && (!wide || job.rows / down > 3 * c->n / across) ? &down : &across) *= 2;
  }
  // A whole number of tiles for each thread, where there are few enough for that to matter.
  if (down > threads) down = divide_up(down, threads) * threads;
  job.tile_rows = divide_up(job.rows, down * STRIP_ROWS) * STRIP_ROWS;
  job.tile_columns = divide_up(panels, across) * panel;
  job.tiles_across = divide_up(c->n, job.tile_columns);
  job.packs_a = c->a_rows.steps[LAST] == 1 && c->a_rows.lengths[LAST] >= LONG_RUN && c->a_terms.steps[LAST] >= LONG_RUN;
  int64_t grain = 1 + TILE_WORK / (job.tile_rows * job.tile_columns) / (1 + end - begin);
  parallel_for(c->groups * divide_up(job.rows, job.tile_rows) * job.tiles_across, grain, run_tiles, &job);
  return !job.failed;
}
