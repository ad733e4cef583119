// Handles are tickets: a kind tag, a generation and a slot index, packed into a pointer's 64 bits. A stale,
// foreign or NULL ticket matches no slot, so no use of one can reach freed memory.
#pragma once

#include "base/object.h"

typedef enum {
  HANDLE_TENSOR,
  HANDLE_HOST_TENSOR,
  HANDLE_OP,
  HANDLE_CONTEXT,
  HANDLE_CONTEXT_OPTIONS,
  HANDLE_DEVICE_LIST,
  HANDLE_DEBUG_INFO,
  HANDLE_EXECUTOR,
  HANDLE_CANCELLATION,
  HANDLE_PROFILE,
  HANDLE_TAPE,
  HANDLE_GRAPH,
  HANDLE_OPERATION_DESCRIPTION,
  HANDLE_IMPORT_OPTIONS,
  HANDLE_IMPORT_RESULTS,
  HANDLE_FUNCTION_DEF,
  HANDLE_API_DEF_MAP,
  HANDLE_METRIC,
  HANDLE_SESSION,
  HANDLE_SESSION_OPTIONS,
  // From here on, the kinds are caches of settings or of work, or parts of a larger object, which the live-handle
  // figure leaves out.
  HANDLE_MODE,
  HANDLE_OPERATION,
  HANDLE_METRIC_CELL,
  HANDLE_PREPARED_OP,
  HANDLE_FUNCTION,
  HANDLE_KINDS,
} HandleKind;

// A new ticket, which takes over the caller's reference to a pooled object, even on failure. NULL gives NULL.
void *handle_new(HandleKind kind, void *object, Status *status);
// Leases the object: the caller gets a reference of its own, which a racing delete cannot take away.
void *handle_acquire(HandleKind kind, const void *handle, Status *status);
// A lease and a lock in one step, for a few instructions that run no foreign code. Deleting the handle waits for the
// unlock, which takes what `*lock` was set to.
typedef struct Slot Slot;
void *handle_lock(HandleKind kind, const void *handle, Slot **lock, Status *status);
void handle_unlock(Slot *lock);
// Does nothing unless the ticket is live.
void handle_delete(HandleKind kind, const void *handle);
// Points the ticket at `object`, which it retains, provided that it is live and still names `expected`.
bool handle_replace(const void *handle, const void *expected, void *object);
bool handle_is_live(const void *handle);
