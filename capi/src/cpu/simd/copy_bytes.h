// Copying a run of bytes of any length.
#pragma once

#include <string.h>

#include "base/common.h"

// Two moves of `piece` bytes, which overlap as needed, copy anything from one piece to two.
ALWAYS_INLINE void copy_ends(char *to, const char *from, int64_t bytes, int piece) {
  memcpy(to, from, piece);
  memcpy(to + bytes - piece, from + bytes - piece, piece);
}

enum { SHORT_COPY_BYTES = 2048 };

// For long runs glibc uses `rep movsb`, which on Zen 3 takes ten times as long when the target lies just past the
// source within a page, as it does in a shift by a few elements.
static __attribute__((noinline, unused)) void copy_long_run(char *to, const char *from, int64_t bytes) {
  uintptr_t lead = ((uintptr_t)to - (uintptr_t)from) % 4096;
  int64_t piece = lead > 0 && lead < 32 ? SHORT_COPY_BYTES : bytes;
  for (int64_t done = 0; done < bytes; done += piece) memcpy(to + done, from + done, min_i64(piece, bytes - done));
}

// memcpy, without a call for the short runs of narrow rows.
ALWAYS_INLINE void copy_bytes(char *to, const char *from, int64_t bytes) {
  if (bytes > SHORT_COPY_BYTES) {
    copy_long_run(to, from, bytes);
  } else if (bytes > 64) {
    memcpy(to, from, bytes);
  } else if (bytes > 32) {
    copy_ends(to, from, bytes, 32);
  } else if (bytes >= 16) {
    copy_ends(to, from, bytes, 16);
  } else if (bytes >= 8) {
    copy_ends(to, from, bytes, 8);
  } else if (bytes >= 4) {
    copy_ends(to, from, bytes, 4);
  } else if (bytes >= 2) {
    copy_ends(to, from, bytes, 2);
  } else if (bytes == 1) {
    *to = *from;
  }
}
