// Part of gemm_template.h: blocks of C that stay in registers.

ALWAYS_INLINE void NAME(add_rows)(Vector sums[][VECTORS], const T *x, int64_t stride, int rows, int vectors) {
  UNROLLED for (int i = 0; i < rows; i++, x += stride) {
    UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] += ((const Vector *)x)[v];
  }
}

// A strip of C with `rows` rows, in blocks that are `vectors` wide and stay in registers through all of k.
ALWAYS_INLINE void NAME(strip_of)(const Gemm *g, int64_t panel_stride, int rows, int vectors, Lookahead *next_a,
                                  Lookahead *next_b) {
  const T *panel = g->b.data;
  int64_t distance = g->b.row_stride == PANEL ? PREFETCH_BYTES : 2 * PANEL_BYTES;
  for (int64_t j = 0; j < g->n; j += vectors * LANES, panel += panel_stride) {
    const T *a = g->a.data, *b = panel;
    Vector sums[ROWS][VECTORS];
    UNROLLED for (int i = 0; i < rows; i++) { UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] = (Vector){0}; }
    if (next_a) look_ahead(next_a);
    if (next_b) look_ahead(next_b);
    int64_t terms = g->k;
    if (terms >= 64) {  // long enough to fetch C meanwhile
      T *last = (T *)g->c + j + PANEL - 1;
      UNROLLED for (int i = 0; i < rows; i++) __builtin_prefetch(last + i * g->c_row_stride, 1);
    }
    // Unrolled, this loop is slower: gcc then spills a sum.
    do {
      UNROLLED for (int byte = 0; byte < vectors * SIMD_BYTES; byte += CACHE_LINE) {
        __builtin_prefetch((const char *)b + distance + byte);
      }
      UNROLLED for (int i = 0; i < rows; i++) {
        UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] += a[i * g->a.row_stride] * ((const Vector *)b)[v];
      }
      a += g->a.col_stride;
      b += g->b.row_stride;
    } while (--terms);
    T *c = (T *)g->c + j;
    const T *bias = g->bias;
    int64_t c_stride = g->c_row_stride;
    if (bias) NAME(add_rows)(sums, bias + j, 0, rows, vectors);
    if (g->accumulate) NAME(add_rows)(sums, c, c_stride, rows, vectors);
    UNROLLED for (int i = 0; i < rows; i++, c += c_stride) {
      Vector *row = (Vector *)c;
      UNROLLED for (int v = 0; v < vectors; v++) row[v] = sums[i][v];
    }
  }
}

ALWAYS_INLINE void NAME(strip_by_rows)(const Gemm *g, int64_t panel_stride, int vectors) {
  UNROLLED for (int rows = 1; rows <= ROWS; rows++) {
    if (g->m == rows) NAME(strip_of)(g, panel_stride, rows, vectors, NULL, NULL);
  }
}

__attribute__((noinline)) static void NAME(wide_strip)(const Gemm *g, int64_t panel_stride) {
  NAME(strip_by_rows)(g, panel_stride, VECTORS);
}

// A full strip against packed panels, with a copy of A. Where it lies, a strip of A may crowd a few cache
// sets; in the copy its strides are also constants, which takes instructions out of the loop.
__attribute__((noinline)) static void NAME(packed_strip)(const Gemm *strip, int64_t panel_stride, Lookahead next_a,
                                                         Lookahead *next_b) {
  _Alignas(64) T copy[ROWS * GEMM_MAX_DEPTH];
  const T *a = strip->a.data;
  Gemm g = *strip;
  g.b.row_stride = PANEL;
  if (g.a.col_stride == 1) {
    for (int i = 0; i < ROWS; i++) memcpy(copy + i * GEMM_MAX_DEPTH, a + i * g.a.row_stride, g.k * sizeof(T));
    g.a = (Matrix){copy, GEMM_MAX_DEPTH, 1};
    NAME(strip_of)(&g, panel_stride, ROWS, VECTORS, &next_a, next_b);
  } else {
    for (int64_t p = 0; p < g.k; p++) memcpy(copy + p * ROWS, a + p * g.a.col_stride, ROWS * sizeof(T));
    g.a = (Matrix){copy, 1, ROWS};
    NAME(strip_of)(&g, panel_stride, ROWS, VECTORS, &next_a, next_b);
  }
}

// The end of a strip, narrower than a panel, is computed in a padded copy.
static void NAME(strip_end)(const Gemm *g, int64_t first, int64_t width, const T *panel, const T *bias) {
  _Alignas(SIMD_BYTES) T block[ROWS][PANEL];
  T *c = (T *)g->c + first;
  for (int i = 0; g->accumulate && i < g->m; i++) {
    memset(block[i], 0, PANEL_BYTES);
    copy_short(block[i], c + i * g->c_row_stride, width * sizeof(T));
  }
  Gemm end = {g->dtype, g->m, width, g->k, g->a, {panel, PANEL, 1}, block, PANEL, bias, g->accumulate, NULL};
  if (width > PANEL / 2) {
    NAME(wide_strip)(&end, 0);
  } else {
    NAME(strip_by_rows)(&end, LANES, 1);
  }
  for (int i = 0; i < g->m; i++) copy_short(c + i * g->c_row_stride, block[i], width * sizeof(T));
}

static void NAME(by_panels)(const Gemm *g, int64_t panel_stride, const void *last_panel, Lookahead *next_b) {
  int64_t left_over = g->n % PANEL;
  Gemm strip = *g;
  strip.n -= left_over;
  T last_bias[PANEL] = {0};
  if (g->bias) copy_short(last_bias, (const T *)g->bias + strip.n, left_over * sizeof(T));
  bool copy_a = g->b.row_stride == PANEL && g->n >= 2 * PANEL && (g->a.row_stride == 1 || g->a.col_stride == 1);

  for (int64_t i = 0; i < g->m; i += strip.m) {
    // Two strips of middling height are faster than a full one and a sliver.
    strip.m = g->m - i > ROWS && g->m - i < ROWS + ROWS / 2 ? ROWS - ROWS / 3 : min_i64(ROWS, g->m - i);
    const T *a = (const T *)g->a.data + i * g->a.row_stride;
    strip.a = (Matrix){a, g->a.row_stride, g->a.col_stride};
    strip.c = (T *)g->c + i * g->c_row_stride;
    if (copy_a && strip.m == ROWS) {
      Lookahead next_a = {0};
      if (g->m * g->k * sizeof(T) > GEMM_L1_BYTES) {
        Matrix next = {a + ROWS * g->a.row_stride, g->a.row_stride, g->a.col_stride};
        next_a = lookahead_of(next, ROWS, g->k, sizeof(T), strip.n / PANEL);
      }
      NAME(packed_strip)(&strip, panel_stride, next_a, next_b);
    } else if (strip.n) {
      NAME(wide_strip)(&strip, panel_stride);
    }
    if (left_over) NAME(strip_end)(&strip, strip.n, left_over, last_panel, g->bias ? last_bias : NULL);
  }
}
