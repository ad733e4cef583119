// Part of gemm_template.h: products that read B where it lies, because each element is used only a few times.

// Four columns at a time. Those past the edge repeat the last one.
static void NAME(by_scalars)(const Gemm *restrict g) {
  for (int64_t j = 0; j < g->n; j += 4) {
    int64_t last = min_i64(3, g->n - 1 - j), offsets[4];
    UNROLLED for (int q = 0; q < 4; q++) offsets[q] = (j + min_i64(q, last)) * g->b.col_stride;
    for (int64_t i = 0; i < g->m; i++) {
      const T *a = (const T *)g->a.data + i * g->a.row_stride;
      const Stored *b = g->b.data;
      T sums[4] = {0};
      for (int64_t p = 0; p < g->k; p++, a += g->a.col_stride, b += g->b.row_stride) {
        // 1u keeps narrow integers from being promoted to int, which may not overflow.
        UNROLLED for (int q = 0; q < 4; q++) sums[q] += 1u * *a * WIDEN(b[offsets[q]]);
      }
      UNROLLED for (int q = 0; q < 4; q++) {
        if (q <= last) NAME(finish)(g, i, j + q, sums[q]);
      }
    }
  }
}

#if SIMD_BYTES == 64
// Adds the halves of each vector, and interleaves the results.
ALWAYS_INLINE Vector NAME(fold_pair)(Vector a, Vector b) {
  return (Vector)zip((Words)a, (Words)b, 0, sizeof(T)) + (Vector)zip((Words)a, (Words)b, 1, sizeof(T));
}
#endif

// Sets totals[j] to the sum of the lanes of sums[j].
ALWAYS_INLINE void NAME(sum_lanes)(Quad *totals, const Vector sums[4]) {
#if SIMD_BYTES == 64
  if (sizeof(T) >= 4) {
    Vector mixed = NAME(fold_pair)(NAME(fold_pair)(sums[0], sums[2]), NAME(fold_pair)(sums[1], sums[3]));
    const Quad *parts = (const Quad *)&mixed;
    *totals =
        LANES == 8 ? parts[0] + parts[1] : (parts[0] + parts[2 % (LANES / 4)]) + (parts[1] + parts[LANES / 4 - 1]);
    return;
  }
#endif
  Quad quads[4] = {0};
  UNROLLED for (int j = 0; j < 4; j++) {
    Vector sum = sums[j];
    memcpy(&quads[j], &sum, min_i64(sizeof sum, sizeof(Quad)));
    for (int lane = 4; lane < LANES; lane += 4) quads[j] += *(Quad *)((T *)&sum + lane);
  }
  NAME(transpose)(quads);
  *totals = (quads[0] + quads[1]) + (quads[2] + quads[3]);
}

__attribute__((noinline)) static void NAME(finish_dots)(const Gemm *restrict g, int64_t row, int64_t column,
                                                        int64_t spread, int rows, const Quad *totals) {
  for (int i = 0; i < rows; i++) {
    for (int64_t j = 0, at = column; j < DOT_COLUMNS && at < g->n; j++, at += spread)
      NAME(finish)(g, row + i, at, totals[i][j]);
  }
}

// `rows` rows of C from `row`, at DOT_COLUMNS columns that lie `spread` apart from `column` on. Columns past
// the edge repeat the last one.
ALWAYS_INLINE void NAME(dot_block)(const Gemm *g, int64_t row, int64_t column, int64_t spread, int rows) {
  const T *a[DOT_ROWS];
  const Stored *b[DOT_COLUMNS];
  UNROLLED for (int i = 0; i < rows; i++) a[i] = (const T *)g->a.data + (row + i) * g->a.row_stride;
  UNROLLED for (int j = 0; j < DOT_COLUMNS; j++) {
    b[j] = (const Stored *)g->b.data + min_i64(column + j * spread, g->n - 1) * g->b.col_stride;
  }
  Vector sums[DOT_ROWS][DOT_COLUMNS] = {0};
  int64_t whole = g->k - g->k % LANES;
  // Later rows find their columns in the cache, which leaves memory idle, so each block fetches a next column.
  int64_t next = column + 1 + row / DOT_ROWS % DOT_COLUMNS * spread;
  const Stored *ahead = next < g->n ? (const Stored *)g->b.data + next * g->b.col_stride : b[0];
  // Without later rows, each stream is fetched further ahead than the CPU would by itself.
  bool has_later_rows = g->m > DOT_ROWS;
  int64_t distance = g->b.col_stride == g->k || g->k > STREAM_AHEAD_BYTES ? STREAM_AHEAD_BYTES / sizeof(Stored) : 0;
  for (int64_t p = 0; p < whole; p += LANES) {
    if (has_later_rows) {
      __builtin_prefetch(ahead + p);
    } else if (p * sizeof(Stored) % CACHE_LINE == 0) {
      UNROLLED for (int j = 0; j < DOT_COLUMNS; j++) __builtin_prefetch(b[j] + p + distance);
    }
    UNROLLED for (int j = 0; j < DOT_COLUMNS; j++) {
      Vector terms = WIDEN_VECTOR(b[j] + p);
      if (PINS_FACTORS && rows > 1) IN_THIS_ORDER(terms);
      UNROLLED for (int i = 0; i < rows; i++) sums[i][j] += *(Vector *)(a[i] + p) * terms;
    }
  }
  if (whole < g->k) {
    Vector last[DOT_ROWS];
    UNROLLED for (int i = 0; i < rows; i++) last[i] = (Vector)load_first(a[i] + whole, (g->k - whole) * sizeof(T));
    UNROLLED for (int j = 0; j < DOT_COLUMNS; j++) {
      Vector terms = NAME(widen_first)(b[j] + whole, g->k - whole);
      UNROLLED for (int i = 0; i < rows; i++) sums[i][j] += last[i] * terms;
    }
  }
  Quad totals[DOT_ROWS];
  UNROLLED for (int i = 0; i < rows; i++) NAME(sum_lanes)(&totals[i], sums[i]);
  NAME(finish_dots)(g, row, column, spread, rows, totals);
}

// With one column, the sums that hide the multiplier's latency run along k.
static void NAME(lone_dot)(const Gemm *g, int64_t row) {
  const T *a = (const T *)g->a.data + row * g->a.row_stride;
  const Stored *b = g->b.data;
  Vector sums[4] = {0};
  int64_t p = 0;
  for (; p + 4 * LANES <= g->k; p += 4 * LANES) {
    UNROLLED for (int v = 0; v < 4; v++) sums[v] += ((Vector *)(a + p))[v] * WIDEN_VECTOR(b + p + v *LANES);
  }
  for (; p + LANES <= g->k; p += LANES) sums[0] += *(Vector *)(a + p) * WIDEN_VECTOR(b + p);
  if (p < g->k) sums[1] += (Vector)load_first(a + p, (g->k - p) * sizeof(T)) * NAME(widen_first)(b + p, g->k - p);
  Quad totals;
  NAME(sum_lanes)(&totals, sums);
  NAME(finish)(g, row, 0, (totals[0] + totals[1]) + (totals[2] + totals[3]));
}

// Spreading a block's columns reads B as a few long streams, which memory serves faster than many short ones.
static void NAME(by_dots)(const Gemm *product) {
  if (product->n == 1) {
    for (int64_t i = 0; i < product->m; i++) NAME(lone_dot)(product, i);
    return;
  }
  const Gemm g = *product;
  int64_t spread = divide_up(g.n, DOT_COLUMNS);
  for (int64_t j = 0; j < spread; j++) {
    int64_t i = 0;
    if (ROWS >= DOT_ROWS) {
      UNROLLED for (int rows = DOT_ROWS; rows > 1; rows--) {
        for (; i + rows <= g.m; i += rows) NAME(dot_block)(&g, i, j, spread, rows);
      }
    }
    for (; i < g.m; i++) NAME(dot_block)(&g, i, j, spread, 1);
  }
}

// `width` columns from `first` on, at least a vector of them. Vectors that would pass the edge overlap instead.
ALWAYS_INLINE void NAME(row_block)(const Gemm *g, int64_t first, int64_t width) {
  const T *a = g->a.data, *bias = g->bias;
  const Stored *b = (const Stored *)g->b.data + first;
  T *c = (T *)g->c + first;
  bool streams = g->k <= GEMM_ROW_DEPTH && g->n * sizeof(Stored) >= ROW_AHEAD_BYTES;
  int64_t offsets[ROW_VECTORS];
  Vector sums[ROW_VECTORS] = {0};
  UNROLLED for (int v = 0; v < ROW_VECTORS; v++) offsets[v] = min_i64(v * LANES, width - LANES);
  for (int64_t p = 0; p < g->k; p++, a += g->a.col_stride, b += g->b.row_stride) {
    UNROLLED for (size_t byte = 0; byte < ROW_VECTORS * LANES * sizeof(Stored); byte += CACHE_LINE) {
      if (streams) __builtin_prefetch((const char *)b + byte + ROW_AHEAD_BYTES);
    }
    UNROLLED for (int v = 0; v < ROW_VECTORS; v++) sums[v] += *a * WIDEN_VECTOR(b + offsets[v]);
  }
  if (bias) UNROLLED for (int v = 0; v < ROW_VECTORS; v++) sums[v] += *(const Vector *)(bias + first + offsets[v]);
  if (g->accumulate) UNROLLED for (int v = 0; v < ROW_VECTORS; v++) sums[v] += *(const Vector *)(c + offsets[v]);
  UNROLLED for (int v = 0; v < ROW_VECTORS; v++) * (Vector *)(c + offsets[v]) = sums[v];
}

static void NAME(by_row)(const Gemm *restrict g) {
  const int block = ROW_VECTORS * LANES;
  if (g->n < LANES) {
    NAME(by_scalars)(g);
    return;
  }
  int64_t j = 0;
  for (; g->n - j >= block + LANES || g->n - j == block; j += block) NAME(row_block)(g, j, block);
  for (int64_t width; j < g->n; j += width) {
    width = g->n - j > block ? block / 2 : g->n - j;
    NAME(row_block)(g, j, width);
  }
}
