#include "base/os/clock.h"

#include "base/os/posix/times.h"

int64_t clock_ns(void) { return read_clock(CLOCK_MONOTONIC); }
int64_t calendar_ns(void) { return read_clock(CLOCK_REALTIME); }
