#include "cpu/linear/batch.h"

#include "base/lock.h"
#include "base/memory.h"
#include "base/threads/parallel.h"
#include "cpu/linear/blas.h"

enum {
  GRAIN_NANOSECONDS = 8000,
  BLAS_GRAIN_NANOSECONDS = 100000,     // a second thread makes system calls to enter OpenBLAS
  THREADED_ITEM_NANOSECONDS = 100000,  // from here on, an item can keep the pool busy by itself
  ITEMS_PER_THREAD = 4,                // and up to here, it balances the load better that way
};

typedef struct {
  const Batch *batch;
  const Iterator *items;
  Lock lock;
  int64_t failed_index;
  Status *status;
} Walk;

void batch_add(Iterator *items, const Tensor *tensor, int batch_rank) {
  int64_t strides[MAX_RANK];
  int missing = items->rank - batch_rank;
  for (int axis = 0; axis < items->rank; axis++) {
    bool broadcast = axis < missing || tensor->shape[axis - missing] == 1;
    strides[axis] = broadcast ? 0 : tensor->strides[axis - missing];
  }
  iterator_add_memory(items, tensor->data, strides, dtype_size(tensor->dtype));
}

static bool visit_items(const Walk *walk, BatchItem *item, int64_t end) {
  const Iterator *items = walk->items;
  int64_t run = max_i64(walk->batch->longest_run, 1);
  Panel panel;
  for (panel_seek(&panel, items, item->index, end); panel_next(&panel, items, INT64_MAX);) {
    for (int64_t row = 0; row < panel.rows; row++) {
      for (int64_t column = 0; column < panel.columns; column += run) {
        item->count = min_i64(run, panel.columns - column);
        for (int k = 0; k < items->operands; k++) {
          item->steps[k] = items->strides[k][0];
          item->at[k] = panel.at[k] + row * items->strides[k][1] + column * item->steps[k];
        }
        if (!walk->batch->task(walk->batch->arg, item)) return false;
        item->index += item->count;
        item->follows = true;
      }
    }
  }
  return true;
}

static bool visit_with_workspace(const Walk *walk, BatchItem *item, int64_t end) {
  const Batch *batch = walk->batch;
  if (batch->workspace_bytes) {
    item->workspace = scratch_alloc(batch->workspace_bytes);
    if (!item->workspace) return fail_no_memory(item->status, batch->workspace_bytes);
  }
  bool ok = !batch->calls_blas || blas_enter(item->status);
  if (ok) {
    ok = visit_items(walk, item, end);
    if (batch->calls_blas) blas_leave();
  }
  scratch_free(item->workspace);
  return ok;
}

static void walk_range(void *arg, int64_t begin, int64_t end) {
  Walk *walk = arg;
  Status status;
  status_reset(&status);
  BatchItem item = {.index = begin, .status = &status};
  if (visit_with_workspace(walk, &item, end)) return;
  lock_acquire(&walk->lock);
  if (item.index < walk->failed_index) {
    walk->failed_index = item.index;
    status_copy(walk->status, &status);
  }
  lock_release(&walk->lock);
}

bool batch_run(const Batch *batch, Iterator *items, Status *status) {
  iterator_merge(items);
  int64_t run = max_i64(batch->longest_run, 1);
  double least = batch->calls_blas ? BLAS_GRAIN_NANOSECONDS : GRAIN_NANOSECONDS;
  int64_t grain = run * (1 + (int64_t)(least / (batch->item_nanoseconds * run + 1)));
  if (batch->threads_itself && batch->item_nanoseconds > THREADED_ITEM_NANOSECONDS &&
      items->size < ITEMS_PER_THREAD * parallel_threads()) {
    grain = max_i64(items->size, 1);
  }
  Walk walk = {.batch = batch, .items = items, .failed_index = INT64_MAX, .status = status};
  parallel_for(items->size, grain, walk_range, &walk);
  return walk.failed_index == INT64_MAX;
}
