#include "base/containers/array.h"

#include <limits.h>
#include <string.h>

enum { LEAST_CAPACITY = 8 };

void *array_append(void *items, int *count, int *capacity, int more, size_t item_bytes, Status *status) {
  char *first;
  memcpy(&first, items, sizeof first);
  int64_t needed = (int64_t)*count + more;
  if (needed > INT_MAX) {
    fail_no_memory(status, needed * item_bytes);
    return NULL;
  }
  if (!first || needed > *capacity) {
    int grown_capacity = (int)min_i64(max_i64(2 * needed, LEAST_CAPACITY), INT_MAX);
    char *grown = scratch_array(grown_capacity, item_bytes, status);
    if (!grown) return NULL;
    if (first) memcpy(grown, first, *count * item_bytes);
    scratch_free(first);
    first = grown;
    memcpy(items, &first, sizeof first);
    *capacity = grown_capacity;
  }
  *count = (int)needed;
  return memset(first + (needed - more) * item_bytes, 0, more * item_bytes);
}
