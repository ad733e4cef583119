#include "base/containers/list.h"

#include <string.h>

#include "base/memory.h"

bool list_grow(List *list, Status *status) {
  if (list->capacity > INT32_MAX / 2) return fail_no_memory(status, 2 * sizeof(void *) * list->capacity);
  void **items = scratch_array(2 * list->capacity, sizeof *items, status);
  if (!items) return false;
  memcpy(items, list->items, list->count * sizeof *items);
  if (list->items != list->inline_items) scratch_free(list->items);
  list->items = items;
  list->capacity *= 2;
  return true;
}

void list_free_items(List *list) {
  scratch_free(list->items);
  list_init(list);
}
