#include "cpu/interruptible.h"

#include "base/threads/interrupt.h"
#include "core/future.h"

bool run_interruptibly(Call *call, bool (*kernel)(Call *call)) {
  if (running_future) return kernel(call);
  Interruptible work;
  interruptible_begin(&work);
  bool ok = kernel(call);
  return interruptible_end(&work) ? ok : fail(call->status, TF_CANCELLED, "the op was interrupted");
}
