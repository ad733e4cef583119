#include "base/handle.h"

#include <stdlib.h>

#include "base/os/thread.h"
#include "base/thread_cache.h"

// From the top: a busy bit, a 5-bit tag, a 32-bit generation and a 26-bit index. Tags start at 1, so that a
// ticket is never a canonical address, and a free slot keeps its last ticket with the tag cleared.
enum { INDEX_BITS = 26, TAG_SHIFT = 58, FIRST_TAG = 1, PAGE_SLOTS = 4096, PAGE_COUNT = PT_MAX_HANDLES / PAGE_SLOTS };
#define BUSY ((uint64_t)1 << 63)
#define UNTAGGED (((uint64_t)1 << TAG_SHIFT) - 1)
#define GENERATION_STEP ((uint64_t)1 << INDEX_BITS)

_Static_assert(FIRST_TAG + HANDLE_KINDS <= 32 && PT_MAX_HANDLES == 1 << INDEX_BITS, "the ticket's fields must fit");

struct Slot {
  _Atomic uint64_t ticket;
  FreeItem *next_free;
  Object *_Atomic object;
};

static Slot *_Atomic pages[PAGE_COUNT];
static int slots_made;

static const char *const kind_names[HANDLE_KINDS] = {
    [HANDLE_TENSOR] = "tensor",
    [HANDLE_HOST_TENSOR] = "host tensor",
    [HANDLE_OP] = "op",
    [HANDLE_CONTEXT] = "context",
    [HANDLE_CONTEXT_OPTIONS] = "context options",
    [HANDLE_DEVICE_LIST] = "device list",
    [HANDLE_DEBUG_INFO] = "debug info",
    [HANDLE_EXECUTOR] = "executor",
    [HANDLE_CANCELLATION] = "cancellation manager",
    [HANDLE_PROFILE] = "profile",
    [HANDLE_TAPE] = "tape",
    [HANDLE_FUNCTION] = "function",
    [HANDLE_GRAPH] = "graph",
    [HANDLE_OPERATION_DESCRIPTION] = "operation description",
    [HANDLE_IMPORT_OPTIONS] = "import options",
    [HANDLE_IMPORT_RESULTS] = "import results",
    [HANDLE_FUNCTION_DEF] = "function definition",
    [HANDLE_API_DEF_MAP] = "ApiDef map",
    [HANDLE_METRIC] = "metric",
    [HANDLE_SESSION] = "session",
    [HANDLE_SESSION_OPTIONS] = "session options",
    [HANDLE_MODE] = "mode",
    [HANDLE_METRIC_CELL] = "metric cell",
    [HANDLE_OPERATION] = "operation",
    [HANDLE_PREPARED_OP] = "prepared op",
};

static void grow_slots(int pool, FreeList *list) {
  (void)pool;
  if (slots_made == PT_MAX_HANDLES) return;
  Slot *_Atomic *page = &pages[slots_made / PAGE_SLOTS];
  if (!*page) *page = calloc(PAGE_SLOTS, sizeof(Slot));
  if (!*page) return;
  for (int i = 0; i < POOL_BATCH; i++, slots_made++) {
    Slot *slot = *page + slots_made % PAGE_SLOTS;
    slot->ticket = slots_made;
    free_list_push(list, slot);
  }
}

static inline uint64_t kind_of(uint64_t ticket) { return (ticket >> TAG_SHIFT) - FIRST_TAG; }

static inline Slot *slot_of(uint64_t ticket) {
  uint64_t index = ticket % PT_MAX_HANDLES;
  Slot *page = atomic_load_explicit(&pages[index / PAGE_SLOTS], memory_order_acquire);
  return page ? page + index % PAGE_SLOTS : NULL;
}

static inline bool holds(Slot *slot, uint64_t ticket) { return (atomic_load(&slot->ticket) & ~BUSY) == ticket; }

// Swaps a live ticket for `replacement`, waiting out the few instructions for which a slot is busy.
static inline bool claim(Slot *slot, uint64_t ticket, uint64_t replacement) {
  for (uint64_t seen = ticket; !atomic_compare_exchange_strong(&slot->ticket, &seen, replacement); seen = ticket) {
    if (seen != (ticket | BUSY)) return false;
    thread_yield();
  }
  return true;
}

void *handle_new(HandleKind kind, void *object, Status *status) {
  if (!object) return NULL;
  Slot *slot = allocation_fails() ? NULL : pool_take(SLOT_POOL, grow_slots);
  if (UNLIKELY(!slot)) {
    release(object);
    fail(status, TF_RESOURCE_EXHAUSTED, "no room for another handle (the limit is %d)", PT_MAX_HANDLES);
    return NULL;
  }
  uint64_t ticket = atomic_load_explicit(&slot->ticket, memory_order_relaxed) + GENERATION_STEP;
  ticket |= (uint64_t)(FIRST_TAG + kind) << TAG_SHIFT;
  atomic_store_explicit(&slot->object, object, memory_order_release);
  atomic_store_explicit(&slot->ticket, ticket, memory_order_release);
  if (kind < HANDLE_MODE) counter_add(COUNTER_HANDLES, 1);
  return (void *)ticket;
}

__attribute__((cold)) static void *refuse(HandleKind kind, uint64_t ticket, Status *status) {
  const char *wanted = kind_names[kind];
  if (!ticket) {
    fail_because(status, PT_CAUSE_CLOSED, "the %s handle is NULL: it is uninitialised or closed", wanted);
    if (status) status->code = TF_INVALID_ARGUMENT;  // as in libtensorflow
  } else if (kind_of(ticket) == kind) {
    fail_because(status, PT_CAUSE_CLOSED, "the %s has been closed", wanted);
  } else {
    const char *given = kind_of(ticket) < HANDLE_KINDS ? kind_names[kind_of(ticket)] : "foreign";
    fail_because(status, PT_CAUSE_CLOSED, "wrong kind of handle: wanted %s, got %s", wanted, given);
  }
  if (status) status->handle = (const void *)ticket;
  return NULL;
}

void *handle_acquire(HandleKind kind, const void *handle, Status *status) {
  uint64_t ticket = (uint64_t)handle;
  Slot *slot = kind_of(ticket) == kind ? slot_of(ticket) : NULL;
  while (LIKELY(slot && holds(slot, ticket))) {
    Object *object = atomic_load(&slot->object);
    if (UNLIKELY(!object_try_retain(object))) continue;
    if (LIKELY(atomic_load(&slot->object) == object && holds(slot, ticket))) return object;
    release(object);
  }
  return refuse(kind, ticket, status);
}

void *handle_lock(HandleKind kind, const void *handle, Slot **lock, Status *status) {
  uint64_t ticket = (uint64_t)handle;
  Slot *slot = *lock = kind_of(ticket) == kind ? slot_of(ticket) : NULL;
  if (UNLIKELY(!slot || !claim(slot, ticket, ticket | BUSY))) return refuse(kind, ticket, status);
  return atomic_load_explicit(&slot->object, memory_order_acquire);
}

void handle_unlock(Slot *lock) {
  uint64_t ticket = atomic_load_explicit(&lock->ticket, memory_order_relaxed);
  atomic_store_explicit(&lock->ticket, ticket & ~BUSY, memory_order_release);
}

void handle_delete(HandleKind kind, const void *handle) {
  uint64_t ticket = (uint64_t)handle;
  Slot *slot = kind_of(ticket) == kind ? slot_of(ticket) : NULL;
  if (!slot || !claim(slot, ticket, ticket & UNTAGGED)) return;
  Object *object = atomic_load_explicit(&slot->object, memory_order_acquire);
  static Object nothing;  // so that the leak checker does not take a free slot for a reference
  if (CHECKS_ADDRESSES) atomic_store(&slot->object, &nothing);
  bool generation_would_wrap = (ticket & UNTAGGED) + GENERATION_STEP > UNTAGGED;
  if (!generation_would_wrap) pool_give(SLOT_POOL, slot);
  if (kind < HANDLE_MODE) counter_add(COUNTER_HANDLES, -1);
  release(object);
}

bool handle_replace(const void *handle, const void *expected, void *object) {
  uint64_t ticket = (uint64_t)handle;
  Slot *slot = slot_of(ticket);
  if (!claim(slot, ticket, ticket | BUSY)) return false;
  bool unchanged = atomic_load(&slot->object) == expected;
  if (unchanged) atomic_store_explicit(&slot->object, retain(object), memory_order_release);
  atomic_store_explicit(&slot->ticket, ticket, memory_order_release);
  if (unchanged) release(expected);
  return unchanged;
}

bool handle_is_live(const void *handle) {
  uint64_t ticket = (uint64_t)handle;
  Slot *slot = kind_of(ticket) < HANDLE_KINDS ? slot_of(ticket) : NULL;
  return slot && holds(slot, ticket);
}
