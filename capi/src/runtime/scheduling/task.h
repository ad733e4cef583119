// A kernel that runs later, on an executor.
#pragma once

#include "runtime/calls/call.h"
#include "runtime/scheduling/cancellation.h"
#include "runtime/scheduling/executor.h"

// Runs the op's rule now and queues its kernel, leaving pending outputs in `call`.
bool queue_kernel(Call *call, Executor *executor, Cancellation *cancellation);
