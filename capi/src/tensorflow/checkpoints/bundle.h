// A checkpoint, which TensorFlow calls a bundle: PREFIX.index is a table from each tensor's name to an *entry*, which
// says where its elements lie in one of the *shards*, PREFIX.data-00000-of-00002 and so on. The empty key has the
// header.
#pragma once

#include "tensorflow/checkpoints/slices.h"
#include "tensorflow/checkpoints/table.h"
#include "tensorflow/files/files.h"

enum { HEADER_SHARDS = 1, HEADER_BIG_ENDIAN = 2, HEADER_VERSION = 3, BUNDLE_VERSION = 1 };
enum { ENTRY_DTYPE = 1, ENTRY_SHAPE, ENTRY_SHARD, ENTRY_OFFSET, ENTRY_SIZE, ENTRY_CHECKSUM, ENTRY_SLICE };

static inline const char *index_path(Frame *frame, const char *prefix) {
  return format_path(frame, "%s.index", prefix);
}

static inline const char *shard_path(Frame *frame, const char *prefix, int shard, int count) {
  return format_path(frame, "%s.data-%05d-of-%05d", prefix, shard, count);
}

typedef struct {
  Frame *frame;  // which owns what is read
  const char *prefix;
  Table index;
  int shard_count;
  FILE *file;  // of the shard that was read last
  int shard;
  int64_t shard_bytes;
} BundleReader;

// Whether its index is there, readable or not. False once the frame has failed.
bool bundle_exists(Frame *frame, const char *prefix);
// It must be closed either way.
bool bundle_open(BundleReader *reader, Frame *frame, const char *prefix);
void bundle_close(BundleReader *reader);
// A NULL slice asks for the whole tensor.
Tensor *bundle_read(BundleReader *reader, Wire name, DType dtype, const TensorSlice *slice);

// A string is stored as its length, with the others', and later its bytes. The checksum covers lengths in this form.
uint32_t checksum_length(uint32_t crc, uint64_t length);

typedef struct {
  Wire name, slice;     // as slice_from_text reads it; empty for a whole tensor
  const Tensor *value;  // dense
} SavedTensor;

bool bundle_write(Frame *frame, const char *prefix, const SavedTensor *tensors, int count);
// Makes one checkpoint of several. It moves their shards, and removes their indexes.
bool bundle_merge(Frame *frame, const char *const *prefixes, int count, const char *merged);
