// The narrow steps of the factorizations, which leave the rest to gemm. A matrix here has rows that start at
// multiples of 64 bytes and are padded to one, and `stride` counts the elements between them. Steps run on into the
// padding.
#pragma once

#include "base/common.h"
#include "base/isa.h"
#include "cpu/simd/linear/gemm_operands.h"

enum { FACTOR_STEP_BYTES = 64 };  // a step covers at most so many bytes of columns, and starts at a multiple of them

typedef struct {
  // Gaussian elimination of a step's columns, from `first` on, in a matrix of order n. It swaps whole rows, and notes
  // row `pivots[j] - 1` as swapped with row j. False when a pivot is zero.
  bool (*eliminate)(void *a, int64_t stride, int64_t n, int64_t first, int *pivots, bool is_complex);
  // Replaces the n rows of X by the solution of T Y = -X, for a lower triangular T. The strides may be negative.
  void (*substitute)(Matrix t, bool unit_diagonal, void *x, int64_t stride, int64_t n, int64_t columns,
                     bool is_complex);

  // The rest take real numbers. Zeros come out positive.
  void (*negate)(void *x, int64_t stride, int64_t rows, int64_t columns);
  // In place, in the lower triangle. False unless the matrix is positive definite.
  bool (*cholesky)(void *a, int64_t stride, int64_t n);
  // Householder's method on `count` rows of `length`, which are columns of the matrix. Each becomes its reflection's
  // vector, with zeros and a one in front. The upper triangle of R goes to `r`, which need not be padded.
  void (*reflect)(void *rows, int64_t stride, int64_t count, int64_t length, void *taus, void *r, int64_t r_stride);
  // Turns those vectors into the first `count` columns of the product of the reflections.
  void (*expand)(void *rows, int64_t stride, int64_t count, int64_t length, const void *taus);
  // Turns the dense matrix V' V of the vectors into the transpose of N, where the reflections' product is I + V N V'.
  void (*join_reflections)(void *products, int64_t count, const void *taus);
} FactorKernels;

typedef struct {
  FactorKernels f32, f64;
} FactorLoops;

DECLARE_SIMD_TABLE(FactorLoops, factor_loops)
