// The GemmKernels for elements of type T, named by NAME, with up to ROWS rows of C held in registers. If WIDEN
// and WIDEN_VECTOR are defined, B holds the 16-bit floats that they read, and T is float. If Lane is defined, it is
// the integer of T's size, and pairs of T may be complex numbers.

#define LANES ((int)(SIMD_BYTES / sizeof(T)))
#define PANEL (VECTORS * LANES)
#define Vector NAME(Vector)
#define Quad NAME(Quad)

typedef T Vector __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));
typedef T Quad __attribute__((vector_size(4 * sizeof(T)), aligned(1), may_alias));

#ifdef WIDEN
#define Stored uint16_t
#define WIDE_NAME(name) name##_f32
#else
#define Stored T
#define WIDE_NAME NAME
#define WIDEN(element) (element)
#define WIDEN_VECTOR(elements) (*(const Vector *)(elements))
#define HAS_PANELS
#endif

// The first `count` elements of B, and then zeros.
ALWAYS_INLINE Vector NAME(widen_first)(const Stored *from, int64_t count) {
  union {
    Words words;
    Stored elements[SIMD_BYTES / sizeof(Stored)];
  } part = {load_first(from, count * sizeof *from)};
  return WIDEN_VECTOR(part.elements);
}

ALWAYS_INLINE void NAME(finish)(const Gemm *g, int64_t i, int64_t j, T sum) {
  T *c = (T *)g->c + i * g->c_row_stride + j;
  if (g->bias) sum += ((const T *)g->bias)[j];
  *c = g->accumulate ? *c + sum : sum;
}

ALWAYS_INLINE void NAME(transpose)(Quad q[4]) {
  Quad low01 = __builtin_shufflevector(q[0], q[1], 0, 4, 1, 5);
  Quad low23 = __builtin_shufflevector(q[2], q[3], 0, 4, 1, 5);
  Quad high01 = __builtin_shufflevector(q[0], q[1], 2, 6, 3, 7);
  Quad high23 = __builtin_shufflevector(q[2], q[3], 2, 6, 3, 7);
  q[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
  q[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
  q[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
  q[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}

#include "cpu/simd/linear/gemm_packing.h"
#include "cpu/simd/linear/gemm_thin.h"

#ifdef HAS_PANELS
#include "cpu/simd/linear/gemm_panels.h"

static void NAME(sum_slices)(const Gemm *restrict g, const void *slices, int64_t count) {
  int64_t length = g->m * g->n;
  for (int64_t i = 0; i < g->m; i++) {
    const T *parts = (const T *)slices + i * g->n;
    T *c = (T *)g->c + i * g->c_row_stride;
    int64_t j = 0;
    for (; j + LANES <= g->n; j += LANES) {
      Vector sum = *(const Vector *)(parts + j);
      for (int64_t s = 1; s < count; s++) sum += *(const Vector *)(parts + s * length + j);
      if (g->bias) sum += *(const Vector *)((const T *)g->bias + j);
      if (g->accumulate) sum += *(const Vector *)(c + j);
      *(Vector *)(c + j) = sum;
    }
    for (; j < g->n; j++) {
      T sum = parts[j];
      for (int64_t s = 1; s < count; s++) sum += parts[s * length + j];
      NAME(finish)(g, i, j, sum);
    }
  }
}
#endif

#ifdef Lane
static void NAME(complex_dot)(void *sum, const void *x, const void *y, int64_t count) {
  Lane partners __attribute__((vector_size(SIMD_BYTES))) = {0};
  UNROLLED for (int lane = 0; lane < LANES; lane++) partners[lane] = lane ^ 1;
  const T *left = x, *right = y;
  int64_t length = 2 * count, whole = length - length % LANES;
  Vector a = {0}, b = {0};
  if (whole < length)
    a = NAME(widen_first)(left + whole, length - whole), b = NAME(widen_first)(right + whole, length - whole);
  Vector same = a * b, crossed = a * SHUFFLE(b, partners);
  for (int64_t p = 0; p < whole; p += LANES) {
    a = *(const Vector *)(left + p), b = *(const Vector *)(right + p);
    same += a * b;
    crossed += a * SHUFFLE(b, partners);
  }
  T parts[2] = {0};
  for (int lane = 0; lane < LANES; lane += 2) {
    parts[0] += same[lane] - same[lane + 1];
    parts[1] += crossed[lane] + crossed[lane + 1];
  }
  memcpy(sum, parts, sizeof parts);
}
#endif

static const GemmKernels NAME(kernels) = {
    .size = sizeof(T),
    .panel = PANEL,
    .depth = DEPTH,
    .by_scalars = NAME(by_scalars),
    .by_dots = NAME(by_dots),
    .by_row = NAME(by_row),
    .by_panels = WIDE_NAME(by_panels),
    .pack = NAME(pack),
    .sum_slices = WIDE_NAME(sum_slices),
#ifdef Lane
    .complex_dot = NAME(complex_dot),
#endif
};

#undef Lane
#undef LANES
#undef PANEL
#undef Vector
#undef Quad
#undef Stored
#undef WIDE_NAME
#undef WIDEN
#undef WIDEN_VECTOR
#undef HAS_PANELS
#undef NAME
#undef T
