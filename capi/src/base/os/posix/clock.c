#include "base/os/clock.h"

#include "base/os/posix/times.h"

// On each system, the clock of Python's time.perf_counter.
#ifdef __APPLE__
int64_t clock_ns(void) { return read_clock(CLOCK_UPTIME_RAW); }
#else
int64_t clock_ns(void) { return read_clock(CLOCK_MONOTONIC); }
#endif

int64_t calendar_ns(void) { return read_clock(CLOCK_REALTIME); }
