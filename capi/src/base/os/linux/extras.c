// Small calls that POSIX lacks.
#include <malloc.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <time.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/pages.h"
#include "base/os/posix/times.h"
#include "base/os/thread.h"

int64_t coarse_clock_ns(void) { return read_clock(CLOCK_MONOTONIC_COARSE); }

void thread_set_name(const char *name) { pthread_setname_np(pthread_self(), name); }

// glibc has gettid only from 2.30.
int thread_id(void) { return syscall(SYS_gettid); }

// musl's heap gives them back by itself.
void heap_release_free_pages(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

int64_t machine_memory_bytes(bool with_swap) {
  struct sysinfo machine;
  if (sysinfo(&machine) != 0) return -1;
  return (int64_t)(machine.totalram + (with_swap ? machine.totalswap : 0)) * machine.mem_unit;
}
