#include "base/os/clock.h"

#include "base/os/windows/win32.h"

int64_t clock_ns(void) {
  LARGE_INTEGER ticks, rate;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&rate);
  return ticks.QuadPart / rate.QuadPart * NS_PER_SECOND +
         ticks.QuadPart % rate.QuadPart * NS_PER_SECOND / rate.QuadPart;
}

int64_t coarse_clock_ns(void) { return GetTickCount64() * NS_PER_MS; }

// Windows counts in steps of 100 ns from 1601.
int64_t calendar_ns(void) {
  const int64_t steps_to_1970 = 11644473600 * (NS_PER_SECOND / 100);
  FILETIME now;
  GetSystemTimePreciseAsFileTime(&now);
  return (((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - steps_to_1970) * 100;
}
