// A growing hash map from non-zero 64-bit keys to pointers. All zeros is an empty map.
#pragma once

#include "base/common.h"
#include "base/status.h"

typedef struct {
  uint64_t key;  // 0 in an unused entry
  void *value;
} IdEntry;

typedef struct {
  IdEntry *entries;
  int64_t count, capacity;
} IdMap;

// Where the key's value is, or NULL. The place is valid until the next insertion.
void **id_map_find(const IdMap *map, uint64_t key);
// The same, adding the key with a NULL value if it is new. NULL when memory runs out.
void **id_map_insert(IdMap *map, uint64_t key, Status *status);
void id_map_free(IdMap *map);
