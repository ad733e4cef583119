// Joins strings: across tensors, along axes, and into n-grams.
#include "ops.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/sparse/row_splits.h"

enum { MAX_NGRAM_WIDTH = 1024 };

static void add_joined(Text *text, const Call *call, bool is_first, Wire part) {
  if (!is_first) text_add_wire(text, wire_of_attr(ATTR(call, separator)));
  text_add_wire(text, part);
}

bool string_join_rule(Call *call) {
  const Tensor *shaped = NULL;
  for (int i = 0; i < call->input_count; i++) {
    if (call->in[i]->rank == 0) continue;
    if (shaped && !expect_shape(call, i, shaped->rank, shaped->shape)) return false;
    shaped = call->in[i];
  }
  return shaped ? call_output(call, 0, shaped->rank, shaped->shape) : call_output(call, 0, 0, NULL);
}

bool string_join_kernel(Call *call) {
  Text text = {.status = call->status};
  for (int64_t i = 0; status_ok(call->status) && i < call->out[0]->size; i++) {
    for (int k = 0; k < call->input_count; k++) {
      add_joined(&text, call, k == 0, string_at(call->in[k], call->in[k]->rank ? i : 0));
    }
    take_string(call->out[0], i, &text);
  }
  text_free(&text);
  return status_ok(call->status);
}

// The axes that stay, and then those that are joined, of which the first that was given varies fastest.
typedef struct {
  int order[MAX_RANK];
} JoinPlan;

bool reduce_join_rule(Call *call) {
  const Tensor *x = call->in[0];
  int *order = CALL_PLAN(call, JoinPlan)->order;
  bool is_joined[MAX_RANK] = {0};
  Shape axes, shape = {0};
  if (!read_ints(call, 1, &axes)) return false;
  for (int i = 0, axis; i < axes.rank; i++) {
    if (!normalize_axis(axes.dims[i], x->rank, &axis, call->status)) return false;
    if (is_joined[axis]) return invalid(call->status, "axis %d is given twice", axis);
    is_joined[axis] = true;
    order[x->rank - 1 - i] = axis;
  }
  for (int axis = 0; axis < x->rank; axis++) {
    if (!is_joined[axis]) *order++ = axis;
    if (!is_joined[axis] || ATTR(call, keep_dims).i) shape.dims[shape.rank++] = is_joined[axis] ? 1 : x->shape[axis];
  }
  return call_output(call, 0, shape.rank, shape.dims);
}

static int64_t index_in_order(const Tensor *x, const int *order, int64_t position) {
  int64_t index = 0;
  for (int i = x->rank - 1; i >= 0; position /= x->shape[order[i--]]) {
    index += position % x->shape[order[i]] * x->strides[order[i]];
  }
  return index;
}

bool reduce_join_kernel(Call *call) {
  const Tensor *x = call->in[0];
  int64_t parts = x->size / call->out[0]->size;
  Text text = {.status = call->status};
  for (int64_t i = 0; status_ok(call->status) && i < call->out[0]->size; i++) {
    for (int64_t k = 0; k < parts; k++) {
      add_joined(&text, call, k == 0, string_at(x, index_in_order(x, CALL_PLAN(call, JoinPlan)->order, i * parts + k)));
    }
    take_string(call->out[0], i, &text);
  }
  text_free(&text);
  return status_ok(call->status);
}

// Joins `width` tokens from `first` on. Those outside the row from `begin` to `end` are padding.
static void make_ngram(Call *call, Text *text, int64_t index, int64_t first, int64_t width, const int64_t row[2]) {
  for (int64_t i = first; i < first + width; i++) {
    Wire token = i < row[0]    ? wire_of_attr(ATTR(call, left_pad))
                 : i >= row[1] ? wire_of_attr(ATTR(call, right_pad))
                               : string_at(call->in[0], i);
    add_joined(text, call, i == first, token);
  }
  take_string(call->out[0], index, text);
}

// Counts the n-grams of one row, and makes them from `index` on unless `text` is NULL.
static int64_t row_ngrams(Call *call, const int64_t row[2], Text *text, int64_t index) {
  Ints widths = ATTR_INTS(call, ngram_widths);
  int64_t count = 0, padding = ATTR(call, pad_width).i, length = row[1] - row[0];
  for (int k = 0; k < widths.count; k++) {
    int64_t width = widths.values[k], pad = padding < 0 ? width - 1 : min_i64(padding, width - 1);
    for (int64_t first = row[0] - pad; first + width <= row[1] + pad; first++, count++) {
      if (text) make_ngram(call, text, index + count, first, width, row);
    }
  }
  if (count || !length || !ATTR(call, preserve_short_sequences).i) return count;
  padding = max_i64(padding, 0);
  if (text) make_ngram(call, text, index, row[0] - padding, length + 2 * padding, row);
  return 1;
}

bool string_ngrams_kernel(Call *call) {
  Ints widths = ATTR_INTS(call, ngram_widths);
  bool in_range = ATTR(call, pad_width).i <= MAX_NGRAM_WIDTH;
  for (int k = 0; k < widths.count; k++) in_range &= widths.values[k] >= 1 && widths.values[k] <= MAX_NGRAM_WIDTH;
  if (!in_range) return invalid(call->status, "widths must be from 1 to %d, and padding no more", MAX_NGRAM_WIDTH);
  RowSplits tokens;
  if (!expect_rank(call, 0, 1) || !read_row_splits(call, 1, call->in[0]->size, &tokens)) return false;
  int64_t *splits = new_splits(call->frame, tokens.rows);
  // TensorFlow pads empty rows only if some row has a token.
  for (int64_t i = 0; splits && call->in[0]->size && i < tokens.rows; i++) {
    splits[i + 1] = splits[i] + row_ngrams(call, tokens.at + i, NULL, 0);
  }
  if (!splits || !vector_output(call, 0, splits[tokens.rows])) return false;
  Text text = {.status = call->status};
  for (int64_t i = 0; call->out[0]->size && i < tokens.rows; i++) row_ngrams(call, tokens.at + i, &text, splits[i]);
  text_free(&text);
  return ints_output(call, 1, splits, tokens.rows + 1);
}
