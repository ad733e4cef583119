#include "cpu/reductions/reduce_pass.h"

#include <math.h>
#include <string.h>

#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/simd/widen.h"

enum {
  TILE_BYTES = FOLD_ROW_BYTES / FOLD_ROW_GROUP,  // of totals that are worked on together
  NARROW_ROW = 32,
  REPEATED_ROW = 128,  // elements
  GRAIN_BYTES = 128 * 1024,
};

// The memory that one thread works in.
typedef struct {
  _Alignas(64) char gathered[FOLD_ROW_BYTES];
  _Alignas(64) char widened[FOLD_ROW_BYTES];
  _Alignas(64) char totals[TILE_BYTES];
  int64_t found[FOLD_TILE];
  _Alignas(16) char record[8];  // the extreme of this thread's earlier blocks, when a single row is searched
  bool has_record;
  void *production;  // the producer's state
} Workspace;

// Rows of adjacent elements that the loops can read.
typedef struct {
  const char *data;
  int64_t row_step;
} Rows;

const FoldLoops *fold_loops(Fold fold, DType dtype, bool *widens) {
  const FoldTable *table = fold_table();
  *widens = !table->by_dtype[dtype][fold].rows;
  return &table->by_dtype[*widens ? dtype_wide(dtype) : dtype][fold];
}

// The size of the elements that the loops read.
static int loop_item_bytes(const ReducePass *pass) {
  return dtype_size(pass->widens ? pass->loops->total : pass->in_dtype);
}

static int64_t tile_size(const ReducePass *pass) {
  return min_i64(FOLD_TILE, TILE_BYTES >> __builtin_ctz(dtype_size(pass->loops->total)));
}

void pass_prepare(ReducePass *pass) {
  int64_t width = pass->others.shape[0], column_step = pass->others.strides[PASS_INPUT][0];
  pass->loops = fold_loops(pass->fold, pass->in_dtype, &pass->widens);
  pass->by_rows = step_order(pass->step) <= step_order(column_step);
  bool narrow = !pass->by_rows && width < NARROW_ROW && pass->length > FOLD_BLOCK_ROWS;
  bool adjacent = pass->step == width * column_step;
  pass->repeats = narrow && adjacent ? REPEATED_ROW / width : 1;
  bool in_place = !pass->widens && pass->step == dtype_size(pass->in_dtype);
  // A search finds the same index whatever its blocks are, and reads each twice.
  if (pass->producer && pass->yield == YIELD_INDEX) in_place = false;
  bool is_long = in_place && pass->loops->into_lanes && pass->length * pass->step >= 8 * FOLD_LONG_ROW_BYTES;
  int64_t row_bytes = is_long ? FOLD_LONG_ROW_BYTES : FOLD_ROW_BYTES;
  pass->block = pass->by_rows ? row_bytes >> __builtin_ctz(loop_item_bytes(pass)) : FOLD_BLOCK_ROWS * pass->repeats;
  pass->blocks = pass->length <= pass->block ? 1 : divide_up(pass->length, pass->block);
}

// How many of `rows` the next call of stage can take.
static int64_t stage_limit(const ReducePass *pass, Steps steps, int64_t rows, int64_t columns) {
  bool in_place = !pass->widens && !pass->producer && steps.column == dtype_size(pass->in_dtype);
  // A complex product rounds by how many rows are read at a time, which must not depend on where they come from.
  in_place &= pass->fold != FOLD_PROD || !dtype_is_complex(pass->in_dtype);
  int64_t row_bytes = columns * loop_item_bytes(pass);
  // Searching reads the rows again, which should find them in the cache.
  bool read_twice = pass->by_rows && pass->yield == YIELD_INDEX;
  if ((in_place && !read_twice) || rows * row_bytes <= FOLD_ROW_BYTES) return rows;
  int64_t fitting = FOLD_ROW_BYTES / row_bytes;
  return pass->by_rows ? max_i64(fitting, 1) : fitting - fitting % FOLD_ROW_GROUP;
}

static void produce(const ReducePass *pass, Workspace *work, char *to, const char *x, Steps steps, int64_t rows,
                    int64_t columns) {
  int item_bytes = dtype_size(pass->in_dtype), shift = __builtin_ctz(item_bytes);
  int64_t offset = x - (const char *)pass->producer, run = steps.row == columns * item_bytes ? rows : 1;
  for (int64_t r = 0; r < rows; r += run) {
    pass->producer->produce(work->production, to + r * columns * item_bytes, (offset + r * steps.row) >> shift,
                            run * columns);
  }
}

// Gathers or produces a block, and widens it, as far as it needs either.
static Rows stage(const ReducePass *pass, Workspace *work, const char *x, Steps steps, int64_t rows, int64_t columns) {
  int item_bytes = dtype_size(pass->in_dtype);
  Rows staged = {x, steps.row};
  if (pass->producer) {
    staged = (Rows){work->gathered, columns * item_bytes};
    produce(pass, work, work->gathered, x, steps, rows, columns);
  } else if (steps.column != item_bytes) {
    staged = (Rows){work->gathered, columns * item_bytes};
    copy_block(work->gathered, (Steps){staged.row_step, item_bytes}, x, steps, rows, columns, item_bytes);
  }
  if (!pass->widens) return staged;

  ConvertLoop widen = widen_table()->widen[pass->in_dtype];
  int64_t wide_step = columns * loop_item_bytes(pass);
  if (staged.row_step == columns * item_bytes) {
    widen(work->widened, staged.data, rows * columns);
  } else {
    for (int64_t r = 0; r < rows; r++) widen(work->widened + r * wide_step, staged.data + r * staged.row_step, columns);
  }
  return (Rows){work->widened, wide_step};
}

// A block of a single row needs no search unless it beats the earlier ones, since a later pass would not pick it.
static bool is_worth_searching(const ReducePass *pass, Workspace *work) {
  if (pass->others.size > 1) return true;
  char before[sizeof work->record];
  memcpy(before, work->record, sizeof before);
  bool had_record = work->has_record;
  pass->loops->columns(work->record, work->totals, 1, 1, 0, had_record);
  work->has_record = true;
  work->found[0] = 0;
  return !had_record || memcmp(before, work->record, dtype_size(pass->loops->total)) != 0;
}

// Produces a long row in the order in which the loops would read it, a stretch of each stream at a time.
static void fold_long_production(const ReducePass *pass, Workspace *work, char *total, const char *x, int64_t columns) {
  int64_t item_bytes = pass->step, vector_bytes = fold_table()->vector_bytes;
  int64_t stretch = FOLD_STRETCH_VECTORS * vector_bytes / item_bytes, rounds = columns / (FOLD_STREAMS * stretch);
  _Alignas(64) char lanes[64];
  for (int64_t round = 0; round < rounds; round++) {
    Steps streams = {rounds * stretch * item_bytes, item_bytes};
    produce(pass, work, work->gathered, x + round * stretch * item_bytes, streams, FOLD_STREAMS, stretch);
    pass->loops->into_lanes(lanes, work->gathered, FOLD_STREAMS * stretch, round > 0);
  }
  int64_t rest = columns - rounds * FOLD_STREAMS * stretch;
  char *end = work->gathered + FOLD_ROW_BYTES - rest * item_bytes;
  produce(pass, work, end, x + (columns - rest) * item_bytes, (Steps){0, item_bytes}, 1, rest);
  pass->loops->into_lanes(lanes, end, rest, true);
  pass->loops->rows(total, lanes, 1, vector_bytes / item_bytes, 0);
}

static void fold_rows(const ReducePass *pass, Workspace *work, const char *x, Steps steps, int64_t rows,
                      int64_t columns) {
  for (int64_t r = 0, count; r < rows; r += count) {
    count = stage_limit(pass, steps, rows - r, columns);
    char *totals = work->totals + r * dtype_size(pass->loops->total);
    if (pass->producer && columns * pass->step > FOLD_ROW_BYTES) {
      fold_long_production(pass, work, totals, x + r * steps.row, columns);
      continue;
    }
    Rows staged = stage(pass, work, x + r * steps.row, steps, count, columns);
    pass->loops->rows(totals, staged.data, count, columns, staged.row_step);
    if (pass->yield == YIELD_INDEX && is_worth_searching(pass, work)) {
      pass->loops->find_in_rows(work->found + r, totals, staged.data, count, columns, staged.row_step);
    }
  }
}

static void fold_columns(const ReducePass *pass, Workspace *work, const char *x, Steps steps, int64_t rows,
                         int64_t columns, bool resume) {
  for (int64_t r = 0, count; r < rows; r += count) {
    count = stage_limit(pass, steps, rows - r, columns);
    Rows staged = stage(pass, work, x + r * steps.row, steps, count, columns);
    pass->loops->columns(work->totals, staged.data, count, columns, staged.row_step, resume || r > 0);
  }
}

// Goes from the last rows to the first, so that the first match is the one that stays.
static void find_in_columns(const ReducePass *pass, Workspace *work, const char *x, Steps steps, int64_t rows,
                            int64_t columns, int64_t first_row) {
  while (rows > 0) {
    int64_t count = stage_limit(pass, steps, rows, columns);
    rows -= count;
    Rows staged = stage(pass, work, x + rows * steps.row, steps, count, columns);
    pass->loops->find_in_columns(work->found, work->totals, staged.data, count, columns, staged.row_step,
                                 first_row + rows);
  }
}

// Rows that are too short for a vector are read several at a time, and their totals folded afterwards.
static void fold_narrow_columns(const ReducePass *pass, Workspace *work, const char *x, Steps steps, int64_t rows,
                                int64_t columns) {
  int64_t repeats = min_i64(pass->repeats, rows), long_rows = rows / repeats, rest = rows % repeats;
  Steps long_steps = {steps.row * repeats, steps.column};
  fold_columns(pass, work, x, long_steps, long_rows, columns * repeats, false);
  if (rest) fold_columns(pass, work, x + long_rows * long_steps.row, long_steps, 1, columns * rest, true);

  int64_t row_bytes = columns * dtype_size(pass->loops->total);
  const FoldLoops *loops = &fold_table()->by_dtype[pass->loops->total][pass->fold];
  loops->columns(work->totals, work->totals + row_bytes, repeats - 1, columns, row_bytes, true);
  if (pass->yield != YIELD_INDEX) return;

  for (int64_t k = 1; k < repeats; k++) copy_bytes(work->totals + k * row_bytes, work->totals, row_bytes);
  for (int64_t j = 0; j < columns * repeats; j++) work->found[j] = rows;
  if (rest) find_in_columns(pass, work, x + long_rows * long_steps.row, long_steps, 1, columns * rest, long_rows);
  find_in_columns(pass, work, x, long_steps, long_rows, columns * repeats, 0);
  for (int64_t j = 0; j < columns; j++) {
    int64_t first = rows;
    for (int64_t k = 0; k < repeats; k++) first = min_i64(first, work->found[k * columns + j] * repeats + k);
    work->found[j] = first;
  }
}

bool divide_totals(DType dtype, void *totals, int64_t count, int64_t divisor) {
  int64_t parts = dtype_is_complex(dtype) ? 2 * count : count;
  int are_finite = true;
  switch (dtype_real(dtype)) {
    case TF_FLOAT:
      for (float *x = totals; parts--; x++) are_finite &= fabsf(*x = (float)(*x / (double)divisor)) < INFINITY;
      break;
    case TF_DOUBLE:
      for (double *x = totals; parts--; x++) are_finite &= fabs(*x /= (double)divisor) < INFINITY;
      break;
    case TF_INT64:
      for (int64_t *x = totals; divisor && parts--; x++) *x /= divisor;
      break;
    default:
      for (uint64_t *x = totals; divisor && parts--; x++) *x /= (uint64_t)divisor;
  }
  return are_finite;
}

void *finish_totals(const ReducePass *pass, void *totals, int64_t count, void *spare) {
  DType dtype = pass->yield == YIELD_INDEX ? TF_INT64 : pass->loops->total;
  if (pass->yield == YIELD_MEAN && !divide_totals(dtype, totals, count, pass->folded_count) && pass->is_doubtful)
    *pass->is_doubtful = true;
  if (dtype_size(dtype) == dtype_size(pass->out_dtype)) return totals;
  widen_table()->narrow[pass->out_dtype](spare, totals, count);
  return spare;
}

// Turns positions in a block into indices along the tensor's axis.
static void resolve_indices(const ReducePass *pass, int64_t *indices, const int64_t *found, const Panel *panel,
                            int64_t block) {
  for (int64_t i = 0; i < panel->columns; i++) {
    int64_t index = block * pass->block + found[i];
    indices[i] = pass->in_indices ? pass->in_indices[index * pass->others.size + panel->position + i] : index;
  }
}

// Reduces one block of the axis, for one row of `others`.
static void reduce_tile(const ReducePass *pass, Workspace *work, const Panel *panel, int64_t block) {
  const char *x = panel->at[PASS_INPUT] + block * pass->block * pass->step;
  int64_t length = min_i64(pass->block, pass->length - block * pass->block);
  int64_t count = panel->columns, other_step = pass->others.strides[PASS_INPUT][0];
  if (pass->by_rows) {
    fold_rows(pass, work, x, (Steps){other_step, pass->step}, count, length);
  } else if (pass->repeats > 1) {
    fold_narrow_columns(pass, work, x, (Steps){pass->step, other_step}, length, count);
  } else {
    fold_columns(pass, work, x, (Steps){pass->step, other_step}, length, count, false);
    if (pass->yield == YIELD_INDEX) find_in_columns(pass, work, x, (Steps){pass->step, other_step}, length, count, 0);
  }

  if (pass->partials) {
    int64_t first = block * pass->others.size + panel->position, total_bytes = dtype_size(pass->loops->total);
    memcpy(pass->partials + first * total_bytes, work->totals, count * total_bytes);
    if (pass->yield == YIELD_INDEX) resolve_indices(pass, pass->partial_indices + first, work->found, panel, block);
    return;
  }
  void *totals = work->totals;
  if (pass->yield == YIELD_INDEX) resolve_indices(pass, totals = work->found, work->found, panel, block);
  int out_bytes = dtype_size(pass->out_dtype);
  copy_block(panel->at[PASS_OUTPUT], (Steps){0, pass->others.strides[PASS_OUTPUT][0]},
             finish_totals(pass, totals, count, work->widened), (Steps){0, out_bytes}, 1, count, out_bytes);
}

// The range is over [blocks][others.size].
static void reduce_range(void *arg, int64_t begin, int64_t end) {
  const ReducePass *pass = arg;
  const Iterator *others = &pass->others;
  int64_t tile = min_i64(tile_size(pass), others->shape[0]);
  Workspace work;
  work.has_record = false;
  if (pass->producer && !(work.production = pass->producer->open(pass->producer))) return;
  Panel panel;
  for (int64_t block = begin ? begin / others->size : 0; block * others->size < end; block++) {
    int64_t first = block * others->size;
    panel_seek(&panel, others, max_i64(begin - first, 0), min_i64(end - first, others->size));
    while (panel_next(&panel, others, tile)) reduce_tile(pass, &work, &panel, block);
  }
  if (pass->producer) pass->producer->close(work.production);
}

void pass_run(const ReducePass *pass) {
  int64_t count = pass->blocks * pass->others.size, grain = count;
  int64_t item_cost = pass->producer ? pass->producer->cost : dtype_size(pass->in_dtype);
  int64_t block_bytes = min_i64(pass->length, pass->block) * item_cost;
  if (count > 1 && pass->others.size * pass->length * item_cost > 2 * GRAIN_BYTES) {
    // Columns are shared out in whole tiles: narrow rows must not be cut, and wide ones should not be.
    int64_t unit = pass->by_rows ? 1 : min_i64(tile_size(pass), pass->others.shape[0]);
    grain = divide_up(GRAIN_BYTES, block_bytes * unit) * unit;
  }
  parallel_for(count, grain, reduce_range, (void *)pass);
}
