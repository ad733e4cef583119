// LU of a real or complex matrix, and Cholesky and QR of a real one. Nearly all their work is products, so they use the
// thread pool as gemm does, and fail as it does.
#pragma once

#include "base/status.h"
#include "core/dtype.h"

// Row-major, in aligned memory with room for `rows * padded_stride(columns)` elements.
typedef struct {
  DType dtype;
  char *data;
  int64_t rows, columns, stride;
} Padded;

int64_t padded_stride(DType dtype, int64_t columns);
// Copies a matrix whose strides count elements, and pads it with zeros.
Padded padded_copy(DType dtype, void *to, int64_t rows, int64_t columns, const void *from, int64_t row_stride,
                   int64_t col_stride);
Padded padded_identity(DType dtype, void *to, int64_t order);

// Leaves L, whose diagonal is ones, and U in `a`. Row j was swapped with row `pivots[j] - 1`.
bool factor_lu(Padded a, int *pivots, bool *is_regular, Status *status);
// These replace the right-hand sides by the solution.
bool solve_by_lu(Padded factors, const int *pivots, Padded sides, Status *status);
bool solve_by_triangle(Padded triangle, bool lower, Padded sides, Status *status);

// Reads the lower triangle, and leaves L there and zeros above it.
bool factor_cholesky(Padded a, bool *is_definite, Status *status);

// `a` is the transpose of the matrix, and becomes the transpose of Q, for which it needs room for `inner` rows. `r` is
// dense, with `inner` rows. `taus` has room for the lesser side.
bool factor_qr(Padded a, int64_t inner, void *r, void *taus, Status *status);
// Its first half, which fills the `inner` rows of `r`, even if R has more, and leaves reflections in `a`.
bool triangulate(Padded a, int64_t inner, void *r, void *taus, Status *status);
