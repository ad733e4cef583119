// Memory straight from the system, in whole pages.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

// Aligned to a huge page, and backed by huge pages where the system has them. NULL on failure.
void *pages_map(size_t bytes);
void pages_unmap(void *pages, size_t bytes);
// Whether a mapping of this size would succeed now.
bool pages_can_map(size_t bytes);

// Has the C library's heap give its free pages back to the system.
void heap_release_free_pages(void);

// The machine's memory, and the swap space beyond it. -1 when the system does not say.
int64_t machine_memory_bytes(bool with_swap);
