#include "function/stored/checksum.h"

#include <string.h>

static const uint64_t P1 = 0x9e3779b185ebca87, P2 = 0xc2b2ae3d27d4eb4f, P3 = 0x165667b19e3779f9;
static const uint64_t P4 = 0x85ebca77c2b2ae63, P5 = 0x27d4eb2f165667c5;

static inline uint64_t rotated(uint64_t word, int bits) { return word << bits | word >> (64 - bits); }
static inline uint64_t mixed(uint64_t lane, uint64_t word) { return rotated(lane + word * P2, 31) * P1; }

static inline uint64_t word_at(const uint8_t *at, size_t bytes) {
  uint64_t word = 0;
  memcpy(&word, at, bytes);
  return word;
}

Checksum checksum_start(void) { return (Checksum){.lanes = {P1 + P2, P2, 0, -P1}}; }

static void add_stripes(Checksum *sum, const uint8_t *at, size_t bytes) {
  uint64_t a = sum->lanes[0], b = sum->lanes[1], c = sum->lanes[2], d = sum->lanes[3];
  for (const uint8_t *end = at + bytes; at < end; at += CHECKSUM_STRIPE) {
    a = mixed(a, word_at(at, 8)), b = mixed(b, word_at(at + 8, 8));
    c = mixed(c, word_at(at + 16, 8)), d = mixed(d, word_at(at + 24, 8));
  }
  sum->lanes[0] = a, sum->lanes[1] = b, sum->lanes[2] = c, sum->lanes[3] = d;
}

void checksum_add(Checksum *sum, const void *data, size_t bytes) {
  for (const uint8_t *at = data; bytes > 0;) {
    size_t begun = sum->bytes % CHECKSUM_STRIPE, taken = begun ? 0 : bytes - bytes % CHECKSUM_STRIPE;
    if (taken) {
      add_stripes(sum, at, taken);
    } else {
      memcpy(sum->unfinished + begun, at, taken = min_i64(bytes, CHECKSUM_STRIPE - begun));
      if (begun + taken == CHECKSUM_STRIPE) add_stripes(sum, sum->unfinished, CHECKSUM_STRIPE);
    }
    at += taken, bytes -= taken, sum->bytes += taken;
  }
}

uint64_t checksum_value(const Checksum *sum) {
  const uint64_t *lanes = sum->lanes;
  uint64_t hash = P5;
  if (sum->bytes >= CHECKSUM_STRIPE) {
    hash = rotated(lanes[0], 1) + rotated(lanes[1], 7) + rotated(lanes[2], 12) + rotated(lanes[3], 18);
    for (int i = 0; i < 4; i++) hash = (hash ^ mixed(0, lanes[i])) * P1 + P4;
  }
  hash += sum->bytes;
  const uint8_t *at = sum->unfinished, *end = at + sum->bytes % CHECKSUM_STRIPE;
  for (; end - at >= 8; at += 8) hash = rotated(hash ^ mixed(0, word_at(at, 8)), 27) * P1 + P4;
  for (; end - at >= 4; at += 4) hash = rotated(hash ^ word_at(at, 4) * P1, 23) * P2 + P3;
  for (; at < end; at++) hash = rotated(hash ^ *at * P5, 11) * P1;
  hash = (hash ^ hash >> 33) * P2;
  hash = (hash ^ hash >> 29) * P3;
  return hash ^ hash >> 32;
}
