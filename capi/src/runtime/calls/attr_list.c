#include "runtime/calls/attr_list.h"

enum { WORD = sizeof(int64_t), MAX_PACKED_BYTES = 1 << 27 };

static void pack(Text *words, int64_t head, const void *data, size_t bytes) {
  if (bytes > MAX_PACKED_BYTES || words->size + bytes > MAX_PACKED_BYTES) {
    invalid(words->status, "a list attribute can hold at most %d bytes", MAX_PACKED_BYTES);
  }
  text_append(words, (const char *)&head, WORD);
  text_append(words, data, bytes);
  text_append(words, (const char[WORD]){0}, -bytes % WORD);
}

void pack_string(Text *words, const void *data, size_t size) { pack(words, size, data, size); }

void pack_shape(Text *words, int rank, const int64_t *dims) {
  pack(words, rank < 0 ? -1 : rank, dims, rank < 0 ? 0 : rank * WORD);
}

static void drop_item(Attr *list, int64_t words) {
  list->ints += 1 + words;
  list->count -= 1 + words;
}

bool unpack_string(Attr *list, const char **data, size_t *size) {
  if (list->count < 1 || (uint64_t)list->ints[0] > (uint64_t)(list->count - 1) * WORD) return false;
  *size = list->ints[0];
  *data = (const char *)(list->ints + 1);
  drop_item(list, divide_up(*size, WORD));
  return true;
}

bool unpack_shape(Attr *list, Shape *shape) {
  if (list->count < 1 || list->ints[0] < -1 || list->ints[0] > min_i64(list->count - 1, MAX_RANK)) return false;
  shape_set(shape, list->ints[0], list->ints + 1);
  drop_item(list, max_i64(shape->rank, 0));
  return true;
}
