// The loops for one dtype. The includer defines ITEM, WORD (an unsigned integer of its size) and NAME(name).

#define STRIPS NAME(wide_strips)
#define VECTOR_BYTES SIMD_BYTES
#define COUNT STRIP_VECTORS
#include "cpu/simd/fusion/chain_strips.h"

#define STRIPS NAME(four_vectors)
#define VECTOR_BYTES SIMD_BYTES
#define COUNT 4
#include "cpu/simd/fusion/chain_strips.h"

#define STRIPS NAME(one_vector)
#define VECTOR_BYTES SIMD_BYTES
#define COUNT 1
#include "cpu/simd/fusion/chain_strips.h"

#define STRIPS NAME(half_vector)
#define VECTOR_BYTES (SIMD_BYTES / 2)
#define COUNT 1
#include "cpu/simd/fusion/chain_strips.h"

#define STRIPS NAME(two_items)
#define VECTOR_BYTES (2 * sizeof(ITEM))
#define COUNT 1
#include "cpu/simd/fusion/chain_strips.h"

#define STRIPS NAME(one_item)
#define VECTOR_BYTES sizeof(ITEM)
#define COUNT 1
#include "cpu/simd/fusion/chain_strips.h"

// A run takes the widest strips that fit in it, but leaves a short tail to narrower ones.
static void NAME(chain)(const Link *links, char *const *bases, int64_t runs, int64_t length) {
  enum { WIDE = STRIP_VECTORS * SIMD_BYTES };
  int64_t bytes = length * sizeof(ITEM), tail = bytes < WIDE || bytes % WIDE <= WIDE / 2 ? bytes % WIDE : 0;
  if (bytes > tail) NAME(wide_strips)(links, bases, runs, 0, bytes - tail);
  if (tail == 0) return;
  (bytes >= 4 * SIMD_BYTES   ? NAME(four_vectors)
   : bytes >= SIMD_BYTES     ? NAME(one_vector)
   : bytes >= SIMD_BYTES / 2 ? NAME(half_vector)
   : length >= 2             ? NAME(two_items)
                             : NAME(one_item))(links, bases, runs, bytes - tail, bytes);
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
#undef WORD
#undef NAME
