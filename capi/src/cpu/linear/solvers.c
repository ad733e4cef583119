// Linear systems, inverses and determinants. Complex ones go to LAPACK.
#include <complex.h>
#include <math.h>

#include "cpu/linear/lapack.h"
#include "cpu/widened.h"
#include "ops.h"

typedef void Getrf(const int *m, const int *n, void *a, const int *lda, int *pivots, int *info);
typedef void Getrs(const char *operation, const int *n, const int *columns, const void *a, const int *lda,
                   const int *pivots, void *b, const int *ldb, int *info, TextLength);
typedef void Trsm(const char *side, const char *triangle, const char *operation, const char *diagonal, const int *m,
                  const int *n, const void *alpha, const void *a, const int *lda, void *b, const int *ldb, TextLength,
                  TextLength, TextLength, TextLength);

enum { MATRIX, PIVOTS, SIDES, SOURCE };  // the regions

static const char *operation_of(const Lapack *lapack) { return ATTR(lapack->call, adjoint).i ? "C" : "N"; }

// Where a real matrix is, once it is loaded. An adjoint one is loaded transposed.
static Padded real_matrix(const Lapack *lapack, const Problem *problem) {
  return (Padded){lapack->dtype, problem->regions[MATRIX], lapack->n, lapack->n,
                  padded_stride(lapack->dtype, lapack->n)};
}

// Loads the matrix, unless the workspace has it from the last item.
static bool load_new_matrix(const Lapack *lapack, const Problem *problem) {
  const char **source = problem->regions[SOURCE];
  if (problem->item->follows && *source == problem->item->at[0]) return false;
  *source = problem->item->at[0];
  if (lapack->is_complex) {
    load_matrix(lapack, problem, 0, problem->regions[MATRIX]);
  } else {
    load_padded(lapack, problem, 0, ATTR(lapack->call, adjoint).i, problem->regions[MATRIX]);
  }
  return true;
}

// Leaves the LU factors in the workspace. `is_regular` is cleared when a new matrix has a pivot of zero.
static bool factor(const Lapack *lapack, const Problem *problem, bool *is_regular) {
  if (!load_new_matrix(lapack, problem) || lapack->n == 0) return true;
  int *pivots = problem->regions[PIVOTS], info;
  if (!lapack->is_complex) return factor_lu(real_matrix(lapack, problem), pivots, is_regular, problem->item->status);
  Getrf *getrf = lapack->routines[GETRF];
  getrf(&lapack->n, &lapack->n, problem->regions[MATRIX], &lapack->n, pivots, &info);
  *is_regular = info == 0;
  return true;
}

static bool solve(const Lapack *lapack, const Problem *problem) {
  bool is_regular = true, inverts = lapack->call->input_count == 1;
  if (!factor(lapack, problem, &is_regular)) return false;
  if (!is_regular) return reject_matrix(lapack, problem, "is singular");
  int n = lapack->n, columns = (int)columns_of(lapack->call->out[0]), info;
  void *sides = problem->regions[SIDES], *pivots = problem->regions[PIVOTS];
  if (!lapack->is_complex) {
    Padded x = inverts ? padded_identity(lapack->dtype, sides, n) : load_padded(lapack, problem, 1, false, sides);
    if (!solve_by_lu(real_matrix(lapack, problem), pivots, x, problem->item->status)) return false;
    store_padded(lapack, problem, 0, false, x);
    return true;
  }
  if (inverts) {
    set_identity(lapack, sides, n);
  } else {
    load_matrix(lapack, problem, 1, sides);
  }
  Getrs *getrs = lapack->routines[GETRS];
  getrs(operation_of(lapack), &n, &columns, problem->regions[MATRIX], &n, pivots, sides, &n, &info, 1);
  store_matrix(lapack, problem, 0, sides, n);
  return true;
}

static bool solve_triangular(const Lapack *lapack, const Problem *problem) {
  int n = lapack->n, columns = (int)columns_of(lapack->call->out[0]);
  void *sides = problem->regions[SIDES];
  bool lower = ATTR(lapack->call, lower).i;
  load_new_matrix(lapack, problem);
  if (!lapack->is_complex) {
    Padded x = load_padded(lapack, problem, 1, false, sides);
    lower ^= ATTR(lapack->call, adjoint).i != 0;
    if (!solve_by_triangle(real_matrix(lapack, problem), lower, x, problem->item->status)) return false;
    store_padded(lapack, problem, 0, false, x);
    return true;
  }
  double complex one;
  store_double(lapack->dtype, &one, 1);
  load_matrix(lapack, problem, 1, sides);
  Trsm *trsm = lapack->routines[TRSM];
  trsm("L", lower ? "L" : "U", operation_of(lapack), "N", &n, &columns, &one, problem->regions[MATRIX], &n, sides, &n,
       1, 1, 1, 1);
  store_matrix(lapack, problem, 0, sides, n);
  return true;
}

static bool run_solver(Call *call, bool (*task)(const Lapack *, const Problem *), int64_t columns) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  lapack.calls_routines = lapack.is_complex;
  int64_t n = lapack.n;
  lapack_reserve_matrix(&lapack, n, n);
  lapack_reserve(&lapack, n, sizeof(int));
  lapack_reserve_matrix(&lapack, n, columns);
  lapack_reserve(&lapack, 1, sizeof(char *));
  return lapack_run(&lapack, task, 1 + (double)columns / (double)(n + 1));
}

static bool solve_all(Call *call) { return run_solver(call, solve, columns_of(call->out[0])); }

bool solve_kernel(Call *call) { return run_widened(call, solve_all); }
bool triangular_solve_kernel(Call *call) { return run_solver(call, solve_triangular, columns_of(call->out[0])); }

// mantissa * 2^exponent, in which a long product neither overflows nor underflows.
typedef struct {
  double complex mantissa;
  int exponent;
} Scaled;

static double complex times_power_of_two(double complex value, int exponent) {
  if (exponent == 0) return value;
  return __builtin_complex(ldexp(creal(value), exponent), ldexp(cimag(value), exponent));
}

// Moves into `exponent` whatever would take a product with this value out of range.
static double complex keep_in_range(double complex value, int *exponent) {
  double magnitude = fabs(creal(value)) > fabs(cimag(value)) ? fabs(creal(value)) : fabs(cimag(value));
  if ((magnitude > 0x1p-500 && magnitude < 0x1p500) || magnitude == 0 || !isfinite(magnitude)) return value;
  int shift = ilogb(magnitude);
  *exponent += shift;
  return times_power_of_two(value, -shift);
}

static Scaled product_of_pivots(const Lapack *lapack, const Problem *problem) {
  DType real = dtype_real(lapack->dtype);
  const int *pivots = problem->regions[PIVOTS];
  int64_t stride = lapack->is_complex ? lapack->n : real_matrix(lapack, problem).stride;
  Scaled product = {1, 0};
  for (int64_t i = 0; i < lapack->n; i++) {
    const char *at = (const char *)problem->regions[MATRIX] + i * (stride + 1) * lapack->size;
    double complex pivot =
        __builtin_complex(load_double(real, at), lapack->is_complex ? load_double(real, at + lapack->real_size) : 0);
    pivot = keep_in_range(pivots[i] == i + 1 ? pivot : -pivot, &product.exponent);
    double complex next = lapack->is_complex ? product.mantissa * pivot : creal(product.mantissa) * creal(pivot);
    product.mantissa = keep_in_range(next, &product.exponent);
  }
  return product;
}

static void store_number(const Lapack *lapack, char *to, double complex value) {
  store_double(lapack->dtype, to, creal(value));
  if (lapack->is_complex) store_double(dtype_real(lapack->dtype), to + lapack->real_size, cimag(value));
}

static bool find_determinant(const Lapack *lapack, const Problem *problem) {
  if (!factor(lapack, problem, &(bool){true})) return false;
  Scaled product = product_of_pivots(lapack, problem);
  if (product.mantissa == 0) product = (Scaled){0, 0};  // without a sign
  if (lapack->call->output_count == 1) {
    store_number(lapack, output_of(lapack, problem, 0), times_power_of_two(product.mantissa, product.exponent));
    return true;
  }
  double magnitude = cabs(product.mantissa);
  double complex sign = product.mantissa / (magnitude == 0 ? 1 : magnitude);
  if (!lapack->is_complex && isinf(magnitude)) sign = copysign(1, creal(product.mantissa));
  store_number(lapack, output_of(lapack, problem, 0), sign);
  store_number(lapack, output_of(lapack, problem, 1), log(magnitude) + product.exponent * M_LN2);
  return true;
}

bool determinant_kernel(Call *call) { return run_solver(call, find_determinant, 0); }
