// Cholesky, QR, singular value and eigenvalue decompositions.
#include <math.h>
#include <string.h>

#include "cpu/copy.h"
#include "cpu/linear/lapack.h"
#include "cpu/widened.h"
#include "ops.h"

typedef void Potrf(const char *triangle, const int *n, void *a, const int *lda, int *info, TextLength);
typedef void Geqrf(const int *m, const int *n, void *a, const int *lda, void *tau, void *work, const int *lwork,
                   int *info);
typedef void Orgqr(const int *m, const int *n, const int *k, void *a, const int *lda, const void *tau, void *work,
                   const int *lwork, int *info);
typedef void RealGesdd(const char *job, const int *m, const int *n, void *a, const int *lda, void *s, void *u,
                       const int *ldu, void *vt, const int *ldvt, void *work, const int *lwork, int *iwork, int *info,
                       TextLength);
typedef void ComplexGesdd(const char *job, const int *m, const int *n, void *a, const int *lda, void *s, void *u,
                          const int *ldu, void *vt, const int *ldvt, void *work, const int *lwork, void *rwork,
                          int *iwork, int *info, TextLength);
typedef void Syevd(const char *job, const char *triangle, const int *n, void *a, const int *lda, void *w, void *work,
                   const int *lwork, int *iwork, const int *liwork, int *info, TextLength, TextLength);
typedef void Heevd(const char *job, const char *triangle, const int *n, void *a, const int *lda, void *w, void *work,
                   const int *lwork, void *rwork, const int *lrwork, int *iwork, const int *liwork, int *info,
                   TextLength, TextLength);
typedef void RealGeev(const char *left_job, const char *right_job, const int *n, void *a, const int *lda, void *wr,
                      void *wi, void *vl, const int *ldvl, void *vr, const int *ldvr, void *work, const int *lwork,
                      int *info, TextLength, TextLength);
typedef void ComplexGeev(const char *left_job, const char *right_job, const int *n, void *a, const int *lda, void *w,
                         void *vl, const int *ldvl, void *vr, const int *ldvr, void *work, const int *lwork,
                         void *rwork, int *info, TextLength, TextLength);

enum { QR_PANEL = 32 };     // the columns that the blocked QR takes at once
enum { SMALL_ORDER = 16 };  // up to this, a complex Cholesky factor needs no LAPACK

// The regions. Each kernel reserves as many as it needs, in this order.
enum { MATRIX, VALUES, WORK, REAL_WORK, INT_WORK, RIGHT_VECTORS, LEFT_VECTORS };

// Zeroes the elements before the diagonal in each of `count` dense lines: rows or columns.
static void clear_before_diagonal(const Lapack *lapack, char *lines, int64_t count, int64_t length) {
  for (int64_t i = 1; i < count; i++) memset(lines + i * length * lapack->size, 0, min_i64(i, length) * lapack->size);
}

static bool all_finite(const Lapack *lapack, const void *numbers, int64_t count) {
  int64_t parts = count * (lapack->size / lapack->real_size), finite = 0;
  if (lapack->real_size == sizeof(float)) {
    for (int64_t i = 0; i < parts; i++) finite += isfinite(((const float *)numbers)[i]) != 0;
  } else {
    for (int64_t i = 0; i < parts; i++) finite += isfinite(((const double *)numbers)[i]) != 0;
  }
  return finite == parts;
}

// What is not finite might make LAPACK loop or print, so the outputs get NaNs instead.
static void fill_with_nans(const Lapack *lapack, const Problem *problem) {
  const Call *call = lapack->call;
  for (int i = 0; i < call->output_count; i++) {
    const Tensor *out = call->out[i];
    int64_t bytes =
        out->size ? dims_product(out->shape, batch_rank_of(call->in[0]), out->rank) * dtype_size(out->dtype) : 0;
    char *part = output_of(lapack, problem, i);
    for (int64_t at = 0; at < bytes; at += lapack->real_size) store_double(dtype_real(out->dtype), part + at, NAN);
  }
}

// Loads the matrix. False, with the outputs filled, if it is not finite.
static bool load_finite(const Lapack *lapack, const Problem *problem, bool lower_only) {
  load_matrix(lapack, problem, 0, problem->regions[MATRIX]);
  if (lower_only) clear_before_diagonal(lapack, problem->regions[MATRIX], lapack->n, lapack->m);
  if (all_finite(lapack, problem->regions[MATRIX], (int64_t)lapack->m * lapack->n)) return true;
  fill_with_nans(lapack, problem);
  return false;
}

// The same check of a padded matrix.
static bool accept_finite(const Lapack *lapack, const Problem *problem, Padded a, bool lower_only) {
  for (int64_t i = 0; i < a.rows; i++) {
    if (all_finite(lapack, a.data + i * a.stride * lapack->size, lower_only ? i + 1 : a.columns)) continue;
    fill_with_nans(lapack, problem);
    return false;
  }
  return true;
}

// Copies real numbers into the real (0) or imaginary (1) parts of adjacent elements of `to_size` bytes.
static void store_parts(const Lapack *lapack, char *to, int to_size, int part, const void *from, int count) {
  int real_size = lapack->real_size;
  copy_block(to + part * real_size, (Steps){0, to_size}, from, (Steps){0, real_size}, 1, count, real_size);
}

// Fills the first output from the region of real values.
static void store_real_values(const Lapack *lapack, const Problem *problem) {
  char *to = output_of(lapack, problem, 0);
  memset(to, 0, (size_t)lapack->k * lapack->size);
  store_parts(lapack, to, lapack->size, 0, problem->regions[VALUES], lapack->k);
}

static bool converged(const Lapack *lapack, const Problem *problem, int info) {
  return info == 0 || reject_matrix(lapack, problem, "did not converge");
}

static bool decompose_real_cholesky(const Lapack *lapack, const Problem *problem) {
  Padded a = load_padded(lapack, problem, 0, false, problem->regions[MATRIX]);
  bool is_definite;
  if (!accept_finite(lapack, problem, a, true)) return true;
  if (!factor_cholesky(a, &is_definite, problem->item->status)) return false;
  if (!is_definite) return reject_matrix(lapack, problem, "is not positive definite");
  store_padded(lapack, problem, 0, false, a);
  return true;
}

// What `potrf` does, a column at a time, for a matrix so small that the call would cost more. Returns its `info`.
#define DEFINE_SMALL_CHOLESKY(name, Part)                                         \
  static int name(Part(*a)[2], int n) {                                           \
    for (int j = 0; j < n; j++) {                                                 \
      Part(*column)[2] = a + j * n;                                               \
      for (Part(*earlier)[2] = a; earlier < column; earlier += n) {               \
        Part real = earlier[j][0], imag = earlier[j][1];                          \
        for (int i = j; i < n; i++) {                                             \
          column[i][0] -= earlier[i][0] * real + earlier[i][1] * imag;            \
          column[i][1] -= earlier[i][1] * real - earlier[i][0] * imag;            \
        }                                                                         \
      }                                                                           \
      if (!(column[j][0] > 0)) return j + 1;                                      \
      Part root = (Part)sqrt(column[j][0]);                                       \
      for (int i = j + 1; i < n; i++) column[i][0] /= root, column[i][1] /= root; \
      column[j][0] = root, column[j][1] = 0;                                      \
    }                                                                             \
    return 0;                                                                     \
  }

DEFINE_SMALL_CHOLESKY(small_cholesky_c64, float)
DEFINE_SMALL_CHOLESKY(small_cholesky_c128, double)

static bool decompose_cholesky(const Lapack *lapack, const Problem *problem) {
  if (!load_finite(lapack, problem, true)) return true;
  int info, n = lapack->n;
  void *a = problem->regions[MATRIX];
  if (n <= SMALL_ORDER) {
    info = lapack->dtype == TF_COMPLEX64 ? small_cholesky_c64(a, n) : small_cholesky_c128(a, n);
  } else {
    Potrf *potrf = lapack->routines[POTRF];
    potrf("L", &n, a, &n, &info, 1);
  }
  if (info != 0) return reject_matrix(lapack, problem, "is not positive definite");
  store_matrix(lapack, problem, 0, problem->regions[MATRIX], lapack->n);
  return true;
}

bool cholesky_kernel(Call *call) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  lapack.calls_routines = lapack.is_complex && lapack.n > SMALL_ORDER;
  lapack_reserve_matrix(&lapack, lapack.n, lapack.n);
  return lapack_run(&lapack, lapack.is_complex ? decompose_cholesky : decompose_real_cholesky, 0.5);
}

static bool decompose_real_qr(const Lapack *lapack, const Problem *problem) {
  Padded a = load_padded(lapack, problem, 0, true, problem->regions[MATRIX]);
  if (!accept_finite(lapack, problem, a, false)) return true;
  int64_t inner = columns_of(lapack->call->out[0]);
  if (!factor_qr(a, inner, output_of(lapack, problem, 1), problem->regions[VALUES], problem->item->status))
    return false;
  store_padded(lapack, problem, 0, true, a);
  return true;
}

static bool decompose_qr(const Lapack *lapack, const Problem *problem) {
  if (!load_finite(lapack, problem, false)) return true;
  void *const *regions = problem->regions;
  int m = lapack->m, inner = (int)columns_of(lapack->call->out[0]), info;
  Geqrf *geqrf = lapack->routines[GEQRF];
  geqrf(&m, &lapack->n, regions[MATRIX], &m, regions[VALUES], regions[WORK], &lapack->work_count, &info);
  store_matrix(lapack, problem, 1, regions[MATRIX], m);
  clear_before_diagonal(lapack, output_of(lapack, problem, 1), inner, lapack->n);
  Orgqr *orgqr = lapack->routines[ORGQR];
  orgqr(&m, &inner, &lapack->k, regions[MATRIX], &m, regions[VALUES], regions[WORK], &lapack->work_count, &info);
  store_matrix(lapack, problem, 0, regions[MATRIX], m);
  return true;
}

static bool decompose_all_qr(Call *call) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  int64_t columns = max_i64(lapack.n, columns_of(call->out[0]));
  lapack.calls_routines = lapack.is_complex;
  lapack_reserve_matrix(&lapack, columns, lapack.m);
  lapack_reserve(&lapack, lapack.k, lapack.size);
  if (!lapack.is_complex) return lapack_run(&lapack, decompose_real_qr, 4);
  return lapack_reserve_work(&lapack, columns * min_i64(lapack.k + 1, QR_PANEL)) &&
         lapack_run(&lapack, decompose_qr, 4);
}

bool qr_kernel(Call *call) { return run_widened(call, decompose_all_qr); }

// The later columns are only multiplied, so one that is not finite spoils no other.
static bool decompose_triangle(const Lapack *lapack, const Problem *problem) {
  Padded a = load_padded(lapack, problem, 0, true, problem->regions[MATRIX]), factored = a;
  factored.rows = ATTR(lapack->call, order).i;
  return !accept_finite(lapack, problem, factored, false) ||
         triangulate(a, factored.rows, output_of(lapack, problem, 0), problem->regions[VALUES], problem->item->status);
}

bool qr_triangle_kernel(Call *call) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  lapack.calls_routines = false;
  lapack_reserve_matrix(&lapack, lapack.n, lapack.m);
  lapack_reserve(&lapack, lapack.k, lapack.size);
  return lapack_run(&lapack, decompose_triangle, 2);
}

static bool decompose_svd(const Lapack *lapack, const Problem *problem) {
  const Call *call = lapack->call;
  if (lapack->k == 0) {
    for (int i = 1; i <= 2; i++) set_identity(lapack, output_of(lapack, problem, i), (int)columns_of(call->out[i]));
    return true;
  }
  if (!load_finite(lapack, problem, false)) return true;
  void *const *regions = problem->regions;
  bool vectors = ATTR(call, compute_uv).i;
  const char *job = !vectors ? "N" : ATTR(call, full_matrices).i ? "A" : "S";
  int m = lapack->m, n = lapack->n, v_columns = vectors ? (int)columns_of(call->out[2]) : 1, info;
  // V transposed and column-major is V row-major.
  void *v = output_of(lapack, problem, 2);
  if (lapack->is_complex) {
    ComplexGesdd *gesdd = lapack->routines[GESDD];
    gesdd(job, &m, &n, regions[MATRIX], &m, regions[VALUES], regions[LEFT_VECTORS], &m, regions[RIGHT_VECTORS],
          &v_columns, regions[WORK], &lapack->work_count, regions[REAL_WORK], regions[INT_WORK], &info, 1);
    if (vectors) conjugate(lapack, regions[RIGHT_VECTORS], (int64_t)n * v_columns);
  } else {
    RealGesdd *gesdd = lapack->routines[GESDD];
    gesdd(job, &m, &n, regions[MATRIX], &m, regions[VALUES], regions[LEFT_VECTORS], &m, regions[RIGHT_VECTORS],
          &v_columns, regions[WORK], &lapack->work_count, regions[INT_WORK], &info, 1);
  }
  store_real_values(lapack, problem);
  if (vectors) {
    store_matrix(lapack, problem, 1, regions[LEFT_VECTORS], m);
    memcpy(v, regions[RIGHT_VECTORS], (size_t)n * v_columns * lapack->size);
  }
  return converged(lapack, problem, info);
}

// A real matrix that is far from square is reduced by our QR, which is faster than LAPACK's.
static bool svd_through_qr(Call *call, bool is_wide) {
  Frame *frame = call->frame;
  bool vectors = ATTR(call, compute_uv).i;
  Tensor *input = is_wide ? op_ReverseAxes(frame, call->in[0], true) : call->in[0], *qr[2], *svd[3];
  if (!input || (vectors && !op_Qr(frame, input, false, qr))) return false;
  Tensor *r = vectors ? qr[1] : op_QrTriangle(frame, input, columns_of(input));
  if (!op_Svd(frame, r, vectors, false, svd) || !copy_tensor(call->out[0], svd[0], call->status)) return false;
  if (!vectors) return true;
  const Tensor *tall = op_MatrixProduct(frame, qr[0], svd[1]);
  return tall && copy_tensor(call->out[1 + is_wide], tall, call->status) &&
         copy_tensor(call->out[2 - is_wide], svd[2], call->status);
}

bool svd_kernel(Call *call) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  bool vectors = ATTR(call, compute_uv).i;
  int64_t m = lapack.m, n = lapack.n, k = lapack.k, longer = max_i64(m, n);
  if (!lapack.is_complex && k >= QR_PANEL && longer >= 2 * k && !(vectors && ATTR(call, full_matrices).i)) {
    return svd_through_qr(call, n > m);
  }
  int64_t real_work = vectors ? 5 * k * k + 7 * k + 2 * longer * k : 7 * k;
  lapack_reserve(&lapack, m * n, lapack.size);
  lapack_reserve(&lapack, k, lapack.real_size);
  if (!lapack_reserve_work(&lapack, (vectors ? 5 * k * k : 0) + 10 * k + longer * min_i64(k, QR_PANEL))) return false;
  lapack_reserve(&lapack, lapack.is_complex ? real_work : 0, lapack.real_size);
  lapack_reserve(&lapack, 8 * k, sizeof(int));
  lapack_reserve(&lapack, vectors ? n * columns_of(call->out[2]) : 0, lapack.size);
  lapack_reserve(&lapack, vectors ? m * columns_of(call->out[1]) : 0, lapack.size);
  return lapack_run(&lapack, decompose_svd, 30);
}

// The size of the work array of real numbers that the tridiagonal solver needs.
static int64_t tridiagonal_work(const Lapack *lapack) {
  int64_t n = lapack->n;
  return 1 + 6 * n + (ATTR(lapack->call, compute_v).i ? 2 * n * n : 0);
}

static bool decompose_self_adjoint(const Lapack *lapack, const Problem *problem) {
  if (!load_finite(lapack, problem, true)) return true;
  void *const *regions = problem->regions;
  bool vectors = ATTR(lapack->call, compute_v).i;
  int n = lapack->n, real_count = (int)tridiagonal_work(lapack), int_count = 3 + 5 * n, info;
  if (lapack->is_complex) {
    Heevd *heevd = lapack->routines[SYEVD];
    heevd(vectors ? "V" : "N", "L", &n, regions[MATRIX], &n, regions[VALUES], regions[WORK], &lapack->work_count,
          regions[REAL_WORK], &real_count, regions[INT_WORK], &int_count, &info, 1, 1);
  } else {
    Syevd *syevd = lapack->routines[SYEVD];
    syevd(vectors ? "V" : "N", "L", &n, regions[MATRIX], &n, regions[VALUES], regions[WORK], &lapack->work_count,
          regions[INT_WORK], &int_count, &info, 1, 1);
  }
  store_real_values(lapack, problem);
  if (vectors) store_matrix(lapack, problem, 1, regions[MATRIX], n);
  return converged(lapack, problem, info);
}

bool self_adjoint_eigen_kernel(Call *call) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  int64_t n = lapack.n;
  lapack_reserve(&lapack, n * n, lapack.size);
  lapack_reserve(&lapack, n, lapack.real_size);
  if (!lapack_reserve_work(&lapack, tridiagonal_work(&lapack))) return false;
  lapack_reserve(&lapack, lapack.is_complex ? tridiagonal_work(&lapack) : 0, lapack.real_size);
  lapack_reserve(&lapack, 3 + 5 * n, sizeof(int));
  return lapack_run(&lapack, decompose_self_adjoint, 15);
}

// A real matrix's vectors come as real columns: a conjugate pair as the real and imaginary parts of its
// first.
static void unpack_vectors(const Lapack *lapack, const Problem *problem, char *to) {
  int n = lapack->n, size = 2 * lapack->real_size;
  int64_t column_bytes = (int64_t)n * lapack->real_size;
  const char *imaginary = problem->regions[REAL_WORK], *from = problem->regions[RIGHT_VECTORS];
  memset(to, 0, 2 * column_bytes * n);
  for (int j = 0; j < n; j++, to += 2 * column_bytes) {
    store_parts(lapack, to, size, 0, from + j * column_bytes, n);
    if (j + 1 == n || load_double(lapack->dtype, imaginary + j * lapack->real_size) == 0) continue;
    store_parts(lapack, to, size, 1, from + ++j * column_bytes, n);
    to = memcpy(to + 2 * column_bytes, to, 2 * column_bytes);
    conjugate(lapack, to, n);
  }
}

static bool decompose_general(const Lapack *lapack, const Problem *problem) {
  if (!load_finite(lapack, problem, false)) return true;
  void *const *regions = problem->regions;
  bool vectors = ATTR(lapack->call, compute_v).i;
  int n = lapack->n, info;
  char *values = output_of(lapack, problem, 0);
  if (lapack->is_complex) {
    ComplexGeev *geev = lapack->routines[GEEV];
    geev("N", vectors ? "V" : "N", &n, regions[MATRIX], &n, regions[VALUES], regions[RIGHT_VECTORS], &n,
         regions[RIGHT_VECTORS], &n, regions[WORK], &lapack->work_count, regions[REAL_WORK], &info, 1, 1);
    memcpy(values, regions[VALUES], (size_t)n * lapack->size);
  } else {
    RealGeev *geev = lapack->routines[GEEV];
    geev("N", vectors ? "V" : "N", &n, regions[MATRIX], &n, regions[VALUES], regions[REAL_WORK], regions[RIGHT_VECTORS],
         &n, regions[RIGHT_VECTORS], &n, regions[WORK], &lapack->work_count, &info, 1, 1);
    store_parts(lapack, values, 2 * lapack->size, 0, regions[VALUES], n);
    store_parts(lapack, values, 2 * lapack->size, 1, regions[REAL_WORK], n);
    if (vectors) unpack_vectors(lapack, problem, regions[MATRIX]);
  }
  if (vectors) store_matrix(lapack, problem, 1, regions[lapack->is_complex ? RIGHT_VECTORS : MATRIX], n);
  return converged(lapack, problem, info);
}

bool eigen_kernel(Call *call) {
  Lapack lapack;
  if (!lapack_init(&lapack, call)) return false;
  int64_t n = lapack.n;
  lapack_reserve(&lapack, n * n, 2 * lapack.real_size);
  lapack_reserve(&lapack, n, lapack.size);
  if (!lapack_reserve_work(&lapack, 4 * n)) return false;
  lapack_reserve(&lapack, 2 * n, lapack.real_size);
  lapack_reserve(&lapack, 0, sizeof(int));
  lapack_reserve(&lapack, ATTR(call, compute_v).i ? n * n : 0, lapack.size);
  return lapack_run(&lapack, decompose_general, 60);
}
