#include "base/containers/id_map.h"

#include <string.h>

#include "base/memory.h"

enum { FIRST_CAPACITY = 32 };

static IdEntry *probe(const IdMap *map, uint64_t key) {
  uint64_t index = key * 0x9e3779b97f4a7c15 >> (__builtin_clzll(map->capacity) + 1);
  while (map->entries[index].key && map->entries[index].key != key) index = (index + 1) & (map->capacity - 1);
  return &map->entries[index];
}

static bool grow(IdMap *map, Status *status) {
  IdMap grown = {NULL, map->count, map->capacity ? 2 * map->capacity : FIRST_CAPACITY};
  if (!(grown.entries = scratch_array(grown.capacity, sizeof(IdEntry), status))) return false;
  memset(grown.entries, 0, grown.capacity * sizeof(IdEntry));
  for (int64_t i = 0; i < map->capacity; i++) {
    if (map->entries[i].key) *probe(&grown, map->entries[i].key) = map->entries[i];
  }
  scratch_free(map->entries);
  *map = grown;
  return true;
}

void **id_map_find(const IdMap *map, uint64_t key) {
  IdEntry *entry = map->count ? probe(map, key) : NULL;
  return entry && entry->key ? &entry->value : NULL;
}

void **id_map_insert(IdMap *map, uint64_t key, Status *status) {
  if (2 * map->count >= map->capacity && !grow(map, status)) return NULL;
  IdEntry *entry = probe(map, key);
  map->count += !entry->key;
  entry->key = key;
  return &entry->value;
}

void id_map_free(IdMap *map) {
  scratch_free(map->entries);
  *map = (IdMap){0};
}
