// What a matrix product reads and writes.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "tensorflow/c/tf_datatype.h"

// Element (i, j) is data[i * row_stride + j * col_stride]. Strides count elements, and may be 0 or negative.
typedef struct {
  const void *data;
  int64_t row_stride, col_stride;
} Matrix;

// C = A B, plus `bias` on each row if there is one, plus the old C if `accumulate` is set. Integers wrap
// around. With a 16-bit float dtype only B is stored in it, and the others are float32.
typedef struct {
  TF_DataType dtype;
  int64_t m, n, k;  // any may be 0
  Matrix a;         // m by k
  Matrix b;         // k by n
  void *c;          // m by n with dense rows; overlaps no input
  int64_t c_row_stride;
  const void *bias;  // n dense elements, or NULL
  bool accumulate;
  const struct Epilogue *epilogue;  // or NULL; see gemm_finish
} Gemm;
