// Maps elements to signed integers of the same order, in which the two zeros are one key and every NaN is the
// highest. Keys have 32 bits, or 64 for the dtypes of that size.
#pragma once

#include "base/isa.h"
#include "core/dtype.h"

// How a key and an index share a 64-bit word, so that sorting the words is a stable sort of the indices.
typedef struct {
  int64_t flip;  // all ones to reverse the order
  uint64_t base, index_mask;
  int shift;  // the word has as much of (key - base) << shift as the index leaves room for
} Packing;

typedef struct {
  // True when the keys lose something: the sign of a zero, or the bits of a NaN.
  bool (*encode)(void *keys, const void *x, int64_t count, int64_t flip);
  void (*decode)(void *x, const void *keys, int64_t count, int64_t flip);
  // Gives the zeros and NaNs of a decoded row the bits that they had in `x`, in their order there.
  void (*restore)(void *sorted, const void *x, int64_t count);
  // Packs x[first] and those after it.
  void (*pack)(int64_t *words, const void *x, int64_t first, int64_t count, const Packing *packing);
  // For each value, how many elements of `sorted` are below it or, with `right`, not above it.
  void (*search)(int64_t *found, const void *sorted, int64_t length, const void *values, int64_t count, bool right);
} KeyLoops;

typedef struct {
  KeyLoops by_dtype[DTYPE_LIMIT];
} SortKeys;

DECLARE_SIMD_TABLE(SortKeys, sort_keys)

static inline int key_bytes_of(DType dtype) { return dtype_size(dtype) == 8 ? 8 : 4; }
