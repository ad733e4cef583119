// Converts elements between dtypes as Cast does, a tile at a time, for the kernels that take operands of mixed dtypes.
#pragma once

#include "cpu/simd/elementwise.h"
#include "cpu/simd/widen.h"

typedef struct {
  int step_count;  // 0 when there is nothing to convert
  int from_bytes, to_bytes;
  // Each has one of the two.
  struct {
    ElementLoop *cast;
    ConvertLoop half;
  } steps[4];
} Conversion;

// A cast to `through`, and then one to `to`.
void conversion_init(Conversion *conversion, DType from, DType through, DType to);
// Needs a step, and adjacent elements that do not overlap.
void run_conversion(const Conversion *conversion, char *to, const char *from, int64_t count);

// `count` elements of `all`, from its element `first`: where they lie, or else converted into `room`.
static inline const void *converted_tile(const Conversion *conversion, void *room, const char *all, int64_t first,
                                         int64_t count) {
  const char *tile = all + first * conversion->from_bytes;
  if (!conversion->step_count) return tile;
  run_conversion(conversion, room, tile, count);
  return room;
}
