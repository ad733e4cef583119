// Between nanoseconds and the times of POSIX.
#pragma once

#include <time.h>

#include "base/os/clock.h"

static inline int64_t read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static inline struct timespec timespec_of(int64_t nanoseconds) {
  return (struct timespec){nanoseconds / NS_PER_SECOND, nanoseconds % NS_PER_SECOND};
}
