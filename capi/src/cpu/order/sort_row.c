#include "cpu/order/sort_row.h"

#include <stdatomic.h>

#include "base/threads/parallel.h"
#include "cpu/simd/order/quicksort.h"
#include "cpu/simd/order/sort_keys.h"
#include "cpu/simd/reductions/fold.h"

enum { KEY_GRAIN = 32768, SHARED_RUN = 16384, MAX_SHARED_RUNS = 128, RUNS_PER_THREAD = 8 };

typedef struct {
  const KeySorter *sorter;
  KeyRun runs[MAX_SHARED_RUNS];
  int count;
} SharedSort;

static void split_runs(void *arg, int64_t begin, int64_t end) {
  SharedSort *shared = arg;
  for (int64_t i = begin; i < end; i++) shared->runs[shared->count + i] = shared->sorter->split(&shared->runs[i]);
}

static void sort_runs(void *arg, int64_t begin, int64_t end) {
  const SharedSort *shared = arg;
  for (int64_t i = begin; i < end; i++) shared->sorter->sort(shared->runs[i]);
}

static void sort_on_threads(const KeySorter *sorter, void *keys, int key_bytes, int64_t count, int64_t wanted) {
  SharedSort shared = {sorter, {key_run(keys, key_bytes, count, wanted)}, 1};
  int64_t limit = min_i64(min_i64(MAX_SHARED_RUNS / 2, RUNS_PER_THREAD * parallel_threads() / 2), count / SHARED_RUN);
  for (; shared.count <= limit; shared.count *= 2) parallel_for(shared.count, 1, split_runs, &shared);
  parallel_for(shared.count, 1, sort_runs, &shared);
}

static void sort_key_rows(void *keys, int key_bytes, int64_t rows, int64_t length, int64_t wanted) {
  const KeySorter *sorter = key_bytes == 4 ? &quicksort()->narrow : &quicksort()->wide;
  if (rows == 1 && wanted >= SHARED_RUN && parallel_threads() > 1) {
    sort_on_threads(sorter, keys, key_bytes, length, wanted);
  } else {
    sorter->sort_rows(keys, rows, length, wanted);
  }
}

typedef struct {
  const KeyLoops *loops;
  const char *x;
  char *keys, *sorted;
  int item_bytes, key_bytes;
  Packing packing;
  atomic_bool loses;
} KeyJob;

static KeyJob key_job(const RowOrder *order, const void *x, void *keys) {
  return (KeyJob){
      .loops = &sort_keys()->by_dtype[order->dtype],
      .x = x,
      .keys = keys,
      .item_bytes = dtype_size(order->dtype),
      .key_bytes = key_bytes_of(order->dtype),
      .packing.flip = -(int64_t)order->descending,
  };
}

static void encode_range(void *arg, int64_t begin, int64_t end) {
  KeyJob *job = arg;
  const char *x = job->x + begin * job->item_bytes;
  if (job->loops->encode(job->keys + begin * job->key_bytes, x, end - begin, job->packing.flip)) job->loses = true;
}

static void decode_range(void *arg, int64_t begin, int64_t end) {
  const KeyJob *job = arg;
  char *sorted = job->sorted + begin * job->item_bytes;
  job->loops->decode(sorted, job->keys + begin * job->key_bytes, end - begin, job->packing.flip);
}

void sort_rows(const RowOrder *order, void *sorted, const void *x, void *keys, int64_t rows) {
  KeyJob job = key_job(order, x, keys);
  job.sorted = sorted;
  int64_t length = order->length, row_bytes = length * job.item_bytes;
  parallel_for(rows * length, KEY_GRAIN, encode_range, &job);
  sort_key_rows(keys, job.key_bytes, rows, length, length);
  parallel_for(rows * length, KEY_GRAIN, decode_range, &job);
  for (int64_t r = 0; job.loses && r < rows; r++)
    job.loops->restore(job.sorted + r * row_bytes, job.x + r * row_bytes, length);
}

static void pack_range(void *arg, int64_t begin, int64_t end) {
  const KeyJob *job = arg;
  job->loops->pack((int64_t *)job->keys + begin, job->x, begin, end - begin, &job->packing);
}

// 64-bit integers seldom use their high bits, so the words leave out those that all of them share.
static void fit_packing(KeyJob *job, const RowOrder *order, int64_t count) {
  int64_t extremes[2], keys[2];
  const FoldLoops *folds = fold_table()->by_dtype[order->dtype];
  folds[FOLD_MIN].rows(&extremes[order->descending], job->x, 1, count, 0);
  folds[FOLD_MAX].rows(&extremes[!order->descending], job->x, 1, count, 0);
  job->loops->encode(keys, extremes, 2, job->packing.flip);
  job->packing.shift = __builtin_clzll(((uint64_t)keys[1] - (uint64_t)keys[0]) | 1);
  job->packing.base = (uint64_t)keys[0] + ((uint64_t)1 << (63 - job->packing.shift));
}

// Where sorted words lack room for whole keys, those that tie are packed with their keys' next bits and sorted again.
static void break_ties(const KeyJob *job, Packing packing, int64_t *words, int64_t count, int64_t wanted) {
  uint64_t mask = packing.index_mask;
  packing.shift += __builtin_clzll(mask);
  if (packing.shift >= 64) return;
  int64_t tied_with_last = quicksort()->wide.partition(words + wanted, count - wanted, words[wanted - 1] | mask);
  for (int64_t first = 0, end; first < wanted; first = end) {
    for (end = first + 1; end < wanted + tied_with_last && (uint64_t)(words[end] ^ words[first]) <= mask;) end++;
    if (end == first + 1) continue;
    bool in_order = true;
    for (int64_t i = first; i < end; i++) {
      job->loops->pack(&words[i], job->x, words[i] & mask, 1, &packing);
      words[i] ^= INT64_MIN;  // these bits are not a sign
      in_order &= i == first || words[i - 1] < words[i];
    }
    int64_t tied_wanted = min_i64(end, wanted) - first;
    if (!in_order) sort_key_rows(words + first, sizeof *words, 1, end - first, tied_wanted);
    break_ties(job, packing, words + first, end - first, tied_wanted);
  }
}

// The words number the elements of all the rows, and the indices those of each row.
void arg_sort_rows(const RowOrder *order, int64_t *indices, const void *x, int64_t rows, int64_t wanted) {
  KeyJob job = key_job(order, x, indices);
  int64_t length = order->length;
  uint64_t mask = job.packing.index_mask = UINT64_MAX >> __builtin_clzll((rows * length - 1) | 1);
  job.packing.shift = 64 - 8 * job.key_bytes;
  if (job.key_bytes == 8 && dtype_is_integer(order->dtype)) fit_packing(&job, order, rows * length);
  parallel_for(rows * length, KEY_GRAIN, pack_range, &job);
  sort_key_rows(indices, sizeof *indices, rows, length, wanted);
  bool keys_are_whole = job.packing.shift + __builtin_clzll(mask) >= 64;
  for (int64_t first = 0; first < rows * length; first += length) {
    if (!keys_are_whole) break_ties(&job, job.packing, indices + first, length, wanted);
    for (int64_t i = first; i < first + wanted; i++) indices[i] = (int64_t)(indices[i] & mask) - first;
  }
}
