// Linear systems, inverses and determinants. The loops here are too short for vectors.
#pragma GCC optimize("no-tree-vectorize")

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

enum { SMALL_ORDER = 6 };

#define T float
#define NAME(name) name##_f32
#include "cpu/linear/small_lu.h"

#define T double
#define NAME(name) name##_f64
#include "cpu/linear/small_lu.h"

static const char *operation_of(const Lapack *lapack) {
  return !ATTR(lapack->call, adjoint).i ? "N" : lapack->is_complex ? "C" : "T";
}

static bool factors_by_hand(const Lapack *lapack) { return !lapack->is_complex && lapack->n <= SMALL_ORDER; }

static bool substitutes_by_hand(const Lapack *lapack, int64_t columns) {
  return factors_by_hand(lapack) && *operation_of(lapack) == 'N' && columns <= SMALL_ORDER;
}

// The LU factors, in place. False when a pivot is zero.
static bool factor(const Lapack *lapack, const Problem *problem) {
  if (factors_by_hand(lapack)) {
    void *matrix = problem->regions[MATRIX], *pivots = problem->regions[PIVOTS];
    return lapack->dtype == TF_FLOAT ? factor_f32(lapack->n, matrix, pivots) : factor_f64(lapack->n, matrix, pivots);
  }
  int info = 0;
  Getrf *getrf = lapack->routines[GETRF];
  if (lapack->n > 0)
    getrf(&lapack->n, &lapack->n, problem->regions[MATRIX], &lapack->n, problem->regions[PIVOTS], &info);
  return info == 0;
}

// Loads the matrix, unless the workspace has it from the last right-hand side.
static bool load_new_matrix(const Lapack *lapack, const Problem *problem) {
  const char **source = problem->regions[SOURCE];
  if (problem->item->follows && *source == problem->item->at[0]) return false;
  *source = problem->item->at[0];
  load_matrix(lapack, problem, 0, problem->regions[MATRIX]);
  return true;
}

static bool solve(const Lapack *lapack, const Problem *problem) {
  if (load_new_matrix(lapack, problem) && !factor(lapack, problem))
    return reject_matrix(lapack, problem, "is singular");
  int n = lapack->n, columns = (int)columns_of(lapack->call->out[0]), info;
  void *sides = problem->regions[SIDES];
  if (lapack->call->input_count > 1) {
    load_matrix(lapack, problem, 1, sides);
  } else {
    set_identity(lapack, sides, n);
  }
  const void *factors = problem->regions[MATRIX], *pivots = problem->regions[PIVOTS];
  if (!substitutes_by_hand(lapack, columns)) {
    Getrs *getrs = lapack->routines[GETRS];
    getrs(operation_of(lapack), &n, &columns, factors, &n, pivots, sides, &n, &info, 1);
  } else if (lapack->dtype == TF_FLOAT) {
    substitute_f32(n, factors, pivots, sides, columns);
  } else {
    substitute_f64(n, factors, pivots, sides, columns);
  }
  store_matrix(lapack, problem, 0, sides, n);
  return true;
}

static bool solve_triangular(const Lapack *lapack, const Problem *problem) {
  int n = lapack->n, columns = (int)columns_of(lapack->call->out[0]);
  void *sides = problem->regions[SIDES];
  double complex one;
  store_double(lapack->dtype, &one, 1);
  load_new_matrix(lapack, problem);
  load_matrix(lapack, problem, 1, sides);
  Trsm *trsm = lapack->routines[TRSM];
  trsm("L", ATTR(lapack->call, lower).i ? "L" : "U", operation_of(lapack), "N", &n, &columns, &one,
       problem->regions[MATRIX], &n, sides, &n, 1, 1, 1, 1);
  store_matrix(lapack, problem, 0, sides, n);
  return true;
}

static bool find_determinant(const Lapack *lapack, const Problem *problem);

static bool run_solver(Call *call, bool (*task)(const Lapack *, const Problem *), int64_t columns) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  if (task == solve) lapack.calls_routines = !substitutes_by_hand(&lapack, columns);
  if (task == find_determinant) lapack.calls_routines = !factors_by_hand(&lapack);
  int64_t n = lapack.n;
  lapack_reserve(&lapack, n * n, lapack.size);
  lapack_reserve(&lapack, n, sizeof(int));
  lapack_reserve(&lapack, n * columns, lapack.size);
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
  Scaled product = {1, 0};
  for (int64_t i = 0; i < lapack->n; i++) {
    const char *at = (const char *)problem->regions[MATRIX] + i * (lapack->n + 1) * lapack->size;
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
  load_matrix(lapack, problem, 0, problem->regions[MATRIX]);
  factor(lapack, problem);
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
