// The row loops for one dtype. The includer defines REAL, REAL_BITS, DTYPE, X86(name) and NAME(name). Each pass goes
// over a whole block, so that one row's wait for its total overlaps the next row's work.

#include "cpu/simd/reductions/row_vectors.h"

#define INPUT(index) ((const REAL *)operands->in[index])
#define OUTPUT(index) ((REAL *)operands->out[index])
#define ROW_SUM(form, n, ...) NAME(row_sum)(form, (NAME(Factors)){__VA_ARGS__}, n)

static void NAME(row_sums)(REAL *sums, const REAL *x, int64_t rows, int64_t n) {
  if (n < (int64_t)(SIMD_BYTES / sizeof(REAL)))
    return fold_table()->by_dtype[DTYPE][FOLD_SUM].rows(sums, (const char *)x, rows, n, n * sizeof(REAL));
  for (int64_t r = 0; r < rows; r++) sums[r] = ROW_SUM(TERM_A, n, .a = x + r * n);
}

// y = e^(x - maximum), and its sum along each row.
static void NAME(shifted_exponentials)(REAL *restrict y, REAL *maxima, REAL *sums, const REAL *restrict x, int64_t rows,
                                       int64_t n) {
  fold_table()->by_dtype[DTYPE][FOLD_MAX].rows(maxima, (const char *)x, rows, n, n * sizeof(REAL));
  if (n >= LONG_ROW) {
    for (int64_t r = 0; r < rows; r++) sums[r] = NAME(exponentiate)(y + r * n, x + r * n, maxima[r], n);
    return;
  }
  NAME(Spread) shifts;
  NAME(spread)(shifts, maxima, rows, n);
  for (int64_t j = 0; j < rows * n; j++) y[j] = x[j] - shifts[j];
  NAME(exponentiate)(y, y, 0, rows * n);
  NAME(row_sums)(sums, y, rows, n);
}

static void NAME(normalize)(REAL *restrict y, const REAL *sums, int64_t rows, int64_t n) {
  REAL inverses[ROW_BLOCK_LIMIT];
  for (int64_t r = 0; r < rows; r++) inverses[r] = 1 / sums[r];
  if (n < LONG_ROW) {
    NAME(Spread) factors;
    NAME(spread)(factors, inverses, rows, n);
    for (int64_t j = 0; j < rows * n; j++) y[j] *= factors[j];
    return;
  }
  for (int64_t r = 0; r < rows; r++, y += n) {
    for (int64_t j = 0; j < n; j++) y[j] *= inverses[r];
  }
}

// Of the sums of shifted_exponentials. One that is nearly all its largest term, 1, has rounded away much of the rest.
static void NAME(logarithms)(REAL *restrict logs, REAL *y, const REAL *sums, int64_t rows, int64_t n) {
  for (int64_t r = 0; r < rows; r++) logs[r] = NAME(log)(sums[r]);
  for (int64_t r = 0; r < rows; r++, y += n) {
    if (!(sums[r] >= 1 && sums[r] < (REAL)1.0625)) continue;
    int64_t largest = 0;
    for (int64_t j = 0; j < n; j++) largest |= y[j] == 1 ? j : 0;
    y[largest] = 0;
    logs[r] = NAME(log1p)(ROW_SUM(TERM_A, n, .a = y));
    y[largest] = 1;
  }
}

static void NAME(softmax_rows)(const RowOperands *operands, int64_t rows) {
  REAL maxima[ROW_BLOCK_LIMIT], sums[ROW_BLOCK_LIMIT];
  NAME(shifted_exponentials)(OUTPUT(0), maxima, sums, INPUT(0), rows, operands->columns);
  NAME(normalize)(OUTPUT(0), sums, rows, operands->columns);
}

static void NAME(log_softmax_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *x = INPUT(0);
  REAL *y = OUTPUT(0), maxima[ROW_BLOCK_LIMIT], sums[ROW_BLOCK_LIMIT], logs[ROW_BLOCK_LIMIT];
  int64_t n = operands->columns;
  NAME(shifted_exponentials)(y, maxima, sums, x, rows, n);
  NAME(logarithms)(logs, y, sums, rows, n);
  for (int64_t r = 0; r < rows; r++, x += n, y += n) {
    REAL maximum = maxima[r], log_sum = logs[r];
    for (int64_t j = 0; j < n; j++) y[j] = (x[j] - maximum) - log_sum;
  }
}

static void NAME(softmax_grad_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *y = INPUT(0), *grad = INPUT(1);
  REAL *dx = OUTPUT(0), dots[ROW_BLOCK_LIMIT];
  int64_t n = operands->columns;
  for (int64_t r = 0; r < rows; r++) dots[r] = ROW_SUM(TERM_AB, n, .a = grad + r * n, .b = y + r * n);
  for (int64_t r = 0; r < rows; r++, y += n, grad += n, dx += n) {
    REAL dot = dots[r];
    for (int64_t j = 0; j < n; j++) dx[j] = (grad[j] - dot) * y[j];
  }
}

static void NAME(log_softmax_grad_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *grad = INPUT(1);
  REAL *dx = OUTPUT(0), sums[ROW_BLOCK_LIMIT];
  int64_t n = operands->columns;
  NAME(row_sums)(sums, grad, rows, n);
  NAME(exponentiate)(dx, INPUT(0), 0, rows * n);
  for (int64_t r = 0; r < rows; r++, grad += n, dx += n) {
    REAL sum = sums[r];
    for (int64_t j = 0; j < n; j++) dx[j] = grad[j] - dx[j] * sum;
  }
}

static void NAME(cross_entropy_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *x = INPUT(0), *labels = INPUT(1);
  REAL *loss = OUTPUT(0), *backprop = OUTPUT(1);
  REAL maxima[ROW_BLOCK_LIMIT], sums[ROW_BLOCK_LIMIT], logs[ROW_BLOCK_LIMIT], terms[ROW_BLOCK_ELEMENTS];
  int64_t n = operands->columns;
  NAME(shifted_exponentials)(backprop, maxima, sums, x, rows, n);
  NAME(logarithms)(logs, backprop, sums, rows, n);
  for (int64_t r = 0; r < rows; r++) {
    REAL maximum = maxima[r], log_sum = logs[r], inverse = 1 / sums[r], part;
    double total = 0;
    for (int64_t done = 0, count; done < n; done += count, x += count, labels += count, backprop += count) {
      count = min_i64(n - done, ROW_BLOCK_ELEMENTS);
      for (int64_t j = 0; j < count; j++) {
        // A class that is masked with -inf, and has no weight, costs nothing. Halves cannot overflow.
        REAL surprise = log_sum / 2 - (x[j] / 2 - maximum / 2), label = labels[j];
        terms[j] = label * ((label == 0) & (surprise == INFINITY) ? 0 : surprise);
        backprop[j] = backprop[j] * inverse - label;
      }
      NAME(row_sums)(&part, terms, 1, count);
      total += part;
    }
    loss[r] = (REAL)(2 * total);
  }
}

static void NAME(sparse_cross_entropy_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *x = INPUT(0);
  const int64_t *labels = operands->in[1];
  REAL *loss = OUTPUT(0), *backprop = OUTPUT(1);
  REAL maxima[ROW_BLOCK_LIMIT], sums[ROW_BLOCK_LIMIT];
  int64_t n = operands->columns;
  NAME(shifted_exponentials)(backprop, maxima, sums, x, rows, n);
  NAME(logarithms)(loss, backprop, sums, rows, n);
  NAME(normalize)(backprop, sums, rows, n);
  for (int64_t r = 0; r < rows; r++) {
    loss[r] -= x[r * n + labels[r]] - maxima[r];
    backprop[r * n + labels[r]] -= 1;
  }
}

// A row that is ready to be normalised, as (x - mean) * inverse. Its x is the input's, shifted, and times `factor`.
typedef struct {
  const REAL *x;
  REAL mean, inverse, factor;
} NAME(Moments);

// For a row whose squares leave the range, or whose mean is rounded by much of a deviation. It is copied to `spare`,
// measured from its first element, so that equal elements cancel exactly, and in units of about its spread.
static __attribute__((noinline)) NAME(Moments)
    NAME(careful_moments)(REAL *spare, const REAL *x, int64_t n, REAL epsilon) {
  REAL origin = x[0] / 2, extremes[2];
  for (int i = 0; i < 2; i++)
    fold_table()->by_dtype[DTYPE][i ? FOLD_MAX : FOLD_MIN].rows(extremes + i, (const char *)x, 1, n, 0);
  double spread =
      fmax(extremes[1] / 2 - extremes[0] / 2, fmax(sqrt(epsilon), 4 * (sizeof(REAL) == 4 ? FLT_MIN : DBL_MIN)));
  REAL factor = (REAL)ldexp(1, spread < INFINITY ? -ilogb(spread) : 0);
  for (int64_t j = 0; j < n; j++) spare[j] = (x[j] / 2 - origin) * (2 * factor);
  REAL mean = ROW_SUM(TERM_A, n, .a = spare) / (REAL)n;
  REAL variance = ROW_SUM(TERM_XX, n, .x = spare, .centre = mean) / (REAL)n + epsilon * factor * factor;
  return (NAME(Moments)){spare, mean, (REAL)(1 / sqrt(variance)), factor};
}

// The variance is taken about the mean, so a large mean does not spoil it. `spare` has the shape of `x`.
static void NAME(find_moments)(NAME(Moments) * moments, REAL *spare, const REAL *x, int64_t rows, int64_t n,
                               REAL epsilon) {
  enum { MOST_DEVIATIONS = 16 };  // from zero to a mean that is used as it is
  REAL means[ROW_BLOCK_LIMIT], variances[ROW_BLOCK_LIMIT], inverses[ROW_BLOCK_LIMIT];
  NAME(row_sums)(means, x, rows, n);
  for (int64_t r = 0; r < rows; r++) means[r] /= (REAL)n;
  for (int64_t r = 0; r < rows; r++) variances[r] = ROW_SUM(TERM_XX, n, .x = x + r * n, .centre = means[r]);
  for (int64_t r = 0; r < rows; r++) variances[r] = variances[r] / (REAL)n + epsilon;
  for (int64_t r = 0; r < rows; r++) inverses[r] = (REAL)(1 / sqrt(variances[r]));
  for (int64_t r = 0; r < rows; r++) {
    bool is_usual = NAME(is_positive_normal)(variances[r]) & (fabs(means[r] * inverses[r]) <= MOST_DEVIATIONS);
    moments[r] = is_usual || n == 0 ? (NAME(Moments)){x + r * n, means[r], inverses[r], 1}
                                    : NAME(careful_moments)(spare + r * n, x + r * n, n, epsilon);
  }
}

static void NAME(layer_norm_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *scale = operands->in[1], *offset = operands->in[2];
  REAL *y = OUTPUT(0);
  NAME(Moments) moments[ROW_BLOCK_LIMIT];
  int64_t n = operands->columns;
  NAME(find_moments)(moments, y, INPUT(0), rows, n, (REAL)operands->epsilon);
  for (int64_t r = 0; r < rows; r++, y += n) {
    const REAL *x = moments[r].x, mean = moments[r].mean, inverse = moments[r].inverse;
    STEPS_ARE_INDEPENDENT
    for (int64_t j = 0; j < n; j++) y[j] = NAME(muladd)((x[j] - mean) * inverse, scale[j], offset[j]);
  }
}

// With h = grad * scale and z the normalised x, dx = (h - mean(h) - z * mean(h * z)) / deviation.
static void NAME(layer_norm_grad_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *scale = operands->in[1], *grad = INPUT(2);
  REAL *dx = OUTPUT(0), *dscale = operands->out[1], *doffset = operands->out[2];
  REAL shifts[ROW_BLOCK_LIMIT], slopes[ROW_BLOCK_LIMIT];
  NAME(Moments) moments[ROW_BLOCK_LIMIT];
  int64_t n = operands->columns;
  NAME(find_moments)(moments, dx, INPUT(0), rows, n, (REAL)operands->epsilon);
  for (int64_t r = 0; r < rows; r++) {
    shifts[r] = ROW_SUM(TERM_AB, n, .a = grad + r * n, .b = scale) / (REAL)n;
    slopes[r] = ROW_SUM(TERM_AB_Z, n, grad + r * n, scale, moments[r].x, moments[r].mean, moments[r].inverse) / (REAL)n;
  }
  for (int64_t r = 0; r < rows; r++, grad += n, dx += n) {
    const REAL *x = moments[r].x, mean = moments[r].mean, inverse = moments[r].inverse;
    REAL shift = shifts[r], slope = slopes[r], steepness = inverse * moments[r].factor;
    STEPS_ARE_INDEPENDENT
    for (int64_t j = 0; j < n; j++) {
      REAL z = (x[j] - mean) * inverse, dy = grad[j];
      dscale[j] = NAME(muladd)(dy, z, dscale[j]);
      doffset[j] += dy;
      dx[j] = NAME(muladd)(z, -slope, dy * scale[j] - shift) * steepness;
    }
  }
}

static void NAME(group_norm_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *scales = INPUT(1), *offsets = INPUT(2);
  REAL *y = OUTPUT(0);
  NAME(Moments) moments[ROW_BLOCK_LIMIT];
  int64_t channels = operands->channels, pixels = operands->columns / channels;
  NAME(find_moments)(moments, y, INPUT(0), rows, operands->columns, (REAL)operands->epsilon);
  for (int64_t r = 0; r < rows; r++) {
    const REAL *x = moments[r].x, mean = moments[r].mean, inverse = moments[r].inverse;
    for (int64_t c = 0; c < channels; c++, x += pixels, y += pixels) {
      REAL scale = *scales++, offset = *offsets++;
      STEPS_ARE_INDEPENDENT
      for (int64_t j = 0; j < pixels; j++) y[j] = NAME(muladd)((x[j] - mean) * inverse, scale, offset);
    }
  }
}

// As for layer norm, but the means of h and h * z follow from the gradients of the offsets and the scales.
static void NAME(group_norm_grad_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *scales = INPUT(1), *grad = INPUT(2);
  REAL *dx = OUTPUT(0), *dscale = OUTPUT(1), *doffset = OUTPUT(2);
  NAME(Moments) moments[ROW_BLOCK_LIMIT];
  int64_t n = operands->columns, channels = operands->channels, pixels = n / channels;
  NAME(find_moments)(moments, dx, INPUT(0), rows, n, (REAL)operands->epsilon);
  for (int64_t r = 0; r < rows; r++, scales += channels, dscale += channels, doffset += channels) {
    const REAL *x = moments[r].x, mean = moments[r].mean, inverse = moments[r].inverse;
    double shifts = 0, slopes = 0;
    NAME(row_sums)(doffset, grad, channels, pixels);
    for (int64_t c = 0; c < channels; c++) {
      dscale[c] = ROW_SUM(TERM_AZ, pixels, grad + c * pixels, NULL, x + c * pixels, mean, inverse);
      shifts += (double)doffset[c] * scales[c], slopes += (double)dscale[c] * scales[c];
    }
    REAL shift = (REAL)(shifts / (double)n), slope = (REAL)(slopes / (double)n),
         steepness = inverse * moments[r].factor;
    for (int64_t c = 0; c < channels; c++, x += pixels, grad += pixels, dx += pixels) {
      REAL scale = scales[c];
      STEPS_ARE_INDEPENDENT
      for (int64_t j = 0; j < pixels; j++) {
        dx[j] = NAME(muladd)((x[j] - mean) * inverse, -slope, grad[j] * scale - shift) * steepness;
      }
    }
  }
}

#include "cpu/simd/reductions/image_groups_template.h"

#undef ROW_SUM
#undef INPUT
#undef OUTPUT
#undef REAL
#undef REAL_BITS
#undef X86
#undef DTYPE
#undef NAME
