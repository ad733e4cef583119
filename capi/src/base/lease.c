#include "base/lease.h"

static _Alignas(64) Lease lanes[LANES][LEASES_PER_LANE];
static atomic_uint_least64_t threads_dealt;

_Thread_local Lease *lane_leases;

int thread_lane(void) {
  if (UNLIKELY(!lane_leases)) lane_leases = lanes[threads_dealt++ % LANES];
  return (lane_leases - lanes[0]) / LEASES_PER_LANE;
}

static void vacate(Object *lease) { release(atomic_exchange(&((Lease *)lease)->leased, NULL)); }

// Those who are using it go on doing so.
static void revoke_lease(Lease *lease, const void *handle) {
  if (handle && lease->handle == handle && atomic_compare_exchange_strong(&lease->handle, &handle, NULL))
    release(lease);
}

void *lease_slowly(HandleKind kind, const void *handle, Object **lease, Status *status) {
  Object *object = *lease = handle_acquire(kind, handle, status), *vacant = NULL;
  if (!object) return NULL;
  Lease *place = lease_place(lanes[thread_lane()], handle);
  revoke_lease(place, place->handle);
  if (!atomic_compare_exchange_strong(&place->leased, &vacant, object)) return object;
  place->kind = kind;
  place->object.pool = OBJECT_UNPOOLED;
  place->object.destroy = vacate;
  atomic_store_explicit(&place->object.refs, 2, memory_order_release);
  place->handle = handle;
  if (!handle_is_live(handle)) revoke_lease(place, handle);  // its deleter may have looked here already
  *lease = &place->object;
  return object;
}

void delete_leased_handle(HandleKind kind, const void *handle) {
  handle_delete(kind, handle);
  for (int64_t lane = min_i64(threads_dealt, LANES); lane-- > 0;)
    revoke_lease(lease_place(lanes[lane], handle), handle);
}
