#include "base/os/clock.h"

#include <time.h>

static int64_t read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

int64_t clock_ns(void) { return read_clock(CLOCK_MONOTONIC); }
int64_t calendar_ns(void) { return read_clock(CLOCK_REALTIME); }
int64_t coarse_clock_ns(void) { return read_clock(CLOCK_MONOTONIC_COARSE); }
