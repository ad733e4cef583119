#include "cpu/simd/fusion/chain_loops.h"

#include "cpu/simd/lanes.h"

enum { CACHE_LINE_BYTES = 64, PREFETCH_BYTES = 8192 };

#define SELECT(mask, yes, no) (Vector)(((mask) & (Mask)(yes)) | (~(mask) & (Mask)(no)))

#define APPLY_NEG(x) (-(x))
#define APPLY_ABS(x) (Vector)((Mask)(x) & ~(Mask)(-(Vector){0}))
#define APPLY_SQUARE(x) ((x) * (x))
#define APPLY_RELU(x) (Vector)((Mask)(x) & ~((x) <= 0))
#define APPLY_RELU6(x) SELECT((x) > 6, (Vector){0} + 6, APPLY_RELU(x))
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

#define OPERAND(Type, at) \
  ((Type *)(bases[link->location.base] + link->location.offset + run * link->pitch + ((at) & link->moves)))
// Declares where the two halves of the operand's strip lie. VECTOR(j) is then its vector j.
#define FIND_STRIP() Vector *halves[] = {OPERAND(Vector, at), OPERAND(Vector, at - overlap)}
#define VECTOR(j) halves[(j) >= COUNT / 2][j]
#define EACH_VECTOR UNROLL for (int j = 0; j < COUNT; j++)

// The processor follows a stream only if its lines are touched in order.
#define IN_ADDRESS_ORDER(access)           \
  do {                                     \
    access;                                \
    __asm__ volatile("" ::: "memory");     \
    if (COUNT > 2) IN_THIS_ORDER(held[j]); \
  } while (0)

#define UNARY_CASE(name) \
  case LINK_##name: EACH_VECTOR held[j] = APPLY_##name(held[j]); break;

#define BINARY_CASES(name)                                                    \
  case LINK_##name: {                                                         \
    FIND_STRIP();                                                             \
    EACH_VECTOR IN_ADDRESS_ORDER(held[j] = APPLY_##name(held[j], VECTOR(j))); \
    break;                                                                    \
  }                                                                           \
  case LINK_##name##_NUMBER: {                                                \
    Vector number = *OPERAND(const ITEM, 0) - (Vector){0};                    \
    EACH_VECTOR held[j] = APPLY_##name(held[j], number);                      \
    break;                                                                    \
  }

#define SCALED_CASE(name)                                                             \
  case LINK_##name##_SCALED: {                                                        \
    FIND_STRIP();                                                                     \
    link++;                                                                           \
    Vector scale = *OPERAND(const ITEM, 0) - (Vector){0};                             \
    EACH_VECTOR IN_ADDRESS_ORDER(held[j] = APPLY_##name(held[j], VECTOR(j) * scale)); \
    break;                                                                            \
  }

// Covers the bytes [from, to) of each run, which are at least half a strip.
typedef void Strips(const Link *links, char *const *bases, int64_t runs, int64_t from, int64_t to);

typedef float Floats __attribute__((vector_size(SIMD_BYTES)));

#define ITEM float
#define ITEM_BYTES 4
#define WORD uint32_t
#define NAME(name) name##_f32
#include "cpu/simd/fusion/chain_template.h"

#define ITEM double
#define ITEM_BYTES 8
#define WORD uint64_t
#define NAME(name) name##_f64
#include "cpu/simd/fusion/chain_template.h"

const ChainLoops SIMD_TABLE(chain_loops) = {
    .by_dtype = {[TF_FLOAT] = chain_f32, [TF_DOUBLE] = chain_f64},
    .spread = {[sizeof(float)] = spread_f32, [sizeof(double)] = spread_f64},
};
