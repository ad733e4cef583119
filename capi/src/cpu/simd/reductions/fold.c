// Written with explicit vectors: the compiler may not reorder a floating-point fold to vectorise it.
#include "cpu/simd/reductions/fold.h"

#include <math.h>

#include "cpu/simd/lanes.h"
#include "cpu/simd/reductions/complex_product.h"

typedef char Bytes __attribute__((vector_size(SIMD_BYTES)));

// Of the result of a comparison. SIMD_BYTES when none is set.
ALWAYS_INLINE int first_set_byte(Bytes mask) {
#if SIMD_BYTES == 64
  uint64_t bits = _mm512_movepi8_mask((__m512i)mask);
  return bits ? __builtin_ctzll(bits) : 64;
#elif SIMD_BYTES == 32
  return __builtin_ctzll((uint32_t)_mm256_movemask_epi8((__m256i)mask) | 1ull << 32);
#else
  typedef uint64_t Words __attribute__((vector_size(16)));
  uint64_t low = ((Words)mask)[0], high = ((Words)mask)[1];
  return low ? __builtin_ctzll(low) / 8 : high ? 8 + __builtin_ctzll(high) / 8 : 16;
#endif
}

#define ITEM int8_t
#define MASK int8_t
#define LOWEST INT8_MIN
#define HIGHEST INT8_MAX
#define NAME(name) name##_i8
#include "cpu/simd/reductions/fold_template.h"

#define ITEM uint8_t
#define MASK int8_t
#define LOWEST 0
#define HIGHEST UINT8_MAX
#define NAME(name) name##_u8
#include "cpu/simd/reductions/fold_template.h"

#define ITEM int16_t
#define MASK int16_t
#define LOWEST INT16_MIN
#define HIGHEST INT16_MAX
#define NAME(name) name##_i16
#include "cpu/simd/reductions/fold_template.h"

#define ITEM uint16_t
#define MASK int16_t
#define LOWEST 0
#define HIGHEST UINT16_MAX
#define NAME(name) name##_u16
#include "cpu/simd/reductions/fold_template.h"

#define ITEM int32_t
#define MASK int32_t
#define LOWEST INT32_MIN
#define HIGHEST INT32_MAX
#define NAME(name) name##_i32
#include "cpu/simd/reductions/fold_template.h"

#define ITEM uint32_t
#define MASK int32_t
#define LOWEST 0
#define HIGHEST UINT32_MAX
#define NAME(name) name##_u32
#include "cpu/simd/reductions/fold_template.h"

#define ITEM int64_t
#define MASK int64_t
#define LOWEST INT64_MIN
#define HIGHEST INT64_MAX
#define NAME(name) name##_i64
#include "cpu/simd/reductions/fold_template.h"

#define ITEM uint64_t
#define MASK int64_t
#define LOWEST 0
#define HIGHEST UINT64_MAX
#define NAME(name) name##_u64
#include "cpu/simd/reductions/fold_template.h"

#define ITEM float
#define X86(name) X86_VECTOR(name, ps)
#define MASK int32_t
#define LOWEST (-INFINITY)
#define HIGHEST INFINITY
#define NAME(name) name##_f32
#include "cpu/simd/reductions/fold_template.h"

#define ITEM double
#define X86(name) X86_VECTOR(name, pd)
#define MASK int64_t
#define LOWEST (-INFINITY)
#define HIGHEST INFINITY
#define NAME(name) name##_f64
#include "cpu/simd/reductions/fold_template.h"

#define DEFINE_FOLD(name, suffix, fold, parts)                                                             \
  static void name##_rows(void *totals, const char *x, int64_t rows, int64_t columns, int64_t row_step) {  \
    rows_##suffix(fold, parts, totals, x, rows, columns, row_step);                                        \
  }                                                                                                        \
  static void name##_into_lanes(void *lanes, const char *x, int64_t columns, bool resume) {                \
    into_lanes_##suffix(fold, lanes, x, parts * columns, resume);                                          \
  }                                                                                                        \
  static void name##_columns(void *totals, const char *x, int64_t rows, int64_t columns, int64_t row_step, \
                             bool resume) {                                                                \
    columns_##suffix(fold, totals, (const void *)x, rows, parts * columns, row_step, resume);              \
  }

#define PLUS(total, x) ((total) + (x))

// For the folds whose order does not matter, or that are too rare to deserve vectors. A row's total fits in a
// RowTotal, and that of a block of a column in a ColumnTotal: the narrower they are, the more fit in a vector.
#define DEFINE_PLAIN_ROWS(name, Item, RowTotal, Total, OPERATOR, identity)                                \
  static void name##_rows(void *totals, const char *x, int64_t rows, int64_t columns, int64_t row_step) { \
    for (int64_t r = 0; r < rows; r++, x += row_step) {                                                   \
      RowTotal total = identity;                                                                          \
      for (int64_t j = 0; j < columns; j++) total = OPERATOR(total, ((const Item *)x)[j]);                \
      ((Total *)totals)[r] = total;                                                                       \
    }                                                                                                     \
  }

#define DEFINE_PLAIN_COLUMNS(name, Item, ColumnTotal, Total, OPERATOR, identity)                                 \
  static __attribute__((noinline)) void name##_columns(void *restrict out, const char *restrict x, int64_t rows, \
                                                       int64_t columns, int64_t row_step, bool resume) {         \
    Total *totals = out;                                                                                         \
    ColumnTotal parts[FOLD_TILE];                                                                                \
    for (int64_t j = 0; j < columns; j++) parts[j] = identity;                                                   \
    for (; rows > 0; rows--, x += row_step) {                                                                    \
      for (int64_t j = 0; j < columns; j++) parts[j] = OPERATOR(parts[j], ((const Item *)x)[j]);                 \
    }                                                                                                            \
    for (int64_t j = 0; resume && j < columns; j++) totals[j] = OPERATOR(totals[j], parts[j]);                   \
    for (int64_t j = 0; !resume && j < columns; j++) totals[j] = parts[j];                                       \
  }

#define DEFINE_PLAIN_FOLD(name, Item, RowTotal, ColumnTotal, Total, OPERATOR, identity) \
  DEFINE_PLAIN_ROWS(name, Item, RowTotal, Total, OPERATOR, identity)                    \
  DEFINE_PLAIN_COLUMNS(name, Item, ColumnTotal, Total, OPERATOR, identity)

// Counting bools is common, so bytes are added in pairs, as the halves of 16-bit lanes.
static void sum_u8_rows(void *totals, const char *x, int64_t rows, int64_t columns, int64_t row_step) {
  enum { MOST_BYTES = 128 * SIMD_BYTES };
  for (int64_t r = 0; r < rows; r++, x += row_step) {
    uint32_t total = 0;
    int64_t j = 0;
    while (j + SIMD_BYTES <= columns) {
      Vector_u16 pairs = {0};
      for (int64_t end = min_i64(columns, j + MOST_BYTES); j + SIMD_BYTES <= end; j += SIMD_BYTES) {
        pairs += (*(const Vector_u16 *)(x + j) & 0xff) + (*(const Vector_u16 *)(x + j) >> 8);
      }
      Vector_u32 quads = ((Vector_u32)pairs & 0xffff) + ((Vector_u32)pairs >> 16);
      for (int lane = 0; lane < SIMD_BYTES / 4; lane++) total += quads[lane];
    }
    for (; j < columns; j++) total += (uint8_t)x[j];
    ((uint64_t *)totals)[r] = total;
  }
}

// Whether a factor is far enough within the range to keep its digits.
#define IS_ORDINARY(z) (fabs(__real__ z) + fabs(__imag__ z) > 0x1p-100 && fabs(__real__ z) + fabs(__imag__ z) < 0x1p100)

// A row is folded as the columns of a matrix, whose products need not wait for one another. If those near the end of
// the range, the row is multiplied in order instead, in which large and small neighbours make up for each other.
#define DEFINE_COMPLEX_PROD(name, Item)                                                                       \
  DEFINE_PLAIN_COLUMNS(name, Item, Item, Item, TIMES, 1)                                                      \
  static void name##_rows(void *totals, const char *x, int64_t rows, int64_t columns, int64_t row_step) {     \
    enum { WIDTH = 64 };                                                                                      \
    for (int64_t r = 0; r < rows; r++, x += row_step) {                                                       \
      Item lanes[WIDTH], total = 1;                                                                           \
      int64_t depth = columns < 2 * WIDTH ? 0 : columns / WIDTH;                                              \
      if (depth) name##_columns(lanes, x, depth, WIDTH, WIDTH * sizeof(Item), false);                         \
      KEEP_LOOP for (int j = 0; depth && j < WIDTH; j++) {                                                    \
        total = TIMES(total, lanes[j]);                                                                       \
        if (!IS_ORDINARY(lanes[j]) || !IS_ORDINARY(total)) total = 1, depth = 0;                              \
      }                                                                                                       \
      KEEP_LOOP for (int64_t j = depth * WIDTH; j < columns; j++) total = TIMES(total, ((const Item *)x)[j]); \
      ((Item *)totals)[r] = total;                                                                            \
    }                                                                                                         \
  }

#define DEFINE_ARITHMETIC(suffix)                \
  DEFINE_FOLD(sum_##suffix, suffix, FOLD_SUM, 1) \
  DEFINE_FOLD(prod_##suffix, suffix, FOLD_PROD, 1)

#define DEFINE_ORDER(suffix)                     \
  DEFINE_FOLD(max_##suffix, suffix, FOLD_MAX, 1) \
  DEFINE_FOLD(min_##suffix, suffix, FOLD_MIN, 1)

// Integer sums and products wrap, so unsigned totals serve the signed dtypes too.
DEFINE_ARITHMETIC(u64)
DEFINE_ARITHMETIC(f32)
DEFINE_ARITHMETIC(f64)
DEFINE_FOLD(sum_c64, f32, FOLD_SUM, 2)
DEFINE_FOLD(sum_c128, f64, FOLD_SUM, 2)
DEFINE_COMPLEX_PROD(prod_c64, float _Complex)
DEFINE_COMPLEX_PROD(prod_c128, double _Complex)
DEFINE_PLAIN_COLUMNS(sum_u8, uint8_t, uint16_t, uint64_t, PLUS, 0)
DEFINE_PLAIN_FOLD(sum_i8, int8_t, int32_t, int16_t, int64_t, PLUS, 0)
DEFINE_PLAIN_FOLD(sum_i16, int16_t, int32_t, int32_t, int64_t, PLUS, 0)
DEFINE_PLAIN_FOLD(sum_i32, int32_t, int64_t, int64_t, int64_t, PLUS, 0)

DEFINE_ORDER(i8)
DEFINE_ORDER(u8)
DEFINE_ORDER(i16)
DEFINE_ORDER(u16)
DEFINE_ORDER(i32)
DEFINE_ORDER(u32)
DEFINE_ORDER(i64)
DEFINE_ORDER(u64)
DEFINE_ORDER(f32)
DEFINE_ORDER(f64)

#define LOOPS(name, total) {total, name##_into_lanes, name##_rows, name##_columns, NULL, NULL}
#define PLAIN_LOOPS(name, total) {total, NULL, name##_rows, name##_columns, NULL, NULL}
#define ARITHMETIC(suffix, total) [FOLD_SUM] = LOOPS(sum_##suffix, total), [FOLD_PROD] = LOOPS(prod_##suffix, total)
#define EXTREME(name, suffix, total) \
  {total, name##_into_lanes, name##_rows, name##_columns, find_in_rows_##suffix, find_in_columns_##suffix}
#define ORDER(suffix, total) \
  [FOLD_MAX] = EXTREME(max_##suffix, suffix, total), [FOLD_MIN] = EXTREME(min_##suffix, suffix, total)

const FoldTable SIMD_TABLE(fold_table) = {
    {
        [TF_BOOL] = {[FOLD_SUM] = PLAIN_LOOPS(sum_u8, TF_UINT64), ORDER(u8, TF_UINT8)},
        [TF_UINT8] = {[FOLD_SUM] = PLAIN_LOOPS(sum_u8, TF_UINT64), ORDER(u8, TF_UINT8)},
        [TF_UINT16] = {ORDER(u16, TF_UINT16)},
        [TF_UINT32] = {ORDER(u32, TF_UINT32)},
        [TF_UINT64] = {ARITHMETIC(u64, TF_UINT64), ORDER(u64, TF_UINT64)},
        [TF_INT8] = {[FOLD_SUM] = PLAIN_LOOPS(sum_i8, TF_INT64), ORDER(i8, TF_INT8)},
        [TF_INT16] = {[FOLD_SUM] = PLAIN_LOOPS(sum_i16, TF_INT64), ORDER(i16, TF_INT16)},
        [TF_INT32] = {[FOLD_SUM] = PLAIN_LOOPS(sum_i32, TF_INT64), ORDER(i32, TF_INT32)},
        [TF_INT64] = {ARITHMETIC(u64, TF_INT64), ORDER(i64, TF_INT64)},
        [TF_FLOAT] = {ARITHMETIC(f32, TF_FLOAT), ORDER(f32, TF_FLOAT)},
        [TF_DOUBLE] = {ARITHMETIC(f64, TF_DOUBLE), ORDER(f64, TF_DOUBLE)},
        [TF_COMPLEX64] = {[FOLD_SUM] = LOOPS(sum_c64, TF_COMPLEX64), [FOLD_PROD] = PLAIN_LOOPS(prod_c64, TF_COMPLEX64)},
        [TF_COMPLEX128] = {[FOLD_SUM] = LOOPS(sum_c128, TF_COMPLEX128),
                           [FOLD_PROD] = PLAIN_LOOPS(prod_c128, TF_COMPLEX128)},
    },
    SIMD_BYTES};
