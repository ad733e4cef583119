#include "base/os/thread.h"

#include <process.h>
#include <stdlib.h>

#include "base/common.h"
#include "base/os/clock.h"
#include "base/os/mutex.h"
#include "base/os/windows/win32.h"

typedef struct {
  void *(*main)(void *arg);
  void *arg;
} Start;

static unsigned WINAPI run_thread(void *given) {
  Start start = *(Start *)given;
  free(given);
  start.main(start.arg);
  return 0;
}

bool thread_start(void *(*main)(void *arg), void *arg) {
  Start *start = malloc(sizeof *start);
  if (!start) return false;
  *start = (Start){main, arg};
  uintptr_t thread =
      _beginthreadex(NULL, THREAD_STACK_BYTES, run_thread, start, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  if (thread) {
    CloseHandle((HANDLE)thread);
  } else {
    free(start);
  }
  return thread != 0;
}

// Windows Server 2016 has the function only in kernelbase.dll.
void thread_set_name(const char *name) {
  typedef HRESULT WINAPI Describe(HANDLE thread, const wchar_t *description);
  Describe *describe = (void *)GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "SetThreadDescription");
  wchar_t wide[PATH_BYTES];
  if (describe && to_wide(name, wide)) describe(GetCurrentThread(), wide);
}

int thread_id(void) { return GetCurrentThreadId(); }

void thread_yield(void) { SwitchToThread(); }
void thread_sleep(int64_t nanoseconds) { Sleep(divide_up(nanoseconds, NS_PER_MS)); }

// One callback of the system's runs all of a thread's hooks, so that one hook may set another, as under POSIX.
static _Thread_local struct {
  struct {
    ThreadExitHook *hook;
    void *value;
  } entries[16];
  int count;
} hooks;
static DWORD hooks_slot;

// The system also calls this when a thread deletes a fiber of another's, and when the process ends.
static void WINAPI run_hooks(void *owner) {
  if (owner != &hooks || RtlDllShutdownInProgress()) return;
  while (hooks.count > 0) {
    hooks.count--;
    hooks.entries[hooks.count].hook->run(hooks.entries[hooks.count].value);
  }
}

static void make_hooks_slot(void) { hooks_slot = FlsAlloc(run_hooks); }

bool thread_at_exit(ThreadExitHook *hook, void *value) {
  static Once once = ONCE_INIT;
  run_once(&once, make_hooks_slot);
  int index = 0;
  while (index < hooks.count && hooks.entries[index].hook != hook) index++;
  if (index == COUNT_OF(hooks.entries) || !FlsSetValue(hooks_slot, &hooks)) return false;
  hooks.entries[index].hook = hook;
  hooks.entries[index].value = value;
  hooks.count += index == hooks.count;
  return true;
}
