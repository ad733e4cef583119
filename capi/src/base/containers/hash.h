// Hashes for tables, built up from any start, such as zero.
#pragma once

#include <string.h>

#include "base/common.h"

// Never zero, so that it can be a key of an IdMap.
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15 + 0x2545f4914f6cdd1d;
  return (hash ^ hash >> 29) | (uint64_t)1 << 63;
}

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t bytes) {
  const unsigned char *at = data;
  size_t left = bytes;
  for (uint64_t word; left >= sizeof word; left -= sizeof word, at += sizeof word) {
    memcpy(&word, at, sizeof word);
    hash = hash_word(hash, word);
  }
  uint64_t rest = 0;
  while (left > 0) rest = rest << 8 | at[--left];
  return hash_word(bytes % sizeof rest ? hash_word(hash, rest) : hash, bytes);
}
