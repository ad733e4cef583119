// Small blocks are cached by each thread, and large ones by the process (base/block_cache.h).
#include "base/memory.h"

#include "base/block_cache.h"
#include "base/instrument.h"
#include "base/thread_cache.h"

enum { SMALL_BLOCK_BYTES = 32 << 10, SMALL_CLASS_CACHE_BYTES = 128 << 10 };

// Sizes round up to one of four steps in each doubling: 64, 128, 192, 256, 320, 384, 448, 512, 640 ...
static int size_class(size_t bytes, size_t *rounded) {
  size_t last = bytes ? bytes - 1 : 0;
  int shift = last < 256 ? 6 : 61 - __builtin_clzll(last);
  *rounded = ((last >> shift) + 1) << shift;
  return (int)(last >> shift) + 4 * (shift - 6);
}

ALWAYS_INLINE void *block_alloc(size_t bytes) {
  if (UNLIKELY(bytes > PTRDIFF_MAX / 2)) return NULL;
  int class = size_class(bytes, &bytes);
  if (bytes > SMALL_BLOCK_BYTES) return large_alloc(bytes);
  ThreadCache *cache = thread_cache();
  return cache && cache->blocks[class].head ? free_list_pop(&cache->blocks[class]) : heap_alloc(bytes);
}

void *memory_alloc(size_t bytes) {
  void *block = allocation_fails() ? NULL : block_alloc(bytes);
  if (!block) return NULL;
  size_t rounded;
  size_class(bytes, &rounded);
  poison(block, rounded);
  unpoison(block, bytes);
  count_allocations(1);
  return block;
}

void memory_free(void *block, size_t bytes) {
  if (CHECKS_ADDRESSES && bytes) (void)((volatile char *)block)[bytes - 1];  // reports a second free of a cached block
  int class = size_class(bytes, &bytes);
  poison(block, bytes);
  count_allocations(-1);
  ThreadCache *cache = current_thread_cache;
  if (bytes > SMALL_BLOCK_BYTES) {
    large_free(block, bytes);
  } else if (!CHECKS_ADDRESSES && cache && cache->blocks[class].count * bytes < SMALL_CLASS_CACHE_BYTES) {
    free_list_push(&cache->blocks[class], block);
  } else {
    heap_free(block, bytes);
  }
}

void *scratch_alloc(size_t bytes) {
  // An empty block's address would lie past its end, where a leak checker does not count it.
  if (__builtin_add_overflow(bytes ? bytes : 1, MEMORY_ALIGNMENT, &bytes)) return NULL;
  size_t *header = memory_alloc(bytes);
  if (!header) return NULL;
  *header = bytes;
  poison(header, MEMORY_ALIGNMENT);
  return (char *)header + MEMORY_ALIGNMENT;
}

void scratch_free(void *block) {
  if (!block) return;
  size_t *header = (size_t *)((char *)block - MEMORY_ALIGNMENT);
  unpoison(header, MEMORY_ALIGNMENT);
  memory_free(header, *header);
}

void *scratch_array(int64_t count, size_t item_bytes, Status *status) {
  size_t bytes;
  if (__builtin_mul_overflow(count, item_bytes, &bytes)) bytes = SIZE_MAX;
  void *block = scratch_alloc(bytes);
  if (!block) fail_no_memory(status, bytes);
  return block;
}

bool fail_no_memory(Status *status, size_t bytes) {
  return fail(status, TF_RESOURCE_EXHAUSTED, "cannot allocate %zu bytes", bytes);
}

void memory_trim(void) {
  thread_cache_trim();
  block_cache_trim();
}

int64_t memory_cached_bytes(void) { return block_cache_bytes(); }
