// Vectors of elements of type T, named by NAME, and a Finish for them. The includer defines LANES, Vector and Stored.
#include "cpu/simd/finish.h"
#include "cpu/simd/lanes.h"

// Sums must have the first type: gcc does not keep variables of the second in the same registers through a loop.
typedef T Vector __attribute__((vector_size(SIMD_BYTES)));
typedef T Stored __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));

#if SIMD_BYTES == 64
#define FIRST_WORDS(count) _bzhi_u32(0xffff, (count) * (sizeof(T) / 4))
#elif SIMD_BYTES == 32
#define FIRST_WORDS(count) \
  _mm256_cmpgt_epi32(_mm256_set1_epi32((count) * (sizeof(T) / 4)), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7))
#endif

// These two touch only the first `count` elements, from 0 to LANES. The other lanes are loaded as zeros.
ALWAYS_INLINE Vector NAME(load)(const T *from, int count) {
  if (__builtin_constant_p(count) && count == LANES) return *(const Stored *)from;
#if SIMD_BYTES == 64
  return (Vector)_mm512_maskz_loadu_ps(FIRST_WORDS(count), from);
#else
  if (LIKELY(count == LANES)) return *(const Stored *)from;
#if SIMD_BYTES == 32
  return (Vector)_mm256_maskload_ps((const float *)from, FIRST_WORDS(count));
#else
  Vector value = {0};
  UNROLL for (int i = 0; i < LANES - 1; i++) value[i] = i < count ? from[i] : 0;
  return value;
#endif
#endif
}

ALWAYS_INLINE void NAME(store)(T *to, Vector value, int count) {
#if SIMD_BYTES == 64
  if (!__builtin_constant_p(count) || count < LANES)
    return _mm512_mask_storeu_ps(to, FIRST_WORDS(count), (__m512)value);
#elif SIMD_BYTES == 32
  if (UNLIKELY(count < LANES)) return _mm256_maskstore_ps((float *)to, FIRST_WORDS(count), (__m256)value);
#else
  if (UNLIKELY(count < LANES)) {
    UNROLL for (int i = 0; i < LANES - 1; i++) {
      if (i < count) to[i] = value[i];
    }
    return;
  }
#endif
  *(Stored *)to = value;
}

#undef FIRST_WORDS

// Only float32 results are given more than a bias, so the other types need no code for the rest.
ALWAYS_INLINE bool NAME(scales)(const Finish *finish) { return sizeof(T) == sizeof(float) && finish->scale; }
ALWAYS_INLINE bool NAME(adds)(const Finish *finish) { return sizeof(T) == sizeof(float) && finish->addend; }
ALWAYS_INLINE bool NAME(rectifies)(const Finish *finish) { return sizeof(T) == sizeof(float) && finish->ceiling != 0; }

// The product is rounded, even where the compiler would fuse it with a sum.
ALWAYS_INLINE Vector NAME(scaled)(Vector x, Vector scale) {
  x *= scale;
#if defined(__SSE2__)
  __asm__("" : "+v"(x));
#elif defined(__aarch64__)
  __asm__("" : "+w"(x));
#else
  __asm__("" : "+m"(x));
#endif
  return x;
}

// NaN stays, and -0 becomes 0.
ALWAYS_INLINE Vector NAME(rectified)(Vector x, T ceiling) {
  typedef __typeof__(x > 0) Mask;
  Vector top = ceiling - (Vector){0};
#ifdef __SSE2__
  typedef float Floats __attribute__((vector_size(SIMD_BYTES)));
  Mask lowered = (Mask)X86_VECTOR(min, ps)((Floats)top, (Floats)x);
#else
  Mask lowered = ((x > top) & (Mask)top) | (~(x > top) & (Mask)x);
#endif
#if SIMD_BYTES == 64
  return (Vector)_mm512_maskz_mov_ps(_mm512_cmp_ps_mask((__m512)x, (__m512){0}, _CMP_NLE_UQ), (__m512)lowered);
#else
  return (Vector)(lowered & ~(x <= 0));
#endif
}

// For `count` sums from element `at` of the result on, which is in the given column.
ALWAYS_INLINE Vector NAME(finished)(Vector sums, const Finish *finish, int64_t at, int64_t column, int count) {
  if (NAME(scales)(finish)) sums = NAME(scaled)(sums, NAME(load)((const T *)finish->scale + column, count));
  if (finish->bias) sums += NAME(load)((const T *)finish->bias + column, count);
  if (NAME(adds)(finish)) sums += NAME(load)((const T *)finish->addend + at, count);
  return NAME(rectifies)(finish) ? NAME(rectified)(sums, finish->ceiling) : sums;
}
