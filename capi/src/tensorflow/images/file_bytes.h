// The bytes of a file that an op is given as a string.
#pragma once

#include <string.h>

#include "core/strings.h"
#include "runtime/calls/call.h"

typedef struct {
  const uint8_t *data;
  size_t size;
} FileBytes;

static inline bool read_contents(Call *call, FileBytes *file) {
  if (!expect_rank(call, 0, 0)) return false;
  const TF_TString *cell = (const TF_TString *)call->in[0]->data;
  *file = (FileBytes){(const uint8_t *)string_data(cell), string_size(cell)};
  return true;
}

static inline bool starts_with(FileBytes file, const char *magic) {
  return file.size >= strlen(magic) && memcmp(file.data, magic, strlen(magic)) == 0;
}

// Moves past `count` bytes, and gives them. NULL if there are fewer.
static inline const uint8_t *take_bytes(FileBytes *file, size_t count) {
  if (count > file->size) return NULL;
  file->data += count, file->size -= count;
  return file->data - count;
}

static inline uint16_t little_16(const uint8_t *at) { return (uint16_t)(at[0] | at[1] << 8); }
static inline uint32_t little_32(const uint8_t *at) { return little_16(at) | (uint32_t)little_16(at + 2) << 16; }
