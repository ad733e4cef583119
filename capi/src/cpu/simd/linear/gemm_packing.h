// Part of gemm_template.h: copying B into panels.

// Reads several rows side by side, which keeps more loads from memory in flight.
static void NAME(pack_dense_rows)(T *panels, const Stored *b, int64_t stride, int64_t k, int64_t n) {
  int64_t whole = n - n % PANEL;
  for (int64_t first = 0; first < k; first += PACK_ROWS) {
    int64_t last = min_i64(first + PACK_ROWS, k);
    for (int64_t j = 0; j < whole; j += PANEL) {
      for (int64_t p = first; p < last; p++) {
        const Stored *from = b + p * stride + j;
        Vector *to = (Vector *)(panels + j * k + p * PANEL);
        __builtin_prefetch(b + (p + PACK_ROWS) * stride + j, 0, 2);
        UNROLLED for (int v = 0; v < VECTORS; v++) to[v] = WIDEN_VECTOR(from + v * LANES);
      }
    }
  }
  for (int64_t j = whole; j < n; j += LANES) {
    int64_t count = min_i64(LANES, n - j);
    Vector *to = (Vector *)(panels + whole * k + j - whole);
    for (int64_t p = 0; p < k; p++) to[p * VECTORS] = NAME(widen_first)(b + p * stride + j, count);
  }
}

#if SIMD_BYTES == 64
// From dense columns, a square at a time. Columns past the edge repeat the last one.
static void NAME(pack_squares)(T *panel, const Stored *b, int64_t stride, int64_t k, int64_t width) {
  enum { SIDE = sizeof(T) < 4 ? 1 : LANES };
  for (int64_t j = 0; j < width; j += SIDE) {
    for (int64_t p = 0; p < k; p += SIDE) {
      int64_t count = min_i64(SIDE, k - p);
      const Stored *from = b + j * stride + p;
      Words square[SIDE];
      UNROLLED for (int q = 0; q < SIDE; q++) {
        square[q] = (Words)NAME(widen_first)(from, count);
        __builtin_prefetch(from + SIDE * stride, 0, 2);
        from += j + q + 1 < width ? stride : 0;
      }
      transpose_square(square, SIMD_BYTES / SIDE);
      UNROLLED for (int q = 0; q < SIDE; q++) {
        if (q < count) *(Vector *)(panel + (p + q) * PANEL + j) = (Vector)square[q];
      }
    }
  }
}
#endif

static void NAME(pack_panel)(T *panel, const Stored *b, int64_t row_stride, int64_t col_stride, int64_t k,
                             int64_t width) {
#if SIMD_BYTES == 64
  if (sizeof(T) >= 4 && row_stride == 1) {
    NAME(pack_squares)(panel, b, col_stride, k, width);
    return;
  }
#endif
  for (int64_t p = 0; width % LANES && p < k; p++) ((Vector *)(panel + p * PANEL))[width / LANES] = (Vector){0};
  enum { STEP = LANES < 4 ? 4 : LANES };
  int64_t quad_rows = row_stride == 1 ? k - k % STEP : 0, quad_columns = width - width % 4;
  for (int64_t j = 0; j < quad_columns; j += 4) {
    for (int64_t p = 0; p < quad_rows; p += STEP) {
      Vector columns[4][STEP / LANES];
      UNROLLED for (int q = 0; q < 4; q++) {
        UNROLLED for (int v = 0; v < STEP / LANES; v++) {
          columns[q][v] = WIDEN_VECTOR(b + (j + q) * col_stride + p + v * LANES);
        }
      }
      UNROLLED for (int row = 0; row < STEP; row += 4) {
        Quad quads[4];
        UNROLLED for (int q = 0; q < 4; q++) quads[q] = *(const Quad *)((T *)columns[q] + row);
        NAME(transpose)(quads);
        UNROLLED for (int q = 0; q < 4; q++) * (Quad *)(panel + (p + row + q) * PANEL + j) = quads[q];
      }
    }
  }
  for (int64_t j = 0; j < width; j++) {
    for (int64_t p = j < quad_columns ? quad_rows : 0; p < k; p++) {
      panel[p * PANEL + j] = WIDEN(b[p * row_stride + j * col_stride]);
    }
  }
}

static void NAME(pack)(void *panels, const Matrix *b, int64_t k, int64_t n) {
  if (b->col_stride == 1) {
    NAME(pack_dense_rows)(panels, b->data, b->row_stride, k, n);
    return;
  }
  for (int64_t j = 0; j < n; j += PANEL) {
    const Stored *columns = (const Stored *)b->data + j * b->col_stride;
    NAME(pack_panel)((T *)panels + j * k, columns, b->row_stride, b->col_stride, k, min_i64(PANEL, n - j));
  }
}
