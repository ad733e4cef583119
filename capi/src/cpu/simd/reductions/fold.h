// The inner loops of the reducer. Elements are adjacent within a row, and `row_step` is in bytes.
#pragma once

#include "base/isa.h"
#include "core/dtype.h"

typedef enum { FOLD_SUM, FOLD_PROD, FOLD_MAX, FOLD_MIN, FOLD_COUNT } Fold;

enum {
  FOLD_ROW_GROUP = 4,                // the column loops fold this many rows together before they touch a total
  FOLD_BLOCK_ROWS = 128,             // the column loops take no more rows than this,
  FOLD_TILE = 1024,                  // and no more columns than this
  FOLD_ROW_BYTES = 16384,            // `rows` takes no longer row to add or multiply,
  FOLD_LONG_ROW_BYTES = 256 * 1024,  // unless there is `into_lanes`
  // A long row is read as a few equal streams, a stretch of each at a time, and then whatever is left.
  FOLD_STREAMS = 4,
  FOLD_STRETCH_VECTORS = 64,  // few, since rounding error grows with them
};

typedef struct {
  DType total;  // the dtype of the totals
  // Folds part of a long row into one vector, or with `resume` onto it. It may read one vector before `x`.
  void (*into_lanes)(void *lanes, const char *x, int64_t columns, bool resume);
  // Gives one total for each row: the identity, when there are no columns.
  void (*rows)(void *totals, const char *x, int64_t rows, int64_t columns, int64_t row_step);
  // Gives one total for each column. With `resume` it adds to the totals that are there.
  void (*columns)(void *totals, const char *x, int64_t rows, int64_t columns, int64_t row_step, bool resume);

  // These two are for FOLD_MAX and FOLD_MIN. Where each row first has its total:
  void (*find_in_rows)(int64_t *found, const void *totals, const char *x, int64_t rows, int64_t columns,
                       int64_t row_step);
  // Where each column first has its total, counting from `first_row`. Columns that lack it are left alone.
  void (*find_in_columns)(int64_t *found, const void *totals, const char *x, int64_t rows, int64_t columns,
                          int64_t row_step, int64_t first_row);
} FoldLoops;

typedef struct {
  // A dtype that has no loops for a fold is widened first.
  FoldLoops by_dtype[DTYPE_LIMIT][FOLD_COUNT];
  int vector_bytes;
} FoldTable;

DECLARE_SIMD_TABLE(FoldTable, fold_table)
