// A hash map from strings or integers to rows of values, kept in tensors. All zeros but for its types is an empty one.
#pragma once

#include "core/tensor.h"

enum { NO_ROW = -1 };

typedef struct {
  DType key_dtype, value_dtype;
  int64_t width;  // the elements in one value
  int64_t count;
  Tensor *keys, *values;  // the first `count` rows are in use
  int64_t *first, *next;  // the rows of each bucket, as a chain. There are as many buckets as `keys` has room for
} HashRows;

// Each of these takes the key at `index` of a dense tensor.
int64_t hash_rows_find(const HashRows *rows, const Tensor *keys, int64_t index);
// Adds or replaces its value, which is at the same index.
bool hash_rows_put(HashRows *rows, const Tensor *keys, const Tensor *values, int64_t index, Status *status);
void hash_rows_remove(HashRows *rows, const Tensor *keys, int64_t index);
// Whether it is there, with the value at that index.
bool hash_rows_hold(const HashRows *rows, const Tensor *keys, const Tensor *values, int64_t index);

void hash_rows_free(HashRows *rows);
