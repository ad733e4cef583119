// The interceptor that decides where and when an op runs: on which device, at once or in a queue, and within which
// limits. A frame with none of these to decide goes without it.
#pragma once

#include "runtime/dispatch/dispatch.h"
#include "runtime/scheduling/context.h"

typedef struct Cancellation Cancellation;

// A caller sets the executor and the cancellation manager, or neither; the rest describe the op that is under way.
typedef struct {
  Interceptor interceptor;
  Executor *executor;  // NULL leaves it to the context; within an op, NULL runs kernels at once
  Cancellation *cancellation;
  const Device *requested;  // the device that was asked for, or NULL
  bool needs_shapes;        // the library will read the shapes of the outputs on a custom device
} Scheduler;

// It borrows what it is given, either of which may be NULL.
Scheduler scheduler_with(Executor *executor, Cancellation *cancellation);
