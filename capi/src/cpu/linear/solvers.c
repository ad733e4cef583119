// Linear systems, inverses and determinants.
#include <complex.h>
#include <math.h>

#include "cpu/linear/lapack.h"
#include "cpu/widened.h"
#include "ops.h"

enum { MATRIX, PIVOTS, SIDES, SOURCE };  // the regions

// Where the matrix is, once it is loaded.
static Padded matrix_of(const Lapack *lapack, const Problem *problem) {
  int n = lapack->n;
  return (Padded){lapack->dtype, problem->regions[MATRIX], n, n, padded_stride(lapack->dtype, n)};
}

// Loads the matrix or its adjoint, unless the workspace has it from the last item.
static bool load_new_matrix(const Lapack *lapack, const Problem *problem) {
  const char **source = problem->regions[SOURCE];
  if (problem->item->follows && *source == problem->item->at[0]) return false;
  *source = problem->item->at[0];
  bool adjoint = ATTR(lapack->call, adjoint).i;
  Padded a = load_padded(lapack, problem, 0, adjoint, problem->regions[MATRIX]);
  for (int64_t i = 0; adjoint && lapack->is_complex && i < a.rows; i++) {
    conjugate(lapack, a.data + i * a.stride * lapack->size, a.columns);
  }
  return true;
}

// Leaves the LU factors in the workspace. `is_regular` is cleared when a new matrix has a pivot of zero.
static bool factor(const Lapack *lapack, const Problem *problem, bool *is_regular) {
  return !load_new_matrix(lapack, problem) ||
         factor_lu(matrix_of(lapack, problem), problem->regions[PIVOTS], is_regular, problem->item->status);
}

static bool solve(const Lapack *lapack, const Problem *problem) {
  bool is_regular = true;
  if (!factor(lapack, problem, &is_regular)) return false;
  if (!is_regular) return reject_matrix(lapack, problem, "is singular");
  void *sides = problem->regions[SIDES];
  Padded x = lapack->call->input_count > 1 ? load_padded(lapack, problem, 1, false, sides)
                                           : padded_identity(lapack->dtype, sides, lapack->n);
  if (!solve_by_lu(matrix_of(lapack, problem), problem->regions[PIVOTS], x, problem->item->status)) return false;
  store_padded(lapack, problem, 0, false, x);
  return true;
}

static bool solve_triangular(const Lapack *lapack, const Problem *problem) {
  bool lower = !ATTR(lapack->call, lower).i != !ATTR(lapack->call, adjoint).i;
  load_new_matrix(lapack, problem);
  Padded x = load_padded(lapack, problem, 1, false, problem->regions[SIDES]);
  if (!solve_by_triangle(matrix_of(lapack, problem), lower, x, problem->item->status)) return false;
  store_padded(lapack, problem, 0, false, x);
  return true;
}

static bool run_solver(Call *call, bool (*task)(const Lapack *, const Problem *), int64_t columns) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  lapack.calls_routines = false;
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
  int64_t stride = matrix_of(lapack, problem).stride;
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
