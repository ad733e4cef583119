// Feature crosses: for each row, every way to take one value from each column, hashed or joined.
#include <inttypes.h>

#include "ops.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/sparse/row_splits.h"
#include "tensorflow/text/hashes.h"

typedef struct {
  const Tensor *values;
  RowSplits splits;
  int64_t chosen;  // the value in the current cross
} Column;

static bool read_sparse_column(Call *call, int index, int count, int64_t rows, Column *column) {
  const Tensor *indices = call->in[index];
  column->values = call->in[count + index];
  if (!expect_rank(call, count + index, 1) || !expect_shape(call, index, 2, (int64_t[]){column->values->size, 2}))
    return false;
  for (int64_t i = 2; i < indices->size; i += 2) {
    if (int_at(indices, i) < int_at(indices, i - 2)) return invalid(call->status, "indices must be in order of rows");
  }
  return count_rows(call, indices, 2, rows, &column->splits);
}

static bool read_dense_column(Call *call, int index, int64_t rows, Column *column) {
  column->values = call->in[index];
  column->splits = (RowSplits){rows, new_splits(call->frame, rows)};
  for (int64_t i = 0; column->splits.at && i <= rows; i++) column->splits.at[i] = i * column->values->shape[1];
  return column->splits.at;
}

// The inputs are each sparse column's indices, values and shape, in three lists, and then the dense columns.
static bool read_columns(Call *call, Column *columns, int count) {
  int sparse = ATTR(call, N).i;
  for (int i = 0; i < count; i++) {
    int index = 2 * sparse + i;
    if (!(i < sparse ? expect_shape(call, index, 1, &(int64_t){2}) : expect_rank(call, index, 2))) return false;
    int64_t rows = i < sparse ? int_at(call->in[index], 0) : call->in[index]->shape[0];
    if (i > 0 && rows != columns->splits.rows)
      return invalid(call->status, "the columns have %" PRId64 " and %" PRId64 " rows", columns->splits.rows, rows);
    Column *column = &columns[i];
    if (!(i < sparse ? read_sparse_column(call, i, sparse, rows, column)
                     : read_dense_column(call, index, rows, column)))
      return false;
  }
  return true;
}

static int64_t row_length(const Column *column, int64_t row) {
  return column->splits.at[row + 1] - column->splits.at[row];
}

static int64_t hashed(const Call *call, const Column *columns, int count) {
  uint64_t hash = ATTR(call, hash_key).i, buckets = ATTR(call, num_buckets).i;
  for (const Column *column = columns; column < columns + count; column++) {
    const Tensor *x = column->values;
    hash = join_fingerprints(
        hash, x->dtype == TF_STRING ? fingerprint(string_at(x, column->chosen)) : (uint64_t)int_at(x, column->chosen));
  }
  return hash % (buckets ? buckets : INT64_MAX);
}

static void add_names(Text *text, const Column *columns, int count) {
  for (const Column *column = columns; column < columns + count; column++) {
    if (column > columns) text_add(text, "_X_");
    if (column->values->dtype == TF_STRING) {
      text_add_wire(text, string_at(column->values, column->chosen));
    } else {
      text_format(text, "%" PRId64, int_at(column->values, column->chosen));
    }
  }
}

static void fill_row(Call *call, Column *columns, int count, int64_t row, const int64_t *places, Text *text) {
  for (int64_t place = places[row]; status_ok(call->status) && place < places[row + 1]; place++) {
    int64_t rest = place - places[row];
    set_int(call->out[0], 2 * place, row);
    set_int(call->out[0], 2 * place + 1, rest);
    for (int i = count - 1; i >= 0; rest /= row_length(&columns[i--], row)) {
      columns[i].chosen = columns[i].splits.at[row] + rest % row_length(&columns[i], row);
    }
    if (call->out[1]->dtype == TF_INT64) {
      set_int(call->out[1], place, hashed(call, columns, count));
    } else {
      add_names(text, columns, count);
      take_string(call->out[1], place, text);
    }
  }
}

bool sparse_cross_kernel(Call *call) {
  int sparse = ATTR(call, sparse_types).count, count = sparse + ATTR(call, dense_types).count;
  if (sparse != ATTR(call, N).i || count == 0)
    return invalid(call->status, "there must be a column, and indices, values and a shape for each sparse one");
  Column *columns = frame_array(call->frame, count, sizeof *columns);
  if (!columns || !read_columns(call, columns, count)) return false;
  int64_t rows = columns->splits.rows, *places = new_splits(call->frame, rows), widest = 0;
  for (int64_t row = 0; places && row < rows; row++) {
    double crosses = 1;
    for (int i = 0; i < count; i++) crosses *= row_length(&columns[i], row);
    if (!(places[row] + crosses <= PT_MAX_ELEMENTS)) return invalid(call->status, "there would be too many crosses");
    places[row + 1] = places[row] + (int64_t)crosses;
    widest = max_i64(widest, crosses);
  }
  if (!places || !matrix_output(call, 0, places[rows], 2) || !vector_output(call, 1, places[rows])) return false;
  Text text = {.status = call->status};
  for (int64_t row = 0; row < rows; row++) fill_row(call, columns, count, row, places, &text);
  text_free(&text);
  return ints_output(call, 2, (int64_t[]){rows, widest}, 2);
}
