// Converting parts of matrices of 16-bit floats.
#pragma once

#include "cpu/copy.h"
#include "cpu/simd/linear/gemm_operands.h"
#include "cpu/simd/widen.h"

// The part of a matrix from this element on.
static inline Matrix halves_from(Matrix x, int64_t row, int64_t column) {
  x.data = (const uint16_t *)x.data + row * x.row_stride + column * x.col_stride;
  return x;
}

// The matrix itself if its rows are dense, and else a copy in `room`.
static inline Matrix with_dense_rows(Matrix x, int64_t rows, int64_t columns, void *room) {
  if (x.col_stride == 1) return x;
  copy_block(room, (Steps){2 * columns, 2}, x.data, (Steps){2 * x.row_stride, 2 * x.col_stride}, rows, columns, 2);
  return (Matrix){room, columns, 1};
}

// Fills a dense matrix. `room` is for with_dense_rows.
static inline void widen_matrix(DType dtype, float *to, Matrix from, int64_t rows, int64_t columns, void *room) {
  from = with_dense_rows(from, rows, columns, room);
  if (from.row_stride == columns) columns *= rows, rows = 1;
  ConvertLoop widen = widen_table()->widen[dtype];
  for (int64_t i = 0; i < rows; i++) widen(to + i * columns, halves_from(from, i, 0).data, columns);
}

// From a dense matrix.
static inline void narrow_matrix(DType dtype, uint16_t *to, int64_t stride, const float *from, int64_t rows,
                                 int64_t columns) {
  if (stride == columns) columns *= rows, rows = 1;
  ConvertLoop narrow = widen_table()->narrow[dtype];
  for (int64_t i = 0; i < rows; i++) narrow(to + i * stride, from + i * columns, columns);
}
