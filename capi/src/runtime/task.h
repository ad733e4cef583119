// A kernel that runs later, on an executor.
#pragma once

#include "runtime/call.h"
#include "runtime/cancellation.h"
#include "runtime/executor.h"

// Runs the op's rule now and queues its kernel, leaving pending outputs in `call`.
bool queue_kernel(Call *call, Executor *executor, Cancellation *cancellation);
