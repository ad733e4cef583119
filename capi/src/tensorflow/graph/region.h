// Memory that is handed out in pieces and freed all at once. All zeros is an empty region.
#pragma once

#include "base/status.h"
#include "tensorflow/protobuf/wire.h"

typedef struct RegionBlock RegionBlock;

typedef struct {
  RegionBlock *blocks;
  char *next;
  size_t left;
} Region;

// Zeroed, and aligned to 8 bytes.
void *region_array(Region *region, int64_t count, size_t item_bytes, Status *status);
// A copy, with a NUL after it.
char *region_text(Region *region, Wire bytes, Status *status);
// Points `bytes` at a copy.
bool region_keep(Region *region, Wire *bytes, Status *status);
// Moves all that `other` holds into `region`.
void region_absorb(Region *region, Region *other);
void region_free(Region *region);
