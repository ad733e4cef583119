// Between nanoseconds and the times of POSIX.
#pragma once

#include <stdint.h>
#include <time.h>

enum { TIMESPEC_STEPS = 1000000000 };  // in a second

static inline int64_t read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (int64_t)now.tv_sec * TIMESPEC_STEPS + now.tv_nsec;
}

static inline struct timespec timespec_of(int64_t nanoseconds) {
  return (struct timespec){nanoseconds / TIMESPEC_STEPS, nanoseconds % TIMESPEC_STEPS};
}
