// The caching allocator. Every allocation of the library comes from here, aligned to 64 bytes.
#pragma once

#include "base/block_cache.h"
#include "base/status.h"

// NULL on failure. The block is freed with the size that it was asked for, on any thread.
void *memory_alloc(size_t bytes);
void memory_free(void *block, size_t bytes);

// The same, for callers that would rather not keep the size. Freeing NULL does nothing.
void *scratch_alloc(size_t bytes);
void scratch_free(void *block);
// Room for `count` items. Reports overflow and exhaustion.
void *scratch_array(int64_t count, size_t item_bytes, Status *status);

// Sets TF_RESOURCE_EXHAUSTED and returns false.
bool fail_no_memory(Status *status, size_t bytes);

// Gives cached blocks back to the system.
void memory_trim(void);
int64_t memory_cached_bytes(void);
