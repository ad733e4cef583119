// Part of fft_template.h: moving signals between memory and the lanes of vectors.

// Interleaves two vectors, piece by piece.
ALWAYS_INLINE Numbers NAME(zipped)(Vector a, Vector b) {
  return (Numbers){__builtin_shufflevector(a, b, NAME(ZIP_LOW)), __builtin_shufflevector(a, b, NAME(ZIP_HIGH))};
}

ALWAYS_INLINE Numbers NAME(load_adjacent)(const void *numbers) {
  const char *at = numbers;
  Numbers x = NAME(zipped)((Vector)LOAD_PIECES(at, at + 2 * PIECE_BYTES),
                           (Vector)LOAD_PIECES(at + PIECE_BYTES, at + 3 * PIECE_BYTES));
  return PIECE_LANES == 2 ? x : NAME(zipped)(x.re, x.im);
}

ALWAYS_INLINE void NAME(store_adjacent)(void *numbers, Numbers x) {
  char *at = numbers;
  x = NAME(zipped)(x.re, x.im);
  STORE_PIECES(at, at + 2 * PIECE_BYTES, x.re);
  STORE_PIECES(at + PIECE_BYTES, at + 3 * PIECE_BYTES, x.im);
}

// Transposes each piece of PIECE_LANES vectors.
ALWAYS_INLINE void NAME(transpose)(Vector v[4]) {
  for (int round = 1; round < PIECE_LANES; round *= 2) {
    Numbers pairs[2];
    for (int i = 0; i < PIECE_LANES / 2; i++) pairs[i] = NAME(zipped)(v[i], v[i + PIECE_LANES / 2]);
    for (int i = 0; i < PIECE_LANES; i++) v[i] = i % 2 ? pairs[i / 2].im : pairs[i / 2].re;
  }
}

ALWAYS_INLINE void NAME(find_signals)(char *starts[LANES], Signals signals, int count, void *spare) {
  for (int lane = 0; lane < LANES; lane++) starts[lane] = lane < count ? signals.data + lane * signals.stride : spare;
}

static void NAME(load_signals)(Numbers *x, const FftPass *pass, int count) {
  const int64_t *positions = pass->network->positions;
  int64_t length = pass->network->length, j = 0;
  Signals from = pass->from;
  Vector *re = (Vector *)x + pass->swap_from, *im = (Vector *)x + !pass->swap_from;
  char *starts[LANES];
  NAME(find_signals)(starts, from, count, from.data);
  if (from.stride == sizeof(Number) && count == LANES) {
    for (; j < length; j++) {
      __builtin_prefetch(from.data + (j + PREFETCH_SAMPLES) * from.step);
      Numbers sample = NAME(load_adjacent)(from.data + j * from.step);
      re[2 * positions[j]] = sample.re;
      im[2 * positions[j]] = sample.im;
    }
  } else if (from.step == sizeof(Number)) {
    for (; j + PIECE_LANES / 2 <= length; j += PIECE_LANES / 2) {
      Vector v[4];
      for (int i = 0; i < PIECE_LANES; i++) {
        v[i] = (Vector)LOAD_PIECES((Number *)starts[i] + j, (Number *)starts[i + PIECE_LANES] + j);
      }
      NAME(transpose)(v);
      for (int i = 0; i < PIECE_LANES / 2; i++) {
        re[2 * positions[j + i]] = v[2 * i];
        im[2 * positions[j + i]] = v[2 * i + 1];
      }
    }
  }
  for (; j < length; j++) {
    x[positions[j]] = (Numbers){0};
    for (int lane = 0; lane < count; lane++) {
      const Number *number = (const Number *)(starts[lane] + j * from.step);
      re[2 * positions[j]][lane] = number->re;
      im[2 * positions[j]][lane] = number->im;
    }
  }
}

static void NAME(store_signals)(Numbers *x, const FftPass *pass, int count) {
  int64_t length = pass->network->length, k = 0;
  Signals to = pass->to;
  T scale = (T)pass->scale;
  const Vector *re = (const Vector *)x + pass->swap_to, *im = (const Vector *)x + !pass->swap_to;
  char *starts[LANES];
  NAME(find_signals)(starts, to, count, x + length);
  if (to.stride == sizeof(Number) && count == LANES) {
    for (; k < length; k++) {
      __builtin_prefetch(to.data + (k + PREFETCH_SAMPLES) * to.step, 1);
      NAME(store_adjacent)(to.data + k * to.step, (Numbers){re[2 * k] * scale, im[2 * k] * scale});
    }
  } else if (to.step == sizeof(Number)) {
    for (; k + PIECE_LANES / 2 <= length; k += PIECE_LANES / 2) {
      Vector v[4];
      for (int i = 0; i < PIECE_LANES; i++) v[i] = (i % 2 ? im : re)[2 * (k + i / 2)] * scale;
      NAME(transpose)(v);
      for (int i = 0; i < PIECE_LANES; i++) {
        STORE_PIECES((Number *)starts[i] + k, (Number *)starts[i + PIECE_LANES] + k, v[i]);
      }
    }
  }
  for (; k < length; k++) {
    for (int lane = 0; lane < count; lane++) {
      *(Number *)(starts[lane] + k * to.step) = (Number){re[2 * k][lane] * scale, im[2 * k][lane] * scale};
    }
  }
}
