#include "cpu/simd/linear/attention_loops.h"

#include <math.h>
#include <string.h>

#include "base/threads/interrupt.h"
#include "cpu/scalar/vector_math.h"

#define UNROLLED _Pragma("GCC unroll 16")

// A block of queries is BLOCK_VECTORS wide, and TILE_ROWS rows of it stay in registers.
enum { BLOCK_VECTORS = SIMD_BYTES == 16 ? 4 : SIMD_BYTES == 32 ? 2 : 1, TILE_ROWS = 12 / BLOCK_VECTORS };
// Up to this many queries are taken one at a time, with STRIP_VECTORS of the result in registers.
enum { FEW_QUERIES = 3, STRIP_VECTORS = 8 };

static int64_t round_up(int64_t count, int64_t step) { return divide_up(count, step) * step; }

static Matrix transposed(Matrix matrix) { return (Matrix){matrix.data, matrix.col_stride, matrix.row_stride}; }

// How many keys, from the first, the causal rule lets a query see.
static int64_t keys_seen(const AttentionHead *head, int64_t query) {
  return head->causal ? max_i64(0, query + 1 + head->keys - head->queries) : head->keys;
}

// Less the whole runs of false at the end.
static int64_t trim_hidden(const bool *sees, int64_t keys) {
  enum { RUN = 128 };
  for (; keys >= RUN; keys -= RUN) {
    uint64_t words[RUN / 8], any = 0;
    memcpy(words, sees + keys - RUN, RUN);
    for (int i = 0; i < RUN / 8; i++) any |= words[i];
    if (any) break;
  }
  return keys;
}

// `passes` is how many times the keys and values are about to be read.
static bool is_stopped(const AttentionHead *head, int passes) {
  return should_stop(head->keys * (head->depth + head->value_depth + 1) * passes);
}

#define REAL float
#define WIDE double
#define NAME(name) name##_f32
#include "cpu/simd/linear/attention_template.h"

#define REAL double
#define WIDE long double
#define NAME(name) name##_f64
#include "cpu/simd/linear/attention_template.h"

const AttentionLoops SIMD_TABLE(attention_loops) = {
    {BLOCK_f32, scratch_size_f32, keys_read_f32, forward_f32, forward_weights_f32, backward_f32},
    {BLOCK_f64, scratch_size_f64, keys_read_f64, forward_f64, forward_weights_f64, backward_f64},
};
