// The checksum of checkpoints and record files: a CRC with Castagnoli's polynomial.
#pragma once

#include "base/common.h"

// That of more bytes after those that gave `crc`. It is zero for none.
uint32_t crc32c_extend(uint32_t crc, const void *data, size_t bytes);

// The form in which files store one.
static inline uint32_t crc32c_masked(uint32_t crc) { return (crc >> 15 | crc << 17) + 0xa282ead8; }
