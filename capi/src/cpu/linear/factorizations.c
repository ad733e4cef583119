// gemm only adds, so a triangular solve here gives the negative of the solution: its updates are then additions.
#include "cpu/linear/factorizations.h"

#include <stdalign.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/linear/gemm.h"
#include "cpu/simd/linear/factor_loops.h"

enum {
  CROWDING_BYTES = 512,  // rows that lie a multiple of this apart compete for few sets of the cache
  NARROW_PANEL = 16,
  WIDE_PANEL = 32,  // reflections that are applied together, in a matrix with at least
  WIDE_SIDE = 192,  // this many rows and columns
  REFLECTED_ROWS = 48,
  TASK_WORK = 1 << 18,
};

static const FactorKernels *kernels_of(Padded a) {
  return dtype_real(a.dtype) == TF_FLOAT ? &factor_loops()->f32 : &factor_loops()->f64;
}

static int64_t step_of(DType dtype) { return FACTOR_STEP_BYTES >> __builtin_ctz(dtype_size(dtype)); }

// Where to cut something that is longer than a step.
static int64_t middle(DType dtype, int64_t length) { return (length / 2 + step_of(dtype) - 1) & -step_of(dtype); }

static Padded part(Padded a, int64_t row, int64_t rows, int64_t column, int64_t columns) {
  return (Padded){a.dtype, a.data + (row * a.stride + column) * dtype_size(a.dtype), rows, columns, a.stride};
}

static Matrix as_is(Padded a) { return (Matrix){a.data, a.stride, 1}; }
static Matrix transposed(Padded a) { return (Matrix){a.data, 1, a.stride}; }

static bool multiply(Padded c, Matrix a, Matrix b, int64_t terms, bool adds, Status *status) {
  return gemm(&(Gemm){c.dtype, c.rows, c.columns, terms, a, b, c.data, c.stride, .accumulate = adds}, status);
}

static void copy_matrix(Padded to, Matrix from) {
  int size = dtype_size(to.dtype);
  copy_block(to.data, (Steps){to.stride * size, size}, from.data,
             (Steps){from.row_stride * size, from.col_stride * size}, to.rows, to.columns, size);
}

static void clear(Padded a) {
  int size = dtype_size(a.dtype);
  if (a.columns == a.stride) a.columns *= a.rows, a.rows = 1;
  for (int64_t i = 0; i < a.rows; i++) memset(a.data + i * a.stride * size, 0, a.columns * size);
}

static void negate(Padded a) {
  int parts = 1 + dtype_is_complex(a.dtype);
  kernels_of(a)->negate(a.data, a.stride * parts, a.rows, a.columns * parts);
}

int64_t padded_stride(DType dtype, int64_t columns) {
  int64_t step = step_of(dtype), stride = (columns + step - 1) & -step;
  return stride > 0 && stride * dtype_size(dtype) % CROWDING_BYTES == 0 ? stride + step : stride;
}

// Makes the rows from `first` on those of an identity.
static void set_unit_rows(Padded a, int64_t first) {
  clear(part(a, first, a.rows - first, 0, a.stride));
  for (int64_t i = first; i < a.rows; i++) store_double(a.dtype, part(a, i, 1, i, 1).data, 1);
}

Padded padded_identity(DType dtype, void *to, int64_t order) {
  Padded a = {dtype, to, order, order, padded_stride(dtype, order)};
  set_unit_rows(a, 0);
  return a;
}

Padded padded_copy(DType dtype, void *to, int64_t rows, int64_t columns, const void *from, int64_t row_stride,
                   int64_t col_stride) {
  Padded a = {dtype, to, rows, columns, padded_stride(dtype, columns)};
  int64_t step = step_of(dtype);
  for (int64_t i = 0; columns & (step - 1) && i < rows; i++) {
    memset(part(a, i, 1, columns & -step, step).data, 0, FACTOR_STEP_BYTES);
  }
  copy_matrix(a, (Matrix){from, row_stride, col_stride});
  return a;
}

typedef enum { UNIT_LOWER, LOWER, UPPER } Triangle;

static bool solve_negated(Padded t, Triangle kind, Padded x, Status *status) {
  int64_t n = t.rows;
  if (n <= step_of(t.dtype)) {
    // Backwards, an upper triangle is a lower one.
    int64_t start = kind == UPPER ? n - 1 : 0, sign = kind == UPPER ? -1 : 1;
    Matrix lower = {part(t, start, 1, start, 1).data, sign * t.stride, sign};
    kernels_of(t)->substitute(lower, kind == UNIT_LOWER, part(x, start, 1, 0, 1).data, sign * x.stride, n, x.columns,
                              dtype_is_complex(t.dtype));
    return true;
  }
  int64_t cut = middle(t.dtype, n), first = kind == UPPER ? cut : 0, count = kind == UPPER ? n - cut : cut;
  int64_t later = cut - first, rest = n - count;
  Padded solved = part(x, first, count, 0, x.columns), unsolved = part(x, later, rest, 0, x.columns);
  return solve_negated(part(t, first, count, first, count), kind, solved, status) &&
         multiply(unsolved, as_is(part(t, later, rest, first, count)), as_is(solved), count, true, status) &&
         solve_negated(part(t, later, rest, later, rest), kind, unsolved, status);
}

static bool factor_columns(Padded a, int64_t first, int64_t count, int *pivots, bool *is_regular, Status *status) {
  if (count <= step_of(a.dtype)) {
    *is_regular &= kernels_of(a)->eliminate(a.data, a.stride, a.rows, first, pivots, dtype_is_complex(a.dtype));
    return true;
  }
  int64_t left = middle(a.dtype, count), right = count - left, cut = first + left, below = a.rows - cut;
  Padded u = part(a, first, left, cut, right), l = part(a, cut, below, first, left);
  if (!factor_columns(a, first, left, pivots, is_regular, status) ||
      !solve_negated(part(a, first, left, first, left), UNIT_LOWER, u, status) ||
      !multiply(part(a, cut, below, cut, right), as_is(l), as_is(u), left, true, status)) {
    return false;
  }
  negate(u);
  return factor_columns(a, cut, right, pivots, is_regular, status);
}

bool factor_lu(Padded a, int *pivots, bool *is_regular, Status *status) {
  *is_regular = true;
  return factor_columns(a, 0, a.rows, pivots, is_regular, status);
}

bool solve_by_lu(Padded factors, const int *pivots, Padded sides, Status *status) {
  int64_t bytes = sides.columns * dtype_size(sides.dtype);
  for (int64_t i = 0; i < sides.rows; i++) {
    char *upper = part(sides, i, 1, 0, 1).data, *lower = part(sides, pivots[i] - 1, 1, 0, 1).data;
    char moved[FACTOR_STEP_BYTES];
    for (int64_t at = 0; upper != lower && at < bytes; at += sizeof moved) {
      memcpy(moved, upper + at, sizeof moved);
      memcpy(upper + at, lower + at, sizeof moved);
      memcpy(lower + at, moved, sizeof moved);
    }
  }
  return solve_negated(factors, UNIT_LOWER, sides, status) && solve_negated(factors, UPPER, sides, status);
}

bool solve_by_triangle(Padded triangle, bool lower, Padded sides, Status *status) {
  negate(sides);
  return solve_negated(triangle, lower ? LOWER : UPPER, sides, status);
}

// Adds A B to the lower triangle of C, and to a little more.
static bool add_to_lower(Padded c, Padded a, Padded b, Status *status) {
  int64_t cut = c.rows > WIDE_SIDE ? middle(c.dtype, c.rows) : 0, rest = c.rows - cut, k = a.columns;
  if (cut == 0) return multiply(c, as_is(a), as_is(b), k, true, status);
  Padded below = part(a, cut, rest, 0, k);
  return add_to_lower(part(c, 0, cut, 0, cut), a, b, status) &&
         multiply(part(c, cut, rest, 0, cut), as_is(below), as_is(b), k, true, status) &&
         add_to_lower(part(c, cut, rest, cut, rest), below, part(b, 0, k, cut, rest), status);
}

static bool factor_lower(Padded a, bool *is_definite, Status *status) {
  if (a.rows <= step_of(a.dtype)) {
    *is_definite = kernels_of(a)->cholesky(a.data, a.stride, a.rows);
    return true;
  }
  int64_t cut = middle(a.dtype, a.rows), rest = a.rows - cut;
  Padded top = part(a, 0, cut, 0, cut), right = part(a, 0, cut, cut, rest);
  Padded left = part(a, cut, rest, 0, cut), bottom = part(a, cut, rest, cut, rest);
  if (!factor_lower(top, is_definite, status)) return false;
  if (!*is_definite) return true;
  copy_matrix(right, transposed(left));
  if (!solve_negated(top, LOWER, right, status)) return false;
  copy_matrix(left, transposed(right));
  negate(left);
  return add_to_lower(bottom, left, right, status) && factor_lower(bottom, is_definite, status);
}

bool factor_cholesky(Padded a, bool *is_definite, Status *status) {
  if (!factor_lower(a, is_definite, status)) return false;
  for (int64_t i = 1; i < a.rows; i++) clear(part(a, i - 1, 1, i, a.rows - i));
  return true;
}

typedef struct {
  Padded vectors, rows;
  Matrix joined;
  Status *status;
  atomic_bool failed;
} Reflection;

// The rows X become X + X V N V'. Each run of them stays in one thread's cache for all three products.
static void reflect_runs(void *arg, int64_t begin, int64_t end) {
  Reflection *job = arg;
  Padded v = job->vectors;
  alignas(64) char room[2][REFLECTED_ROWS * WIDE_PANEL * sizeof(double)];
  Status status;
  for (int64_t first = begin * REFLECTED_ROWS; first < end * REFLECTED_ROWS && !job->failed; first += REFLECTED_ROWS) {
    Padded x = part(job->rows, first, min_i64(REFLECTED_ROWS, job->rows.rows - first), 0, v.columns);
    Padded dots = {x.dtype, room[0], x.rows, v.rows, v.rows}, weights = {x.dtype, room[1], x.rows, v.rows, v.rows};
    bool ok = multiply(dots, as_is(x), transposed(v), v.columns, false, &status) &&
              multiply(weights, as_is(dots), job->joined, v.rows, false, &status) &&
              multiply(x, as_is(weights), as_is(v), v.rows, true, &status);
    if (!ok && !atomic_exchange(&job->failed, true)) status_copy(job->status, &status);
  }
}

// Applies the reflections in the first `count` rows to the other rows, in their order or else in reverse.
static bool reflect_rest(Padded a, int64_t count, const void *taus, bool reverses, Status *status) {
  if (a.rows == count) return true;
  alignas(64) char room[WIDE_PANEL * WIDE_PANEL * sizeof(double)];
  Padded v = part(a, 0, count, 0, a.columns), joined = {a.dtype, room, count, count, count};
  if (!multiply(joined, as_is(v), transposed(v), v.columns, false, status)) return false;
  kernels_of(a)->join_reflections(room, count, taus);
  Reflection job = {.vectors = v, .rows = part(a, count, a.rows - count, 0, a.columns), .status = status};
  job.joined = reverses ? as_is(joined) : transposed(joined);
  int64_t grain = 1 + TASK_WORK / (2 * REFLECTED_ROWS * count * a.columns);
  parallel_for(divide_up(job.rows.rows, REFLECTED_ROWS), grain, reflect_runs, &job);
  return !job.failed;
}

static int64_t panel_for(int64_t reflections) { return reflections < WIDE_SIDE ? NARROW_PANEL : WIDE_PANEL; }

bool triangulate(Padded a, int64_t inner, void *r_data, void *taus, Status *status) {
  const FactorKernels *kernels = kernels_of(a);
  int64_t m = a.columns, n = a.rows, k = min_i64(inner, n), panel = panel_for(k);
  int size = dtype_size(a.dtype);
  Padded r = {a.dtype, r_data, inner, n, n};
  clear(r);
  for (int64_t j = 0; j < k; j += panel) {
    int64_t count = min_i64(panel, k - j), after = n - j - count;
    Padded rest = part(a, j, n - j, j, m - j), finished = part(rest, count, after, 0, count);
    kernels->reflect(rest.data, a.stride, count, m - j, (char *)taus + j * size, part(r, j, 1, j, 1).data, n);
    if (!reflect_rest(rest, count, (char *)taus + j * size, false, status)) return false;
    copy_matrix(part(r, j, count, j + count, after), transposed(finished));
    clear(finished);
  }
  return true;
}

bool factor_qr(Padded a, int64_t inner, void *r, void *taus, Status *status) {
  if (!triangulate(a, inner, r, taus, status)) return false;
  const FactorKernels *kernels = kernels_of(a);
  int64_t m = a.columns, k = min_i64(inner, a.rows), panel = panel_for(k);
  int size = dtype_size(a.dtype);
  a.rows = inner;
  set_unit_rows(a, k);
  for (int64_t j = (divide_up(k, panel) - 1) * panel; j >= 0; j -= panel) {
    int64_t count = min_i64(panel, k - j);
    Padded rest = part(a, j, inner - j, j, m - j);
    if (!reflect_rest(rest, count, (char *)taus + j * size, true, status)) return false;
    kernels->expand(rest.data, a.stride, count, m - j, (char *)taus + j * size);
  }
  return true;
}
