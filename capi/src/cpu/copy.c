#include "cpu/copy.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/threads/parallel.h"
#include "core/strings.h"
#include "cpu/iterator.h"
#include "cpu/simd/move.h"

void copy_block(char *to, Steps to_steps, const char *from, Steps from_steps, int64_t rows, int64_t columns,
                int item_bytes) {
  move_loops()->move[__builtin_ctz(item_bytes)](to, to_steps, from, from_steps, rows, columns);
}

bool copy_elements(DType dtype, void *to, const void *from, int64_t count) {
  if (dtype != TF_STRING) {
    copy_bytes(to, from, count * dtype_size(dtype));
    return true;
  }
  for (int64_t i = 0; i < count; i++) {
    const TF_TString *cell = (const TF_TString *)from + i;
    if (!string_assign((TF_TString *)to + i, string_data(cell), string_size(cell))) return false;
  }
  return true;
}

enum { TO, FROM };
enum { THIN_PANEL_BYTES = 1024 };

typedef struct {
  Iterator it;
  Steps to, from;
  int item_bytes;
  int64_t rows, columns, tile_rows, tile_columns;  // when `it` walks tiles,
  int row_dimension;                               // and the one of its dimensions that goes down the rows
} CopyJob;

static void copy_range(void *arg, int64_t begin, int64_t end) {
  const CopyJob *job = arg;
  Panel panel;
  for (panel_seek(&panel, &job->it, begin, end); panel_next(&panel, &job->it, INT64_MAX);) {
    copy_block(panel.at[TO], job->to, panel.at[FROM], job->from, panel.rows, panel.columns, job->item_bytes);
  }
}

static void copy_tiles(void *arg, int64_t begin, int64_t end) {
  const CopyJob *job = arg;
  Panel tile;
  for (panel_seek(&tile, &job->it, begin, end); panel_next(&tile, &job->it, 1);) {
    int64_t rows = min_i64(job->tile_rows, job->rows - tile.index[job->row_dimension] * job->tile_rows);
    int64_t columns = min_i64(job->tile_columns, job->columns - tile.index[0] * job->tile_columns);
    copy_block(tile.at[TO], job->to, tile.at[FROM], job->from, rows, columns, job->item_bytes);
  }
}

// The dimension along which an operand's elements are closest, leaving out those along which it does not
// move.
static int fastest_dimension(const Iterator *it, int operand) {
  const int64_t *strides = it->strides[operand];
  int fastest = 0;
  for (int i = 1; i < it->rank; i++) {
    if (strides[i] != 0 && llabs(strides[i]) < llabs(strides[fastest])) fastest = i;
  }
  return fastest;
}

// Makes each step along the iterator's two innermost dimensions a whole tile, of which `together` fit the cache.
static void cut_into_tiles(CopyJob *job, int64_t together) {
  Iterator *it = &job->it;
  int64_t side = COPY_TILE_SIDE_BYTES / job->item_bytes, area = COPY_TILE_BYTES / job->item_bytes;
  job->columns = it->shape[0];
  job->rows = it->shape[1];
  job->tile_columns = min_i64(job->columns, area / min_i64(job->rows, side));
  job->tile_rows = min_i64(job->rows, divide_up(area / job->tile_columns, together));
  int64_t tile[] = {job->tile_columns, job->tile_rows};
  for (int i = 0; i < 2; i++) {
    it->shape[i] = divide_up(it->shape[i], tile[i]);
    for (int k = 0; k < it->operands; k++) it->strides[k][i] *= tile[i];
  }
  it->size = dims_product(it->shape, 0, it->rank);
}

static bool copy_strings(const Iterator *it, Status *status) {
  Panel panel;
  for (panel_seek(&panel, it, 0, it->size); panel_next(&panel, it, 1);) {
    if (!copy_elements(TF_STRING, panel.at[0], panel.at[1], 1)) {
      return fail_no_memory(status, string_size((const TF_TString *)panel.at[1]));
    }
  }
  return true;
}

bool copy_tensor(Tensor *to, const Tensor *from, Status *status) {
  if (to->size == 0) return true;
  bool plain_run = to->dense && from->dense && from->size == to->size && to->dtype != TF_STRING;
  if (plain_run && tensor_bytes(to) <= COPY_GRAIN_BYTES) {
    copy_bytes(to->data, from->data, tensor_bytes(to));
    return true;
  }
  CopyJob job;
  job.item_bytes = dtype_size(to->dtype);
  iterator_init(&job.it, to->rank, to->shape);
  iterator_add(&job.it, to);
  iterator_add(&job.it, from);
  iterator_merge(&job.it);
  if (to->dtype == TF_STRING) return copy_strings(&job.it, status);

  // Rows run along the target's memory. If the source's runs another way, that way becomes the columns'
  // direction.
  iterator_swap(&job.it, 0, fastest_dimension(&job.it, TO));
  int across = fastest_dimension(&job.it, FROM);
  if (across != 0) iterator_swap(&job.it, 1, across);
  // Where a panel would have only a few short rows, it runs along the next dimension instead.
  bool is_thin = across == 0 && job.it.rank > 2 && job.it.shape[2] > job.it.shape[1] &&
                 job.it.shape[0] * job.it.shape[1] * job.item_bytes <= THIN_PANEL_BYTES;
  if (is_thin) iterator_swap(&job.it, 1, 2);
  job.to = (Steps){job.it.strides[TO][1], job.it.strides[TO][0]};
  job.from = (Steps){job.it.strides[FROM][1], job.it.strides[FROM][0]};
  if ((across == 0 && !is_thin) || to->size * job.item_bytes <= COPY_TILE_BYTES) {
    parallel_pass(to->size, COPY_GRAIN_BYTES / job.item_bytes, job.item_bytes, copy_range, &job);
  } else {
    cut_into_tiles(&job, is_thin ? job.it.shape[2] : 1);
    job.row_dimension = is_thin ? 2 : 1;
    iterator_swap(&job.it, 1, job.row_dimension);  // so that the tiles which share lines of the cache follow each other
    int64_t tile_bytes = job.tile_rows * job.tile_columns * job.item_bytes;
    parallel_for(job.it.size, COPY_GRAIN_BYTES / tile_bytes, copy_tiles, &job);
  }
  return true;
}

typedef struct {
  char *to;
  const char *item;
  int item_bytes;
} FillJob;

static void fill_range(void *arg, int64_t begin, int64_t end) {
  const FillJob *job = arg;
  int bytes = job->item_bytes;
  copy_block(job->to + begin * bytes, (Steps){0, bytes}, job->item, (Steps){0, 0}, 1, end - begin, bytes);
}

void fill_tensor(Tensor *to, const void *item) {
  FillJob job = {to->data, item, dtype_size(to->dtype)};
  parallel_for(to->size, COPY_GRAIN_BYTES / job.item_bytes, fill_range, &job);
}
