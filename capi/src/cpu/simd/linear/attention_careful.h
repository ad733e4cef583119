// Part of attention_template.h: one query at a time, in a precision whose range holds any score, and without reading
// what is masked. It is slow, and serves the queries for which the vector code gave no finite answer.

ALWAYS_INLINE bool NAME(mask_hides)(const AttentionHead *head, int64_t query, int64_t key) {
  Matrix mask = head->mask;
  if (!mask.data) return false;
  if (!head->mask_is_bool) return AT(mask, query, key) == -INFINITY;
  return !((const bool *)mask.data)[query * mask.row_stride + key * mask.col_stride];
}

// One past the last key that a query sees.
static int64_t NAME(end_of_sight)(const AttentionHead *head, int64_t query) {
  int64_t keys = keys_seen(head, query);
  if (head->mask_is_bool && head->mask.col_stride == 1) {
    keys = trim_hidden((const bool *)head->mask.data + query * head->mask.row_stride, keys);
  }
  while (keys > 0 && NAME(mask_hides)(head, query, keys - 1)) keys--;
  return keys;
}

ALWAYS_INLINE bool NAME(all_finite)(const REAL *x, int64_t count) {
  int outside = 0;
  for (int64_t i = 0; i < count; i++) outside |= x[i] - x[i] != 0;
  return !outside;
}

// Scores that all overflowed to -inf leave a sum of zero, as if the query saw nothing.
ALWAYS_INLINE bool NAME(lost_its_scores)(const AttentionHead *head, int64_t query, REAL inverse) {
  return inverse == 0 && NAME(end_of_sight)(head, query) > 0;
}

#define EACH_SEEN(j)                                              \
  for (int64_t j = 0, end = keys_seen(head, query); j < end; j++) \
    if (!NAME(mask_hides)(head, query, j))

static WIDE NAME(wide_dot)(Matrix a, int64_t a_row, Matrix b, int64_t b_row, int64_t count) {
  WIDE sum = 0;
  for (int64_t d = 0; d < count; d++) sum += (WIDE)AT(a, a_row, d) * AT(b, b_row, d);
  return sum;
}

// Sets the weights of the keys that the query sees.
static void NAME(weigh_carefully)(WIDE *weights, const AttentionHead *head, int64_t query) {
  WIDE top = -INFINITY, sum = 0;
  EACH_SEEN(j) {
    weights[j] = NAME(wide_dot)(head->query, query, head->key, j, head->depth) * head->scale;
    if (head->mask.data && !head->mask_is_bool) weights[j] += AT(head->mask, query, j);
    top = weights[j] > top ? weights[j] : top;
  }
  EACH_SEEN(j) sum += weights[j] = weights[j] == -INFINITY ? 0 : exp((double)(weights[j] - top));
  EACH_SEEN(j) weights[j] /= sum == 0 ? 1 : sum;
}

// The sum of column `d` of the rows that the query sees, weighted.
static WIDE NAME(wide_mix)(const WIDE *weights, Matrix rows, int64_t d, const AttentionHead *head, int64_t query) {
  WIDE sum = 0;
  EACH_SEEN(j) sum += weights[j] * AT(rows, j, d);
  return sum;
}

static __attribute__((noinline)) void NAME(forward_carefully)(const AttentionHead *head, int64_t query, void *scratch) {
  REAL *out = (REAL *)head->out[0] + query * head->value_depth;
  NAME(weigh_carefully)(scratch, head, query);
  for (int64_t d = 0; d < head->value_depth; d++) out[d] = (REAL)NAME(wide_mix)(scratch, head->value, d, head, query);
}

static __attribute__((noinline)) void NAME(weights_carefully)(const AttentionHead *head, int64_t query, void *scratch) {
  REAL *out = (REAL *)head->out[0] + query * head->keys;
  NAME(weigh_carefully)(scratch, head, query);
  memset(out, 0, head->keys * sizeof *out);
  EACH_SEEN(j) out[j] = (REAL)((WIDE *)scratch)[j];
}

static __attribute__((noinline)) void NAME(backward_carefully)(const AttentionHead *head, void *scratch) {
  int64_t depth = head->depth, width = head->value_depth;
  REAL *of_query = head->out[0], *of_key = head->out[1], *of_value = head->out[2];
  WIDE *weights = scratch, *slopes = weights + head->keys;
  memset(of_key, 0, head->keys * depth * sizeof(REAL));
  memset(of_value, 0, head->keys * width * sizeof(REAL));
  for (int64_t query = 0; query < head->queries && !is_stopped(head, 4 * BLOCK); query++) {
    NAME(weigh_carefully)(weights, head, query);
    WIDE mean = 0;
    EACH_SEEN(j) {
      slopes[j] = NAME(wide_dot)(head->grad, query, head->value, j, width);
      mean += weights[j] * slopes[j];
    }
    EACH_SEEN(j) {
      slopes[j] = weights[j] * (slopes[j] - mean) * head->scale;
      for (int64_t d = 0; d < depth; d++) of_key[j * depth + d] += (REAL)(slopes[j] * AT(head->query, query, d));
      for (int64_t d = 0; d < width; d++) of_value[j * width + d] += (REAL)(weights[j] * AT(head->grad, query, d));
    }
    for (int64_t d = 0; d < depth; d++)
      of_query[query * depth + d] = (REAL)NAME(wide_mix)(slopes, head->key, d, head, query);
  }
}

#undef EACH_SEEN
