// A growing list of pointers, whose first few need no allocation. It must not be moved once initialised.
#pragma once

#include <string.h>

#include "base/object.h"

enum { LIST_INLINE_ITEMS = 12 };

typedef struct {
  void **items;
  int count, capacity;
  void *inline_items[LIST_INLINE_ITEMS];
} List;

static inline void list_init(List *list) {
  list->items = list->inline_items;
  list->count = 0;
  list->capacity = LIST_INLINE_ITEMS;
}

bool list_grow(List *list, Status *status);
void list_free_items(List *list);

static inline bool list_push(List *list, void *item, Status *status) {
  if (UNLIKELY(list->count == list->capacity) && !list_grow(list, status)) return false;
  list->items[list->count++] = item;
  return true;
}

// Initialises `to` with the items of `from`, which is left empty.
static inline void list_move(List *to, List *from) {
  bool is_inline = from->items == from->inline_items;
  to->items = is_inline ? to->inline_items : from->items;
  to->count = from->count;
  to->capacity = from->capacity;
  if (is_inline) memcpy(to->inline_items, from->inline_items, sizeof to->inline_items);
  list_init(from);
}

// Leaves the list empty and usable.
static inline void list_clear(List *list) {
  if (UNLIKELY(list->items != list->inline_items)) list_free_items(list);
  list->count = 0;
}

// The same, for a list that holds a reference to each of its items.
static inline void list_release(List *list) {
  for (int i = 0; i < list->count; i++) release(list->items[i]);
  list_clear(list);
}
