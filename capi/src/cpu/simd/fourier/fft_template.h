// The FftKernels for complex numbers with parts of type T, named by NAME.

#define LANES ((int)(VECTOR_BYTES / sizeof(T)))
#define PIECE_LANES ((int)(PIECE_BYTES / sizeof(T)))
#define Vector NAME(Vector)
#define Number NAME(Number)
#define Numbers NAME(Numbers)

typedef T Vector __attribute__((vector_size(VECTOR_BYTES)));

typedef struct {
  T re, im;
} Number;

typedef struct {
  Vector re, im;
} Numbers;

ALWAYS_INLINE Numbers NAME(plus)(Numbers a, Numbers b) { return (Numbers){a.re + b.re, a.im + b.im}; }
ALWAYS_INLINE Numbers NAME(minus)(Numbers a, Numbers b) { return (Numbers){a.re - b.re, a.im - b.im}; }
ALWAYS_INLINE Numbers NAME(plus_i)(Numbers a, Numbers b) { return (Numbers){a.re - b.im, a.im + b.re}; }
ALWAYS_INLINE Numbers NAME(minus_i)(Numbers a, Numbers b) { return (Numbers){a.re + b.im, a.im - b.re}; }
ALWAYS_INLINE Numbers NAME(scaled)(Numbers a, T factor) { return (Numbers){a.re * factor, a.im * factor}; }

ALWAYS_INLINE Numbers NAME(times)(Numbers a, Numbers b) {
  return (Numbers){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

ALWAYS_INLINE Numbers NAME(turned)(Numbers a, Number b) {
  return (Numbers){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

#include "cpu/simd/fourier/fft_butterflies.h"
#include "cpu/simd/fourier/fft_transfers.h"

static void NAME(transform)(const FftPass *pass, int count, void *buffer) {
  const FftNetwork *network = pass->network;
  Numbers *x = buffer;
  NAME(load_signals)(x, pass, count);
  NAME(run_network)(x, network->stages, network->stage_count);
  if (pass->lane_factors) {
    const Numbers *own = pass->lane_factors;
    const Number *shared = pass->shared_factors;
    for (int64_t k = 1; k < network->length; k++) x[k] = NAME(times)(x[k], NAME(turned)(own[k], shared[k]));
  }
  NAME(store_signals)(x, pass, count);
}

static void NAME(multiply)(void *to, const void *from, const void *factors, int64_t count, bool conjugate,
                           double scale) {
  Number *y = to;
  const Number *x = from, *w = factors;
  T re_scale = (T)scale, im_scale = conjugate ? -re_scale : re_scale;
  int64_t k = 0;
  for (; k + LANES <= count; k += LANES) {
    Numbers factor = NAME(load_adjacent)(&w[k]);
    factor = (Numbers){factor.re * re_scale, factor.im * im_scale};
    NAME(store_adjacent)(&y[k], NAME(times)(NAME(load_adjacent)(&x[k]), factor));
  }
  for (; k < count; k++) {
    T re = w[k].re * re_scale, im = w[k].im * im_scale;
    y[k] = (Number){x[k].re * re - x[k].im * im, x[k].re * im + x[k].im * re};
  }
}

// The conjugates, in reverse order.
ALWAYS_INLINE Numbers NAME(mirrored)(Numbers a) {
  return (Numbers){__builtin_shufflevector(a.re, a.re, NAME(REVERSED)),
                   -__builtin_shufflevector(a.im, a.im, NAME(REVERSED))};
}

// With a = x[k], b = conj(x[half - k]) and d = factors[k] (a - b), the results are b + d and conj(a - d).
static void NAME(untangle)(void *to, const void *from, const void *factors, int64_t half, bool inverse) {
  Number *y = to;
  const Number *x = from, *w = factors;
  T sign = inverse ? -1 : 1;
  int64_t k = 1;
  for (; 2 * (k + LANES - 1) <= half; k += LANES) {
    int64_t opposite = half - (k + LANES - 1);
    Numbers a = NAME(load_adjacent)(&x[k]), b = NAME(mirrored)(NAME(load_adjacent)(&x[opposite]));
    Numbers factor = NAME(load_adjacent)(&w[k]);
    Numbers d = NAME(times)(NAME(minus)(a, b), (Numbers){factor.re, factor.im * sign});
    NAME(store_adjacent)(&y[k], NAME(plus)(b, d));
    NAME(store_adjacent)(&y[opposite], NAME(mirrored)(NAME(minus)(a, d)));
  }
  for (; 2 * k <= half; k++) {
    Number a = x[k], b = {x[half - k].re, -x[half - k].im}, factor = {w[k].re, w[k].im * sign};
    Number gap = {a.re - b.re, a.im - b.im};
    Number d = {gap.re * factor.re - gap.im * factor.im, gap.re * factor.im + gap.im * factor.re};
    y[k] = (Number){b.re + d.re, b.im + d.im};
    y[half - k] = (Number){a.re - d.re, d.im - a.im};
  }
  if (inverse) {
    y[0] = (Number){(x[0].re + x[half].re) / 2, (x[0].re - x[half].re) / 2};
  } else {
    y[half] = (Number){x[0].re - x[0].im, 0};
    y[0] = (Number){x[0].re + x[0].im, 0};
  }
}

static const FftKernels NAME(kernels) = {
    .size = sizeof(Number),
    .lanes = LANES,
    .transform = NAME(transform),
    .multiply = NAME(multiply),
    .untangle = NAME(untangle),
};

#undef LANES
#undef PIECE_LANES
#undef Vector
#undef Number
#undef Numbers
#undef T
#undef NAME
