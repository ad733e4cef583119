// The WindowKernels for vectors of LANES elements of type T, whose least finite value is LOWEST, named by
// NAME.

#ifndef FOR_EACH_VECTOR
#define FOR_EACH(i, count) _Pragma("GCC unroll 4") for (int i = 0; i < count; i++)
#define FOR_EACH_VECTOR(v) FOR_EACH(v, vectors)
// The vectors of a pixel or a tap, from channel `c` on.
#define AT(array, index) ((Stored *)((T *)data.array + (index) * data.channels + c))
#define UNDER(array, tap) AT(array, (tap).source + i * span.advance)

// Covers a span with name_block(), which computes `vectors` vectors of channels for its pixel i. Any further arguments
// go to that.
#define OVER_SPAN(name, ...)                                                                                      \
  const Span span = *shared_span;                                                                                 \
  const WindowData data = *shared;                                                                                \
  for (int64_t i = 0; i < span.count; i++) {                                                                      \
    int64_t c = begin;                                                                                            \
    for (; c + BLOCK * LANES <= end; c += BLOCK * LANES) NAME(name##_block)(span, data, i, c, BLOCK __VA_ARGS__); \
    for (; c + 2 * LANES <= end; c += 2 * LANES) NAME(name##_block)(span, data, i, c, 2 __VA_ARGS__);             \
    if (c < end) NAME(name##_block)(span, data, i, c, 1 __VA_ARGS__);                                             \
  }
#define SPAN_LOOP(name)                                                                                   \
  static void NAME(name)(const Span *shared_span, const WindowData *shared, int64_t begin, int64_t end) { \
    OVER_SPAN(name, )                                                                                     \
  }

enum { BLOCK = 4, PIECE_PIXELS = 14, AHEAD_BYTES = 2048 };
#endif

#define Vector NAME(Vector)
#define Stored NAME(Stored)
#define Mask NAME(Mask)

typedef T Vector __attribute__((vector_size(LANES * sizeof(T))));
typedef T Stored __attribute__((vector_size(sizeof(Vector)), aligned(1), may_alias));
typedef __typeof__(((Vector){0} < (Vector){0})[0]) Mask __attribute__((vector_size(sizeof(Vector))));

// The lanes in which `x` is NaN.
ALWAYS_INLINE Mask NAME(unordered)(Vector x) {
  Vector same = x;
  return x != same;
}

ALWAYS_INLINE Vector NAME(choose)(Mask mask, Vector chosen, Vector other) {
  return (Vector)(((Mask)chosen & mask) | ((Mask)other & ~mask));
}

ALWAYS_INLINE void NAME(depthwise_input_grad_block)(Span span, WindowData data, int64_t i, int64_t c, int vectors) {
  Vector grads[BLOCK];
  FOR_EACH_VECTOR(v) grads[v] = AT(output, span.pixel + i)[v];
  FOR_EACH_TAP(tap, span) { FOR_EACH_VECTOR(v) UNDER(grad, tap)[v] += grads[v] * AT(filter, tap.index)[v]; }
}
SPAN_LOOP(depthwise_input_grad)

// The `taps` taps from `tap` on, along a row of the window, share each load of the gradient.
ALWAYS_INLINE void NAME(sum_along_span)(Span span, WindowData data, Tap tap, int64_t c, int taps, int vectors) {
  Vector sums[BLOCK][BLOCK] = {0};
  for (int64_t i = 0; i < span.count; i++) {
    FOR_EACH_VECTOR(v) {
      FOR_EACH(t, taps) {
        Tap other = {tap.source + t * span.taps[WIDTH_AXIS].source_step, 0};
        sums[t][v] += UNDER(input, other)[v] * AT(output, span.pixel + i)[v];
      }
    }
  }
  FOR_EACH(t, taps) { FOR_EACH_VECTOR(v) AT(grad, tap.index + t)[v] += sums[t][v]; }
}

ALWAYS_INLINE void NAME(sum_taps)(Span span, WindowData data, Tap *tap, int64_t c, int64_t end, int taps) {
  for (; c + BLOCK * LANES <= end; c += BLOCK * LANES) NAME(sum_along_span)(span, data, *tap, c, taps, BLOCK);
  for (; c < end; c += LANES) NAME(sum_along_span)(span, data, *tap, c, taps, 1);
  tap->source += taps * span.taps[WIDTH_AXIS].source_step;
  tap->index += taps;
}

// A long span is taken in pieces that stay in the L1 cache.
static void NAME(depthwise_filter_grad)(const Span *whole, const WindowData *shared, int64_t begin, int64_t end) {
  const WindowData data = *shared;
  for (int64_t done = 0; done < whole->count; done += PIECE_PIXELS) {
    Span span = *whole;
    span.count = min_i64(PIECE_PIXELS, whole->count - done);
    span.pixel += done;
    span.first.source += done * span.advance;
    FOR_EACH_ROW(span) {
      Tap tap = span_row(&span, plane, row);
      int64_t left = span.taps[WIDTH_AXIS].count;
      for (; left >= 3; left -= 3) NAME(sum_taps)(span, data, &tap, begin, end, 3);
      for (; left > 0; left--) NAME(sum_taps)(span, data, &tap, begin, end, 1);
    }
  }
}

// Rows are summed apart, which keeps the error of a large window small.
ALWAYS_INLINE void NAME(mean_block)(Span span, WindowData data, int64_t i, int64_t c, int vectors, Vector *zeros) {
  Vector sums[BLOCK] = {0};
  FOR_EACH_ROW(span) {
    Vector row_sums[BLOCK] = {0};
    ALONG_ROW(tap, span) { FOR_EACH_VECTOR(v) row_sums[v] += UNDER(input, tap)[v]; }
    FOR_EACH_VECTOR(v) sums[v] += row_sums[v];
  }
  FOR_EACH_VECTOR(v) {
    zeros[v] += sums[v] * 0;
    AT(output, span.pixel + i)[v] = sums[v] / (T)span_taps(&span);
  }
}

static void NAME(mean)(const Span *shared_span, const WindowData *shared, int64_t begin, int64_t end) {
  Vector zeros[BLOCK] = {0};  // until some sum is infinite or NaN
  OVER_SPAN(mean, , zeros);
  Vector all = zeros[0] + zeros[1] + zeros[2] + zeros[3];
  T total = 0;
  for (int lane = 0; lane < LANES; lane++) total += all[lane];
  if (total != 0) *data.has_nonfinite_sums = true;
}

ALWAYS_INLINE void NAME(mean_input_grad_block)(Span span, WindowData data, int64_t i, int64_t c, int vectors) {
  Vector shares[BLOCK];
  FOR_EACH_VECTOR(v) shares[v] = AT(output, span.pixel + i)[v] / (T)span_taps(&span);
  FOR_EACH_TAP(tap, span) { FOR_EACH_VECTOR(v) UNDER(grad, tap)[v] += shares[v]; }
}
SPAN_LOOP(mean_input_grad)

// The window has some tap inside the image. Of equal maxima, or of NaNs that count, it gives the bits of the first.
// The vectors lie `step` elements apart.
ALWAYS_INLINE void NAME(find_maxima)(Vector *maxima, Span span, WindowData data, int64_t i, int64_t c, int vectors,
                                     int64_t step, bool skips_nan) {
  FOR_EACH_VECTOR(v) maxima[v] = *(Stored *)((T *)UNDER(input, span.first) + v * step);
  FOR_EACH_TAP(tap, span) {
    FOR_EACH_VECTOR(v) {
      Vector x = *(Stored *)((T *)UNDER(input, tap) + v * step), best = maxima[v];
      Mask better = skips_nan ? (x > best) | NAME(unordered)(best) : ~(x <= best) & (best == maxima[v]);
      maxima[v] = NAME(choose)(better, x, best);
    }
  }
}

// One vector of channels, for BLOCK pixels at a time. A short span repeats one pixel, and the last block overlaps.
static void NAME(maximum_by_pixels)(const Span *shared_span, const WindowData *shared, int64_t c) {
  const Span span = *shared_span;
  const WindowData data = *shared;
  int64_t count = span.count < BLOCK ? 1 : BLOCK, spread = count > 1;
  for (int64_t first = 0; first < span.count; first += count) {
    int64_t i = min_i64(first, span.count - count), step = spread * span.advance * data.channels;
    Vector maxima[BLOCK];
    if (data.skips_nan) {
      NAME(find_maxima)(maxima, span, data, i, c, BLOCK, step, true);
    } else {
      NAME(find_maxima)(maxima, span, data, i, c, BLOCK, step, false);
    }
    FOR_EACH(p, BLOCK) * AT(output, span.pixel + i + p * spread) = maxima[p];
  }
}

static void NAME(maximum)(const Span *shared_span, const WindowData *shared, int64_t begin, int64_t end) {
  const Span span = *shared_span;
  const WindowData data = *shared;
  int64_t whole = end - (end - begin) % (BLOCK * LANES);
  for (int64_t i = 0; whole > begin && i < span.count; i++) {
    for (int64_t c = begin; c < whole; c += BLOCK * LANES) {
      Vector maxima[BLOCK];
      if (data.skips_nan) {
        NAME(find_maxima)(maxima, span, data, i, c, BLOCK, LANES, true);
      } else {
        NAME(find_maxima)(maxima, span, data, i, c, BLOCK, LANES, false);
      }
      FOR_EACH(v, BLOCK) AT(output, span.pixel + i)[v] = maxima[v];
    }
  }
  for (int64_t c = whole; c < end; c += LANES) NAME(maximum_by_pixels)(shared_span, shared, c);
}

// The first of equal maxima takes the whole gradient, and leaves zero for the others.
ALWAYS_INLINE void NAME(max_input_grad_block)(Span span, WindowData data, int64_t i, int64_t c, int vectors) {
  Vector maxima[BLOCK];
  Mask left[BLOCK];
  FOR_EACH_VECTOR(v) left[v] = (Mask)AT(output, span.pixel + i)[v];
  if (data.skips_nan) {
    NAME(find_maxima)(maxima, span, data, i, c, vectors, LANES, true);
    FOR_EACH_VECTOR(v) left[v] &= ~NAME(unordered)(maxima[v]);
  } else {
    NAME(find_maxima)(maxima, span, data, i, c, vectors, LANES, false);
  }
  FOR_EACH_TAP(tap, span) {
    FOR_EACH_VECTOR(v) {
      Vector x = UNDER(input, tap)[v];
      // This work leaves memory idle, and the first pass over the next windows would wait for it.
      if (v * sizeof x % 64 == 0) __builtin_prefetch((const char *)&UNDER(input, tap)[v] + AHEAD_BYTES);
      Mask found = (Mask)x == (Mask)maxima[v];
      UNDER(grad, tap)[v] += (Vector)(left[v] & found);
      left[v] &= ~found;
    }
  }
}
SPAN_LOOP(max_input_grad)

// Lanes note the ordinal of their best tap, from which both of its positions follow.
ALWAYS_INLINE void NAME(dilate_vector)(Span span, WindowData data, int64_t i, int64_t c) {
  Vector best = (Vector){0} + LOWEST;
  Mask best_ordinal = (Mask){0} - 1, ordinal = {0};
  FOR_EACH_TAP(tap, span) {
    Vector x = *UNDER(input, tap) + *AT(filter, tap.index);
    Mask better = (ordinal == 0) | (x > best) | (NAME(unordered)(x) & ~NAME(unordered)(best));
    best = NAME(choose)(better, x, best);
    best_ordinal = (ordinal & better) | (best_ordinal & ~better);
    ordinal += 1;
  }
  *AT(output, span.pixel + i) = best;
  for (int lane = 0; lane < LANES; lane++) {
    int64_t channel = c + lane, at = (span.pixel + i) * data.channels + channel;
    data.input_positions[at] = data.filter_positions[at] = -1;
    if (best_ordinal[lane] < 0) continue;
    Tap tap = span_tap(&span, (uint32_t)best_ordinal[lane]);
    data.input_positions[at] = (tap.source + i * span.advance) * data.channels + channel;
    data.filter_positions[at] = tap.index * data.channels + channel;
  }
}

static void NAME(dilate)(const Span *span, const WindowData *data, int64_t begin, int64_t end) {
  for (int64_t i = 0; i < span->count; i++) {
    for (int64_t c = begin; c < end; c += LANES) NAME(dilate_vector)(*span, *data, i, c);
  }
}

static void NAME(add_arrays)(void *sums, const void *arrays, int64_t count, int64_t length) {
  T *to = sums;
  for (const T *from = arrays; count > 0; count--, from += length) {
    int64_t j = 0;
    for (; j + LANES <= length; j += LANES) *(Stored *)(to + j) += *(const Stored *)(from + j);
    for (; j < length; j++) to[j] += from[j];
  }
}

static const WindowKernels NAME(kernels) = {
    .lanes = LANES,
    .over_span =
        {
            [LOOP_DEPTHWISE_INPUT_GRAD] = NAME(depthwise_input_grad),
            [LOOP_DEPTHWISE_FILTER_GRAD] = NAME(depthwise_filter_grad),
            [LOOP_MEAN] = NAME(mean),
            [LOOP_MEAN_INPUT_GRAD] = NAME(mean_input_grad),
            [LOOP_MAX] = NAME(maximum),
            [LOOP_MAX_INPUT_GRAD] = NAME(max_input_grad),
            [LOOP_DILATE] = NAME(dilate),
        },
    .add_arrays = NAME(add_arrays),
};

#undef Vector
#undef Stored
#undef Mask
#undef NAME
#undef LOWEST
#undef T
