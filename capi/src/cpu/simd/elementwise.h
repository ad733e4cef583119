// The loops of the element-wise ops, which bindings/generator/elementwise_loops.py writes around the
// functions in cpu/scalar.
#pragma once

#include "base/isa.h"
#include "core/dtype.h"
#include "op_variants.h"

// Computes `count` adjacent results from adjacent operands. `out` overlaps none, except that a loop without a
// fallback may write over one exactly. False when an operand holds a value that the op refuses.
typedef bool ElementLoop(void *out, const void *const *in, int64_t count);

#define INDEPENDENT_STEPS \
  STEPS_ARE_INDEPENDENT   \
  _Pragma("GCC unroll 2")

typedef enum {
  POWER_cube,
  POWER_fourth_power,
  POWER_inverse_square,
  POWER_half_power,
  POWER_inverse_half_power,
  POWER_COUNT,
} FixedPower;

typedef enum {
  HELPER_floor_div_by_number,
  HELPER_floor_mod_by_number,
  HELPER_nan_to_zero,
  HELPER_nan_to_lowest,
  HELPER_nan_to_highest,
  HELPER_exp_difference,
  HELPER_COUNT,
} Helper;

// 16-bit floats have loops only for moving elements; they compute as float32. So a cast to one of them gives
// a float32 that is ready to be narrowed.
typedef struct {
  ElementLoop *ops[VARIANT_COUNT][DTYPE_LIMIT];  // by the last input's dtype
  ElementLoop *powers[POWER_COUNT][DTYPE_LIMIT];
  ElementLoop *helpers[HELPER_COUNT][DTYPE_LIMIT];
  ElementLoop *casts[DTYPE_LIMIT][DTYPE_LIMIT];  // from, to
  bool costly[VARIANT_COUNT];                    // worth sharing between threads at smaller sizes
} ElementLoops;

DECLARE_SIMD_TABLE(ElementLoops, element_loops)
