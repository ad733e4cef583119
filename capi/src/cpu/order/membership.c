// Looks elements up in a hash set of the candidates' sort keys, in which equal numbers have equal bits.
#include <math.h>

#include "base/threads/parallel.h"
#include "cpu/conversion.h"
#include "cpu/copy.h"
#include "cpu/simd/order/sort_keys.h"
#include "ops.h"

enum { TILE = 512, LOOKUP_GRAIN = 8192, ROOMY_SLOTS = 32768 };

typedef struct {
  const Tensor *tensor;
  DType dtype;  // that its elements are compared in
  Conversion conversion;
} KeyReader;

static void start_reading(KeyReader *reader, const Call *call, int input) {
  reader->tensor = call->in[input];
  reader->dtype = call_input_dtype(call, input);
  conversion_init(&reader->conversion, reader->tensor->dtype, reader->dtype, reader->dtype);
}

static void encode(DType dtype, int64_t *keys, const void *x, int64_t count) {
  int32_t narrow[TILE];
  bool is_narrow = key_bytes_of(dtype) == sizeof *narrow;
  sort_keys()->by_dtype[dtype].encode(is_narrow ? (void *)narrow : keys, x, count, 0);
  for (int64_t i = 0; is_narrow && i < count; i++) keys[i] = narrow[i];
}

// Reads a tile, or as much of one as lies before `end`, and returns its size.
static int64_t read_keys(const KeyReader *reader, int64_t *keys, int64_t begin, int64_t end) {
  int64_t count = min_i64(TILE, end - begin), room[TILE];
  encode(reader->dtype, keys, converted_tile(&reader->conversion, room, reader->tensor->data, begin, count), count);
  return count;
}

typedef struct {
  int64_t *slots;
  int shift;       // leaves as many bits of a hash as number the slots
  int64_t vacant;  // marks a free slot. It is the key of a member, which is thus always found
} KeySet;

// The slot that holds the key, or else the free one where it belongs.
ALWAYS_INLINE int64_t *slot_of(KeySet set, int64_t key) {
  uint64_t at = ((uint64_t)key ^ (uint64_t)key >> 32) * 0x9e3779b97f4a7c15 >> set.shift;
  // One branch for both tests, since whether a key is a member cannot be foreseen.
  while (UNLIKELY((set.slots[at] != key) + (set.slots[at] != set.vacant) == 2)) at = (at + 1) & UINT64_MAX >> set.shift;
  return &set.slots[at];
}

// The set has no slots if there is no candidate but NaN, which equals nothing.
static bool collect(Frame *frame, KeySet *set, const KeyReader *candidates) {
  int64_t keys[TILE], size = candidates->tensor->size, lowest = INT64_MAX, highest = INT64_MIN, nan_key = 0, nan;
  bool has_nan = dtype_is_float(candidates->dtype);
  if (has_nan) store_double(candidates->dtype, &nan, NAN), encode(candidates->dtype, &nan_key, &nan, 1);
  for (int64_t begin = 0; begin < size; begin += TILE) {
    for (int64_t i = 0, count = read_keys(candidates, keys, begin, size); i < count; i++) {
      lowest = min_i64(lowest, keys[i]), highest = max_i64(highest, keys[i]);
    }
  }
  *set = (KeySet){.vacant = lowest};
  if (size == 0 || (has_nan && lowest == nan_key)) return true;

  // A set that fits the cache is kept sparse, so that keys seldom collide.
  uint64_t range = (uint64_t)highest - (uint64_t)lowest;
  int64_t most = range < (uint64_t)size ? (int64_t)range + 1 : size;
  set->shift = __builtin_clzll(max_i64(2 * most, min_i64(16 * most, ROOMY_SLOTS)) - 1);
  int64_t capacity = (int64_t)1 << (64 - set->shift);
  if (!(set->slots = frame_array(frame, capacity, sizeof *set->slots))) return false;
  for (int64_t i = 0; i < capacity; i++) set->slots[i] = lowest;
  for (int64_t begin = 0; begin < size; begin += TILE) {
    for (int64_t i = 0, count = read_keys(candidates, keys, begin, size); i < count; i++) {
      if (!has_nan || keys[i] != nan_key) *slot_of(*set, keys[i]) = keys[i];
    }
  }
  return true;
}

typedef struct {
  KeySet set;
  KeyReader x;
  bool *found;
} LookupJob;

static void look_up_range(void *arg, int64_t begin, int64_t end) {
  const LookupJob *job = arg;
  const KeySet set = job->set;
  for (int64_t keys[TILE]; begin < end; begin += TILE) {
    bool *found = job->found + begin;
    for (int64_t i = 0, count = read_keys(&job->x, keys, begin, end); i < count; i++) {
      found[i] = (*slot_of(set, keys[i]) == keys[i]);
    }
  }
}

bool is_in_kernel(Call *call) {
  KeyReader candidates;
  LookupJob job = {.found = (bool *)call->out[0]->data};
  start_reading(&job.x, call, 0);
  start_reading(&candidates, call, 1);
  if (!collect(call->frame, &job.set, &candidates)) return false;
  if (job.set.slots) {
    parallel_for(call->out[0]->size, LOOKUP_GRAIN, look_up_range, &job);
  } else {
    fill_tensor(call->out[0], &(bool){false});
  }
  return true;
}
