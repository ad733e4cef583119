// A growing array of any type. All zeros is an empty one.
#pragma once

#include "base/memory.h"

#define ARRAY(Type)      \
  struct {               \
    Type *items;         \
    int count, capacity; \
  }

// Appends `more` zeroed items and gives the first, which stays valid until the next append. NULL when memory runs out.
#define ARRAY_APPEND(array, more, status)                                                               \
  ((__typeof__((array)->items))array_append(&(array)->items, &(array)->count, &(array)->capacity, more, \
                                            sizeof *(array)->items, status))
#define ARRAY_FREE(array) scratch_free((array)->items)

#define FOR_EACH(item, array) \
  for (__typeof__(*(array)->items) *item = (array)->items; item && item < (array)->items + (array)->count; item++)

void *array_append(void *items, int *count, int *capacity, int more, size_t item_bytes, Status *status);
