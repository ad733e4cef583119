// How a ragged tensor's values are cut into rows: row i has those from at[i] up to at[i + 1].
#pragma once

#include "runtime/calls/call.h"

typedef struct {
  int64_t rows;
  int64_t *at;  // in the frame's memory
} RowSplits;

// Zeros, one more than `rows`.
int64_t *new_splits(Frame *frame, int64_t rows);
// Checks that an input is a vector that ascends from zero to `value_count`.
bool read_row_splits(Call *call, int index, int64_t value_count, RowSplits *splits);
// The same rows from the row of each value, which is every `step`th integer of `ids`, in any order.
bool count_rows(Call *call, const Tensor *ids, int64_t step, int64_t rows, RowSplits *splits);
bool expect_ascending(Call *call, const Tensor *ids, const char *name);
