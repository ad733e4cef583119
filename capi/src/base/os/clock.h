// A clock that never goes back, in nanoseconds from an arbitrary start.
#pragma once

#include <stdint.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

int64_t clock_ns(void);
// Cheaper to read, and up to 16 ms behind. Its start may be another.
int64_t coarse_clock_ns(void);
// Since 1970. Unlike the others, it goes back if the system's time is set back.
int64_t calendar_ns(void);
