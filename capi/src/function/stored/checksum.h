// XXH64 with a seed of zero, over bytes that come in any number of pieces.
#pragma once

#include "base/common.h"

enum { CHECKSUM_STRIPE = 32 };

typedef struct {
  uint64_t lanes[4], bytes;
  uint8_t unfinished[CHECKSUM_STRIPE];
} Checksum;

Checksum checksum_start(void);
void checksum_add(Checksum *sum, const void *data, size_t bytes);
uint64_t checksum_value(const Checksum *sum);
