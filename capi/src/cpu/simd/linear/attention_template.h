// Attention for one dtype. The includer defines REAL, WIDE (a float of far more range) and NAME(name).
//
// Queries lie across the vector lanes, so scores are stored as [key][query]. The softmax then needs no sums across
// lanes, and keys and values are only ever read one element at a time, in whatever layout they have.

#define LANES ((int)(SIMD_BYTES / sizeof(REAL)))
#define BLOCK NAME(BLOCK)
#define Vector NAME(Vector)
#define AT(matrix, row, column) \
  (((const REAL *)(matrix).data)[(row) * (matrix).row_stride + (column) * (matrix).col_stride])

enum { BLOCK = BLOCK_VECTORS * LANES };
typedef REAL Vector __attribute__((vector_size(SIMD_BYTES), aligned(sizeof(REAL)), may_alias));

#include "cpu/simd/linear/attention_careful.h"
#include "cpu/simd/linear/attention_products.h"

// The block's rows of `from` as columns, scaled, with zeros for the lanes past `count`.
static void NAME(pack_columns)(REAL *restrict to, Matrix from, int64_t first, int count, int64_t depth, REAL scale) {
  if (count < BLOCK) memset(to, 0, depth * BLOCK * sizeof *to);
  NAME(copy_transposed)(to, BLOCK, &AT(from, first, 0), from.row_stride, from.col_stride, count, depth, scale);
}

// The same as rows, padded with zeros to `width`.
static void NAME(pack_rows)(REAL *restrict to, Matrix from, int64_t first, int count, int64_t depth, int64_t width,
                            REAL scale) {
  for (int q = 0; q < count; q++) {
    for (int64_t d = 0; d < depth; d++) to[q * width + d] = AT(from, first + q, d) * scale;
    for (int64_t d = depth; d < width; d++) to[q * width + d] = 0;
  }
}

// Masks the scores of one query, which lie `step` apart.
ALWAYS_INLINE void NAME(mask_query)(REAL *scores, int step, const AttentionHead *head, int64_t query, int64_t keys) {
  Matrix mask = head->mask;
  if (head->mask_is_bool) {
    const bool *sees = (const bool *)mask.data + query * mask.row_stride;
    for (int64_t j = 0; j < keys; j++) scores[j * step] = sees[j * mask.col_stride] ? scores[j * step] : -INFINITY;
  } else {
    for (int64_t j = 0; j < keys; j++) scores[j * step] += AT(mask, query, j);
  }
}

static void NAME(mask_block)(REAL *restrict scores, const AttentionHead *head, int64_t first, int count, int64_t keys) {
  Matrix mask = head->mask;
  for (int64_t j = 0; mask.data && mask.row_stride == 0 && j < keys; j++) {
    Vector *row = (Vector *)(scores + j * BLOCK);
    if (!head->mask_is_bool) {
      for (int v = 0; v < BLOCK_VECTORS; v++) row[v] += AT(mask, 0, j);
    } else if (!((const bool *)mask.data)[j * mask.col_stride]) {
      for (int v = 0; v < BLOCK_VECTORS; v++) row[v] = (Vector){0} - INFINITY;
    }
  }
  for (int q = 0; q < count; q++) {
    if (mask.data && mask.row_stride != 0) NAME(mask_query)(scores + q, BLOCK, head, first + q, keys);
    for (int64_t j = keys_seen(head, first + q); j < keys; j++) scores[j * BLOCK + q] = -INFINITY;
  }
}

// Turns `rows` rows of scores into exponentials, less each lane's maximum, and gives each lane's sum. With `as_one`,
// the lanes belong to one query and share their maximum.
static void NAME(exponentiate)(REAL *restrict scores, int64_t rows, REAL *restrict sums, bool as_one) {
  REAL top[BLOCK];
  for (int q = 0; q < BLOCK; q++) top[q] = -INFINITY, sums[q] = 0;
  for (int64_t j = 0; j < rows; j++) {
#pragma GCC unroll 1
    for (int q = 0; q < BLOCK; q++) top[q] = scores[j * BLOCK + q] > top[q] ? scores[j * BLOCK + q] : top[q];
  }
  for (int q = 1; as_one && q < BLOCK; q++) top[0] = top[q] > top[0] ? top[q] : top[0];
  for (int q = 1; as_one && q < BLOCK; q++) top[q] = top[0];
  for (int q = 0; q < BLOCK; q++) top[q] = top[q] == -INFINITY ? 0 : top[q];
  for (int64_t j = 0; j < rows; j++) {
    for (int v = 0; v < BLOCK_VECTORS; v++) ((Vector *)scores)[j * BLOCK_VECTORS + v] -= ((Vector *)top)[v];
  }
  // Weights too small to matter become zero, since subnormal numbers are slow.
  const REAL least = sizeof(REAL) == 4 ? -80 : -690;
  for (int64_t i = 0; i < rows * BLOCK; i++) {
    REAL weight = NAME(usual_exp)(scores[i] < least ? least : scores[i]);
    scores[i] = scores[i] < least ? 0 : weight;
  }
  for (int64_t j = 0; j < rows; j++) {
    for (int v = 0; v < BLOCK_VECTORS; v++) ((Vector *)sums)[v] += ((Vector *)scores)[j * BLOCK_VECTORS + v];
  }
}

// A query that sees nothing has a sum of zero, and gets weights of zero.
ALWAYS_INLINE REAL NAME(inverse)(REAL sum) { return sum == 0 ? 0 : 1 / sum; }

ALWAYS_INLINE void NAME(scale_lanes)(REAL *x, int64_t rows, const REAL *factors) {
  for (int64_t j = 0; j < rows; j++) {
    for (int v = 0; v < BLOCK_VECTORS; v++) ((Vector *)x)[j * BLOCK_VECTORS + v] *= ((const Vector *)factors)[v];
  }
}

// The unused end of a cache, or of a padded sequence, is not even read.
static int64_t NAME(keys_read)(const AttentionHead *head, int64_t first) {
  int64_t last = min_i64(first + BLOCK, head->queries) - 1, keys = NAME(end_of_sight)(head, last);
  for (int64_t q = first; head->mask.row_stride != 0 && q < last && keys < head->keys; q++) {
    keys = max_i64(keys, NAME(end_of_sight)(head, q));
  }
  return keys;
}

// The block's weights before they are multiplied by `inverses`. Returns how many keys they cover.
static int64_t NAME(weigh)(REAL *weights, REAL *inverses, REAL *packed, const AttentionHead *head, int64_t first,
                           int count) {
  int64_t keys = NAME(keys_read)(head, first);
  NAME(pack_columns)(packed, head->query, first, count, head->depth, (REAL)head->scale);
  NAME(multiply)(weights, head->key, packed, keys, head->depth, BLOCK, false);
  NAME(mask_block)(weights, head, first, count, keys);
  NAME(exponentiate)(weights, keys, inverses, false);
  for (int q = 0; q < BLOCK; q++) inverses[q] = NAME(inverse)(inverses[q]);
  return keys;
}

static int64_t NAME(scratch_size)(const AttentionHead *head, bool backward) {
  int64_t keys = round_up(head->keys, BLOCK),
          widths = round_up(head->depth, BLOCK) + round_up(head->value_depth, BLOCK);
  return backward ? (2 * keys + widths) * BLOCK + keys * widths : (keys + widths) * BLOCK;
}

// With few queries the lanes would be idle, so they run along the depth instead. Returns the inverse of the sum.
static REAL NAME(forward_one)(const AttentionHead *head, int64_t query, REAL *weights) {
  int64_t keys = NAME(end_of_sight)(head, query), rows = divide_up(keys, BLOCK);
  REAL *packed = weights + rows * BLOCK, sums[BLOCK], sum = 0;
  NAME(pack_rows)(packed, head->query, query, 1, head->depth, head->depth, (REAL)head->scale);
  NAME(dot_rows)(weights, head->key, packed, keys, head->depth);
  if (head->mask.data) NAME(mask_query)(weights, 1, head, query, keys);
  for (int64_t j = keys; j < rows * BLOCK; j++) weights[j] = -INFINITY;
  NAME(exponentiate)(weights, rows, sums, true);
  for (int q = 0; q < BLOCK; q++) sum += sums[q];
  REAL *out = (REAL *)head->out[0] + query * head->value_depth, inverse = NAME(inverse)(sum);
  NAME(mix_rows)(out, weights, head->value, keys, head->value_depth);
  for (int64_t d = 0; d < head->value_depth; d++) out[d] *= inverse;
  return inverse;
}

static void NAME(forward)(const AttentionHead *head, int64_t first, void *scratch) {
  int count = (int)min_i64(BLOCK, head->queries - first);
  int64_t width = head->value_depth;
  REAL *out = (REAL *)head->out[0] + first * width, inverses[BLOCK];
  if (count <= FEW_QUERIES && head->key.col_stride == 1 && head->value.col_stride == 1) {
    for (int q = 0; q < count; q++) inverses[q] = NAME(forward_one)(head, first + q, scratch);
  } else {
    REAL *weights = scratch, *packed = weights + head->keys * BLOCK;
    int64_t keys = NAME(weigh)(weights, inverses, packed, head, first, count);
    NAME(multiply)(packed, transposed(head->value), weights, width, keys, BLOCK, false);
    NAME(scale_lanes)(packed, width, inverses);
    NAME(copy_transposed)(out, width, packed, BLOCK, 1, width, count, 1);
  }
  bool all_finite = NAME(all_finite)(out, count * width);
  for (int q = 0; q < count; q++) {
    bool is_finite = all_finite || NAME(all_finite)(out + q * width, width);
    if ((!is_finite || NAME(lost_its_scores)(head, first + q, inverses[q])) && !is_stopped(head, BLOCK))
      NAME(forward_carefully)(head, first + q, scratch);
  }
}

static void NAME(forward_weights)(const AttentionHead *head, int64_t first, void *scratch) {
  int count = (int)min_i64(BLOCK, head->queries - first);
  REAL *out = (REAL *)head->out[0] + first * head->keys, *weights = scratch, inverses[BLOCK];
  int64_t keys = NAME(weigh)(weights, inverses, weights + head->keys * BLOCK, head, first, count);
  NAME(scale_lanes)(weights, keys, inverses);
  NAME(copy_transposed)(out, head->keys, weights, BLOCK, 1, keys, count, 1);
  for (int q = 0; q < count; q++) {
    memset(out + q * head->keys + keys, 0, (head->keys - keys) * sizeof *out);
    if (isnan(inverses[q]) || NAME(lost_its_scores)(head, first + q, inverses[q]))
      NAME(weights_carefully)(head, first + q, scratch);
  }
}

// Adds `block` (keys by queries) times the block's rows of `factor` to `totals`, whose rows are padded.
static void NAME(add_over_queries)(REAL *totals, const REAL *block, int64_t keys, REAL *packed, Matrix factor,
                                   int64_t first, int count, int64_t depth, REAL scale) {
  int64_t width = round_up(depth, BLOCK);
  NAME(pack_rows)(packed, factor, first, count, depth, width, scale);
  for (int64_t d = 0; d < width; d += BLOCK) {
    NAME(multiply)(totals + d, (Matrix){block, BLOCK, 1}, packed + d, keys, count, width, true);
  }
}

// The weights are computed again, which costs less than keeping them.
static void NAME(backward)(const AttentionHead *head, void *scratch) {
  int64_t depth = head->depth, value_depth = head->value_depth;
  int64_t key_width = round_up(depth, BLOCK), value_width = round_up(value_depth, BLOCK);
  REAL *weights = scratch, *slopes = weights + head->keys * BLOCK, *of_key = slopes + head->keys * BLOCK;
  REAL *of_value = of_key + head->keys * key_width, *packed = of_value + head->keys * value_width;
  REAL scale = (REAL)head->scale, inverses[BLOCK];
  memset(of_key, 0, (packed - of_key) * sizeof(REAL));
  bool is_sound = true;

  for (int64_t first = 0; first < head->queries; first += BLOCK) {
    if (is_stopped(head, 3 * BLOCK)) return;
    int count = (int)min_i64(BLOCK, head->queries - first);
    int64_t keys = NAME(weigh)(weights, inverses, packed, head, first, count);
    for (int q = 0; q < count; q++) is_sound &= !NAME(lost_its_scores)(head, first + q, inverses[q]);
    NAME(scale_lanes)(weights, keys, inverses);
    NAME(pack_columns)(packed, head->grad, first, count, value_depth, 1);
    NAME(multiply)(slopes, head->value, packed, keys, value_depth, BLOCK, false);
    for (int v = 0; v < BLOCK_VECTORS; v++) {
      Vector mean = {0}, *p = (Vector *)weights + v, *slope = (Vector *)slopes + v;
      for (int64_t i = 0; i < keys * BLOCK_VECTORS; i += BLOCK_VECTORS) mean += p[i] * slope[i];
      for (int64_t i = 0; i < keys * BLOCK_VECTORS; i += BLOCK_VECTORS) slope[i] = p[i] * (slope[i] - mean);
    }
    NAME(multiply)(packed, transposed(head->key), slopes, depth, keys, BLOCK, false);
    NAME(copy_transposed)((REAL *)head->out[0] + first * depth, depth, packed, BLOCK, 1, depth, count, scale);
    NAME(add_over_queries)(of_key, slopes, keys, packed, head->query, first, count, depth, scale);
    NAME(add_over_queries)(of_value, weights, keys, packed, head->grad, first, count, value_depth, 1);
  }
  for (int64_t j = 0; j < head->keys; j++) {
    memcpy((REAL *)head->out[1] + j * depth, of_key + j * key_width, depth * sizeof(REAL));
    memcpy((REAL *)head->out[2] + j * value_depth, of_value + j * value_width, value_depth * sizeof(REAL));
  }
  is_sound = is_sound && NAME(all_finite)(head->out[0], head->queries * depth) &&
             NAME(all_finite)(head->out[1], head->keys * depth) &&
             NAME(all_finite)(head->out[2], head->keys * value_depth);
  if (!is_sound) NAME(backward_carefully)(head, scratch);
}

#undef LANES
#undef BLOCK
#undef Vector
#undef AT
#undef REAL
#undef WIDE
#undef NAME
