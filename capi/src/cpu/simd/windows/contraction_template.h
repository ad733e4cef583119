// The ContractionKernels for elements of type T, named by NAME.
#include "cpu/simd/finish_template.h"
#include "cpu/simd/windows/depthwise_template.h"

// A block of the result, in `rows` by `vectors` registers.
typedef Vector NAME(Sums)[TALL_STRIP_ROWS][VECTORS];

#define EACH_ROW UNROLLED for (int i = 0; i < rows; i++)
#define EACH_VECTOR UNROLLED for (int v = 0; v < vectors; v++)
#define COUNT(v) ((v) < vectors - 1 ? LANES : strips->last_lanes)

// A row may be listed twice, so every load comes before the first store.
ALWAYS_INLINE void NAME(add_block)(NAME(Sums) sums, const Strips *strips, const T *from, const int64_t *c_rows,
                                   int rows, int vectors) {
  from += strips->column;
  IN_REGISTER(from);
  EACH_ROW {
    const T *row = from + c_rows[i];
    EACH_VECTOR sums[i][v] += NAME(load)(row + v * LANES, COUNT(v));
  }
}

ALWAYS_INLINE void NAME(store_block)(NAME(Sums) sums, const TableProduct *g, const Strips *strips,
                                     const int64_t *c_rows, int rows, int vectors) {
  const Finish *finish = &g->finish;
  if (g->accumulate) NAME(add_block)(sums, strips, g->c, c_rows, rows, vectors);
  if (NAME(scales)(finish)) {
    EACH_VECTOR {
      Vector scale = NAME(load)((const T *)finish->scale + strips->column + v * LANES, COUNT(v));
      EACH_ROW sums[i][v] = NAME(scaled)(sums[i][v], scale);
    }
  }
  if (finish->bias) {
    EACH_VECTOR {
      Vector bias = NAME(load)((const T *)finish->bias + strips->column + v * LANES, COUNT(v));
      EACH_ROW sums[i][v] += bias;
    }
  }
  if (NAME(adds)(finish)) NAME(add_block)(sums, strips, finish->addend, c_rows, rows, vectors);
  T *c = (T *)g->c + strips->column;
  IN_REGISTER(c);
  if (NAME(rectifies)(finish)) {
    EACH_ROW { EACH_VECTOR sums[i][v] = NAME(rectified)(sums[i][v], finish->ceiling); }
  }
  EACH_ROW {
    T *row = c + c_rows[i];
    EACH_VECTOR NAME(store)(row + v * LANES, sums[i][v], COUNT(v));
  }
}

ALWAYS_INLINE void NAME(add_terms)(NAME(Sums) sums, const T **a, const TableProduct *g, const Strips *strips,
                                   int64_t strip, int rows, int vectors, bool masks) {
  const char *b = strips->b;
  intptr_t b_step = g->b_row_step * sizeof(T);
  bool looks_ahead = strip < strips->next.strips;
  uintptr_t ahead = looks_ahead ? (uintptr_t)strips->next.first + strip * strips->next.strip_step : (uintptr_t)b;
  intptr_t ahead_step = looks_ahead ? strips->next.term_step : 0;
  // The tallest strips have no register for a step of its own.
  if (rows == TALL_STRIP_ROWS) ahead_step = b_step;
  const int64_t *term = g->a_terms, *end = term + g->k;
  KEEP_LOOP for (; term != end; term++, b += b_step, ahead += ahead_step) {
    Vector factors[VECTORS];
    // A short strip may be the only one.
    for (int byte = 0; byte < (rows == SHORT_ROWS(0) ? VECTORS * SIMD_BYTES : 1); byte += LINE_BYTES)
      __builtin_prefetch((const char *)ahead + byte, 0, 2);
    EACH_VECTOR factors[v] = NAME(load)((const T *)b + v * LANES, masks ? COUNT(v) : LANES);
    EACH_ROW { EACH_VECTOR sums[i][v] += a[i][*term] * factors[v]; }
  }
}

ALWAYS_INLINE void NAME(run_strips)(const TableProduct *g, const Strips *shared, int rows, int vectors) {
  const Strips own = *shared, *strips = &own;
  for (int64_t row = 0, strip = 0; row < strips->rows; row += rows, strip++) {
    const T *a[TALL_STRIP_ROWS];
    NAME(Sums) sums;
    EACH_ROW {
      a[i] = (const T *)g->a + strips->a_rows[row + i];
      IN_REGISTER(a[i]);
      EACH_VECTOR sums[i][v] = (Vector){0};
    }
    // On Intel's cores, a masked load takes the turn of a multiplication.
    if (MASKS_FREELY && strips->last_lanes < LANES) {
      NAME(add_terms)(sums, a, g, strips, strip, rows, vectors, true);
    } else {
      NAME(add_terms)(sums, a, g, strips, strip, rows, vectors, false);
    }
    NAME(store_block)(sums, g, strips, strips->c_rows + row, rows, vectors);
  }
}

#undef EACH_ROW
#undef EACH_VECTOR
#undef COUNT

// Each of these is a function of its own, so that the registers are allotted for its loop alone.
#define BLOCK_FUNCTION(name, vectors)                                               \
  static void NAME(name##_##vectors)(const TableProduct *g, const Strips *strips) { \
    NAME(run_strips)(g, strips, name##_ROWS(vectors), vectors);                     \
  }
#define BLOCK_ENTRY(name, vectors) NAME(name##_##vectors),
#define BLOCK_FUNCTIONS(name) FOR_EACH_WIDTH(BLOCK_FUNCTION, name)
#define BLOCK_ENTRIES(name) {FOR_EACH_WIDTH(BLOCK_ENTRY, name)},
FOR_EACH_HEIGHT(BLOCK_FUNCTIONS)

static void NAME(multiply)(const TableProduct *g) {
  static void (*const loops[][VECTORS])(const TableProduct *, const Strips *) = {FOR_EACH_HEIGHT(BLOCK_ENTRIES)};
  enum { KINDS = COUNT_OF(loops) };
  Strips strips = {.b = g->b};
  int vectors;
  for (int64_t step; strips.column < g->n; strips.column += vectors * LANES, strips.b += step) {
    int64_t left = g->n - strips.column;
    // One vector by itself is slow, so it takes one from the panel before it if their rows are adjacent.
    bool shares = VECTORS > 2 && g->b_panel_step < g->b_row_step && divide_up(left, LANES) == VECTORS + 1;
    int width = shares ? PANEL - LANES : min_i64(PANEL, left);
    vectors = divide_up(width, LANES);
    step = (shares ? width : g->b_panel_step) * sizeof(T);
    const int heights[] = {SHORT_ROWS(vectors), KINDS > 2 ? MIDDLING_ROWS(vectors) : TALL_ROWS(vectors),
                           TALL_ROWS(vectors)};
    strips.last_lanes = width - (vectors - 1) * LANES;
    strips.next =
        width < left ? panel_foresight(strips.b + step, g->b_row_step * sizeof(T), VECTORS * SIMD_BYTES) : g->next;
    for (int64_t row = 0; row < g->m; row += strips.rows) {
      int64_t a_rows[TALL_STRIP_ROWS], c_rows[TALL_STRIP_ROWS];
      int count, kind = choose_strips(g->m - row, heights, KINDS, &count);
      strips.rows = count * heights[kind];
      strips.a_rows = g->a_rows + row, strips.c_rows = g->c_rows + row;
      if (row + strips.rows > g->m) {
        strips.a_rows = repeat_last(a_rows, strips.a_rows, g->m - row);
        strips.c_rows = repeat_last(c_rows, strips.c_rows, g->m - row);
      }
      loops[kind][vectors - 1](g, &strips);
      if ((strips.next.strips -= count) > 0) strips.next.first += count * strips.next.strip_step;
    }
  }
}

static void NAME(pack)(void *panels, const void *b, const int64_t *b_terms, int64_t k, int64_t n) {
  for (int64_t p = 0; p < k; p++) {
    const T *from = (const T *)b + b_terms[p], *ahead = (const T *)b + b_terms[min_i64(p + PACK_AHEAD, k - 1)];
    for (int64_t j = 0; j < n; j += LANES) {
      T *to = (T *)panels + j / PANEL * PANEL * k + p * PANEL + j % PANEL;
      __builtin_prefetch(ahead + j);
      *(Stored *)to = NAME(load)(from + j, min_i64(LANES, n - j));
    }
  }
}

static const ContractionKernels NAME(kernels) = {sizeof(T),      LANES,      PANEL,          MASKS_FREELY,
                                                 NAME(multiply), NAME(pack), NAME(depthwise)};
