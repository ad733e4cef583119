// What a TFE_CancellationManager names.
#pragma once

#include "base/containers/list.h"
#include "base/lock.h"

typedef enum { NOT_CANCELLED, CANCELLING, CANCELLED } CancellationState;

typedef struct Cancellation {
  Object object;
  atomic_uint state;
  _Atomic int64_t next_token;
  Lock lock;  // guards the callbacks, and the step to CANCELLING
  List callbacks;
} Cancellation;

// Accepts NULL.
static inline bool check_not_cancelled(Cancellation *cancellation, Status *status) {
  if (!cancellation || atomic_load(&cancellation->state) == NOT_CANCELLED) return true;
  return fail(status, TF_CANCELLED, "cancelled before it started");
}
