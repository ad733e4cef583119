// Part of gemm_template.h: blocks of C that stay in registers.

ALWAYS_INLINE void NAME(add_rows)(Vector sums[][VECTORS], const T *x, int64_t stride, int rows) {
  UNROLLED for (int i = 0; i < rows; i++, x += stride) {
    UNROLLED for (int v = 0; v < VECTORS; v++) sums[i][v] += ((const Vector *)x)[v];
  }
}

// Adds a column of A times a row of a panel.
ALWAYS_INLINE void NAME(add_term)(Vector sums[][VECTORS], const T *a, int64_t a_stride, const T *b, int rows) {
  Vector factors[VECTORS];
  UNROLLED for (int v = 0; v < VECTORS; v++) {
    factors[v] = ((const Vector *)b)[v];
    if (PINS_FACTORS && rows > 1) IN_THIS_ORDER(factors[v]);
  }
  UNROLLED for (int i = 0; i < rows; i++) {
    UNROLLED for (int v = 0; v < VECTORS; v++) sums[i][v] += a[i * a_stride] * factors[v];
  }
}

// A strip of C with `rows` rows, in blocks that are a panel wide and stay in registers through all of k.
ALWAYS_INLINE void NAME(strip_of)(const Gemm *g, int64_t panel_stride, int rows, Lookahead *next_a, Lookahead *next_b) {
  const T *panel = g->b.data;
  // Of a few rows, the later panels are fetched.
  int64_t distance = g->b.row_stride == PANEL    ? PREFETCH_BYTES
                     : g->k <= 4 * PREFETCH_ROWS ? 2 * PANEL_BYTES
                                                 : PREFETCH_ROWS * g->b.row_stride * (int64_t)sizeof(T);
  for (int64_t j = 0; j < g->n; j += PANEL, panel += panel_stride) {
    const T *a = g->a.data, *b = panel;
    Vector sums[ROWS][VECTORS];
    UNROLLED for (int i = 0; i < rows; i++) { UNROLLED for (int v = 0; v < VECTORS; v++) sums[i][v] = (Vector){0}; }
    if (g->k >= 64) {  // long enough to fetch C meanwhile
      T *last = (T *)g->c + j + PANEL - 1;
      UNROLLED for (int i = 0; i < rows; i++) __builtin_prefetch(last + i * g->c_row_stride, 1);
    }
    int64_t left = g->k;
    do {
      int64_t terms = next_a ? min_i64(left, GEMM_TURN_TERMS) : left;
      left -= terms;
      if (next_a) look_ahead(next_a);
      if (next_b) look_ahead(next_b);
      // Unrolled, this loop is slower: gcc then spills a sum.
      do {
        UNROLLED for (int byte = 0; byte < PANEL_BYTES; byte += CACHE_LINE) {
          __builtin_prefetch((const char *)b + distance + byte);
        }
        NAME(add_term)(sums, a, g->a.row_stride, b, rows);
        a += g->a.col_stride;
        b += g->b.row_stride;
      } while (--terms);
    } while (left);
    T *c = (T *)g->c + j;
    const T *bias = g->bias;
    int64_t c_stride = g->c_row_stride;
    if (bias) NAME(add_rows)(sums, bias + j, 0, rows);
    if (g->accumulate) NAME(add_rows)(sums, c, c_stride, rows);
    UNROLLED for (int i = 0; i < rows; i++, c += c_stride) {
      Vector *row = (Vector *)c;
      UNROLLED for (int v = 0; v < VECTORS; v++) row[v] = sums[i][v];
    }
  }
}

__attribute__((noinline)) static void NAME(wide_strip)(const Gemm *g, int64_t panel_stride) {
  UNROLLED for (int rows = 1; rows <= ROWS; rows++) {
    if (g->m == rows) NAME(strip_of)(g, panel_stride, rows, NULL, NULL);
  }
}

// A full strip against packed panels, with a copy of A. Where it lies, a strip of A may crowd a few cache
// sets; in the copy its strides are also constants, which takes instructions out of the loop. With AVX-512 the
// loop has time to spare for those, and rows are read in place.
__attribute__((noinline)) static void NAME(packed_strip)(const Gemm *strip, int64_t panel_stride, Lookahead next_a,
                                                         Lookahead *next_b) {
  _Alignas(64) T copy[ROWS * DEPTH];
  const T *a = strip->a.data;
  Gemm g = *strip;
  g.b.row_stride = PANEL;
  if (g.a.col_stride == 1) {
    if (SIMD_BYTES < 64) {
      for (int i = 0; i < ROWS; i++) memcpy(copy + i * DEPTH, a + i * g.a.row_stride, g.k * sizeof(T));
      g.a = (Matrix){copy, DEPTH, 1};
    }
    NAME(strip_of)(&g, panel_stride, ROWS, &next_a, next_b);
  } else {
    for (int64_t p = 0; p < g.k; p++) memcpy(copy + p * ROWS, a + p * g.a.col_stride, ROWS * sizeof(T));
    g.a = (Matrix){copy, 1, ROWS};
    NAME(strip_of)(&g, panel_stride, ROWS, &next_a, next_b);
  }
}

// Adds a row whose last vector has only `bytes`.
ALWAYS_INLINE void NAME(add_edge)(Vector *sums, const T *x, int vectors, int64_t bytes) {
  UNROLLED for (int v = 0; v < vectors - 1; v++) sums[v] += ((const Vector *)x)[v];
  sums[vectors - 1] += (Vector)load_first(x + (vectors - 1) * LANES, bytes);
}

// All rows of a C that is narrower than a panel, against a packed one. Rows past the edge repeat the last.
ALWAYS_INLINE void NAME(edge_of)(const Gemm *restrict g, int vectors) {
  int64_t bytes = (g->n - (vectors - 1) * LANES) * sizeof(T);
  for (int64_t first = 0; first < g->m; first += ROWS) {
    int64_t rows = g->m - first, at = 0;
    const T *a[ROWS];
    Vector sums[ROWS][VECTORS];
    UNROLLED for (int i = 0; i < ROWS; i++) {
      a[i] = (const T *)g->a.data + (first + min_i64(i, rows - 1)) * g->a.row_stride;
      UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] = (Vector){0};
    }
    const Vector *b = g->b.data, *end = b + g->k * VECTORS;
    do {
      UNROLLED for (int i = 0; i < ROWS; i++) {
        UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] += a[i][at] * b[v];
      }
      at += g->a.col_stride;
    } while ((b += VECTORS) < end);
    if (g->bias) UNROLLED for (int i = 0; i < ROWS; i++) NAME(add_edge)(sums[i], g->bias, vectors, bytes);
    T *c = (T *)g->c + first * g->c_row_stride;
    // A load waits long for an earlier store of a part of a vector that overlaps it, so all loads come first.
    UNROLLED for (int i = 0; i < ROWS; i++) {
      if (g->accumulate) NAME(add_edge)(sums[i], c + min_i64(i, rows - 1) * g->c_row_stride, vectors, bytes);
    }
    UNROLLED for (int i = 0; i < ROWS; i++, c += g->c_row_stride) {
      if (i >= rows) break;
      UNROLLED for (int v = 0; v < vectors - 1; v++)((Vector *)c)[v] = sums[i][v];
      store_first(c + (vectors - 1) * LANES, (Words)sums[i][vectors - 1], bytes);
    }
  }
}

__attribute__((noinline)) static void NAME(edge)(const Gemm *g) {
  UNROLLED for (int vectors = 1; vectors <= VECTORS; vectors++) {
    if (divide_up(g->n, LANES) == vectors) NAME(edge_of)(g, vectors);
  }
}

static void NAME(by_panels)(const Gemm *g, int64_t panel_stride, const void *last_panel, Lookahead *next_b) {
  Gemm strip = *g, edge = *g;
  edge.n %= PANEL;
  edge.b.data = last_panel;
  strip.n -= edge.n;
  if (strip.n == 0) {
    NAME(edge)(&edge);
    return;
  }
  if (g->bias) edge.bias = (const T *)g->bias + strip.n;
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
        next_a = lookahead_of(next, ROWS, g->k, sizeof(T), strip.n / PANEL * divide_up(g->k, GEMM_TURN_TERMS));
      }
      NAME(packed_strip)(&strip, panel_stride, next_a, next_b);
    } else {
      NAME(wide_strip)(&strip, panel_stride);
    }
    edge.m = strip.m, edge.a.data = a, edge.c = (T *)strip.c + strip.n;
    if (edge.n) NAME(edge)(&edge);
  }
}
