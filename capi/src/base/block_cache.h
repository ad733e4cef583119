// Where memory comes from and goes back to, behind base/memory.h. Large blocks are cached by the process, because their
// page faults cost more than most kernels.
#pragma once

#include "base/common.h"

enum { MEMORY_ALIGNMENT = 64 };

// Straight from the C library's heap, and back.
void *heap_alloc(size_t bytes);
void heap_free(void *block, size_t bytes);

// Through the cache, which matches sizes exactly.
void *large_alloc(size_t bytes);
void large_free(void *block, size_t bytes);

// Gives the system every cached block, and the heap's free pages.
void block_cache_trim(void);
int64_t block_cache_bytes(void);
