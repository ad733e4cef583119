// Finds items by name. An item is any struct whose first member is its `const char *name`. All zeros is an empty map.
#pragma once

#include "base/containers/id_map.h"
#include "tensorflow/protobuf/wire.h"

typedef IdMap NameMap;

void *name_map_find(const NameMap *map, Wire name);
// Replaces an item of the same name.
bool name_map_add(NameMap *map, void *item, Status *status);
// The item may then be freed.
void name_map_remove(NameMap *map, const char *name);
