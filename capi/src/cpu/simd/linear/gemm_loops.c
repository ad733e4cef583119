// Products are rounded once, where the CPU can. The loop nests are already laid out for the registers.
#pragma GCC optimize("fp-contract=fast", "no-tree-vectorize", "no-unswitch-loops", "no-peel-loops", "no-split-loops", \
                     "no-split-paths")

#include "cpu/simd/linear/gemm_loops.h"

#include <string.h>

#include "base/common.h"
#include "core/half.h"
#include "cpu/simd/lanes.h"

#define UNROLLED _Pragma("GCC unroll 16")

// Vectors across a panel. Six rows of them fill three quarters of the registers.
#if SIMD_BYTES == 64 || defined(__aarch64__)
#define VECTORS 4
#else
#define VECTORS 2
#endif

// Unless a vector is pinned to a register, GCC loads it again for each row. With 16 registers, pinning would spill.
enum { PINS_FACTORS = SIMD_BYTES == 64 };
// CPUs with AVX-512 have L2 caches that hold a deeper block of B.
enum { DEPTH = SIMD_BYTES == 64 ? 384 : 256 };
enum { PREFETCH_BYTES = 512, PREFETCH_ROWS = 4, STREAM_AHEAD_BYTES = 2048, ROW_AHEAD_BYTES = 1024 };
enum { PANEL_BYTES = VECTORS * SIMD_BYTES, ROW_VECTORS = 8, PACK_ROWS = 8, DOT_COLUMNS = 4 };
enum { DOT_ROWS = VECTORS == 4 ? 4 : 3 };

ALWAYS_INLINE void look_ahead(Lookahead *ahead) {
  for (int64_t lines = ahead->lines_at_once; lines > 0 && ahead->runs > 0; lines--) {
    __builtin_prefetch(ahead->run + ahead->done_bytes, 0, 2);
    if ((ahead->done_bytes += CACHE_LINE) < ahead->run_bytes) continue;
    ahead->run += ahead->stride, ahead->done_bytes = 0, ahead->runs--;
  }
}

typedef float Floats __attribute__((vector_size(SIMD_BYTES)));
typedef uint32_t Words __attribute__((vector_size(SIMD_BYTES)));
typedef uint16_t Halves __attribute__((vector_size(SIMD_BYTES / 2), aligned(1), may_alias));

#if SIMD_BYTES == 64
#include <immintrin.h>
#define LOAD_WORDS(halves) ((Words)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)(halves))))
#define LOAD_FLOAT16(halves) ((Floats)_mm512_cvtph_ps(_mm256_loadu_si256((const void *)(halves))))
#elif SIMD_BYTES == 32
#include <immintrin.h>
#define LOAD_WORDS(halves) ((Words)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)(halves))))
#define LOAD_FLOAT16(halves) ((Floats)_mm256_cvtph_ps(_mm_loadu_si128((const void *)(halves))))
#else
#define LOAD_WORDS(halves) __builtin_convertvector(*(const Halves *)(halves), Words)
#define LOAD_FLOAT16 load_float16

// half_to_float for a vector.
ALWAYS_INLINE Floats load_float16(const uint16_t *halves) {
  typedef int32_t Ints __attribute__((vector_size(SIMD_BYTES)));
  Words bits = LOAD_WORDS(halves);
  Ints magnitude = (Ints)(bits & 0x7fff), is_small = magnitude < 0x400;
  Ints small = (Ints)(__builtin_convertvector(magnitude, Floats) * 0x1p-24f);
  Ints large = ((magnitude << 13) + (112 << 23)) | ((magnitude >= 0x7c00) & 0x7f800000);
  return (Floats)((Words)((is_small & small) | (~is_small & large)) | (bits & 0x8000) << 16);
}
#endif

#define ROWS ((int)GEMM_ROWS)

#if SIMD_BYTES == 64
// The first `bytes` of a vector, at least one. A load gives zeros for the rest.
ALWAYS_INLINE Words load_first(const void *from, int64_t bytes) {
  return (Words)_mm512_maskz_loadu_epi8(~0ull >> (SIMD_BYTES - bytes), from);
}

ALWAYS_INLINE void store_first(void *to, Words x, int64_t bytes) {
  _mm512_mask_storeu_epi8(to, ~0ull >> (SIMD_BYTES - bytes), (__m512i)x);
}

// Interleaves the low (0) or high (1) halves of two vectors, whose items have 4 or 8 bytes.
ALWAYS_INLINE Words zip(Words a, Words b, unsigned half, int size) {
  Words lanes = size == 4 ? (Words){0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23}
                          : (Words){0, 1, 16, 17, 2, 3, 18, 19, 4, 5, 20, 21, 6, 7, 22, 23};
  return (Words)_mm512_permutex2var_epi32((__m512i)a, (__m512i)(lanes + half * 8), (__m512i)b);
}

// Each round zips the square's top half with its bottom half.
ALWAYS_INLINE void transpose_square(Words *square, int size) {
  const int side = SIMD_BYTES / size;
  UNROLLED for (int round = 1; round < side; round *= 2) {
    Words zipped[16];
    UNROLLED for (int i = 0; i < side; i++) zipped[i] = zip(square[i / 2], square[(i + side) / 2], i % 2, size);
    UNROLLED for (int i = 0; i < side; i++) square[i] = zipped[i];
  }
}

#include "cpu/simd/linear/gemm_pairs.h"
#else
// Copies a vector, or less, without a call.
ALWAYS_INLINE void copy_short(void *to, const void *from, size_t bytes) {
  size_t done = 0;
  UNROLLED for (size_t step = SIMD_BYTES; step > 0; step /= 2) {
    if (!(bytes & step)) continue;
    memcpy((char *)to + done, (const char *)from + done, step);
    done += step;
  }
}

__attribute__((noinline)) static Words load_first(const void *from, int64_t bytes) {
  Words x = {0};
  copy_short(&x, from, bytes);
  return x;
}

__attribute__((noinline)) static void store_first(void *to, Words x, int64_t bytes) { copy_short(to, &x, bytes); }
#endif

#define T float
#define NAME(name) name##_f32
#define Lane int32_t
#include "cpu/simd/linear/gemm_template.h"

#define T double
#define NAME(name) name##_f64
#define Lane int64_t
#include "cpu/simd/linear/gemm_template.h"

#define T float
#define NAME(name) name##_f16
#define WIDEN half_to_float
#define WIDEN_VECTOR LOAD_FLOAT16
#include "cpu/simd/linear/gemm_template.h"

#define T float
#define NAME(name) name##_bf16
#define WIDEN bfloat16_to_float
#define WIDEN_VECTOR(halves) ((Floats)(LOAD_WORDS(halves) << 16))
#include "cpu/simd/linear/gemm_template.h"

// Integer products are bound by the multiplier, so more rows would only add code. Wrapping arithmetic is the
// same with and without a sign.
#undef ROWS
#define ROWS 2

#define T uint8_t
#define NAME(name) name##_u8
#include "cpu/simd/linear/gemm_template.h"

#define T uint16_t
#define NAME(name) name##_u16
#include "cpu/simd/linear/gemm_template.h"

#define T uint32_t
#define NAME(name) name##_u32
#include "cpu/simd/linear/gemm_template.h"

#define T uint64_t
#define NAME(name) name##_u64
#include "cpu/simd/linear/gemm_template.h"

const GemmLoops SIMD_TABLE(gemm_loops) = {
    .f32 = &kernels_f32,
    .f64 = &kernels_f64,
    .f16 = &kernels_f16,
    .bf16 = &kernels_bf16,
    .u8 = &kernels_u8,
    .u16 = &kernels_u16,
    .u32 = &kernels_u32,
    .u64 = &kernels_u64,
#if SIMD_BYTES == 64
    .by_pairs = by_pairs,
#endif
};
