// The loops for one dtype. The includer defines ITEM, ITEM_BYTES, WORD (an unsigned integer of that size) and
// NAME(name).

// Half of the vector registers.
#define STRIPS NAME(whole_strips)
#define VECTOR_BYTES SIMD_BYTES
#define COUNT (SIMD_BYTES == 64 ? 16 : 8)
#define NEVER_OVERLAPS
#include "cpu/simd/fusion/chain_strips.h"

#if SIMD_BYTES == 64
#define STRIPS NAME(sixteen_vectors)
#define VECTOR_BYTES SIMD_BYTES
#define COUNT 16
#include "cpu/simd/fusion/chain_strips.h"

#define STRIPS NAME(twice_32_bytes)
#define VECTOR_BYTES 32
#define COUNT 2
#include "cpu/simd/fusion/chain_strips.h"
#endif

#define STRIPS NAME(eight_vectors)
#define VECTOR_BYTES SIMD_BYTES
#define COUNT 8
#include "cpu/simd/fusion/chain_strips.h"

#define STRIPS NAME(four_vectors)
#define VECTOR_BYTES SIMD_BYTES
#define COUNT 4
#include "cpu/simd/fusion/chain_strips.h"

#define STRIPS NAME(two_vectors)
#define VECTOR_BYTES SIMD_BYTES
#define COUNT 2
#include "cpu/simd/fusion/chain_strips.h"

#if SIMD_BYTES > 16
#define STRIPS NAME(twice_16_bytes)
#define VECTOR_BYTES 16
#define COUNT 2
#include "cpu/simd/fusion/chain_strips.h"
#endif

#define STRIPS NAME(twice_8_bytes)
#define VECTOR_BYTES 8
#define COUNT 2
#include "cpu/simd/fusion/chain_strips.h"

#if ITEM_BYTES == 4
#define STRIPS NAME(twice_4_bytes)
#define VECTOR_BYTES 4
#define COUNT 2
#include "cpu/simd/fusion/chain_strips.h"
#endif

// A run takes the widest strips while they fit, and then the narrowest one that covers the rest.
static void NAME(chain)(const Link *links, char *const *bases, int64_t runs, int64_t length) {
  // Each is twice as wide as the last.
  static Strips *const strips[] = {
#if ITEM_BYTES == 4
      NAME(twice_4_bytes),
#endif
      NAME(twice_8_bytes),
#if SIMD_BYTES > 16
      NAME(twice_16_bytes),
#endif
#if SIMD_BYTES == 64
      NAME(twice_32_bytes),
#endif
      NAME(two_vectors),     NAME(four_vectors), NAME(eight_vectors),
#if SIMD_BYTES == 64
      NAME(sixteen_vectors),
#endif
  };
  enum { WIDE_BYTES = ITEM_BYTES << COUNT_OF(strips) };
  int64_t bytes = length * ITEM_BYTES, tail = bytes % WIDE_BYTES;
  if (bytes > WIDE_BYTES && tail > WIDE_BYTES / 2) tail = 0;
  if (bytes > tail) NAME(whole_strips)(links, bases, runs, 0, bytes - tail);
  if (tail > 0) strips[63 - __builtin_clzll((tail / ITEM_BYTES - 1) | 1)](links, bases, runs, bytes - tail, bytes);
}

// A run's last vector spills into the runs after it, which are written later.
static void NAME(spread)(char *to, const char *from, int64_t from_step, int64_t runs, int64_t length) {
  typedef WORD Word __attribute__((aligned(1), may_alias));
  typedef WORD Vector __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));
  enum { LANES = SIMD_BYTES / sizeof(WORD) };
  Word *out = (Word *)to, *end = out + runs * length;
  for (; out < end; out += length, from += from_step) {
    WORD word = *(const Word *)from;
    if (end - out >= length + LANES) {
      KEEP_LOOP for (int64_t j = 0; j < length; j += LANES) * (Vector *)(out + j) = (Vector){0} + word;
    } else {
      for (int64_t j = 0; j < length; j++) out[j] = word;
    }
  }
}

#undef ITEM
#undef ITEM_BYTES
#undef WORD
#undef NAME
