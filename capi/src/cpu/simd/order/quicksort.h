// Sorts signed integer keys in place. Every dtype is sorted as such keys (cpu/simd/order/sort_keys.h).
#pragma once

#include "base/common.h"
#include "base/isa.h"

typedef struct {
  void *keys;
  int64_t count;
  int64_t wanted;           // only this many of the smallest keys need to be in order
  int64_t lowest, highest;  // bounds on the keys
  int credit;               // how many more splits may trust a sample for their pivot
} KeyRun;

typedef struct {
  // Puts the keys that are at most `pivot` first, and returns how many they are.
  int64_t (*partition)(void *keys, int64_t count, int64_t pivot);
  // Leaves the smaller keys in `run`, and returns the larger ones. Either part may be empty.
  KeyRun (*split)(KeyRun *run);
  void (*sort)(KeyRun run);
  // Sorts adjacent rows, each as far as its `wanted` smallest keys.
  void (*sort_rows)(void *keys, int64_t rows, int64_t length, int64_t wanted);
} KeySorter;

typedef struct {
  KeySorter narrow, wide;  // for keys of 32 and 64 bits
} Quicksort;

DECLARE_SIMD_TABLE(Quicksort, quicksort)

static inline KeyRun key_run(void *keys, int key_bytes, int64_t count, int64_t wanted) {
  int64_t highest = key_bytes == 4 ? INT32_MAX : INT64_MAX;
  return (KeyRun){keys, count, wanted, ~highest, highest, 2 * (64 - __builtin_clzll(count | 1))};
}
