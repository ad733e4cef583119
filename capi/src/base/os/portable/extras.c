// Stand-ins for the small calls that POSIX lacks.
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/library.h"
#include "base/os/pages.h"
#include "base/os/thread.h"

int64_t coarse_clock_ns(void) { return clock_ns(); }

#ifdef __APPLE__
void thread_set_name(const char *name) { pthread_setname_np(name); }

int thread_id(void) {
  uint64_t id;
  pthread_threadid_np(NULL, &id);
  return id;
}
#else
void thread_set_name(const char *name) {}

int thread_id(void) {
  static atomic_int last;
  static _Thread_local int id;
  return id ? id : (id = ++last);
}
#endif

void heap_release_free_pages(void) {}

// macOS adds swap files as it needs them.
int64_t machine_memory_bytes(bool with_swap) {
  int64_t pages = sysconf(_SC_PHYS_PAGES);
  return with_swap || pages < 0 ? -1 : pages * sysconf(_SC_PAGESIZE);
}

Library *library_open_copy(Library *original) { return NULL; }
