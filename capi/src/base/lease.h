// Leases on what all threads use in every call, such as a mode. If each counted its references in the object itself,
// they would take turns at one cache line, and two would be slower than one. So a thread counts them in a lease of its
// own lane, which holds one reference to the object until the handle is deleted or another needs the place.
#pragma once

#include "base/handle.h"

typedef struct {
  Object object;               // counts its users, and one more while it has a handle
  const void *_Atomic handle;  // NULL once no new user may take it
  Object *_Atomic leased;      // NULL while it is free
  HandleKind kind;
} Lease;

enum { LANES = 32, LEASES_PER_LANE = 512 };

extern _Thread_local Lease *lane_leases;
void *lease_slowly(HandleKind kind, const void *handle, Object **lease, Status *status);

// Threads are dealt to the lanes in turn.
int thread_lane(void);

static inline Lease *lease_place(Lease *lane, const void *handle) { return lane + (uintptr_t)handle % LEASES_PER_LANE; }

// As handle_acquire, but the caller releases `*lease`, which is NULL after a failure, and not the object.
static inline void *lease_handle(HandleKind kind, const void *handle, Object **lease, Status *status) {
  Lease *place = LIKELY(lane_leases && handle) ? lease_place(lane_leases, handle) : NULL;
  if (LIKELY(place && place->handle == handle && object_try_retain(&place->object))) {
    *lease = &place->object;
    if (LIKELY(place->handle == handle && place->kind == kind)) return place->leased;
    release(place);
  }
  return lease_slowly(kind, handle, lease, status);
}

// handle_delete, for a kind that is leased.
void delete_leased_handle(HandleKind kind, const void *handle);
