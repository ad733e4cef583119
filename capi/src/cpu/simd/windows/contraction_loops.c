// Products are rounded once, where the CPU can. The loop nests are already laid out for the registers.
#pragma GCC optimize("fp-contract=fast", "no-tree-vectorize", "no-unswitch-loops", "no-tree-loop-distribute-patterns")

#include "cpu/simd/windows/contraction_loops.h"

#include "cpu/simd/lanes.h"

#define UNROLLED _Pragma("GCC unroll 16")
// Keeps the compiler from computing all the steps of a running value ahead of a loop, and spilling them.
#define IN_REGISTER(value) __asm__ volatile("" : "+r"(value))

// Vectors across a panel. A strip of them fills three quarters of the registers.
#if SIMD_BYTES == 64 || defined(__aarch64__)
#define VECTORS 4
#define FOR_EACH_WIDTH(macro, name) macro(name, 1) macro(name, 2) macro(name, 3) macro(name, 4)
#else
#define VECTORS 2
#define FOR_EACH_WIDTH(macro, name) macro(name, 1) macro(name, 2)
#endif
#define LANES ((int)(SIMD_BYTES / sizeof(T)))
#define PANEL (VECTORS * LANES)
#define MASKS_FREELY (SIMD_BYTES == 64)
#define Vector NAME(Vector)
#define Stored NAME(Stored)

enum { TALL_STRIP_ROWS = 8, PACK_AHEAD = 8, MOST_ADJACENT_TAPS = 7, DEPTHWISE_VECTORS = VECTORS / 2 };

// The heights of strips. Narrow ones need more rows to keep the multipliers busy.
#define SHORT_ROWS(vectors) 4
#define MIDDLING_ROWS(vectors) 5
#define TALL_ROWS(vectors) (2 * (vectors) > VECTORS ? STRIP_ROWS : TALL_STRIP_ROWS)

// Which of the heights the next `*count` strips have. The last few share their rows out, so that none is a sliver. Only
// a single strip may be taller than what is left.
ALWAYS_INLINE int choose_strips(unsigned left, const int *heights, int kinds, int *count) {
  unsigned tall = heights[kinds - 1], whole = left / tall, rest = left % tall;
  *count = 1;
  if (whole == 0) return (left > (unsigned)heights[0]) + (left > (unsigned)heights[1]);
  unsigned spared = kinds < 3 || rest == 0 ? 0
                    : tall == STRIP_ROWS   ? (const int[]){0, 2, 1, 1, 0, 0}[rest]
                                           : (const int[]){0, 1, 1, 2, 0, 0, 1, 1}[rest];
  if (whole <= spared) return left % heights[0] != 0;
  *count = whole - spared;
  return kinds - 1;
}

static const int64_t *repeat_last(int64_t *to, const int64_t *from, int64_t count) {
  for (int i = 0; i < TALL_STRIP_ROWS; i++) to[i] = from[min_i64(i, count - 1)];
  return to;
}

// Strips of one height, at one panel.
typedef struct {
  int64_t rows, column;
  const int64_t *a_rows, *c_rows;
  int last_lanes;  // that hold columns, in the last vector
  const char *b;
  Foresight next;
} Strips;

// Of channels, that a depthwise loop holds for each pixel.
ALWAYS_INLINE int depthwise_vectors(int taps) {
  return taps == 1 || taps == MOST_ADJACENT_TAPS ? 1 : DEPTHWISE_VECTORS;
}

typedef struct {
  int64_t channels, input_width;
  int64_t second;  // channels from the first vector to the second
  int lanes;       // that hold channels
} DepthwiseBlock;

#define T float
#define NAME(name) name##_f32
#define FOR_EACH_HEIGHT(macro) macro(SHORT) macro(MIDDLING) macro(TALL)
#define FOR_EACH_COMMON_WIDTH(macro) macro(3, 1) macro(3, 2) macro(5, 1) macro(5, 2) macro(7, 1)
#include "cpu/simd/windows/contraction_template.h"
#include "cpu/simd/windows/winograd_template.h"
#undef FOR_EACH_COMMON_WIDTH
#undef FOR_EACH_HEIGHT
#undef NAME
#undef T

#define T double
#define NAME(name) name##_f64
#define FOR_EACH_HEIGHT(macro) macro(SHORT) macro(TALL)
#define FOR_EACH_COMMON_WIDTH(macro)
#include "cpu/simd/windows/contraction_template.h"
#include "cpu/simd/windows/winograd_template.h"
#undef FOR_EACH_HEIGHT
#undef NAME
#undef T

// Wrapping arithmetic is the same with and without a sign.
#define T uint64_t
#define NAME(name) name##_i64
#define FOR_EACH_HEIGHT(macro) macro(SHORT)
#include "cpu/simd/windows/contraction_template.h"

static void list_offsets(int64_t *offsets, const Lattice *lattice, int64_t first, int64_t count) {
  enum { LAST = LATTICE_AXES - 1 };
  int64_t at[LATTICE_AXES] = {0};
  uint64_t step = lattice->steps[LAST];
  Vector ramp = {0};
  UNROLLED for (int lane = 0; lane < LANES; lane++) ramp[lane] = lane * step;
  for (int i = LAST; first > 0; first /= lattice->lengths[i--]) at[i] = first % lattice->lengths[i];
  for (int64_t *end = offsets + count, run; offsets < end; offsets += run) {
    uint64_t offset = 0;
    run = min_i64(end - offsets, lattice->lengths[LAST] - at[LAST]);
    for (int i = 0; i < LATTICE_AXES; i++) offset += at[i] * lattice->steps[i];
    Vector values = ramp + offset;
    for (int64_t i = 0; i < run; i += LANES, values += LANES * step) *(Stored *)(offsets + i) = values;
    at[LAST] = 0;
    for (int i = LAST - 1; i >= 0 && ++at[i] == lattice->lengths[i]; i--) at[i] = 0;
  }
}

const ContractionLoops SIMD_TABLE(contraction_loops) = {&kernels_f32,  &kernels_f64,  &kernels_i64,
                                                        &winograd_f32, &winograd_f64, list_offsets};
