#include "base/blocking.h"

#include <stdatomic.h>

static void (*_Atomic blocking_hook)(void);

void set_blocking_hook(void (*hook)(void)) { atomic_store(&blocking_hook, hook); }

void before_blocking(void) {
  void (*hook)(void) = atomic_load_explicit(&blocking_hook, memory_order_acquire);
  if (hook) hook();
}
