#include "base/thread_cache.h"

#include <stdlib.h>

#include "base/os/mutex.h"
#include "base/os/pages.h"
#include "base/os/process.h"
#include "base/os/thread.h"

_Thread_local ThreadCache *current_thread_cache;

static Mutex mutex = MUTEX_INIT;
static ThreadCache *caches;
static FreeList depots[POOL_COUNT];
static int64_t totals[COUNTER_COUNT], peaks[COUNTER_COUNT];

void allocator_lock(void) { mutex_lock(&mutex); }
void allocator_unlock(void) { mutex_unlock(&mutex); }

static void move_items(FreeList *to, FreeList *from, int count) {
  while (count-- > 0 && from->head) free_list_push(to, free_list_pop(from));
}

static void retire_thread(void *arg) {
  ThreadCache *cache = arg;
  thread_cache_trim();
  allocator_lock();
  for (int pool = 0; pool < POOL_COUNT; pool++) move_items(&depots[pool], &cache->pools[pool], INT32_MAX);
  for (int counter = 0; counter < COUNTER_COUNT; counter++) totals[counter] += cache->counters[counter];
  *cache->link = cache->next;
  if (cache->next) cache->next->link = cache->link;
  allocator_unlock();
  current_thread_cache = NULL;
  free(cache);
}

__attribute__((constructor(101))) static void hold_lock_across_fork(void) {
  process_at_fork(allocator_lock, allocator_unlock, allocator_unlock);
}

ThreadCache *thread_cache_create(void) {
  static ThreadExitHook retirement = {.run = retire_thread};
  ThreadCache *cache = calloc(1, sizeof *cache);
  if (!cache || !thread_at_exit(&retirement, cache)) {
    free(cache);
    return NULL;
  }
  allocator_lock();
  cache->next = caches;
  cache->link = &caches;
  if (caches) caches->link = &cache->next;
  caches = cache;
  allocator_unlock();
  return current_thread_cache = cache;
}

void thread_cache_trim(void) {
  ThreadCache *cache = current_thread_cache;
  for (int i = 0; cache && i < SMALL_BLOCK_CLASSES; i++) {
    while (cache->blocks[i].head) heap_give_aligned(free_list_pop(&cache->blocks[i]));
  }
}

void *pool_take_slowly(int pool, void (*grow)(int pool, FreeList *list)) {
  ThreadCache *cache = thread_cache();
  if (!cache) return NULL;
  allocator_lock();
  if (!depots[pool].head) grow(pool, &depots[pool]);
  move_items(&cache->pools[pool], &depots[pool], POOL_BATCH);
  allocator_unlock();
  return cache->pools[pool].head ? free_list_pop(&cache->pools[pool]) : NULL;
}

void pool_give_slowly(int pool, void *item) {
  ThreadCache *cache = thread_cache();
  allocator_lock();
  free_list_push(&depots[pool], item);
  if (cache) move_items(&depots[pool], &cache->pools[pool], POOL_BATCH);
  allocator_unlock();
}

void counter_publish(Counter counter, int64_t change) {
  ThreadCache *cache = current_thread_cache;
  allocator_lock();
  totals[counter] += change + (cache ? atomic_exchange(&cache->counters[counter], 0) : 0);
  peaks[counter] = max_i64(peaks[counter], totals[counter]);
  allocator_unlock();
}

int64_t counter_read(Counter counter, int64_t *peak) {
  allocator_lock();
  int64_t total = totals[counter];
  for (ThreadCache *cache = caches; cache; cache = cache->next) total += cache->counters[counter];
  peaks[counter] = max_i64(peaks[counter], total);
  if (peak) *peak = peaks[counter];
  allocator_unlock();
  return total;
}
