#include "core/future.h"

#include "base/blocking.h"
#include "base/memory.h"
#include "base/os/futex.h"
#include "base/threads/interrupt.h"

enum { PENDING, AWAITED, SUCCEEDED, FAILED };

static const Status no_memory = {.code = TF_RESOURCE_EXHAUSTED,
                                 .message = "a queued op failed, and there was no memory to say why"};

_Thread_local Future *running_future;

static void destroy_future(Object *object) {
  Future *future = (Future *)object;
  if (future->failure != &no_memory) scratch_free((void *)future->failure);
}

Future *future_new(Status *status) { return object_new_zeroed(sizeof(Future), destroy_future, status); }

void future_settle(Future *future, const Status *outcome) {
  bool ok = status_ok(outcome);
  if (!ok) {
    Status *copy = scratch_alloc(sizeof *copy);
    status_copy(copy, outcome);
    future->failure = copy ? copy : &no_memory;
  }
  if (atomic_exchange(&future->state, ok ? SUCCEEDED : FAILED) == AWAITED) futex_wake_all(&future->state);
}

bool future_succeeded(Future *future) { return atomic_load(&future->state) == SUCCEEDED; }

bool future_wait(Future *future, Status *status) {
  while (atomic_load(&future->state) < SUCCEEDED) {
    before_blocking();
    atomic_compare_exchange_strong(&future->state, &(unsigned){PENDING}, AWAITED);
    futex_wait_for(&future->state, AWAITED, INTERRUPT_POLL_MS);
    if (atomic_load(&future->state) < SUCCEEDED && wait_is_interrupted()) {
      return fail(status, TF_CANCELLED, "the wait for a queued op was interrupted");
    }
  }
  return true;
}

bool future_result(Future *future, Status *status) {
  if (future == running_future) return true;
  if (!future_wait(future, status)) return false;
  if (future->failure) status_copy(status, future->failure);
  return !future->failure;
}
