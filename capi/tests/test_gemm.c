// Operands are small integers, so every dtype must match a plain triple loop exactly. Set PYTENSOR_OPENBLAS
// to test the path through OpenBLAS too.
#include <complex.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "base/common.h"
#include "base/os/cpus.h"
#include "base/threads/parallel.h"
#include "check.h"
#include "child.h"
#include "cpu/linear/blas.h"
#include "cpu/linear/gemm.h"

// clang-format off
#define EACH_DTYPE(X)                                             \
  X(TF_FLOAT, float) X(TF_DOUBLE, double)                         \
  X(TF_COMPLEX64, float complex) X(TF_COMPLEX128, double complex) \
  X(TF_INT8, int8_t) X(TF_UINT16, uint16_t) X(TF_INT32, int32_t) X(TF_INT64, int64_t)
// clang-format on

typedef struct {
  int real, imaginary;
} Number;

typedef enum { ROW_MAJOR, COLUMN_MAJOR, SPREAD, REVERSED, SAME_ROWS, SAME_COLUMNS, LAYOUTS } Layout;

static int random_below(int n) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (int)((state >> 33) % n);
}

static int size_of(TF_DataType dtype) {
#define X(code, T) \
  if (dtype == code) return sizeof(T);
  EACH_DTYPE(X)
#undef X
  return 0;
}

static void store(TF_DataType dtype, void *data, int64_t i, Number x) {
  if (dtype == TF_COMPLEX64) ((float *)data)[2 * i + 1] = x.imaginary;
  if (dtype == TF_COMPLEX128) ((double *)data)[2 * i + 1] = x.imaginary;
#define X(code, T) \
  if (dtype == code) __real__((T *)data)[i] = x.real;
  EACH_DTYPE(X)
#undef X
}

static bool holds(TF_DataType dtype, const void *data, int64_t i, Number x) {
#define X(code, T) \
  if (dtype == code) return __real__((T *)data)[i] == (T)x.real && __imag__((T *)data)[i] == x.imaginary;
  EACH_DTYPE(X)
#undef X
  return false;
}

// A random matrix, in memory that ends where it does, and its values.
typedef struct {
  Matrix view;
  char *memory;
  Number *values;
  int64_t length, origin;
} Operand;

static Operand make_operand(TF_DataType dtype, int64_t rows, int64_t columns, Layout layout) {
  const int64_t strides[LAYOUTS][2] = {{columns, 1}, {1, rows}, {3 * columns + 1, 2}, {-columns, -1}, {0, 1}, {1, 0}};
  Operand x = {.view = {NULL, strides[layout][0], strides[layout][1]}};
  int64_t last = rows && columns ? (rows - 1) * x.view.row_stride + (columns - 1) * x.view.col_stride : 0;
  x.length = llabs(last) + 1;
  x.origin = last < 0 ? -last : 0;
  x.memory = malloc(x.length * size_of(dtype));
  x.values = malloc(x.length * sizeof(Number));
  x.view.data = x.memory + x.origin * size_of(dtype);
  bool is_complex = dtype == TF_COMPLEX64 || dtype == TF_COMPLEX128;
  for (int64_t i = 0; i < x.length; i++) {
    x.values[i] = (Number){random_below(19) - 9, is_complex ? random_below(19) - 9 : 0};
    store(dtype, x.memory, i, x.values[i]);
  }
  return x;
}

static Number *at(const Operand *x, int64_t i, int64_t j) {
  return &x->values[x->origin + i * x->view.row_stride + j * x->view.col_stride];
}

static void free_operand(Operand *x) {
  free(x->memory);
  free(x->values);
}

static Number expected_at(const Gemm *g, const Operand *a, const Operand *b, Number sum, int64_t i, int64_t j) {
  for (int64_t p = 0; p < g->k; p++) {
    Number x = *at(a, i, p), y = *at(b, p, j);
    sum.real += x.real * y.real - x.imaginary * y.imaginary;
    sum.imaginary += x.real * y.imaginary + x.imaginary * y.real;
  }
  return sum;
}

// Checks the gaps between C's rows as well. Of a large product, it checks a lattice that meets every row
// and column.
static void check_product(TF_DataType dtype, int64_t m, int64_t n, int64_t k, Layout of_a, Layout of_b) {
  int gap = random_below(2), step = m * n * k > 4000000 && m > 60 && n > 60 ? 53 : 1;
  Operand a = make_operand(dtype, m, k, of_a), b = make_operand(dtype, k, n, of_b);
  Operand c = make_operand(dtype, m, n + gap, ROW_MAJOR), bias = make_operand(dtype, 1, n, ROW_MAJOR);
  Gemm g = {dtype, m, n, k, a.view, b.view, c.memory, n + gap, NULL, random_below(2), NULL};
  if (random_below(2)) g.bias = bias.memory;
  CHECK(gemm(&g, NULL));

  for (int64_t i = 0; i < m; i++) {
    for (int64_t j = i % step; j < n + gap; j += step) {
      Number x = j == n || g.accumulate ? *at(&c, i, j) : (Number){0};
      if (j < n && g.bias) x = (Number){x.real + bias.values[j].real, x.imaginary + bias.values[j].imaginary};
      if (j < n) x = expected_at(&g, &a, &b, x, i, j);
      bool same = holds(dtype, c.memory, i * (n + gap) + j, x);
      if (!same)
        fprintf(stderr, "dtype %d, %" PRId64 "x%" PRId64 "x%" PRId64 ", layouts %d and %d\n", dtype, m, k, n, of_a,
                of_b);
      CHECK(same);
    }
  }
  free_operand(&a);
  free_operand(&b);
  free_operand(&c);
  free_operand(&bias);
}

#define X(code, T) code,
static const TF_DataType dtypes[] = {EACH_DTYPE(X)};
#undef X

static void test_edges_in_every_layout(void) {
  const int rows[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 13};
  const int lengths[] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129};
  for (int d = 0; d < COUNT_OF(dtypes); d++) {
    for (int i = 0; i < 30 * LAYOUTS * LAYOUTS; i++) {
      check_product(dtypes[d], rows[random_below(COUNT_OF(rows))], lengths[random_below(COUNT_OF(lengths))],
                    lengths[random_below(COUNT_OF(lengths))], i % LAYOUTS, i / LAYOUTS % LAYOUTS);
    }
  }
}

// m, n and k, to reach each method and each way of sharing out the work.
static const int shapes[][3] = {{1, 1100, 150},   {11, 530, 100}, {700, 1, 300}, {3, 5, 20000},  {49, 70, 1100},
                                {610, 19, 270},   {13, 2100, 9},  {1, 300, 900}, {100, 200, 64}, {530, 515, 260},
                                {1700, 200, 400}, {9, 300, 200},  {1, 1, 40000}};

static void test_large_products(void) {
  parallel_set_threads(3);
  for (int s = 0; s < COUNT_OF(shapes); s++) {
    for (int i = 0; i < 4 + COUNT_OF(dtypes); i++) {
      TF_DataType dtype = i < 4 ? TF_FLOAT : dtypes[i - 4];
      check_product(dtype, shapes[s][0], shapes[s][1], shapes[s][2], i % 2, i / 2 % 2);
    }
  }
}

static float *random_floats(int64_t count) {
  float *data = malloc(count * sizeof *data);
  for (int64_t i = 0; i < count; i++) data[i] = random_below(20001) / 10000.0f - 1;
  return data;
}

static Gemm random_product(const int shape[3], bool transpose_b) {
  int64_t m = shape[0], n = shape[1], k = shape[2];
  Matrix b = {random_floats(k * n), transpose_b ? 1 : n, transpose_b ? k : 1};
  return (Gemm){TF_FLOAT, m, n, k, {random_floats(m * k), k, 1}, b, random_floats(m * n), n, NULL, false, NULL};
}

static void free_product(Gemm *g) {
  free((void *)g->a.data);
  free((void *)g->b.data);
  free(g->c);
}

static void run_batch(void *batch, int64_t begin, int64_t end) {
  for (int64_t i = begin; i < end; i++) CHECK(gemm((Gemm *)batch + i, NULL));
}

static void test_bits_do_not_depend_on_threads(void) {
  for (int i = 0; i < 2 * COUNT_OF(shapes); i++) {
    Gemm g = random_product(shapes[i / 2], i % 2), batch[2] = {g, g};
    size_t bytes = g.m * g.n * sizeof(float);
    parallel_set_threads(1);
    CHECK(gemm(&g, NULL));
    parallel_set_threads(4);
    for (int j = 0; j < 2; j++) batch[j].c = calloc(bytes, 1);
    CHECK(gemm(&batch[0], NULL) && memcmp(batch[0].c, g.c, bytes) == 0);
    parallel_for(2, 1, run_batch, batch);
    for (int j = 0; j < 2; j++) {
      CHECK(memcmp(batch[j].c, g.c, bytes) == 0);
      free(batch[j].c);
    }
    free_product(&g);
  }
}

static void test_unsupported_dtype(void) {
  Status status;
  CHECK(!gemm(&(Gemm){.dtype = TF_BOOL, .m = 1, .n = 1}, &status) && status.code == TF_UNIMPLEMENTED);
}

static void test_loading_blas(void) {
  CpuSet before, after;
  Status status;
  get_affinity(&before);
  blas_set_path("/no/such/library.so");
  if (blas_enter(&status)) {
    CHECK(blas_symbol("cblas_sgemm") && !blas_symbol("no_such_function"));
    blas_leave();
    CHECK(blas_is_serial());
  } else {
    CHECK(!getenv("PYTENSOR_OPENBLAS") && status.code == TF_FAILED_PRECONDITION && !blas_is_serial());
  }
  get_affinity(&after);
  CHECK(memcmp(&before, &after, sizeof before) == 0);
}

static void check_blas_sized_product(void) { check_product(TF_COMPLEX64, 512, 512, 256, ROW_MAJOR, ROW_MAJOR); }

static void *multiply_until_exit(void *unused) {
  static float complex a[512 * 512], c[512 * 512];
  Gemm g = {TF_COMPLEX64, 512, 512, 256, {a, 512, 1}, {a, 512, 1}, c, 512, NULL, false, NULL};
  while (gemm(&g, NULL)) continue;
  return unused;
}

static void start_multiplying(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, multiply_until_exit, NULL) == 0);
  pthread_detach(thread);
  usleep(5000);
}

static void test_fork_and_exit_during_products(void) {
#if CAN_FORK_BESIDE_THREADS
  CHECK(succeeds_in_child(start_multiplying));
  start_multiplying();
  for (int i = 0; i < 2; i++) CHECK(succeeds_in_child(check_blas_sized_product));
#else
  start_multiplying();
  check_blas_sized_product();
#endif
}

int main(void) {
  test_loading_blas();
  test_unsupported_dtype();
  test_edges_in_every_layout();
  test_large_products();
  test_bits_do_not_depend_on_threads();
  test_fork_and_exit_during_products();
  return 0;
}
