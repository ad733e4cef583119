#include "cpu/simd/order/quicksort.h"

#include <string.h>

#include "cpu/simd/lanes.h"

typedef int32_t Words __attribute__((vector_size(SIMD_BYTES)));
enum { WORDS = SIMD_BYTES / 4 };

#if SIMD_BYTES < 64
// For each set of eight lanes, the order that puts those lanes last, four bits a lane.
#define BELOW(set, j) __builtin_popcount((set) & ((1 << (j)) - 1))
#define PLACE(set, j) ((uint32_t)(j) << 4 * ((set) >> (j) & 1 ? BELOW(~(set), 8) + BELOW(set, j) : BELOW(~(set), j)))
#define ORDER(s) (PLACE(s, 1) | PLACE(s, 2) | PLACE(s, 3) | PLACE(s, 4) | PLACE(s, 5) | PLACE(s, 6) | PLACE(s, 7))
#define ORDERS_4(s) ORDER(s), ORDER(s + 1), ORDER(s + 2), ORDER(s + 3)
#define ORDERS_16(s) ORDERS_4(s), ORDERS_4(s + 4), ORDERS_4(s + 8), ORDERS_4(s + 12)
#define ORDERS_64(s) ORDERS_16(s), ORDERS_16(s + 16), ORDERS_16(s + 32), ORDERS_16(s + 48)
static const uint32_t orders[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128), ORDERS_64(192)};
#endif

// Moves the words that `marks` selects to the end, and counts them.
ALWAYS_INLINE Words move_last(Words words, Words marks, int *count) {
#if SIMD_BYTES == 64
  __mmask16 set = _mm512_movepi32_mask((__m512i)marks);
  *count = __builtin_popcount(set);
  __m512i first = _mm512_mask_compress_epi32((__m512i)words, (__mmask16)~set, (__m512i)words);
  __m512i last = _mm512_mask_compress_epi32((__m512i)words, set, (__m512i)words);
  return (Words)_mm512_mask_expand_epi32(first, (__mmask16)(0xffff0000u >> *count), last);
#elif SIMD_BYTES == 32
  unsigned set = _mm256_movemask_ps((__m256)marks);
  *count = __builtin_popcount(set);
  Words order = ((Words){0} + (int32_t)orders[set]) >> (Words){0, 4, 8, 12, 16, 20, 24, 28};
  return (Words)_mm256_permutevar8x32_epi32((__m256i)words, (__m256i)order);
#else
  Words bits = marks & (Words){1, 2, 4, 8};
  uint32_t order = orders[0xf0 | bits[0] | bits[1] | bits[2] | bits[3]];
  *count = -(marks[0] + marks[1] + marks[2] + marks[3]);
  return SHUFFLE(words, ((Words){order & 3, order >> 4 & 3, order >> 8 & 3, order >> 12 & 3}));
#endif
}

#define KEY int32_t
#define HIGHEST INT32_MAX
#define NAME(name) name##_32
#include "cpu/simd/order/quicksort_template.h"

#define KEY int64_t
#define HIGHEST INT64_MAX
#define NAME(name) name##_64
#include "cpu/simd/order/quicksort_template.h"

const Quicksort SIMD_TABLE(quicksort) = {{partition_32, split_32, sort_32, sort_rows_32},
                                         {partition_64, split_64, sort_64, sort_rows_64}};
