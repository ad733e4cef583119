#include "tensorflow/graph/name_map.h"

#include "base/containers/hash.h"

static const char *name_of(const void *item) { return *(const char *const *)item; }

// Names whose hashes collide take the keys that follow. A removed item leaves its key, with NULL.
static void **locate(const NameMap *map, Wire name, uint64_t *free_key) {
  *free_key = 0;
  for (uint64_t key = hash_bytes(0, name.at, wire_left(name));; key = hash_word(key, 1)) {
    void **place = id_map_find(map, key);
    if (place && *place && wire_is(name, name_of(*place))) return place;
    if (!*free_key && !(place && *place)) *free_key = key;
    if (!place) return NULL;
  }
}

void *name_map_find(const NameMap *map, Wire name) {
  uint64_t free_key;
  void **place = locate(map, name, &free_key);
  return place ? *place : NULL;
}

bool name_map_add(NameMap *map, void *item, Status *status) {
  uint64_t free_key;
  void **place = locate(map, wire_of_text(name_of(item)), &free_key);
  if (!place) place = id_map_insert(map, free_key, status);
  if (place) *place = item;
  return place;
}

void name_map_remove(NameMap *map, const char *name) {
  uint64_t free_key;
  void **place = locate(map, wire_of_text(name), &free_key);
  if (place) *place = NULL;
}
