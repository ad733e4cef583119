// The cache's cap follows how far the use of large blocks has swung lately. That takes calls, so for a program that
// goes idle, a thread gives back what lies unused. It starts when much does, and ends when nothing does.
#include "base/block_cache.h"

#include <string.h>

#include "base/blocking.h"
#include "base/instrument.h"
#include "base/os/clock.h"
#include "base/os/futex.h"
#include "base/os/pages.h"
#include "base/os/process.h"
#include "base/os/thread.h"
#include "base/thread_cache.h"

enum {
  CACHE_FLOOR_BYTES = 32 << 20,  // this much may always be kept
  CACHE_ENTRIES = 1024,
  TRIM_EVERY_MS = 1000,
};
// Both the swing in use and idleness are judged over this long.
#define WINDOW_NS (10 * NS_PER_SECOND)

typedef struct {
  void *data;
  size_t bytes;
  int64_t freed_ns;
  const void *thread;  // stands for the one that freed it
} CachedBlock;

typedef struct {
  size_t low, high;
} Range;

// Under the allocator's lock.
static struct {
  CachedBlock blocks[CACHE_ENTRIES];  // oldest first
  int count;
  size_t cached_bytes, used_bytes;
  Range use, earlier_use;
  int64_t window;
  int64_t heap_shrank_ns;  // when much was last freed to the heap, which keeps the pages; or 0 once it is trimmed
  bool has_trimmer;
  atomic_uint trims;  // the futex that the trimmer sleeps on
} cache;

// How much more this thread has freed to the heap than it has taken back since.
static _Thread_local int64_t heap_slack;

// The leak checker knows nothing of mappings.
static bool is_mapped(size_t bytes) { return bytes >= HUGE_PAGE_BYTES && !CHECKS_ADDRESSES; }

static CachedBlock remove_block(int index) {
  CachedBlock block = cache.blocks[index];
  memmove(&cache.blocks[index], &cache.blocks[index + 1], (--cache.count - index) * sizeof block);
  cache.blocks[cache.count].data = NULL;  // for the leak checker
  cache.cached_bytes -= block.bytes;
  return block;
}

static void system_free(CachedBlock block) {
  if (is_mapped(block.bytes)) {
    pages_unmap(block.data, block.bytes);
  } else {
    heap_give_aligned(block.data);
  }
}

// Gives back all that has been unused since `time_ns`. Called with the lock held, which it drops meanwhile.
static void trim_unused_since(int64_t time_ns) {
  bool trims_heap = cache.heap_shrank_ns && cache.heap_shrank_ns <= time_ns;
  if (trims_heap) cache.heap_shrank_ns = 0;
  while (cache.count > 0 && cache.blocks[0].freed_ns <= time_ns) {
    CachedBlock block = remove_block(0);
    trims_heap |= !is_mapped(block.bytes);
    allocator_unlock();
    system_free(block);
    allocator_lock();
  }
  if (!trims_heap) return;
  allocator_unlock();
  heap_release_free_pages();
  allocator_lock();
}

static void *trimmer_main(void *unused) {
  thread_set_name("pytensor-trim");
  allocator_lock();
  while (cache.count > 0 || cache.heap_shrank_ns) {
    unsigned trims = cache.trims;
    allocator_unlock();
    futex_wait_for(&cache.trims, trims, TRIM_EVERY_MS);
    allocator_lock();
    trim_unused_since(coarse_clock_ns() - WINDOW_NS);
  }
  cache.has_trimmer = false;
  allocator_unlock();
  return NULL;
}

// With the lock held.
static void start_trimmer(void) {
  if (!cache.has_trimmer) cache.has_trimmer = thread_start(trimmer_main, NULL);
}

// A child has no trimmer. It gains nothing from the blocks either, since writing to one would copy its pages.
static void empty_cache_in_child(void) {
  while (cache.count > 0) system_free(remove_block(cache.count - 1));
  cache.has_trimmer = false;
}

__attribute__((constructor)) static void watch_for_fork(void) { process_at_fork(NULL, NULL, empty_cache_in_child); }

void *heap_alloc(size_t bytes) {
  heap_slack = max_i64(heap_slack - (int64_t)bytes, 0);
  return heap_take_aligned(MEMORY_ALIGNMENT, bytes);
}

void heap_free(void *block, size_t bytes) {
  heap_give_aligned(block);
  if (LIKELY((heap_slack += bytes) <= CACHE_FLOOR_BYTES)) return;
  heap_slack = 0;
  allocator_lock();
  cache.heap_shrank_ns = coarse_clock_ns();
  start_trimmer();
  allocator_unlock();
}

static void note_use(ptrdiff_t change, int64_t now_ns) {
  int64_t window = now_ns / WINDOW_NS;
  if (window != cache.window) {
    Range level = {cache.used_bytes, cache.used_bytes};
    cache.earlier_use = window == cache.window + 1 ? cache.use : level;
    cache.use = level;
    cache.window = window;
  }
  cache.used_bytes += change;
  cache.use = (Range){min_i64(cache.use.low, cache.used_bytes), max_i64(cache.use.high, cache.used_bytes)};
}

static size_t cache_cap(void) {
  size_t swing = max_i64(cache.use.high - cache.use.low, cache.earlier_use.high - cache.earlier_use.low);
  return CACHE_FLOOR_BYTES + swing + swing / 2;
}

// Called with the lock held, which it drops meanwhile.
static void evict_down_to(size_t bytes) {
  while (cache.cached_bytes > bytes || cache.count == CACHE_ENTRIES) {
    CachedBlock block = remove_block(0);
    allocator_unlock();
    if (is_mapped(block.bytes)) {
      before_blocking();
      pages_unmap(block.data, block.bytes);
    } else {
      heap_free(block.data, block.bytes);
    }
    allocator_lock();
  }
}

// Under overcommit a mapping can succeed that could never be filled.
static bool exceeds_machine(size_t bytes) {
  int64_t machine = machine_memory_bytes(true);
  return machine >= 0 && bytes > (size_t)machine;
}

static void *system_alloc(size_t bytes) { return is_mapped(bytes) ? pages_map(bytes) : heap_alloc(bytes); }

// The latest block of this size that this thread freed, since its core may still hold it; or else any thread's.
static void *take_cached(size_t bytes) {
  int found = -1;
  for (int i = cache.count - 1; i >= 0; i--) {
    if (cache.blocks[i].bytes != bytes) continue;
    if (cache.blocks[i].thread == &heap_slack) return remove_block(i).data;
    if (found < 0) found = i;
  }
  return found < 0 ? NULL : remove_block(found).data;
}

void *large_alloc(size_t bytes) {
  allocator_lock();
  void *data = take_cached(bytes);
  if (!data) {
    allocator_unlock();
    if (bytes >= HUGE_PAGE_BYTES && exceeds_machine(bytes - bytes / 5)) return NULL;
    if (!(data = system_alloc(bytes))) {
      block_cache_trim();
      if (!(data = system_alloc(bytes))) return NULL;
    }
    allocator_lock();
  }
  note_use(bytes, coarse_clock_ns());
  allocator_unlock();
  return data;
}

void large_free(void *block, size_t bytes) {
  allocator_lock();
  int64_t now = coarse_clock_ns();
  note_use(-(ptrdiff_t)bytes, now);
  evict_down_to(cache_cap() > bytes ? cache_cap() - bytes : 0);
  cache.blocks[cache.count++] = (CachedBlock){block, bytes, now, &heap_slack};
  cache.cached_bytes += bytes;
  if (cache.cached_bytes > CACHE_FLOOR_BYTES) start_trimmer();
  allocator_unlock();
}

void block_cache_trim(void) {
  before_blocking();
  allocator_lock();
  cache.heap_shrank_ns = coarse_clock_ns();
  trim_unused_since(cache.heap_shrank_ns);
  cache.use = cache.earlier_use = (Range){cache.used_bytes, cache.used_bytes};
  cache.trims++;
  allocator_unlock();
  futex_wake_all(&cache.trims);
}

int64_t block_cache_bytes(void) {
  allocator_lock();
  size_t bytes = cache.cached_bytes;
  allocator_unlock();
  return bytes;
}
