// Kernels that Ctrl-C can stop.
#pragma once

#include "runtime/calls/call.h"

// Runs a kernel whose loops give up when should_stop says so (base/threads/interrupt.h). The call then fails with
// TF_CANCELLED, whatever the kernel made of it. A queued kernel has no caller waiting in it, and runs to its end.
bool run_interruptibly(Call *call, bool (*kernel)(Call *call));
