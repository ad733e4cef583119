#include "base/object.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/pages.h"
#include "base/thread_cache.h"

enum { SMALLEST_OBJECT_BYTES = 128 };

// The leak checker sees only whole allocations.
enum { SLAB_OBJECTS = CHECKS_ADDRESSES ? 1 : POOL_BATCH };

static size_t object_bytes(int pool) { return (size_t)SMALLEST_OBJECT_BYTES << pool; }

static void grow_pool(int pool, FreeList *list) {
  size_t bytes = object_bytes(pool);
  char *slab = heap_take_aligned(MEMORY_ALIGNMENT, SLAB_OBJECTS * bytes);
  for (int i = 0; slab && i < SLAB_OBJECTS; i++) {
    Object *object = (Object *)(slab + i * bytes);
    atomic_init(&object->refs, 0);
    object->pool = pool;
    free_list_push(list, object);
  }
}

void *object_new(size_t bytes, Destructor destroy, Status *status) {
  assert(bytes <= OBJECT_MAX_BYTES);
  int pool = bytes <= SMALLEST_OBJECT_BYTES ? 0 : 57 - __builtin_clzll(bytes - 1);
  Object *object = allocation_fails() ? NULL : pool_take(pool, grow_pool);
  if (UNLIKELY(!object)) {
    fail_no_memory(status, bytes);
    return NULL;
  }
  count_allocations(1);
  poison(object, object_bytes(pool));
  unpoison(object, bytes);
  object->destroy = destroy;
  atomic_store_explicit(&object->refs, 1, memory_order_release);
  return object;
}

void *object_new_zeroed(size_t bytes, Destructor destroy, Status *status) {
  Object *object = object_new(bytes, destroy, status);
  if (object) memset(object + 1, 0, bytes - sizeof *object);
  return object;
}

// A pool hands out next what it was given last, which would hide a use after release. So under AddressSanitizer an
// object first spends a while poisoned, and an older one goes back in its place.
UNCHECKED_ADDRESSES static void quarantine(Object *object) {
  static Object *_Atomic waiting[1024];
  static atomic_uint turn;
  poison(object, object_bytes(object->pool));
  Object *older = atomic_exchange(&waiting[turn++ % COUNT_OF(waiting)], object);
  if (!older) return;
  unpoison(older, sizeof(FreeItem));
  pool_give(older->pool, older);
}

void object_destroy(Object *object) {
  int pool = object->pool;
  if (object->destroy) object->destroy(object);
  if (pool == OBJECT_UNPOOLED) return;
  count_allocations(-1);
  if (CHECKS_ADDRESSES) {
    quarantine(object);
  } else {
    pool_give(pool, object);
  }
}

static void free_array(Object *object) { scratch_free(object); }

Object *counted_array(int64_t count, size_t item_bytes, Status *status) {
  item_bytes = max_i64(item_bytes, 1);
  Object *header = scratch_array(count + divide_up(MEMORY_ALIGNMENT, item_bytes), item_bytes, status);
  if (header) object_init(header, free_array);
  return header;
}

void *counted_array_items(Object *array) { return (char *)array + MEMORY_ALIGNMENT; }
