#include "base/os/windows/libc.h"

#include <math.h>
#include <string.h>

void *memmem(const void *text, size_t text_bytes, const void *part, size_t part_bytes) {
  if (part_bytes == 0) return (void *)text;
  if (part_bytes > text_bytes) return NULL;
  const char *end = (const char *)text + text_bytes - part_bytes + 1;
  for (const char *at = text; (at = memchr(at, *(const char *)part, end - at)); at++) {
    if (memcmp(at, part, part_bytes) == 0) return (void *)at;
  }
  return NULL;
}

double lgamma_r(double x, int *sign) {
  *sign = signbit(x) && (x == 0 || fmod(floor(x), 2) != 0) ? -1 : 1;
  return lgamma(x);
}
