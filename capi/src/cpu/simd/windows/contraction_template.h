// The ContractionKernels for elements of type T, named by NAME.

// Sums must have the first type: gcc does not keep variables of the second in the same registers through a loop.
typedef T Vector __attribute__((vector_size(SIMD_BYTES)));
typedef T Stored __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));

// These two touch only the first `count` elements, however many or few that is.
ALWAYS_INLINE Vector NAME(load)(const T *from, int64_t count) {
  if (LIKELY(count >= LANES)) return *(const Stored *)from;
  T lanes[LANES];
  *(Stored *)lanes = (Vector){0};
  for (int64_t i = 0; i < count; i++) lanes[i] = from[i];
  return *(Stored *)lanes;
}

ALWAYS_INLINE void NAME(store)(T *to, Vector value, int64_t count) {
  if (LIKELY(count >= LANES)) {
    *(Stored *)to = value;
    return;
  }
  T lanes[LANES];
  *(Stored *)lanes = value;
  for (int64_t i = 0; i < count; i++) to[i] = lanes[i];
}

__attribute__((noinline)) static void NAME(finish_edge)(const TableProduct *g, int64_t row, int64_t height,
                                                        int64_t column, const T sums[][PANEL]) {
  int64_t width = min_i64(PANEL, g->n - column);
  for (int64_t i = 0; i < height; i++) {
    T *c = (T *)g->c + g->c_rows[row + i] + column;
    const T *start = g->accumulate ? c : g->bias ? (const T *)g->bias + column : NULL;
    int64_t j = 0;
    for (; j + LANES <= width; j += LANES) {
      Vector sum = *(const Stored *)(sums[i] + j);
      if (start) sum += *(const Stored *)(start + j);
      *(Stored *)(c + j) = sum;
    }
    for (; j < width; j++) c[j] = start ? sums[i][j] + start[j] : sums[i][j];
  }
}

// `height` rows of the result at one panel, in `rows` by `vectors` registers. Spare rows repeat the last one.
ALWAYS_INLINE void NAME(block)(const TableProduct *g, int64_t row, int64_t height, int64_t column, int rows,
                               int vectors) {
  const T *a[STRIP_ROWS];
  Vector sums[STRIP_ROWS][VECTORS];
  UNROLLED for (int i = 0; i < rows; i++) {
    a[i] = (const T *)g->a + g->a_rows[row + min_i64(i, height - 1)];
    UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] = (Vector){0};
  }
  const Vector *b = (const Vector *)((const T *)g->panels + column * g->k);
  const int64_t *term = g->a_terms, *end = term + g->k;
  _Pragma("GCC unroll 2") for (; term != end; term++, b += VECTORS) {
    UNROLLED for (int i = 0; i < rows; i++) {
      UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] += a[i][*term] * b[v];
    }
  }

  if (UNLIKELY(height < rows || g->n - column < vectors * LANES)) {
    T edge[STRIP_ROWS][PANEL];
    UNROLLED for (int i = 0; i < rows; i++) {
      UNROLLED for (int v = 0; v < vectors; v++)((Stored *)edge[i])[v] = sums[i][v];
    }
    NAME(finish_edge)(g, row, height, column, edge);
    return;
  }
  const TableProduct out = *g;
  UNROLLED for (int i = 0; i < rows; i++) {
    Stored *c = (Stored *)((T *)out.c + out.c_rows[row + i] + column);
    if (out.accumulate || out.bias) {
      const Stored *start = out.accumulate ? c : (const Stored *)((const T *)out.bias + column);
      UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] += start[v];
    }
    UNROLLED for (int v = 0; v < vectors; v++) c[v] = sums[i][v];
  }
}

// Each of these is a function of its own, so that the registers are allotted for its loop alone.
#define BLOCK_FUNCTION(rows, vectors)                                                                              \
  static void NAME(block_##rows##_##vectors)(const TableProduct *g, int64_t row, int64_t height, int64_t column) { \
    NAME(block)(g, row, height, column, rows, vectors);                                                            \
  }
#define BLOCK_ENTRY(rows, vectors) NAME(block_##rows##_##vectors),
FOR_EACH_WIDTH(BLOCK_FUNCTION, 4)
FOR_EACH_WIDTH(BLOCK_FUNCTION, 6)

ALWAYS_INLINE void NAME(prefetch_strip)(const TableProduct *g, int64_t row) {
  for (int64_t i = row; i < min_i64(row + STRIP_ROWS, g->m); i++) {
    const T *a = (const T *)g->a + g->a_rows[i];
    for (int64_t p = 0; p < g->k; p += LINE_BYTES / sizeof(T)) __builtin_prefetch(a + g->a_terms[p]);
  }
}

static void NAME(multiply)(const TableProduct *g) {
  static void (*const blocks[][VECTORS])(const TableProduct *, int64_t, int64_t, int64_t) = {
      {FOR_EACH_WIDTH(BLOCK_ENTRY, 4)}, {FOR_EACH_WIDTH(BLOCK_ENTRY, 6)}};
  for (int64_t row = 0, height; row < g->m; row += height) {
    // Two short strips are faster than a full one and a sliver.
    int64_t left = g->m - row;
    height = left <= STRIP_ROWS ? left : left <= 2 * SHORT_STRIP_ROWS ? SHORT_STRIP_ROWS : STRIP_ROWS;
    if (g->prefetch) NAME(prefetch_strip)(g, row + height);
    for (int64_t column = 0; column < g->n; column += PANEL) {
      blocks[height > SHORT_STRIP_ROWS][(min_i64(PANEL, g->n - column) - 1) / LANES](g, row, height, column);
    }
  }
}

static void NAME(pack)(void *panels, const void *b, const int64_t *b_terms, int64_t k, int64_t n) {
  for (int64_t p = 0; p < k; p++) {
    const T *from = (const T *)b + b_terms[p], *ahead = (const T *)b + b_terms[min_i64(p + PACK_AHEAD, k - 1)];
    for (int64_t j = 0; j < n; j += PANEL) {
      Stored *to = (Stored *)((T *)panels + j * k + p * PANEL);
      __builtin_prefetch(ahead + j);
      UNROLLED for (int v = 0; v < VECTORS; v++) to[v] = NAME(load)(from + j + v * LANES, n - j - v * LANES);
    }
  }
}

static const ContractionKernels NAME(kernels) = {sizeof(T), LANES, PANEL, NAME(multiply), NAME(pack)};
