// A complex product is one real product. The larger factor is read where it lies, as real numbers. Each row of the
// smaller one is split into two real rows, and the two rows of results are joined again.
#include <stdalign.h>

#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/linear/gemm_parts.h"

enum { BLOCK_ROWS = 256, BLOCK_RESULTS = 1 << 17 };
enum { SCALAR_WORK = 128, DOT_BLOCK = 2048, SLICE_DEPTH = 1 << 14, MAX_SLICES = 64 };

// X Y, which is A B, or else its transpose B' A'.
typedef struct {
  const Gemm *g;
  RealGemm *real_gemm;
  bool transposed;
  bool dense_rows;  // of Y. Otherwise its columns are dense, and both parts of an element are terms of the sums.
  Matrix x, y;
  int size;
} Product;

typedef struct {
  int64_t row, rows, column, columns;
} Block;

#define DEFINE_PASSES(split, join, T)                                                                         \
  static void split(const Product *p, Block block, T *to) {                                                   \
    int64_t k = p->g->k, step = 2 * p->x.col_stride, length = p->dense_rows ? k : 2 * k;                      \
    for (int64_t i = 0; i < block.rows; i++, to += 2 * length) {                                              \
      const T *x = (const T *)p->x.data + 2 * (block.row + i) * p->x.row_stride;                              \
      T *restrict first = to, *restrict second = to + length;                                                 \
      for (int64_t t = 0; p->dense_rows && t < k; t++) first[t] = x[t * step], second[t] = x[t * step + 1];   \
      for (int64_t t = 0; !p->dense_rows && t < k; t++) {                                                     \
        first[2 * t] = second[2 * t + 1] = x[t * step];                                                       \
        first[2 * t + 1] = -(second[2 * t] = x[t * step + 1]);                                                \
      }                                                                                                       \
    }                                                                                                         \
  }                                                                                                           \
                                                                                                              \
  ALWAYS_INLINE void join##_row(const Gemm *g, T *restrict c, int64_t step, const T *first, int64_t count,    \
                                bool dense_rows) {                                                            \
    const T *second = first + (dense_rows ? 2 * count : count);                                               \
    bool accumulate = g->accumulate;                                                                          \
    for (int64_t j = 0; j < count; j++, c += step) {                                                          \
      T re = dense_rows ? first[2 * j] - second[2 * j + 1] : first[j];                                        \
      T im = dense_rows ? first[2 * j + 1] + second[2 * j] : second[j];                                       \
      c[0] = accumulate ? c[0] + re : re;                                                                     \
      c[1] = accumulate ? c[1] + im : im;                                                                     \
    }                                                                                                         \
  }                                                                                                           \
                                                                                                              \
  static void join(const Product *p, Block block, const T *from) {                                            \
    const Gemm *g = p->g;                                                                                     \
    int64_t down = p->transposed ? 2 : 2 * g->c_row_stride, across = p->transposed ? 2 * g->c_row_stride : 2; \
    for (int64_t i = block.row; i < block.row + block.rows; i++) {                                            \
      T *c = (T *)g->c + i * down + block.column * across;                                                    \
      if (across == 2) {                                                                                      \
        join##_row(g, c, 2, from, block.columns, p->dense_rows);                                              \
      } else {                                                                                                \
        join##_row(g, c, across, from, block.columns, p->dense_rows);                                         \
      }                                                                                                       \
      from += (p->dense_rows ? 4 : 2) * block.columns;                                                        \
      for (int64_t j = 0; g->bias && j < block.columns; j++) {                                                \
        const T *bias = (const T *)g->bias + 2 * (p->transposed ? i : block.column + j);                      \
        c[j * across] += bias[0], c[j * across + 1] += bias[1];                                               \
      }                                                                                                       \
    }                                                                                                         \
  }

DEFINE_PASSES(split_floats, join_floats, float)
DEFINE_PASSES(split_doubles, join_doubles, double)

// Tiny products and single sums read both factors as they are. They sum the products of like parts, and of unlike ones.
#define DEFINE_DIRECT(direct, T)                                                                        \
  static void direct(const Gemm *g) {                                                                   \
    typedef T Pair __attribute__((vector_size(2 * sizeof(T)), aligned(sizeof(T)), may_alias));          \
    int64_t x_step = g->a.col_stride, y_step = g->b.row_stride;                                         \
    for (int64_t i = 0; i < g->m; i++) {                                                                \
      for (int64_t j = 0; j < g->n; j++) {                                                              \
        const Pair *x = (const Pair *)g->a.data + i * g->a.row_stride,                                  \
                   *y = (const Pair *)g->b.data + j * g->b.col_stride;                                  \
        Pair same[2] = {0}, crossed[2] = {0}, *c = (Pair *)g->c + i * g->c_row_stride + j;              \
        for (int64_t left = g->k; left > 0; left -= 2) {                                                \
          _Pragma("GCC unroll 2") for (int t = 0; t < 2; t++, x += x_step, y += y_step) {               \
            if (t < left) same[t] += *x * *y, crossed[t] += *x * __builtin_shufflevector(*y, *y, 1, 0); \
          }                                                                                             \
        }                                                                                               \
        same[0] += same[1], crossed[0] += crossed[1];                                                   \
        Pair sum = {same[0][0] - same[0][1], crossed[0][0] + crossed[0][1]};                            \
        if (g->bias) sum += ((const Pair *)g->bias)[j];                                                 \
        if (g->accumulate) sum += *c;                                                                   \
        *c = sum;                                                                                       \
      }                                                                                                 \
    }                                                                                                   \
  }

DEFINE_DIRECT(direct_floats, float)
DEFINE_DIRECT(direct_doubles, double)

static void run_directly(const Gemm *g) { g->dtype == TF_COMPLEX64 ? direct_floats(g) : direct_doubles(g); }

typedef struct {
  const Gemm *g;
  const GemmKernels *real;
  int size;
  int64_t depth;
  char *sums;
  atomic_bool stopped;
} Dot;

static void run_slices(void *arg, int64_t begin, int64_t end) {
  Dot *dot = arg;
  for (int64_t i = begin; i < end; i++) {
    Gemm slice = gemm_terms(*dot->g, i * dot->depth, dot->depth, dot->size);
    for (int64_t p = 0; p < slice.k && !dot->stopped; p += DOT_BLOCK) {
      Gemm block = gemm_terms(slice, p, DOT_BLOCK, dot->size);
      alignas(double) char sum[2 * sizeof(double)];
      if (block.a.col_stride == 1 && block.b.row_stride == 1) {
        dot->real->complex_dot(sum, block.a.data, block.b.data, block.k);
      } else {
        run_directly(&(Gemm){block.dtype, 1, 1, block.k, block.a, block.b, .c = sum});
      }
      dot->real->sum_slices(&(Gemm){.m = 1, .n = 2, .c = dot->sums + i * dot->size, .accumulate = p > 0}, sum, 1);
      if (should_stop(4 * DOT_BLOCK)) dot->stopped = true;
    }
  }
}

static bool run_dot(const Gemm *g, int size, Status *status) {
  alignas(double) char sums[MAX_SLICES * 2 * sizeof(double)];
  const GemmKernels *real = g->dtype == TF_COMPLEX64 ? gemm_loops()->f32 : gemm_loops()->f64;
  Dot dot = {g, real, size, max_i64(divide_up(g->k, MAX_SLICES), SLICE_DEPTH), .sums = sums};
  int64_t slices = divide_up(g->k, dot.depth);
  parallel_for(slices, 1, run_slices, &dot);
  if (dot.stopped) return fail(status, TF_CANCELLED, "the product was interrupted");
  Gemm parts = *g;
  parts.n = 2;
  real->sum_slices(&parts, sums, slices);
  return true;
}

static bool run_block(const Product *p, Block block, void *parts, void *results, Status *status) {
  bool single = p->g->dtype == TF_COMPLEX64;
  const char *y = (const char *)p->y.data + block.column * p->y.col_stride * p->size;
  int64_t n = p->dense_rows ? 2 * block.columns : block.columns, k = p->dense_rows ? p->g->k : 2 * p->g->k;
  Gemm real = {
      .dtype = single ? TF_FLOAT : TF_DOUBLE,
      .m = 2 * block.rows,
      .n = n,
      .k = k,
      .a = {parts, k, 1},
      .b = p->dense_rows ? (Matrix){y, 2 * p->y.row_stride, 1} : (Matrix){y, 1, 2 * p->y.col_stride},
      .c = results,
      .c_row_stride = n,
  };
  if (block.column == 0) single ? split_floats(p, block, parts) : split_doubles(p, block, parts);
  if (!p->real_gemm(&real, status)) return false;
  single ? join_floats(p, block, results) : join_doubles(p, block, results);
  return true;
}

static Matrix transposed(Matrix x) { return (Matrix){x.data, x.col_stride, x.row_stride}; }

bool gemm_complex(const Gemm *g, RealGemm *real_gemm, Status *status) {
  if (g->m == 0 || g->n == 0) return true;
  int size = g->dtype == TF_COMPLEX64 ? 8 : 16;
  if ((double)g->m * (double)g->n * (double)g->k <= SCALAR_WORK) {
    run_directly(g);
    return true;
  }
  if (g->m == 1 && g->n == 1) return run_dot(g, size, status);
  if (gemm_suits_blas(g)) return gemm_by_blas(g, size, status);
  Product p = {.g = g, .real_gemm = real_gemm, .transposed = g->m > g->n, .size = size};
  p.x = p.transposed ? transposed(g->b) : g->a;
  p.y = p.transposed ? transposed(g->a) : g->b;
  int64_t rows = min_i64(g->m, g->n), columns = max_i64(g->m, g->n);
  int64_t height = min_i64(rows, BLOCK_ROWS), width = min_i64(columns, BLOCK_RESULTS / height);
  bool copies_y = p.y.row_stride != 1 && p.y.col_stride != 1;
  p.dense_rows = p.y.row_stride != 1;
  double bytes = size * (2.0 * height * width + (double)g->k * (2.0 * height + (copies_y ? columns : 0)));
  char *results = bytes < 0x1p62 ? scratch_alloc((size_t)bytes) : NULL;
  if (!results) return gemm_out_of_memory(g, status);
  char *parts = results + 2 * height * width * size;
  if (copies_y) {
    char *copy = parts + 2 * height * g->k * size;
    copy_block(copy, (Steps){columns * size, size}, p.y.data, (Steps){p.y.row_stride * size, p.y.col_stride * size},
               g->k, columns, size);
    p.y = (Matrix){copy, columns, 1};
  }
  bool ok = true;
  for (int64_t i = 0; ok && i < rows; i += height) {
    for (int64_t j = 0; ok && j < columns; j += width) {
      ok = run_block(&p, (Block){i, min_i64(height, rows - i), j, min_i64(width, columns - j)}, parts, results, status);
    }
  }
  scratch_free(results);
  return ok;
}
