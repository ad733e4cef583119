// Small blocks are cached by each thread. Large ones are cached by the process, because their page faults
// cost more than most kernels, under a cap that follows how far their use has swung lately.
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/blocking.h"
#include "base/instrument.h"
#include "base/os/clock.h"
#include "base/os/pages.h"
#include "base/thread_cache.h"

enum {
  SMALL_BLOCK_BYTES = 32 << 10,
  SMALL_CLASS_CACHE_BYTES = 128 << 10,
  CACHE_FLOOR_BYTES = 32 << 20,
  CACHE_ENTRIES = 1024,
  WINDOW_SECONDS = 10,
};

// Sizes round up to one of four steps in each doubling: 64, 128, 192, 256, 320, 384, 448, 512, 640 ...
static int size_class(size_t bytes, size_t *rounded) {
  size_t last = bytes ? bytes - 1 : 0;
  int shift = last < 256 ? 6 : 61 - __builtin_clzll(last);
  *rounded = ((last >> shift) + 1) << shift;
  return (int)(last >> shift) + 4 * (shift - 6);
}

// Under overcommit a mapping can succeed that could never be filled.
static bool exceeds_machine(size_t bytes) {
  int64_t machine = machine_memory_bytes(true);
  return machine >= 0 && bytes > (size_t)machine;
}

// The leak checker knows nothing of mappings.
static bool is_mapped(size_t bytes) { return bytes >= HUGE_PAGE_BYTES && !CHECKS_ADDRESSES; }

static void *system_alloc(size_t bytes) {
  return is_mapped(bytes) ? pages_map(bytes) : aligned_alloc(MEMORY_ALIGNMENT, bytes);
}

typedef struct {
  void *data;
  size_t bytes;
} Block;

typedef struct {
  size_t low, high;
} Range;

// Under the allocator's lock. Blocks are oldest first.
static struct {
  Block blocks[CACHE_ENTRIES];
  int count;
  size_t cached_bytes, used_bytes;
  Range use, earlier_use;
  int64_t window;
} large;

static void note_use(ptrdiff_t change) {
  int64_t window = coarse_clock_ns() / (WINDOW_SECONDS * NS_PER_SECOND);
  if (window != large.window) {
    Range level = {large.used_bytes, large.used_bytes};
    large.earlier_use = window == large.window + 1 ? large.use : level;
    large.use = level;
    large.window = window;
  }
  large.used_bytes += change;
  large.use = (Range){min_i64(large.use.low, large.used_bytes), max_i64(large.use.high, large.used_bytes)};
}

static size_t cache_cap(void) {
  size_t swing = max_i64(large.use.high - large.use.low, large.earlier_use.high - large.earlier_use.low);
  return CACHE_FLOOR_BYTES + swing + swing / 2;
}

static Block remove_block(int index) {
  Block block = large.blocks[index];
  memmove(&large.blocks[index], &large.blocks[index + 1], (--large.count - index) * sizeof block);
  large.blocks[large.count].data = NULL;  // for the leak checker
  large.cached_bytes -= block.bytes;
  return block;
}

// Called with the lock held, which it drops around each system call.
static void evict_down_to(size_t bytes) {
  while (large.cached_bytes > bytes || large.count == CACHE_ENTRIES) {
    Block block = remove_block(0);
    allocator_unlock();
    if (!is_mapped(block.bytes)) {
      free(block.data);
    } else {
      before_blocking();
      pages_unmap(block.data, block.bytes);
    }
    allocator_lock();
  }
}

static void *large_alloc(size_t bytes) {
  void *data = NULL;
  allocator_lock();
  for (int i = large.count - 1; i >= 0 && !data; i--) {
    if (large.blocks[i].bytes == bytes) data = remove_block(i).data;
  }
  if (!data) {
    allocator_unlock();
    if (bytes >= HUGE_PAGE_BYTES && exceeds_machine(bytes - bytes / 5)) return NULL;
    if (!(data = system_alloc(bytes))) {
      memory_trim();
      if (!(data = system_alloc(bytes))) return NULL;
    }
    allocator_lock();
  }
  note_use(bytes);
  allocator_unlock();
  return data;
}

static void large_free(void *data, size_t bytes) {
  allocator_lock();
  note_use(-(ptrdiff_t)bytes);
  evict_down_to(cache_cap() > bytes ? cache_cap() - bytes : 0);
  large.blocks[large.count++] = (Block){data, bytes};
  large.cached_bytes += bytes;
  allocator_unlock();
}

ALWAYS_INLINE void *block_alloc(size_t bytes) {
  if (UNLIKELY(bytes > PTRDIFF_MAX / 2)) return NULL;
  int class = size_class(bytes, &bytes);
  if (bytes > SMALL_BLOCK_BYTES) return large_alloc(bytes);
  ThreadCache *cache = thread_cache();
  return cache && cache->blocks[class].head ? free_list_pop(&cache->blocks[class]) : system_alloc(bytes);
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
    free(block);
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
  allocator_lock();
  evict_down_to(0);
  large.use = large.earlier_use = (Range){large.used_bytes, large.used_bytes};
  allocator_unlock();
}

int64_t memory_cached_bytes(void) {
  allocator_lock();
  size_t bytes = large.cached_bytes;
  allocator_unlock();
  return bytes;
}
