// A counted block of element memory.
#pragma once

#include "base/object.h"
#include "core/device.h"
#include "core/dtype.h"

typedef void (*Deallocator)(void *data, size_t bytes, void *arg);

// Some holder relies on the buffer's values staying, so it must be parted from that holder before it is exposed.
enum { FROZEN = -1 };

typedef struct Buffer {
  Object object;
  char *data;
  size_t bytes;
  const Device *device;
  union {
    Deallocator deallocate;  // of borrowed memory; may be NULL
    struct Budget *budget;   // what our own memory is charged to, or NULL
  };
  void *owner;            // its argument; or, in our own memory, the counted object that a resource names
  struct Future *future;  // the outcome of the queued kernel that fills it, or NULL
  // How many outsiders can write to the memory: host tensors, DLPack consumers, or its lender. While any can,
  // the memory never moves, and whatever needs the values to stay takes a copy. Or else it is FROZEN.
  atomic_int exposures;
  bool borrowed, read_only;
  bool holds_strings;  // the cells' payloads are freed with it
  bool counted;        // in the live-bytes figure
} Buffer;

_Static_assert(sizeof(Buffer) <= 80, "past this, gcc clears a new buffer with `rep stos`, which slows every small op");

// Uninitialised, except that string cells start empty and opaque ones zeroed.
Buffer *buffer_new(const Device *device, DType dtype, size_t bytes, Status *status);
// Wraps foreign memory, which is exposed for good. On failure the deallocator is not run.
Buffer *buffer_borrow(const Device *device, void *data, size_t bytes, Deallocator deallocate, void *owner,
                      Status *status);
// Leaves a buffer that only a cache keeps alive out of the live-bytes figure.
void buffer_uncount(Buffer *buffer);

static inline bool buffer_is_exposed(const Buffer *buffer) {
  return atomic_load_explicit(&buffer->exposures, memory_order_acquire) > 0;
}

// These two exclude each other, and give false when the other came first.
static inline bool buffer_freeze(Buffer *buffer) {
  int seen = atomic_load_explicit(&buffer->exposures, memory_order_acquire);
  return (seen == 0 && atomic_compare_exchange_strong(&buffer->exposures, &seen, FROZEN)) || seen == FROZEN;
}

static inline bool buffer_expose(Buffer *buffer) {
  int seen = atomic_load(&buffer->exposures);
  while (seen != FROZEN && !atomic_compare_exchange_weak(&buffer->exposures, &seen, seen + 1)) continue;
  return seen != FROZEN;
}

// Two that are borrowed may cover the same memory.
static inline bool buffers_overlap(const Buffer *a, const Buffer *b) {
  return a == b || (a->data < b->data + b->bytes && b->data < a->data + a->bytes);
}
