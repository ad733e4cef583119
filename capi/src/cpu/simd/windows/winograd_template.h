// The WinogradKernels for elements of type T, named by NAME. Along one axis, four pixels d and three taps g give
//
//   m = (d0 - d2, d1 + d2, d2 - d1, d1 - d3) * (g0, (g0 + g1 + g2) / 2, (g0 - g1 + g2) / 2, g2)
//
// and the two outputs are m0 + m1 + m2 and m1 - m2 - m3. Each transform does that down and then across.

ALWAYS_INLINE void NAME(mix_pixels)(Vector m[4], Vector d0, Vector d1, Vector d2, Vector d3) {
  m[0] = d0 - d2;
  m[1] = d1 + d2;
  m[2] = d2 - d1;
  m[3] = d1 - d3;
}

ALWAYS_INLINE void NAME(mix_taps)(Vector m[4], Vector g0, Vector g1, Vector g2) {
  Vector ends = (g0 + g2) * (T)0.5;
  m[0] = g0;
  m[1] = ends + g1 * (T)0.5;
  m[2] = ends - g1 * (T)0.5;
  m[3] = g2;
}

ALWAYS_INLINE void NAME(store_points)(T *points, int64_t point_step, int row, const Vector m[4]) {
  UNROLLED for (int x = 0; x < 4; x++) * (Stored *)(points + (4 * row + x) * point_step) = m[x];
}

ALWAYS_INLINE void NAME(tile_vector)(T *points, int64_t point_step, const T *input, const int64_t *pixels,
                                     bool is_inside, int count) {
  Vector columns[4][4], m[4];
  UNROLLED for (int x = 0; x < 4; x++) {
    UNROLLED for (int y = 0; y < 4; y++) {
      int64_t at = pixels[4 * y + x];
      m[y] = is_inside || at >= 0 ? NAME(load)(input + at, count) : (Vector){0};
    }
    NAME(mix_pixels)(columns[x], m[0], m[1], m[2], m[3]);
  }
  UNROLLED for (int y = 0; y < 4; y++) {
    NAME(mix_pixels)(m, columns[0][y], columns[1][y], columns[2][y], columns[3][y]);
    NAME(store_points)(points, point_step, y, m);
  }
}

static void NAME(transform_tiles)(const WinogradPoints *shared, const void *input, int64_t (*pixels)[WINOGRAD_POINTS],
                                  int64_t n) {
  const WinogradPoints points = *shared;
  for (int64_t i = 0; i < points.tiles; i++) {
    T *to = (T *)points.data + points.rows[i];
    const T *from = input, *end = from + n;
    bool is_inside = pixels[i][0] >= 0 && pixels[i][WINOGRAD_POINTS - 1] >= 0;
    for (; is_inside && end - from >= LANES; from += LANES, to += STRIP_ROWS * LANES)
      NAME(tile_vector)(to, points.step, from, pixels[i], true, LANES);
    for (int64_t left = end - from; left > 0; left -= LANES, to += STRIP_ROWS * LANES)
      NAME(tile_vector)(to, points.step, end - left, pixels[i], false, min_i64(LANES, left));
  }
}

ALWAYS_INLINE void NAME(filter_vector)(T *points, int64_t point_step, const T *taps, int64_t tap_step, int64_t count) {
  Vector columns[3][4], m[4];
  UNROLLED for (int x = 0; x < 3; x++) {
    UNROLLED for (int y = 0; y < 3; y++) m[y] = NAME(load)(taps + (3 * y + x) * tap_step, count);
    NAME(mix_taps)(columns[x], m[0], m[1], m[2]);
  }
  UNROLLED for (int y = 0; y < 4; y++) {
    NAME(mix_taps)(m, columns[0][y], columns[1][y], columns[2][y]);
    NAME(store_points)(points, point_step, y, m);
  }
}

static void NAME(transform_filter)(void *points, int64_t point_step, int64_t panel, const void *taps, int64_t tap_step,
                                   int64_t row_step, int64_t k, int64_t n) {
  for (int64_t p = 0; p < k; p++) {
    T *to = (T *)points + p * panel;
    const T *from = (const T *)taps + p * row_step;
    int64_t j = 0;
    for (; j + LANES <= n; j += LANES) {
      NAME(filter_vector)(to + j / PANEL * PANEL * k + j % PANEL, point_step, from + j, tap_step, LANES);
    }
    if (j < n) NAME(filter_vector)(to + j / PANEL * PANEL * k + j % PANEL, point_step, from + j, tap_step, n - j);
  }
}

static bool NAME(transform_outputs)(void *result, const int64_t (*pixels)[WINOGRAD_OUTPUTS],
                                    const WinogradPoints *shared_points, const Finish *shared_finish, int64_t n) {
  const WinogradPoints points = *shared_points;
  const Finish finish = *shared_finish;
  Vector zeros = {0};  // until some sum is infinite or NaN
  for (int64_t tile = 0; tile < points.tiles; tile++) {
    for (int64_t j = 0; j < n; j += LANES) {
      const T *from = (const T *)points.data + points.rows[tile] + j;
      Vector rows[2][4], m[4], more_zeros = {0};
      UNROLLED for (int x = 0; x < 4; x++) {
        UNROLLED for (int y = 0; y < 4; y++) m[y] = *(const Stored *)(from + (4 * y + x) * points.step);
        rows[0][x] = m[0] + m[1] + m[2];
        rows[1][x] = m[1] - m[2] - m[3];
      }
      int count = min_i64(LANES, n - j);
      UNROLLED for (int i = 0; i < WINOGRAD_OUTPUTS; i++) {
        const Vector *r = rows[i / 2];
        Vector sum = i % 2 ? r[1] - r[2] - r[3] : r[0] + r[1] + r[2];
        more_zeros += sum * 0;
        int64_t pixel = pixels[tile][i], at = pixel + j;
        if (pixel >= 0) NAME(store)((T *)result + at, NAME(finished)(sum, &finish, at, j, count), count);
      }
      zeros += more_zeros;
    }
  }
  T total = 0;
  UNROLLED for (int lane = 0; lane < LANES; lane++) total += zeros[lane];
  return total == 0;
}

static const WinogradKernels NAME(winograd) = {NAME(transform_tiles), NAME(transform_filter), NAME(transform_outputs)};
