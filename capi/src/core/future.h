// The outcome of a queued kernel, which each of its output buffers holds. A tensor is pending until then, and its
// header is complete from the start, so only code that touches elements outside a kernel has to wait.
#pragma once

#include "core/tensor.h"

typedef struct Future {
  Object object;
  atomic_uint state;
  const Status *failure;  // NULL unless it has failed
} Future;

Future *future_new(Status *status);
void future_settle(Future *future, const Status *outcome);
// Whether it has settled, and well.
bool future_succeeded(Future *future);
// Waits until it has settled, either way. False only when the embedder interrupts the wait.
bool future_wait(Future *future, Status *status);
// The same, but a failure of the kernel is reported too.
bool future_result(Future *future, Status *status);

// The future whose kernel this thread is running: that kernel alone may touch the outputs before it settles.
extern _Thread_local Future *running_future;

// Waits for the buffer's elements, and fails as their kernel did. Accepts NULL.
static inline bool buffer_wait(const Buffer *buffer, Status *status) {
  return LIKELY(!buffer || !buffer->future) || future_result(buffer->future, status);
}
