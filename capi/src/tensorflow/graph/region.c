#include "tensorflow/graph/region.h"

#include "base/instrument.h"
#include "base/memory.h"

// Under AddressSanitizer each piece is a block, so that an overrun is seen.
enum { BLOCK_BYTES = CHECKS_ADDRESSES ? 0 : 8000 };

struct RegionBlock {
  RegionBlock *next;
};

static char *take(Region *region, size_t bytes, Status *status) {
  bytes = (max_i64(bytes, 1) + 7) & ~(size_t)7;
  if (bytes > region->left) {
    bool is_large = bytes > BLOCK_BYTES / 4;
    RegionBlock *block = scratch_array(sizeof *block + (is_large ? bytes : BLOCK_BYTES), 1, status);
    if (!block) return NULL;
    block->next = region->blocks;
    region->blocks = block;
    if (is_large) return (char *)(block + 1);
    region->next = (char *)(block + 1);
    region->left = BLOCK_BYTES;
  }
  region->next += bytes;
  region->left -= bytes;
  return region->next - bytes;
}

void *region_array(Region *region, int64_t count, size_t item_bytes, Status *status) {
  void *items = take(region, count * item_bytes, status);
  return items ? memset(items, 0, count * item_bytes) : NULL;
}

char *region_text(Region *region, Wire bytes, Status *status) {
  size_t length = wire_left(bytes);
  char *copy = take(region, length + 1, status);
  if (!copy) return NULL;
  if (length) memcpy(copy, bytes.at, length);
  copy[length] = '\0';
  return copy;
}

bool region_keep(Region *region, Wire *bytes, Status *status) {
  char *copy = region_text(region, *bytes, status);
  if (copy) *bytes = wire_over(copy, wire_left(*bytes));
  return copy;
}

void region_absorb(Region *region, Region *other) {
  RegionBlock **end = &other->blocks;
  while (*end) end = &(*end)->next;
  *end = region->blocks;
  region->blocks = other->blocks;
  *other = (Region){0};
}

void region_free(Region *region) {
  for (RegionBlock *block = region->blocks, *next; block; block = next) {
    next = block->next;
    scratch_free(block);
  }
}
