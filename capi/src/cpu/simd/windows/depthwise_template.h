// The loop of a depthwise convolution for elements of type T, named by NAME. It takes DEPTHWISE_PIXELS neighbours at a
// time down a band of rows, for each few channels. Each output adds its taps in row-major order, and skips those
// outside the image.

typedef Vector NAME(Pixels)[DEPTHWISE_PIXELS][DEPTHWISE_VECTORS];

#define EACH_PIXEL UNROLLED for (int p = 0; p < DEPTHWISE_PIXELS; p++)
#define EACH_VECTOR UNROLLED for (int v = 0; v < depthwise_vectors(taps); v++)
#define LOAD(from) NAME(load)((const T *)(from) + v * block.second, block.lanes)

// Adds `taps` adjacent taps, the first of which lies over column x. With several, each load of the input serves all the
// outputs whose windows cover it.
ALWAYS_INLINE void NAME(add_taps)(NAME(Pixels) sums, DepthwiseBlock block, const T *input, const T *filter, int64_t x,
                                  int taps, int64_t stride) {
  Vector weights[MOST_ADJACENT_TAPS][DEPTHWISE_VECTORS];
  UNROLLED for (int t = 0; t < taps; t++) { EACH_VECTOR weights[t][v] = LOAD(filter + t * block.channels); }
  int spacing = taps > 1 ? stride : 1;
  int64_t step = taps > 1 ? 1 : stride;
  uintptr_t at = (uintptr_t)input + (uintptr_t)x * block.channels * sizeof(T);
  UNROLL for (int j = 0; j < (DEPTHWISE_PIXELS - 1) * spacing + taps; j++) {
    if (LIKELY((uint64_t)x < (uint64_t)block.input_width)) {
      EACH_VECTOR {
        Vector pixel = LOAD(at);
        IN_THIS_ORDER(pixel);
        UNROLLED for (int t = taps - 1; t >= 0; t--) {
          int p = (j - t) / spacing;
          if (j >= t && (j - t) % spacing == 0 && p < DEPTHWISE_PIXELS) sums[p][v] += pixel * weights[t][v];
        }
      }
    }
    x += step;
    at += (uintptr_t)step * block.channels * sizeof(T);
    IN_REGISTER(x);
    IN_REGISTER(at);
  }
}

// The first pixel's vectors start at element `at` of the output, which is in channel c.
ALWAYS_INLINE void NAME(store_pixels)(NAME(Pixels) sums, const DepthwiseBand *band, DepthwiseBlock block, int64_t at,
                                      int64_t c, int64_t count, int taps) {
  const Finish *finish = &band->finish;
  if (NAME(scales)(finish)) {
    EACH_VECTOR {
      Vector scale = LOAD((const T *)finish->scale + c);
      EACH_PIXEL sums[p][v] = NAME(scaled)(sums[p][v], scale);
    }
  }
  if (finish->bias) {
    EACH_VECTOR {
      Vector bias = LOAD((const T *)finish->bias + c);
      EACH_PIXEL sums[p][v] += bias;
    }
  }
  if (NAME(rectifies)(finish)) {
    EACH_PIXEL { EACH_VECTOR sums[p][v] = NAME(rectified)(sums[p][v], finish->ceiling); }
  }
  T *to = (T *)band->output + at;
  EACH_PIXEL {
    if (p > 0 && UNLIKELY(p == count)) break;
    EACH_VECTOR NAME(store)(to + v * block.second, sums[p][v], block.lanes);
    to += block.channels;
    IN_REGISTER(to);
  }
}

// Asks for the pixels under one row of a block's windows.
ALWAYS_INLINE void NAME(prefetch_pixels)(uintptr_t at, DepthwiseBlock block, int taps, int64_t stride) {
  UNROLL for (int j = 0; j < (DEPTHWISE_PIXELS - 1) * stride + taps; j++) {
    for (int byte = 0; byte < depthwise_vectors(taps) * SIMD_BYTES; byte += LINE_BYTES)
      __builtin_prefetch((const char *)at + byte);
    at += block.channels * sizeof(T);
    IN_REGISTER(at);
  }
}

ALWAYS_INLINE void NAME(prefetch_taps)(const DepthwiseBand *band, int64_t c, int count) {
  for (int64_t tap = 0; tap < band->taps; tap++) {
    uintptr_t at = (uintptr_t)band->filter + (tap * band->channels + c) * sizeof(T);
    for (int byte = 0; byte < count * (int)sizeof(T); byte += LINE_BYTES) __builtin_prefetch((const char *)at + byte);
  }
}

// With several `taps` at a time, the images are flat and have a vector of channels at least. The last vectors then
// overlap. Each input row is read from beyond the L1 cache once, when the block before has asked for it.
ALWAYS_INLINE void NAME(depthwise_band)(const DepthwiseBand *band, int taps, int64_t stride) {
  const WindowAxis *width = band->width;
  DepthwiseBlock block = {band->channels, width->input, LANES, LANES};
  int64_t input_row = width->input * block.channels, filter_row = width->taps * block.channels;
  int64_t input_step = band->rows->taps[HEIGHT_AXIS].source_step * input_row, chunk = depthwise_vectors(taps) * LANES;
  int64_t last = band->last_channel;
  for (int64_t first = band->begin; first < band->end; first += DEPTHWISE_PIXELS) {
    int64_t x = first * stride - width->before;
    for (int64_t c = band->first_channel; c < last; c += chunk) {
      int64_t ahead = c + chunk < last ? x * block.channels + c + chunk
                                       : (x + DEPTHWISE_PIXELS * stride) * block.channels + band->first_channel;
      if (taps > 1 && first == band->begin) NAME(prefetch_taps)(band, c + 2 * chunk, chunk);
      int64_t asked = -1;  // the last input row
      if (taps > 1) c = min_i64(c, last - LANES);
      if (taps > 1) block.second = min_i64(LANES, last - LANES - c);
      if (taps == 1) block.lanes = min_i64(LANES, last - c);
      int64_t at = (band->rows->pixel * width->output + first) * block.channels + c;
      for (const Span *span = band->rows; span < band->rows + band->count;
           span++, at += width->output * block.channels) {
        NAME(Pixels) sums = {0};
        for (int64_t plane = 0; plane < (taps > 1 ? 1 : span->taps[DEPTH_AXIS].count); plane++) {
          Tap tap = span_row(span, plane, 0);
          int64_t offset = tap.source * input_row;
          const T *filter = (const T *)band->filter + tap.index * filter_row + c;
          KEEP_LOOP for (int64_t left = span->taps[HEIGHT_AXIS].count; left > 0;
                         left--, offset += input_step, filter += filter_row) {
            if (taps > 1 && offset > asked) {
              NAME(prefetch_pixels)((uintptr_t)band->input + (offset + ahead) * sizeof(T), block, taps, stride);
              asked = offset;
            }
            for (int64_t t = 0; t < (taps > 1 ? 1 : width->taps); t++) {
              NAME(add_taps)(sums, block, (const T *)band->input + offset + c, filter + t * block.channels,
                             x + t * width->dilation, taps, stride);
            }
          }
        }
        NAME(store_pixels)(sums, band, block, at, c, band->end - first, taps);
      }
    }
  }
}

#undef EACH_PIXEL
#undef EACH_VECTOR
#undef LOAD

#define DEPTHWISE_FUNCTION(taps, stride)                                                               \
  __attribute__((noinline)) static void NAME(depthwise_##taps##_##stride)(const DepthwiseBand *band) { \
    NAME(depthwise_band)(band, taps, stride);                                                          \
  }
#define DEPTHWISE_CASE(count, step) \
  if (width->taps == count && width->stride == step) return NAME(depthwise_##count##_##step)(band);
FOR_EACH_COMMON_WIDTH(DEPTHWISE_FUNCTION)

static void NAME(depthwise)(const DepthwiseBand *band) {
  const WindowAxis *width = band->width;
  if (width->dilation == 1 && band->last_channel - band->first_channel >= LANES && band->is_flat) {
    FOR_EACH_COMMON_WIDTH(DEPTHWISE_CASE)
  }
  NAME(depthwise_band)(band, 1, width->stride);
}
