// The ChannelKernels for elements of type T, named by NAME.

#define AT(array) ((const T *)array)[i]
// (x - center) * slope. The difference of halves cannot overflow.
#define SLOPED ((AT(x) / 2 - AT(center) / 2) * AT(slope) * 2)

static void NAME(scale)(void *restrict y, const void *x, const void *center, const void *slope, const void *offset,
                        const void *weight, const void *other, int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    T scaled = SLOPED + AT(offset);
    ((T *)y)[i] = other ? scaled + AT(weight) * AT(other) : scaled;
  }
}

static void NAME(weigh)(void *restrict y, const void *x, const void *center, const void *slope, const void *offset,
                        const void *weight, const void *other, int64_t count) {
  for (int64_t i = 0; i < count; i++) ((T *)y)[i] = (SLOPED + AT(offset) + AT(other)) * AT(weight);
}

static void NAME(add_products)(void *restrict sums, const void *x, const void *x_center, const void *y,
                               const void *y_center, int64_t count) {
  for (int64_t i = 0; i < count; i++) ((T *)sums)[i] += (AT(x) - AT(x_center)) * (AT(y) - AT(y_center));
}

ALWAYS_INLINE void NAME(add_lines)(double *restrict sums, double *restrict squares, const T *x, const double *unit,
                                   const double *center, int64_t count, int lines) {
  for (int64_t i = 0; i < count; i++) {
    double sum = 0, square = 0;
    for (int line = 0; line < lines; line++) {
      double deviation = x[line * count + i] * unit[i] - center[i];
      sum += deviation;
      square += deviation * deviation;
    }
    sums[i] += sum;
    squares[i] += square;
  }
}

// Several lines at a time keep the sums in registers.
static void NAME(add_moments)(double *sums, double *squares, const void *x, const double *unit, const double *center,
                              int64_t count, int64_t lines) {
  const T *next = x;
  for (; lines >= 4; lines -= 4, next += 4 * count) NAME(add_lines)(sums, squares, next, unit, center, count, 4);
  for (; lines > 0; lines--, next += count) NAME(add_lines)(sums, squares, next, unit, center, count, 1);
}

#undef SLOPED
#undef AT
#undef NAME
#undef T
