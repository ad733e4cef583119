#include "tensorflow/sparse/row_splits.h"

#include <inttypes.h>

#include "tensorflow/data/elements.h"

int64_t *new_splits(Frame *frame, int64_t rows) {
  int64_t size;
  if (!status_ok(frame->status) || !shape_size(1, &rows, &size, frame->status)) return NULL;
  Tensor *zeros = frame_own(frame, tensor_zeros(&host_device, TF_INT64, 1, &(int64_t){rows + 1}, frame->status));
  return zeros ? (int64_t *)zeros->data : NULL;
}

bool expect_ascending(Call *call, const Tensor *ids, const char *name) {
  for (int64_t i = 1; i < ids->size; i++) {
    if (int_at(ids, i) >= int_at(ids, i - 1)) continue;
    return invalid(call->status, "%s must be in ascending order, but %" PRId64 " follows %" PRId64, name,
                   int_at(ids, i), int_at(ids, i - 1));
  }
  return true;
}

bool read_row_splits(Call *call, int index, int64_t value_count, RowSplits *splits) {
  const Tensor *given = call->in[index];
  const char *name = call_input_name(call, index);
  if (!expect_rank(call, index, 1) || !expect_ascending(call, given, name)) return false;
  splits->rows = given->size - 1;
  if (!given->size || int_at(given, 0) != 0 || int_at(given, splits->rows) != value_count)
    return invalid(call->status, "%s must start with 0 and end with %" PRId64, name, value_count);
  if (!(splits->at = new_splits(call->frame, splits->rows))) return false;
  for (int64_t i = 0; i < given->size; i++) splits->at[i] = int_at(given, i);
  return true;
}

bool count_rows(Call *call, const Tensor *ids, int64_t step, int64_t rows, RowSplits *splits) {
  *splits = (RowSplits){rows, new_splits(call->frame, rows)};
  if (!splits->at) return false;
  for (int64_t i = 0; i < ids->size; i += step) {
    int64_t row = int_at(ids, i);
    if (row < 0 || row >= rows) return invalid(call->status, "row %" PRId64 " is not in [0, %" PRId64 ")", row, rows);
    splits->at[row + 1]++;
  }
  for (int64_t row = 0; row < rows; row++) splits->at[row + 1] += splits->at[row];
  return true;
}
