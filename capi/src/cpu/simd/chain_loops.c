#include "cpu/simd/chain_loops.h"

#include "cpu/simd/lanes.h"

// Half of the vector registers.
#define STRIP_VECTORS (SIMD_BYTES == 64 ? 16 : 8)

#define SELECT(mask, yes, no) (Vector)(((mask) & (Mask)(yes)) | (~(mask) & (Mask)(no)))

#define APPLY_NEG(x) (-(x))
#define APPLY_ABS(x) (Vector)((Mask)(x) & ~(Mask)(-(Vector){0}))
#define APPLY_SQUARE(x) ((x) * (x))
#define APPLY_RELU(x) (Vector)((Mask)(x) & ~((x) <= 0))
#define APPLY_LOAD(x, y) (y)
#define APPLY_ADD(x, y) ((x) + (y))
#define APPLY_MUL(x, y) ((x) * (y))
#define APPLY_SUB(x, y) ((x) - (y))
#define APPLY_DIV(x, y) ((x) / (y))
#define APPLY_MAXIMUM(x, y) SELECT(((x) != (x)) | ((x) > (y)), x, y)
#define APPLY_MINIMUM(x, y) SELECT(((x) != (x)) | ((x) < (y)), x, y)
#define APPLY_SUB_SWAPPED(x, y) APPLY_SUB(y, x)
#define APPLY_DIV_SWAPPED(x, y) APPLY_DIV(y, x)
#define APPLY_MAXIMUM_SWAPPED(x, y) APPLY_MAXIMUM(y, x)
#define APPLY_MINIMUM_SWAPPED(x, y) APPLY_MINIMUM(y, x)

#define OPERAND(Type, position) ((Type *)(bases[link->place.base] + link->place.offset + ((position) & link->moves)))
#define EACH_VECTOR UNROLL for (int j = 0; j < COUNT; j++)

#define UNARY_CASE(name) \
  case LINK_##name: EACH_VECTOR held[j] = APPLY_##name(held[j]); break;

#define BINARY_CASES(name)                                   \
  case LINK_##name: {                                        \
    const Vector *operand = OPERAND(const Vector, at);       \
    EACH_VECTOR held[j] = APPLY_##name(held[j], operand[j]); \
    break;                                                   \
  }                                                          \
  case LINK_##name##_NUMBER: {                               \
    Vector number = *OPERAND(const Item, run) - (Vector){0}; \
    EACH_VECTOR held[j] = APPLY_##name(held[j], number);     \
    break;                                                   \
  }

// Covers the bytes from `at` to `end` with strips of `count` vectors. The last strip is moved back to end there.
#define DEFINE_STRIPS(name, Float, vector_bytes, count)                                           \
  static void name(const Link *links, char *const *bases, int64_t run, int64_t at, int64_t end) { \
    typedef Float Item;                                                                           \
    typedef Item Vector __attribute__((vector_size(vector_bytes), aligned(1), may_alias));        \
    typedef __typeof__((Vector){0} < 0) Mask;                                                     \
    enum { COUNT = count };                                                                       \
    Vector held[COUNT];                                                                           \
    EACH_VECTOR held[j] = (Vector){0};                                                            \
    at = min_i64(at, end - (int64_t)sizeof held);                                                 \
    for (const Link *link = links;; link++) {                                                     \
      switch (link->kind) {                                                                       \
        case LINK_END:                                                                            \
          if (at + (int64_t)sizeof held == end) return;                                           \
          at = min_i64(at + sizeof held, end - sizeof held);                                      \
          link = links - 1;                                                                       \
          break;                                                                                  \
        case LINK_STORE: {                                                                        \
          Vector *operand = OPERAND(Vector, at);                                                  \
          EACH_VECTOR operand[j] = held[j];                                                       \
          break;                                                                                  \
        }                                                                                         \
          EACH_UNARY_LINK(UNARY_CASE)                                                             \
          EACH_BINARY_LINK(BINARY_CASES)                                                          \
        default: __builtin_unreachable();                                                         \
      }                                                                                           \
    }                                                                                             \
  }

#define AT_MOST_SIMD(bytes) ((bytes) < SIMD_BYTES ? (bytes) : SIMD_BYTES)

// A run takes the widest strips that fit in it, but leaves a short tail to narrower ones.
#define DEFINE_CHAIN_LOOP(Float)                                                                   \
  DEFINE_STRIPS(wide_##Float, Float, SIMD_BYTES, STRIP_VECTORS)                                    \
  DEFINE_STRIPS(four_##Float, Float, SIMD_BYTES, 4)                                                \
  DEFINE_STRIPS(one_##Float, Float, SIMD_BYTES, 1)                                                 \
  DEFINE_STRIPS(half_##Float, Float, AT_MOST_SIMD(32), 1)                                          \
  DEFINE_STRIPS(pair_##Float, Float, 2 * sizeof(Float), 1)                                         \
  DEFINE_STRIPS(item_##Float, Float, sizeof(Float), 1)                                             \
  static void chain_##Float(const Link *links, char *const *bases, int64_t runs, int64_t length) { \
    int64_t bytes = length * sizeof(Float), wide = STRIP_VECTORS * SIMD_BYTES;                     \
    int64_t tail = bytes < wide || bytes % wide <= wide / 4 ? bytes % wide : 0;                    \
    Strips *narrow = bytes >= 4 * SIMD_BYTES ? four_##Float                                        \
                     : bytes >= SIMD_BYTES   ? one_##Float                                         \
                     : bytes >= 32           ? half_##Float                                        \
                     : length >= 2           ? pair_##Float                                        \
                                             : item_##Float;                                       \
    for (int64_t run = 0, at = 0; at < runs * bytes; run += sizeof(Float), at += bytes) {          \
      if (bytes > tail) wide_##Float(links, bases, run, at, at + bytes - tail);                    \
      if (tail > 0) narrow(links, bases, run, at + bytes - tail, at + bytes);                      \
    }                                                                                              \
  }

typedef void Strips(const Link *links, char *const *bases, int64_t run, int64_t at, int64_t end);

DEFINE_CHAIN_LOOP(float)
DEFINE_CHAIN_LOOP(double)

const ChainLoops SIMD_TABLE(chain_loops) = {{[TF_FLOAT] = chain_float, [TF_DOUBLE] = chain_double}};
