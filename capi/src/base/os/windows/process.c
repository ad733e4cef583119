#include "base/os/process.h"

#include "base/common.h"
#include "base/os/windows/win32.h"
// These need windows.h.
#include <bcrypt.h>
#include <corecrt_startup.h>
#include <stdatomic.h>

unsigned fork_epoch = 1;

void process_at_fork(void (*before)(void), void (*after_in_parent)(void), void (*after_in_child)(void)) {}

static void (*_Atomic exit_hooks[32])(void);  // as many as C promises
static atomic_int exit_hook_count;

static void run_last_exit_hook(void) {
  void (*hook)(void) = exit_hooks[--exit_hook_count];
  if (hook && !RtlDllShutdownInProgress()) hook();
}

// A DLL's own atexit runs after every other thread has been ended, when a hook that waits for one would hang. The
// program's runs before that. A program that ends without calling exit runs no hook.
void process_at_exit(void (*hook)(void)) {
  int index = exit_hook_count++;
  if (index < COUNT_OF(exit_hooks) && _crt_atexit(run_last_exit_hook) == 0) {
    exit_hooks[index] = hook;
  } else {
    exit_hook_count--;
  }
}

int process_id(void) { return GetCurrentProcessId(); }

// getenv would give a copy that .NET does not update, in another encoding than UTF-8.
const char *environment_variable(const char *name) {
  static _Thread_local char value[PATH_BYTES];
  wchar_t wide_name[PATH_BYTES], wide[PATH_BYTES];
  DWORD length = to_wide(name, wide_name) ? GetEnvironmentVariableW(wide_name, wide, PATH_BYTES) : 0;
  return length > 0 && length < PATH_BYTES && from_wide(wide, value) ? value : NULL;
}

bool read_entropy(void *data, size_t bytes) {
  return BCRYPT_SUCCESS(BCryptGenRandom(NULL, data, bytes, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}
