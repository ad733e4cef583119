// The FactorKernels for the float type T, named by NAME. Bits is the integer of its size, and MATH names its functions.
// Underflow does no harm to a sum of squares of at least LEAST_SQUARES.

#define LANES ((int)(SIMD_BYTES / sizeof(T)))
#define STEP ((int)(FACTOR_STEP_BYTES / sizeof(T)))
#define Vector NAME(Vector)
#define Mask NAME(Mask)

typedef T Vector __attribute__((vector_size(SIMD_BYTES), may_alias));
typedef Bits Mask __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));

ALWAYS_INLINE Vector NAME(select)(Mask mask, Vector yes, Vector no) {
  return (Vector)((mask & (Mask)yes) | (~mask & (Mask)no));
}

static bool NAME(eliminate)(void *matrix, int64_t stride, int64_t n, int64_t first, int *pivots) {
  enum { PARTS = STEP / LANES };
  static const Bits lanes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  T *a = matrix;
  bool regular = true;
  int64_t best = first;
  for (int64_t i = first + 1; i < n; i++) {
    if (MATH(fabs)(a[i * stride + first]) > MATH(fabs)(a[best * stride + first])) best = i;
  }
  for (int64_t j = first; j < min_i64(first + STEP, n); j++) {
    pivots[j] = (int)best + 1;
    Vector *upper = (Vector *)(a + j * stride), *lower = (Vector *)(a + best * stride), top[PARTS];
    for (int64_t v = 0; best != j && v * LANES < n; v++) {
      Vector moved = upper[v];
      upper[v] = lower[v];
      lower[v] = moved;
    }
    int column = (int)(j - first), next = column + 1 < STEP ? column + 1 : column;
    T *row = a + j * stride + first, pivot = row[column], largest = -1;
    regular &= pivot != 0;
    UNROLL for (int v = 0; v < PARTS; v++) top[v] = ((Vector *)row)[v];
    // The same pass finds the next pivot.
    best = j + 1;
    for (int64_t i = j + 1; i < n; i++) {
      row += stride;
      T multiple = row[column] / pivot;
      UNROLL for (int v = 0; v < PARTS && pivot != 0; v++) {
        Vector x = ((Vector *)row)[v];
        Mask lane = ((const Mask *)lanes)[v];
        x = NAME(select)(lane == column, multiple - (Vector){0}, x);
        ((Vector *)row)[v] = NAME(select)(lane > column, x - multiple * top[v], x);
      }
      T size = MATH(fabs)(row[next]);
      best = size > largest ? i : best;
      largest = size > largest ? size : largest;
    }
  }
  return regular;
}

static void NAME(substitute)(Matrix t, bool unit_diagonal, void *x, int64_t stride, int64_t n, int64_t columns) {
  enum { STRIP = 16 * STEP };  // its rows stay in the cache, and its vectors hide each other's latency
  for (int64_t first = 0; first < columns; first += STRIP) {
    for (int64_t i = 0; i < n; i++) {
      const T *factors = (const T *)t.data + i * t.row_stride;
      for (int64_t c = first; c < min_i64(first + STRIP, columns); c += LANES) {
        const T *solved = (const T *)x + c;
        Vector *unknown = (Vector *)((T *)x + i * stride + c), sum = *unknown;
        for (int64_t j = 0; j < i; j++) sum += factors[j * t.col_stride] * *(const Vector *)(solved + j * stride);
        *unknown = unit_diagonal ? 0 - sum : (0 - sum) / factors[i * t.col_stride];
      }
    }
  }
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
  UNROLL for (int half = LANES / 2; half > 0; half /= 2) {
    Mask others;
    UNROLL for (int lane = 0; lane < LANES; lane++) others[lane] = lane ^ half;
    sum += SHUFFLE(sum, others);
  }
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
