// Philox4x32-10 is from Salmon et al., "Parallel random numbers: as easy as 1, 2, 3" (2011).
#include "cpu/simd/training/random_loops.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "cpu/scalar/vector_math.h"

// Each word of a counter sits in the low half of a 64-bit lane. What is in the high half never matters.
typedef uint64_t Lanes __attribute__((vector_size(SIMD_BYTES)));

// Several vectors of counters go through the rounds together, to hide the multiplications' latency.
enum { LANES = SIMD_BYTES / 8, CHAINS = 2, ROUNDS = 10, STEP_WORDS = 4 * LANES * CHAINS };
_Static_assert(RANDOM_STEP_WORDS % STEP_WORDS == 0, "callers leave room for whole steps");

#if SIMD_BYTES == 64
#define LANE_NUMBERS 0, 1, 2, 3, 4, 5, 6, 7
#define ZIP_LOW 0, 8, 1, 9, 2, 10, 3, 11
#define ZIP_HIGH 4, 12, 5, 13, 6, 14, 7, 15
#elif SIMD_BYTES == 32
// In this order, zipping stays within each half of the register.
#define LANE_NUMBERS 0, 2, 1, 3
#define ZIP_LOW 0, 4, 2, 6
#define ZIP_HIGH 1, 5, 3, 7
#else
#define LANE_NUMBERS 0, 1
#define ZIP_LOW 0, 2
#define ZIP_HIGH 1, 3
#endif

ALWAYS_INLINE Lanes multiply_low_halves(Lanes x, uint32_t factor) {
  Lanes factors = (Lanes){0} + factor;
#if defined(__AVX512F__)
  return (Lanes)_mm512_mul_epu32((__m512i)x, (__m512i)factors);
#elif defined(__AVX2__)
  return (Lanes)_mm256_mul_epu32((__m256i)x, (__m256i)factors);
#elif defined(__x86_64__)
  return (Lanes)_mm_mul_epu32((__m128i)x, (__m128i)factors);
#else
  return (x & UINT32_MAX) * factors;
#endif
}

ALWAYS_INLINE Lanes join_halves(Lanes low, Lanes high) { return (low & UINT32_MAX) | high << 32; }

static void generate(uint32_t *words, int count, const RandomState *state, uint64_t skip) {
  Lanes keys[ROUNDS][2], position = (Lanes){LANE_NUMBERS} + (state->position + skip);
  for (int round = 0; round < ROUNDS; round++) {
    keys[round][0] = (Lanes){0} + (state->key + round * 0x9e3779b9u);
    keys[round][1] = (Lanes){0} + ((state->key >> 32) + round * 0xbb67ae85u);
  }
  const Lanes stream = (Lanes){0} + state->stream;
  for (int done = 0; done < count; done += STEP_WORDS) {
    Lanes a[CHAINS], b[CHAINS], c[CHAINS], d[CHAINS];
    for (int i = 0; i < CHAINS; i++, position += LANES) {
      a[i] = position, b[i] = position >> 32, c[i] = stream, d[i] = stream >> 32;
    }
#pragma GCC unroll 10
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < CHAINS; i++) {
        Lanes first = multiply_low_halves(a[i], 0xd2511f53), second = multiply_low_halves(c[i], 0xcd9e8d57);
        a[i] = second >> 32 ^ (b[i] ^ keys[round][0]), b[i] = second;
        c[i] = first >> 32 ^ (d[i] ^ keys[round][1]), d[i] = first;
      }
    }
    for (int i = 0; i < CHAINS; i++) {
      Lanes front = join_halves(a[i], b[i]), back = join_halves(c[i], d[i]);
      Lanes low = __builtin_shufflevector(front, back, ZIP_LOW), high = __builtin_shufflevector(front, back, ZIP_HIGH);
      memcpy(words + done + 4 * LANES * i, &low, sizeof low);
      memcpy(words + done + 4 * LANES * i + 2 * LANES, &high, sizeof high);
    }
  }
}

// Element `i` in [0, 1): random fraction bits under the exponent of 1, less 1.
ALWAYS_INLINE float unit_f32(const uint32_t *words, int i) {
  return from_bits_f32(to_bits_f32(1) | (words[i] & 0x7fffff)) - 1;
}

ALWAYS_INLINE double unit_f64(const uint32_t *words, int i) {
  return from_bits_f64(to_bits_f64(1) | (uint64_t)(words[2 * i] & 0xfffff) << 32 | words[2 * i + 1]) - 1;
}

#define SAMPLE_LOOP(name) \
  static void name(void *restrict to, const uint32_t *words, int count, const SamplePlan *plan, const void *from)

// The normal numbers are Box and Muller's. A unit number of zero becomes half a step, to keep its logarithm finite.
#define DEFINE_LOOPS(suffix, Real, square_root, half_step)                                        \
  SAMPLE_LOOP(uniform_##suffix) {                                                                 \
    const Real offset = plan->offset, scale = plan->scale, highest = plan->highest;               \
    for (int i = 0; i < count; i++) {                                                             \
      ((Real *)to)[i] = at_most_##suffix(unit_##suffix(words, i) * scale + offset, highest);      \
    }                                                                                             \
  }                                                                                               \
  SAMPLE_LOOP(normal_##suffix) {                                                                  \
    const Real offset = plan->offset, scale = plan->scale;                                        \
    for (int i = 0; i < (count + 1) / 2; i++) {                                                   \
      Real unit = at_least_##suffix(unit_##suffix(words, 2 * i), half_step);                      \
      Real radius = square_root(-2 * join_natural_##suffix(split_normal_##suffix(unit))) * scale; \
      Real angle = unit_##suffix(words, 2 * i + 1) * (Real)(2 * MATH_PI);                         \
      ((Real *)to)[2 * i] = radius * frozen_sin_##suffix(angle) + offset;                         \
      ((Real *)to)[2 * i + 1] = radius * frozen_cos_##suffix(angle) + offset;                     \
    }                                                                                             \
  }                                                                                               \
  SAMPLE_LOOP(dropout_##suffix) {                                                                 \
    const Real scale = plan->scale;                                                               \
    const uint32_t threshold = (uint32_t)plan->threshold;                                         \
    const bool keeps_any = plan->threshold <= UINT32_MAX;                                         \
    for (int i = 0; i < count; i++) {                                                             \
      Real kept = ((const Real *)from)[i] * scale;                                                \
      ((Real *)to)[i] = keeps_any && words[i] >= threshold ? kept : 0;                            \
    }                                                                                             \
  }

DEFINE_LOOPS(f32, float, __builtin_sqrtf, 0x1p-24f)
DEFINE_LOOPS(f64, double, __builtin_sqrt, 0x1p-53)

SAMPLE_LOOP(bernoulli) {
  const uint32_t threshold = (uint32_t)plan->threshold;
  const uint8_t always = plan->threshold > UINT32_MAX;
  for (int i = 0; i < count; i++) ((uint8_t *)to)[i] = always | (words[i] < threshold);
}

const RandomLoops SIMD_TABLE(random_loops) = {
    generate, {uniform_f32, uniform_f64}, {normal_f32, normal_f64}, {dropout_f32, dropout_f64}, bernoulli,
};
