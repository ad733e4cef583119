// Memory straight from the system, in whole pages, and aligned blocks from its heap.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

// Backed by huge pages where the system offers them. NULL on failure.
void *pages_map(size_t bytes);
void pages_unmap(void *pages, size_t bytes);
// Whether a mapping of this size would succeed now.
bool pages_can_map(size_t bytes);

// `bytes` is a multiple of `alignment`. Windows's free cannot take such a block.
void *heap_take_aligned(size_t alignment, size_t bytes);
void heap_give_aligned(void *block);
// Has the C library's heap give its free pages back to the system.
void heap_release_free_pages(void);

// The machine's memory, and the swap space beyond it. -1 when the system does not say, or sets no limit.
int64_t machine_memory_bytes(bool with_swap);
