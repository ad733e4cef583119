// The small products and transposes of attention_template.h, which includes this once for each dtype.

#define Quad NAME(Quad)
typedef REAL Quad __attribute__((vector_size(4 * sizeof(REAL)), aligned(sizeof(REAL)), may_alias));

BEGIN_FUSED_PRODUCTS

// These products give NaN for an infinity, so that the careful code redoes them. A score whose sum passed through -inf
// may be the largest.

// Sets or adds to `rows` by `vectors` of c = a b. The rows of c, and those of b, are dense.
ALWAYS_INLINE void NAME(tile)(REAL *c, int64_t c_stride, Matrix a, const REAL *b, int64_t b_stride, int64_t terms,
                              int rows, int vectors, bool adds) {
  Vector sums[TILE_ROWS * BLOCK_VECTORS];
  UNROLLED for (int i = 0; i < rows * vectors; i++) {
    sums[i] = adds ? ((Vector *)(c + i / vectors * c_stride))[i % vectors] : (Vector){0};
  }
  const REAL *column = a.data;
  for (int64_t p = 0; p < terms; p++, b += b_stride, column += a.col_stride) {
    UNROLLED for (int i = 0; i < rows * vectors; i++) {
      sums[i] += column[i / vectors * a.row_stride] * ((const Vector *)b)[i % vectors];
    }
  }
  UNROLLED for (int i = 0; i < rows * vectors; i++)((Vector *)(c + i / vectors * c_stride))[i % vectors] =
      sums[i] + sums[i] * 0;
}

// One block of columns of c = a b, where the rows of c and those of b are `stride` apart.
static void NAME(multiply)(REAL *c, Matrix a, const REAL *b, int64_t rows, int64_t terms, int64_t stride, bool adds) {
  enum { SHORT_ROWS = TILE_ROWS * 2 / 3 };
  const REAL *start = a.data;
  for (int64_t i = 0, left; (left = rows - i) > 0;) {
    a.data = start + i * a.row_stride;
    // Two short tiles keep the arithmetic units busier than a full one and a sliver.
    if (left >= TILE_ROWS && left != 2 * SHORT_ROWS) {
      NAME(tile)(c + i * stride, stride, a, b, stride, terms, TILE_ROWS, BLOCK_VECTORS, adds);
      i += TILE_ROWS;
    } else if (left >= SHORT_ROWS) {
      NAME(tile)(c + i * stride, stride, a, b, stride, terms, SHORT_ROWS, BLOCK_VECTORS, adds);
      i += SHORT_ROWS;
    } else if (left >= 2) {
      NAME(tile)(c + i * stride, stride, a, b, stride, terms, 2, BLOCK_VECTORS, adds);
      i += 2;
    } else {
      NAME(tile)(c + i++ * stride, stride, a, b, stride, terms, 1, BLOCK_VECTORS, adds);
    }
  }
}

// The sum of the dense rows of `b`, weighted.
static void NAME(mix_rows)(REAL *out, const REAL *weights, Matrix b, int64_t rows, int64_t width) {
  Matrix a = {weights, 0, 1};
  int64_t d = 0;
  UNROLLED for (int vectors = STRIP_VECTORS; vectors > 0; vectors /= 2) {
    for (; d + vectors * LANES <= width; d += vectors * LANES) {
      NAME(tile)(out + d, 0, a, &AT(b, 0, d), b.row_stride, rows, 1, vectors, false);
    }
  }
  for (; d < width; d++) {
    REAL sum = 0;
    for (int64_t j = 0; j < rows; j++) sum += weights[j] * AT(b, j, d);
    out[d] = sum;
  }
}

ALWAYS_INLINE void NAME(transpose)(Quad *q) {
  Quad a = __builtin_shufflevector(q[0], q[1], 0, 4, 1, 5), b = __builtin_shufflevector(q[2], q[3], 0, 4, 1, 5);
  Quad c = __builtin_shufflevector(q[0], q[1], 2, 6, 3, 7), d = __builtin_shufflevector(q[2], q[3], 2, 6, 3, 7);
  q[0] = __builtin_shufflevector(a, b, 0, 1, 4, 5);
  q[1] = __builtin_shufflevector(a, b, 2, 3, 6, 7);
  q[2] = __builtin_shufflevector(c, d, 0, 1, 4, 5);
  q[3] = __builtin_shufflevector(c, d, 2, 3, 6, 7);
}

// The product of each dense row of `a` with `x`, four rows at a time. `out` has room for a multiple of four.
static void NAME(dot_rows)(REAL *out, Matrix a, const REAL *x, int64_t rows, int64_t depth) {
  int64_t whole = depth / LANES * LANES;
  for (int64_t j = 0; j < rows; j += 4) {
    const REAL *row[4];
    Vector sums[4] = {0};
    Quad folded[4] = {0};
    UNROLLED for (int i = 0; i < 4; i++) row[i] = &AT(a, min_i64(j + i, rows - 1), 0);
    for (int64_t d = 0; d < whole; d += LANES) {
      UNROLLED for (int i = 0; i < 4; i++) sums[i] += *(const Vector *)(row[i] + d) * *(const Vector *)(x + d);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
      Vector s = sums[i];
      folded[i] = LANES < 4 ? (Quad){s[0], s[1]} : (Quad){s[0], s[1], s[2 % LANES], s[3 % LANES]};
      UNROLLED for (int k = 4; k < LANES; k += 4) folded[i] += (Quad){s[k], s[k + 1], s[k + 2], s[k + 3]};
    }
    NAME(transpose)(folded);
    *(Quad *)(out + j) = (folded[0] + folded[1]) + (folded[2] + folded[3]);
    for (int64_t d = whole; d < depth; d++) {
      UNROLLED for (int i = 0; i < 4; i++) out[j + i] += row[i][d] * x[d];
    }
    *(Quad *)(out + j) += *(Quad *)(out + j) * 0;
  }
}

// to[column][row] = from[row][column] * scale.
static void NAME(copy_transposed)(REAL *restrict to, int64_t to_stride, const REAL *from, int64_t row_stride,
                                  int64_t column_stride, int64_t rows, int64_t columns, REAL scale) {
  int64_t quad_rows = column_stride == 1 ? rows / 4 * 4 : 0, quad_columns = columns / 4 * 4;
  for (int64_t r = 0; r < quad_rows; r += 4) {
    for (int64_t c = 0; c < quad_columns; c += 4) {
      Quad q[4];
      UNROLLED for (int i = 0; i < 4; i++) q[i] = *(const Quad *)(from + (r + i) * row_stride + c) * scale;
      NAME(transpose)(q);
      UNROLLED for (int i = 0; i < 4; i++) * (Quad *)(to + (c + i) * to_stride + r) = q[i];
    }
  }
  for (int64_t r = quad_columns == columns ? quad_rows : 0; r < rows; r++) {
    for (int64_t c = r < quad_rows ? quad_columns : 0; c < columns; c++) {
      to[c * to_stride + r] = from[r * row_stride + c * column_stride] * scale;
    }
  }
}

END_FUSED_PRODUCTS
#undef Quad
