#include "tensorflow/tables/hash_rows.h"

#include "base/containers/hash.h"
#include "base/memory.h"
#include "tensorflow/data/elements.h"

static Wire bytes_at(const Tensor *x, int64_t index) {
  return x->dtype == TF_STRING ? string_at(x, index) : wire_over(element_at(x, index), dtype_size(x->dtype));
}

static int64_t *bucket_of(const HashRows *rows, Wire key) {
  return &rows->first[hash_bytes(0, key.at, wire_left(key)) & (rows->keys->size - 1)];
}

// The link that leads to the key's row, or else the one that ends its chain.
static int64_t *link_to(const HashRows *rows, Wire key) {
  int64_t *link = bucket_of(rows, key);
  while (*link != NO_ROW && !wire_equal(bytes_at(rows->keys, *link), key)) link = &rows->next[*link];
  return link;
}

static void chain(HashRows *rows, int64_t row) {
  int64_t *bucket = bucket_of(rows, bytes_at(rows->keys, row));
  rows->next[row] = *bucket;
  *bucket = row;
}

// Exchanging needs no memory, even for strings.
static void exchange(Tensor *a, int64_t a_index, Tensor *b, int64_t b_index, int64_t count) {
  char *x = element_at(a, a_index), *y = element_at(b, b_index);
  for (int64_t i = 0, bytes = count * dtype_size(a->dtype); i < bytes; i++) {
    char held = x[i];
    x[i] = y[i];
    y[i] = held;
  }
}

static bool grow(HashRows *rows, Status *status) {
  int64_t room = max_i64(2 * rows->count, 8);
  HashRows grown = {rows->key_dtype, rows->value_dtype, rows->width, rows->count, NULL, NULL, NULL, NULL};
  if (!(grown.keys = tensor_zeros(&host_device, rows->key_dtype, 1, &room, status)) ||
      !(grown.values = tensor_zeros(&host_device, rows->value_dtype, 2, (int64_t[]){room, rows->width}, status)) ||
      !(grown.first = scratch_array(2 * room, sizeof *grown.first, status))) {
    hash_rows_free(&grown);
    return false;
  }
  grown.next = grown.first + room;
  for (int64_t i = 0; i < room; i++) grown.first[i] = NO_ROW;
  if (rows->count) {
    exchange(grown.keys, 0, rows->keys, 0, rows->count);
    exchange(grown.values, 0, rows->values, 0, rows->count * rows->width);
  }
  for (int64_t row = 0; row < grown.count; row++) chain(&grown, row);
  hash_rows_free(rows);
  *rows = grown;
  return true;
}

int64_t hash_rows_find(const HashRows *rows, const Tensor *keys, int64_t index) {
  return rows->count ? *link_to(rows, bytes_at(keys, index)) : NO_ROW;
}

bool hash_rows_put(HashRows *rows, const Tensor *keys, const Tensor *values, int64_t index, Status *status) {
  int64_t row = hash_rows_find(rows, keys, index), width = rows->width;
  if (row != NO_ROW) return copy_run(rows->values, row * width, values, index * width, width, status);
  if ((!rows->keys || rows->count == rows->keys->size) && !grow(rows, status)) return false;
  if (!copy_run(rows->keys, rows->count, keys, index, 1, status) ||
      !copy_run(rows->values, rows->count * width, values, index * width, width, status)) {
    return false;
  }
  chain(rows, rows->count++);
  return true;
}

void hash_rows_remove(HashRows *rows, const Tensor *keys, int64_t index) {
  int64_t row = hash_rows_find(rows, keys, index);
  if (row == NO_ROW) return;
  *link_to(rows, bytes_at(keys, index)) = rows->next[row];
  int64_t last = --rows->count;
  if (row == last) return;
  *link_to(rows, bytes_at(rows->keys, last)) = rows->next[last];
  exchange(rows->keys, row, rows->keys, last, 1);
  exchange(rows->values, row * rows->width, rows->values, last * rows->width, rows->width);
  chain(rows, row);
}

bool hash_rows_hold(const HashRows *rows, const Tensor *keys, const Tensor *values, int64_t index) {
  int64_t row = hash_rows_find(rows, keys, index), width = rows->width;
  bool same = row != NO_ROW;
  for (int64_t i = 0; same && i < width; i++) {
    same = wire_equal(bytes_at(rows->values, row * width + i), bytes_at(values, index * width + i));
  }
  return same;
}

void hash_rows_free(HashRows *rows) {
  release(rows->keys);
  release(rows->values);
  scratch_free(rows->first);
}
