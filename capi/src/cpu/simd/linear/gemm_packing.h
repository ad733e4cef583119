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
  for (int64_t p = 0; whole < n && p < k; p++) {
    T *to = panels + whole * k + p * PANEL;
    memset(to, 0, PANEL_BYTES);
    if (sizeof *b == sizeof *to) {
      copy_short(to, b + p * stride + whole, (n - whole) * sizeof(T));
    } else {
      for (int64_t j = whole; j < n; j++) *to++ = WIDEN(b[p * stride + j]);
    }
  }
}

static void NAME(pack_panel)(T *panel, const Stored *b, int64_t row_stride, int64_t col_stride, int64_t k,
                             int64_t width) {
  if (width < PANEL) memset(panel, 0, k * PANEL_BYTES);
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
