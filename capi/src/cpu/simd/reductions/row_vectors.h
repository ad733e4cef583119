// Part of row_loops_template.h: the passes that need explicit vectors, because they add along a row or because the
// processor cannot overlap their long chains of steps by itself.

#define VECTOR NAME(Vector)
#define BITS NAME(Bits)
#define LANES (SIMD_BYTES / (int)sizeof(REAL))
#define EACH_WAY UNROLL for (int k = 0; k < ROW_WAYS; k++)

typedef REAL VECTOR __attribute__((vector_size(SIMD_BYTES), aligned(sizeof(REAL)), may_alias));
typedef REAL_BITS BITS __attribute__((vector_size(SIMD_BYTES), aligned(sizeof(REAL)), may_alias));

ALWAYS_INLINE VECTOR NAME(splat)(REAL value) { return value - (VECTOR){0}; }

ALWAYS_INLINE VECTOR NAME(muladd_lanes)(VECTOR a, VECTOR b, VECTOR c) {
#if defined(__FMA__)
  return X86(fmadd)(a, b, c);
#else
  UNROLL for (int j = 0; j < LANES; j++) c[j] = NAME(muladd)(a[j], b[j], c[j]);
  return c;
#endif
}

// Keeps a NaN `x`.
ALWAYS_INLINE VECTOR NAME(clamp_lanes)(VECTOR x, REAL lowest, REAL highest) {
#if defined(__SSE2__)
  return X86(min)(NAME(splat)(highest), X86(max)(NAME(splat)(lowest), x));
#else
  UNROLL for (int j = 0; j < LANES; j++) x[j] = NAME(at_most)(NAME(at_least)(x[j], lowest), highest);
  return x;
#endif
}

// All ones in the last `count` lanes.
ALWAYS_INLINE BITS NAME(last_lanes)(int64_t count) {
  static const REAL_BITS edge[32] = {[16 ... 31] = ~(REAL_BITS)0};
  return *(const BITS *)(edge + 16 - LANES + count);
}

ALWAYS_INLINE REAL NAME(add_lanes)(VECTOR v) {
  static const REAL_BITS numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  UNROLL for (int half = LANES / 2; half > 0; half /= 2) v += SHUFFLE(v, *(const BITS *)numbers ^ half);
  return v[0];
}

// A value for each element of a block of short rows, so that one loop can take them all.
typedef REAL NAME(Spread)[ROW_BLOCK_ELEMENTS + LANES];

// What a row's last vector has too many, the next row writes over.
static void NAME(spread)(REAL *restrict spread, const REAL *values, int64_t rows, int64_t n) {
  for (int64_t r = 0; r < rows; r++, spread += n) {
    KEEP_LOOP for (int64_t j = 0; j < n; j += LANES) * (VECTOR *)(spread + j) = NAME(splat)(values[r]);
  }
}

// The exponential of vector_math.h, scaled in one step: what would be subnormal may be zero.
ALWAYS_INLINE void NAME(exp_ways)(VECTOR *v, int ways) {
  enum { TERMS = COUNT_OF(NAME(exp_terms)), BIAS = sizeof(REAL) == 4 ? 127 : 1023 };
  VECTOR rounded[ROW_WAYS], sum[ROW_WAYS], one = NAME(splat)(1);
#define EACH UNROLL for (int k = 0; k < ways; k++)
  EACH v[k] = NAME(clamp_lanes)(v[k], (REAL)(-BIAS * MATH_LN_2), (REAL)((BIAS + 1) * MATH_LN_2));
  REAL rounder = NAME(rounder) + BIAS;
  EACH rounded[k] = NAME(muladd_lanes)(v[k], NAME(splat)((REAL)(1 / MATH_LN_2)), NAME(splat)(rounder));
  EACH v[k] = NAME(muladd_lanes)(rounded[k] - rounder, NAME(splat)(-NAME(ln2_high)), v[k]);
  EACH v[k] = NAME(muladd_lanes)(rounded[k] - rounder, NAME(splat)(-NAME(ln2_low)), v[k]);
  EACH sum[k] = NAME(splat)(NAME(exp_terms)[TERMS - 1]);
  UNROLL for (int i = TERMS - 2; i >= -2; i--) {
    EACH {
      sum[k] = NAME(muladd_lanes)(sum[k], v[k], i < 0 ? one : NAME(splat)(NAME(exp_terms)[i < 0 ? 0 : i]));
      IN_THIS_ORDER(sum[k]);
    }
  }
  EACH v[k] = sum[k] * (VECTOR)((BITS)rounded[k] << (sizeof(REAL) == 4 ? 23 : 52));
#undef EACH
}

// y = e^(x - shift), where y may be x. Returns the sum. Meanwhile it fetches what lies `count` elements further on.
static __attribute__((noinline)) REAL NAME(exponentiate)(REAL *y, const REAL *x, REAL shift, int64_t count) {
  VECTOR v[ROW_WAYS], last = NAME(splat)(-INFINITY);
  int64_t whole = count - count % LANES;
  if (whole == 0) {
    UNROLL for (int j = 0; j < LANES; j++) last[j] = j < count ? x[j] - shift : last[j];
    NAME(exp_ways)(&last, 1);
    KEEP_LOOP for (int j = 0; j < count; j++) y[j] = last[j];
    return NAME(add_lanes)(last);
  }
  last = *(const VECTOR *)(x + count - LANES) - shift;
  NAME(exp_ways)(&last, 1);
  VECTOR part = (VECTOR)((BITS)last & NAME(last_lanes)(count - whole));
  double total = 0;
  for (int64_t i = 0; i < whole; part = (VECTOR){0}) {
    int64_t end = min_i64(whole, i + ROW_CHUNK);
    for (; i + ROW_WAYS * LANES <= end; i += ROW_WAYS * LANES) {
      EACH_WAY if (k * SIMD_BYTES % 64 == 0) __builtin_prefetch(x + count + i + k * LANES);
      EACH_WAY v[k] = *(const VECTOR *)(x + i + k * LANES) - shift;
      NAME(exp_ways)(v, ROW_WAYS);
      EACH_WAY *(VECTOR *)(y + i + k * LANES) = v[k];
      part += (v[0] + v[1]) + (v[2] + v[3]);
    }
    KEEP_LOOP for (; i < end; i += LANES) {
      v[0] = *(const VECTOR *)(x + i) - shift;
      NAME(exp_ways)(v, 1);
      part += *(VECTOR *)(y + i) = v[0];
    }
    total += NAME(add_lanes)(part);
  }
  *(VECTOR *)(y + count - LANES) = last;
  return (REAL)total;
}

// The factors of one term of a sum along a row. Which are used is a constant wherever this is inlined.
typedef struct {
  const REAL *a, *b, *x;
  REAL centre, inverse;
} NAME(Factors);

#define RETURN_TERM(at)                                                                      \
  if (form == TERM_A) return at(of.a);                                                       \
  if (form == TERM_AB) return at(of.a) * at(of.b);                                           \
  if (form == TERM_AZ) return at(of.a) * ((at(of.x) - of.centre) * of.inverse);              \
  if (form == TERM_AB_Z) return at(of.a) * at(of.b) * ((at(of.x) - of.centre) * of.inverse); \
  return (at(of.x) - of.centre) * (at(of.x) - of.centre)
#define ITEM_AT(row) (row)[j]
#define VECTOR_AT(row) (*(const VECTOR *)((row) + j))

ALWAYS_INLINE REAL NAME(term)(TermForm form, NAME(Factors) of, int64_t j) { RETURN_TERM(ITEM_AT); }
ALWAYS_INLINE VECTOR NAME(terms)(TermForm form, NAME(Factors) of, int64_t j) { RETURN_TERM(VECTOR_AT); }

ALWAYS_INLINE REAL NAME(row_sum)(TermForm form, NAME(Factors) factors, int64_t n) {
  if (n < LANES) {
    REAL total = 0;
    KEEP_LOOP for (int64_t j = 0; j < n; j++) total += NAME(term)(form, factors, j);
    return total;
  }
  int64_t whole = n & -LANES, j = 0;
  VECTOR part = (VECTOR)((BITS)NAME(terms)(form, factors, n - LANES) & NAME(last_lanes)(n - whole));
  for (double total = 0;; part = (VECTOR){0}) {
    int64_t end = min_i64(whole, j + ROW_CHUNK);
    KEEP_LOOP for (VECTOR v[ROW_WAYS]; j + ROW_WAYS * LANES <= end; j += ROW_WAYS * LANES) {
      EACH_WAY v[k] = NAME(terms)(form, factors, j + k * LANES);
      part += (v[0] + v[1]) + (v[2] + v[3]);
    }
    KEEP_LOOP for (; j < end; j += LANES) part += NAME(terms)(form, factors, j);
    if (whole <= ROW_CHUNK) return NAME(add_lanes)(part);
    total += NAME(add_lanes)(part);
    if (j == whole) return (REAL)total;
  }
}

#undef RETURN_TERM
#undef ITEM_AT
#undef VECTOR_AT
#undef EACH_WAY
#undef VECTOR
#undef BITS
#undef LANES
