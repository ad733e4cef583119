// The FactorKernels for the float type T, named by NAME. Bits is the integer of its size, and MATH names its functions.
// Underflow does no harm to a sum of squares of at least LEAST_SQUARES.

#define LANES ((int)(SIMD_BYTES / sizeof(T)))
#define STEP ((int)(FACTOR_STEP_BYTES / sizeof(T)))
#define Vector NAME(Vector)
#define Mask NAME(Mask)

typedef T Vector __attribute__((vector_size(SIMD_BYTES), may_alias));
typedef Bits Mask __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));

static const Bits NAME(lanes)[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

ALWAYS_INLINE Vector NAME(select)(Mask mask, Vector yes, Vector no) {
  return (Vector)((mask & (Mask)yes) | (~mask & (Mask)no));
}

// In the next functions a number has `width` parts: 1, or 2 if it is complex. Counts and strides are of numbers.

ALWAYS_INLINE Vector NAME(times)(const T *number, Vector x, int width) {
  if (width == 1) return *number * x;
  Mask lane = *(const Mask *)NAME(lanes);
  Vector swapped = SHUFFLE(x, lane ^ 1);
  return number[0] * x + number[1] * NAME(select)((lane & 1) == 0, -swapped, swapped);
}

// Dividing by a complex number is multiplying by `turn` and dividing by `scale`, which squares nothing (Smith's
// method).
typedef struct {
  T turn[2], scale;
} NAME(Divisor);

ALWAYS_INLINE NAME(Divisor) NAME(divisor)(const T *x, int width) {
  if (width == 1 || x[1] == 0) return (NAME(Divisor)){{1, 0}, x[0]};
  if (MATH(fabs)(x[0]) >= MATH(fabs)(x[1])) return (NAME(Divisor)){{1, -x[1] / x[0]}, x[0] + x[1] * (x[1] / x[0])};
  return (NAME(Divisor)){{x[0] / x[1], -1}, x[1] + x[0] * (x[0] / x[1])};
}

ALWAYS_INLINE T NAME(size)(const T *x, int width) {
  return width == 1 ? MATH(fabs)(x[0]) : MATH(fabs)(x[0]) + MATH(fabs)(x[1]);
}

ALWAYS_INLINE bool NAME(eliminate_of)(T *a, int64_t stride, int64_t n, int64_t first, int *pivots, int width) {
  enum { VECTORS = STEP / LANES };
  stride *= width;
  T *columns = a + first * width;
  bool regular = true;
  int64_t best = first;
  for (int64_t i = first + 1; i < n; i++) {
    if (NAME(size)(columns + i * stride, width) > NAME(size)(columns + best * stride, width)) best = i;
  }
  for (int64_t j = first; j < min_i64(first + STEP / width, n); j++) {
    pivots[j] = (int)best + 1;
    Vector *upper = (Vector *)(a + j * stride), *lower = (Vector *)(a + best * stride), top[VECTORS];
    for (int64_t v = 0; best != j && v * LANES < n * width; v++) {
      Vector moved = upper[v];
      upper[v] = lower[v];
      lower[v] = moved;
    }
    int at = (int)(j - first) * width, next = at + width < STEP ? at + width : at;
    T *row = columns + j * stride, largest = -1;
    NAME(Divisor) pivot = NAME(divisor)(row + at, width);
    regular &= pivot.scale != 0;
    UNROLL for (int v = 0; v < VECTORS; v++) top[v] = ((Vector *)row)[v];
    // The same pass finds the next pivot.
    best = j + 1;
    for (int64_t i = j + 1; i < n; i++) {
      row += stride;
      T multiple[2] = {row[at] / pivot.scale};
      if (width == 2) {
        multiple[0] = (row[at] * pivot.turn[0] - row[at + 1] * pivot.turn[1]) / pivot.scale;
        multiple[1] = (row[at] * pivot.turn[1] + row[at + 1] * pivot.turn[0]) / pivot.scale;
      }
      UNROLL for (int v = 0; v < VECTORS; v++) {
        Vector x = ((Vector *)row)[v];
        Mask lane = ((const Mask *)NAME(lanes))[v];
        x = NAME(select)(lane >= at + width, x - NAME(times)(multiple, top[v], width), x);
        UNROLL for (int p = 0; p < width; p++) x = NAME(select)(lane == at + p, multiple[p] - (Vector){0}, x);
        if (pivot.scale != 0) ((Vector *)row)[v] = x;
      }
      T size = NAME(size)(row + next, width);
      best = size > largest ? i : best;
      largest = size > largest ? size : largest;
    }
  }
  return regular;
}

static bool NAME(eliminate)(void *a, int64_t stride, int64_t n, int64_t first, int *pivots, bool is_complex) {
  return is_complex ? NAME(eliminate_of)(a, stride, n, first, pivots, 2)
                    : NAME(eliminate_of)(a, stride, n, first, pivots, 1);
}

ALWAYS_INLINE void NAME(substitute_of)(Matrix t, bool unit_diagonal, T *x, int64_t stride, int64_t n, int64_t columns,
                                       int width) {
  enum { STRIP = 16 * STEP };  // its rows stay in the cache, and its vectors hide each other's latency
  int64_t step = t.col_stride * width, length = columns * width;
  stride *= width;
  for (int64_t first = 0; first < length; first += STRIP) {
    for (int64_t i = 0; i < n; i++) {
      const T *factors = (const T *)t.data + i * t.row_stride * width;
      NAME(Divisor) diagonal = NAME(divisor)(factors + i * step, width);
      for (int64_t c = first; c < min_i64(first + STRIP, length); c += LANES) {
        Vector *unknown = (Vector *)(x + i * stride + c), sum = *unknown;
        for (int64_t j = 0; j < i; j++) sum += NAME(times)(factors + j * step, *(Vector *)(x + j * stride + c), width);
        *unknown = unit_diagonal ? 0 - sum : (0 - NAME(times)(diagonal.turn, sum, width)) / diagonal.scale;
      }
    }
  }
}

static void NAME(substitute)(Matrix t, bool unit_diagonal, void *x, int64_t stride, int64_t n, int64_t columns,
                             bool is_complex) {
  is_complex ? NAME(substitute_of)(t, unit_diagonal, x, stride, n, columns, 2)
             : NAME(substitute_of)(t, unit_diagonal, x, stride, n, columns, 1);
}

static void NAME(negate)(void *x, int64_t stride, int64_t rows, int64_t columns) {
  for (int64_t i = 0; i < rows; i++) {
    Vector *row = (Vector *)((T *)x + i * stride);
    for (int64_t v = 0; v * LANES < columns; v++) row[v] = 0 - row[v];
  }
}

static bool NAME(cholesky)(void *a, int64_t stride, int64_t n) {
  for (int64_t j = 0; j < n; j++) {
    T *done = (T *)a + j * stride, *row = done;
    for (int64_t i = j; i < n; i++, row += stride) {
      T rest = row[j];
      for (int64_t p = 0; p < j; p++) rest -= row[p] * done[p];
      if (i == j && !(rest > 0)) return false;
      row[j] = i == j ? MATH(sqrt)(rest) : rest / done[j];
    }
  }
  return true;
}

// These cover the whole vectors that hold the elements from `first` up to `end`.

static T NAME(dot)(const T *x, const T *y, int64_t first, int64_t end) {
  Vector sums[4] = {0};
  int64_t p = first & -LANES;
  for (; p + 3 * LANES < end; p += 4 * LANES) {
    UNROLL for (int v = 0; v < 4; v++) sums[v] += ((const Vector *)(x + p))[v] * ((const Vector *)(y + p))[v];
  }
  for (; p < end; p += LANES) sums[0] += *(const Vector *)(x + p) * *(const Vector *)(y + p);
  Vector sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  UNROLL for (int half = LANES / 2; half > 0; half /= 2) { sum += SHUFFLE(sum, *(const Mask *)NAME(lanes) ^ half); }
  return sum[0];
}

ALWAYS_INLINE void NAME(scale)(T *x, T factor, int64_t first, int64_t end) {
  for (int64_t p = first & -LANES; p < end; p += LANES) *(Vector *)(x + p) = 0 + *(Vector *)(x + p) * factor;
}

// Reflects the rows after row j by the vector in it.
static void NAME(reflect_later)(T *rows, int64_t stride, int64_t j, int64_t count, int64_t length, T tau) {
  const T *v = rows + j * stride;
  for (int64_t i = j + 1; tau != 0 && i < count; i++) {
    T *x = rows + i * stride, weight = tau * NAME(dot)(v, x, j, length);
    for (int64_t p = j & -LANES; p < length; p += LANES) *(Vector *)(x + p) -= weight * *(const Vector *)(v + p);
  }
}

// Divides x, unless it is all zeros, and `head` by a power of two that brings the largest near one. Gives its exponent.
static int NAME(rescale)(T *x, int64_t length, T *head) {
  T largest = 0;
  for (int64_t p = 0; p < length; p++) largest = MATH(fabs)(x[p]) > largest ? MATH(fabs)(x[p]) : largest;
  if (largest == 0) return 0;
  int exponent;
  MATH(frexp)(MATH(fmax)(largest, MATH(fabs)(*head)), &exponent);
  for (int64_t p = 0; p < length; p++) x[p] = MATH(ldexp)(x[p], -exponent);
  *head = MATH(ldexp)(*head, -exponent);
  return exponent;
}

// The signs are LAPACK's.
static void NAME(reflect)(void *rows, int64_t stride, int64_t count, int64_t length, void *taus, void *r,
                          int64_t r_stride) {
  for (int64_t j = 0; j < count; j++) {
    T *v = (T *)rows + j * stride, head = v[j], tau = 0;
    for (int64_t i = 0; i <= j; i++) ((T *)r)[i * r_stride + j] = v[i], v[i] = 0;
    T squares = NAME(dot)(v, v, j, length);
    int exponent = 0;
    if (squares < LEAST_SQUARES || isinf(squares + head * head)) {
      exponent = NAME(rescale)(v, length, &head);
      squares = NAME(dot)(v, v, j, length);
    }
    if (squares != 0) {
      T diagonal = -MATH(copysign)(MATH(sqrt)(squares + head * head), head);
      tau = (diagonal - head) / diagonal;
      NAME(scale)(v, 1 / (head - diagonal), j, length);
      ((T *)r)[j * r_stride + j] = exponent ? MATH(ldexp)(diagonal, exponent) : diagonal;
    }
    v[j] = 1;
    ((T *)taus)[j] = tau;
    NAME(reflect_later)(rows, stride, j, count, length, tau);
  }
}

static void NAME(expand)(void *rows, int64_t stride, int64_t count, int64_t length, const void *taus) {
  for (int64_t j = count - 1; j >= 0; j--) {
    T *v = (T *)rows + j * stride, tau = ((const T *)taus)[j];
    NAME(reflect_later)(rows, stride, j, count, length, tau);
    NAME(scale)(v, -tau, j, length);
    v[j] = 1 - tau;
  }
}

static void NAME(join_reflections)(void *products, int64_t count, const void *taus) {
  T *n = products;
  for (int64_t j = 0; j < count; j++) {
    T *row = n + j * count, tau = ((const T *)taus)[j];
    for (int64_t i = 0; i < j; i++) {
      T sum = 0;
      for (int64_t p = i; p < j; p++) sum += n[p * count + i] * row[p];
      row[i] = -tau * sum;
    }
    for (int64_t i = j; i < count; i++) row[i] = i == j ? -tau : 0;
  }
}

#undef LANES
#undef STEP
#undef Vector
#undef Mask
#undef T
#undef Bits
#undef MATH
#undef LEAST_SQUARES
#undef NAME
