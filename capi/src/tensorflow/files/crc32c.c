#include "tensorflow/files/crc32c.h"

#include <string.h>

#include "base/isa.h"
#include "base/os/mutex.h"

// What a byte adds to the remainder when k more bytes follow it.
static uint32_t remainders[8][256];

static void fill_remainders(void) {
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t crc = byte;
    for (int bit = 0; bit < 64; bit++) {
      crc = crc >> 1 ^ (crc & 1 ? 0x82f63b78 : 0);
      remainders[bit / 8][byte] = crc;
    }
  }
}

static uint32_t add_words(uint32_t crc, const uint8_t *data, size_t count) {
  for (uint64_t word; count > 0; count--, data += sizeof word) {
    memcpy(&word, data, sizeof word);
    word ^= crc;
    crc = 0;
    for (int k = 0; k < 8; k++) crc ^= remainders[7 - k][word >> 8 * k & 0xff];
  }
  return crc;
}

#ifdef __x86_64__
__attribute__((target("sse4.2,crc32"))) static uint32_t add_words_by_instruction(uint32_t crc, const uint8_t *data,
                                                                                 size_t count) {
  uint64_t wide = crc;
  for (uint64_t word; count > 0; count--, data += sizeof word) {
    memcpy(&word, data, sizeof word);
    wide = __builtin_ia32_crc32di(wide, word);
  }
  return wide;
}
#else
#define add_words_by_instruction add_words
#endif

uint32_t crc32c_extend(uint32_t crc, const void *data, size_t bytes) {
  static Once once = ONCE_INIT;
  run_once(&once, fill_remainders);
  const uint8_t *start = data;
  crc = (cpu_isa == ISA_BASELINE ? add_words : add_words_by_instruction)(~crc, start, bytes / 8);
  for (size_t i = bytes / 8 * 8; i < bytes; i++) crc = crc >> 8 ^ remainders[0][(crc ^ start[i]) & 0xff];
  return ~crc;
}
