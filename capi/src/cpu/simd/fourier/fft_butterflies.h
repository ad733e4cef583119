// Part of fft_template.h: the stages of a network.

// The transform of `radix` values, stored `span` apart. Outputs k and radix - k share their real products.
ALWAYS_INLINE void NAME(odd_butterfly)(Numbers *y, int64_t span, Numbers *x, int radix, const Number *roots) {
  int half = radix / 2;
  Numbers total = x[0];
  for (int r = 1; r <= half; r++) {
    Numbers sum = NAME(plus)(x[r], x[radix - r]);
    x[radix - r] = NAME(minus)(x[r], x[radix - r]);
    x[r] = sum;
    total = NAME(plus)(total, sum);
  }
  y[0] = total;
  for (int k = 1; k <= half; k++) {
    Numbers even = NAME(plus)(x[0], NAME(scaled)(x[1], roots[k].re));
    Numbers odd = NAME(scaled)(x[radix - 1], roots[k].im);
    for (int r = 2, power = k; r <= half; r++) {
      power += power + k < radix ? k : k - radix;
      even = NAME(plus)(even, NAME(scaled)(x[r], roots[power].re));
      odd = NAME(plus)(odd, NAME(scaled)(x[radix - r], roots[power].im));
    }
    y[k * span] = NAME(plus_i)(even, odd);
    y[(radix - k) * span] = NAME(minus_i)(even, odd);
  }
}

// `x` is room for `radix` values. NULL twiddles are all 1.
ALWAYS_INLINE void NAME(butterfly)(Numbers *y, int64_t span, Numbers *x, int radix, const Number *twiddles,
                                   const Number *roots) {
  x[0] = y[0];
  for (int r = 1; r < radix; r++) x[r] = twiddles ? NAME(turned)(y[r * span], twiddles[r - 1]) : y[r * span];
  if (radix % 2) {
    NAME(odd_butterfly)(y, span, x, radix, roots);
  } else if (radix == 2) {
    y[0] = NAME(plus)(x[0], x[1]);
    y[span] = NAME(minus)(x[0], x[1]);
  } else {
    Numbers even_sum = NAME(plus)(x[0], x[2]), even_gap = NAME(minus)(x[0], x[2]);
    Numbers odd_sum = NAME(plus)(x[1], x[3]), odd_gap = NAME(minus)(x[1], x[3]);
    y[0] = NAME(plus)(even_sum, odd_sum);
    y[span] = NAME(minus_i)(even_gap, odd_gap);
    y[2 * span] = NAME(minus)(even_sum, odd_sum);
    y[3 * span] = NAME(plus_i)(even_gap, odd_gap);
  }
}

ALWAYS_INLINE void NAME(stage_of_radix)(Numbers *y, int64_t length, const FftStage *stage, int radix, Numbers *x) {
  const Number *twiddles = stage->twiddles, *roots = stage->roots;
  int64_t span = stage->span;
  for (const Numbers *end = y + length; y < end; y += radix * span) {
    NAME(butterfly)(y, span, x, radix, NULL, roots);
    for (int64_t j = 1; j < span; j++) NAME(butterfly)(y + j, span, x, radix, &twiddles[j * (radix - 1)], roots);
  }
}

static __attribute__((noinline)) void NAME(any_odd_stage)(Numbers *y, int64_t length, const FftStage *stage) {
  Numbers x[FFT_MAX_RADIX];
  if (stage->radix % 2 == 1 && stage->radix > 5) NAME(stage_of_radix)(y, length, stage, stage->radix, x);
}

// The common radices are constants, which keeps their values in registers.
static void NAME(run_stage)(Numbers *y, int64_t length, const FftStage *stage) {
  Numbers x[5];
  switch (stage->radix) {
    case 2: NAME(stage_of_radix)(y, length, stage, 2, x); break;
    case 3: NAME(stage_of_radix)(y, length, stage, 3, x); break;
    case 4: NAME(stage_of_radix)(y, length, stage, 4, x); break;
    case 5: NAME(stage_of_radix)(y, length, stage, 5, x); break;
    default: NAME(any_odd_stage)(y, length, stage);
  }
}

// Depth first, down to blocks that fit the L1 cache.
static void NAME(run_network)(Numbers *y, const FftStage *stages, int count) {
  if (count == 0) return;
  const FftStage *last = &stages[count - 1];
  int64_t length = last->radix * last->span;
  if (length * sizeof(Numbers) <= BLOCK_BYTES) {
    for (int i = 0; i < count - 1; i++) NAME(run_stage)(y, length, &stages[i]);
  } else {
    for (int r = 0; r < last->radix; r++) NAME(run_network)(y + r * last->span, stages, count - 1);
  }
  NAME(run_stage)(y, length, last);
}
