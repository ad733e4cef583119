#include <inttypes.h>

#include "tensorflow/checkpoints/bundle.h"
#include "tensorflow/files/crc32c.h"
#include "tensorflow/protobuf/messages.h"
#include "tensorflow/protobuf/tensor_proto.h"
#include "tensorflow/protobuf/writer.h"

enum { MAX_SHARDS = 99999 };

typedef struct {
  int64_t dtype, shard, offset, size;
  Shape shape;
  uint32_t checksum;
} Entry;

static bool read_header(BundleReader *reader, Status *status) {
  const TableEntry *header = table_find(&reader->index, (Wire){0});
  int64_t shards = header ? wire_int(header->value, HEADER_SHARDS) : -1;
  if (shards < 0 || shards > MAX_SHARDS) return fail(status, TF_DATA_LOSS, "the index has no valid header");
  reader->shard_count = shards;
  if (wire_int(header->value, HEADER_BIG_ENDIAN)) return fail(status, TF_UNIMPLEMENTED, "the checkpoint is big-endian");
  return wire_int(wire_bytes(header->value, HEADER_VERSION), VERSIONS_MIN_CONSUMER) <= BUNDLE_VERSION ||
         fail(status, TF_UNIMPLEMENTED, "the checkpoint has a newer format than version %d", BUNDLE_VERSION);
}

bool bundle_exists(Frame *frame, const char *prefix) {
  Status status = {0};
  const char *path = index_path(frame, prefix);
  FILE *file = path ? open_for_reading(path, &(int64_t){0}, &status) : NULL;
  if (file) fclose(file);
  return path && status.code != TF_NOT_FOUND;
}

bool bundle_open(BundleReader *reader, Frame *frame, const char *prefix) {
  *reader = (BundleReader){frame, prefix, .file = NULL};
  const char *path = index_path(frame, prefix);
  Wire file;
  return read_whole_file(frame, path, &file) &&
         ((table_read(frame, file, &reader->index) && read_header(reader, frame->status)) ||
          fail_within(frame->status, path));
}

void bundle_close(BundleReader *reader) {
  if (reader->file) fclose(reader->file);
  ARRAY_FREE(&reader->index);
}

static bool parse_entry(Wire message, DType dtype, Entry *entry, Status *status) {
  *entry = (Entry){0};
  for (WireField field; status_ok(status) && wire_next(&message, &field, status);) {
    switch (field.number) {
      case ENTRY_DTYPE: entry->dtype = field.value; break;
      case ENTRY_SHAPE: parse_shape_proto(field.bytes, &entry->shape, status); break;
      case ENTRY_SHARD: entry->shard = field.value; break;
      case ENTRY_OFFSET: entry->offset = field.value; break;
      case ENTRY_SIZE: entry->size = field.value; break;
      case ENTRY_CHECKSUM: entry->checksum = field.value; break;
    }
  }
  if (!status_ok(status) || entry->shape.rank < 0 ||
      !shape_size(entry->shape.rank, entry->shape.dims, &(int64_t){0}, NULL))
    return fail(status, TF_DATA_LOSS, "its entry in the index is corrupt");
  return entry->dtype == dtype ||
         fail_because(status, PT_CAUSE_DTYPE, "it is stored as %s, not %s",
                      dtype_name(dtype_is_valid(entry->dtype) ? entry->dtype : 0), dtype_name(dtype));
}

static bool seek_entry(BundleReader *reader, const Entry *entry) {
  Status *status = reader->frame->status;
  if (entry->shard < 0 || entry->shard >= reader->shard_count)
    return fail(status, TF_DATA_LOSS, "it lies in shard %" PRId64 " of %d", entry->shard, reader->shard_count);
  if (!reader->file || reader->shard != entry->shard) {
    if (reader->file) fclose(reader->file);
    const char *path = shard_path(reader->frame, reader->prefix, reader->shard = entry->shard, reader->shard_count);
    if (!(reader->file = path ? open_for_reading(path, &reader->shard_bytes, status) : NULL)) return false;
  }
  bool is_there = entry->offset >= 0 && entry->size >= 0 && entry->offset <= reader->shard_bytes - entry->size;
  return (is_there && fseeko(reader->file, entry->offset, SEEK_SET) == 0) ||
         fail(status, TF_DATA_LOSS, "it lies past the end of %s, which is cut short",
              shard_path(reader->frame, reader->prefix, reader->shard, reader->shard_count));
}

uint32_t checksum_length(uint32_t crc, uint64_t length) {
  return crc32c_extend(crc, &length, length > UINT32_MAX ? sizeof(uint64_t) : sizeof(uint32_t));
}

// The lengths, their checksum, and then the bytes.
static bool read_strings(BundleReader *reader, Tensor *tensor, int64_t size, uint32_t *crc) {
  Status *status = reader->frame->status;
  void *stored = frame_array(reader->frame, size, 1);
  if (!stored || !file_read(reader->file, stored, size, status)) return false;
  Wire lengths = wire_over(stored, size), rest = lengths;
  uint64_t length;
  bool ok = true;
  for (int64_t i = 0; ok && i < tensor->size; i++) {
    if ((ok = wire_value(&rest, WIRE_VARINT, &length, NULL))) *crc = checksum_length(*crc, length);
  }
  *crc = crc32c_extend(*crc, rest.at, wire_left(rest));
  ok = ok && wire_value(&rest, WIRE_FIXED32, &length, NULL);
  for (int64_t i = 0; ok && i < tensor->size; i++) {
    if (!(ok = wire_value(&lengths, WIRE_VARINT, &length, NULL) && length <= wire_left(rest))) break;
    if (!string_assign((TF_TString *)tensor->data + i, (const char *)rest.at, length))
      return fail_no_memory(status, length);
    rest.at += length;
  }
  return ok || fail(status, TF_DATA_LOSS, "the lengths of its strings are corrupt");
}

// In pieces that are still in the cache for the checksum.
static bool read_elements(BundleReader *reader, Tensor *tensor, uint32_t *crc) {
  enum { PIECE_BYTES = 256 << 10 };
  for (int64_t done = 0, size = tensor_bytes(tensor); done < size; done += PIECE_BYTES) {
    size_t bytes = min_i64(PIECE_BYTES, size - done);
    if (!file_read(reader->file, tensor->data + done, bytes, reader->frame->status)) return false;
    *crc = crc32c_extend(*crc, tensor->data + done, bytes);
  }
  for (int64_t i = 0; tensor->dtype == TF_BOOL && i < tensor->size; i++) tensor->data[i] = tensor->data[i] != 0;
  return true;
}

static Tensor *read_stored(BundleReader *reader, const Entry *entry) {
  Frame *frame = reader->frame;
  const Shape *shape = &entry->shape;
  int64_t count = dims_product(shape->dims, 0, shape->rank);
  bool is_text = entry->dtype == TF_STRING;
  if (is_text ? entry->size < count : entry->size != count * dtype_size(entry->dtype)) {
    fail(frame->status, TF_DATA_LOSS, "%" PRId64 " bytes do not suit the shape %s", entry->size,
         dims_text(shape->rank, shape->dims).text);
  }
  if (!status_ok(frame->status) || !seek_entry(reader, entry)) return NULL;
  Tensor *tensor = frame_own(frame, tensor_new(&host_device, entry->dtype, shape->rank, shape->dims, frame->status));
  uint32_t crc = 0;
  bool ok = tensor && (is_text ? read_strings(reader, tensor, entry->size, &crc) : read_elements(reader, tensor, &crc));
  ok = ok && (crc32c_masked(crc) == entry->checksum ||
              fail(frame->status, TF_DATA_LOSS, "its checksum is wrong, so the checkpoint is corrupt"));
  return ok ? tensor : NULL;
}

// What two slices have in common.
static TensorSlice overlap_of(const TensorSlice *a, const TensorSlice *b) {
  TensorSlice both = *a;
  for (int i = 0; i < a->whole.rank; i++) {
    both.starts[i] = max_i64(a->starts[i], b->starts[i]);
    int64_t end = min_i64(a->starts[i] + slice_length(a, i), b->starts[i] + slice_length(b, i));
    both.lengths[i] = max_i64(end - both.starts[i], 0);
  }
  return both;
}

static int64_t slice_size(const TensorSlice *slice) {
  Shape shape = slice_shape(slice);
  return dims_product(shape.dims, 0, shape.rank);
}

// The view of `part` in a tensor that holds the slice `held`.
static Tensor *view_of(Frame *frame, const Tensor *tensor, const TensorSlice *held, const TensorSlice *part) {
  int64_t offset = 0;
  for (int i = 0; i < tensor->rank; i++) offset += (part->starts[i] - held->starts[i]) * tensor->strides[i];
  return frame_view(frame, tensor, offset, tensor->rank, part->lengths, tensor->strides);
}

typedef struct {
  TensorSlice held, used;
  const Tensor *value;
} Piece;

typedef ARRAY(Piece) Pieces;

// Reads a stored slice, if it has any part of the one that is wanted.
static bool add_piece(BundleReader *reader, Wire key, DType dtype, const TensorSlice *held, const TensorSlice *wanted,
                      Pieces *pieces) {
  Status *status = reader->frame->status;
  TensorSlice used = overlap_of(held, wanted);
  if (slice_size(&used) == 0) return true;
  FOR_EACH(other, pieces) {
    TensorSlice both = overlap_of(&other->used, &used);
    if (slice_size(&both) > 0) return fail(status, TF_DATA_LOSS, "its stored slices overlap");
  }
  const TableEntry *found = table_find(&reader->index, key);
  Entry entry;
  if (!found) return fail(status, TF_DATA_LOSS, "one of its slices is missing");
  const Tensor *value = parse_entry(found->value, dtype, &entry, status) ? read_stored(reader, &entry) : NULL;
  Shape shape = slice_shape(held);
  if (value && !dims_equal(value->rank, value->shape, shape.rank, shape.dims))
    return fail(status, TF_DATA_LOSS, "one of its slices has the wrong shape");
  Piece *piece = value ? ARRAY_APPEND(pieces, 1, status) : NULL;
  if (piece) *piece = (Piece){*held, used, value};
  return piece != NULL;
}

static Tensor *join_pieces(Frame *frame, const Pieces *pieces, DType dtype, const TensorSlice *wanted) {
  int64_t missing = slice_size(wanted);
  FOR_EACH(piece, pieces) missing -= slice_size(&piece->used);
  if (missing) invalid(frame->status, "its stored slices do not cover the part that is asked for");
  Shape shape = slice_shape(wanted);
  Tensor *joined =
      missing ? NULL : frame_own(frame, tensor_new(&host_device, dtype, shape.rank, shape.dims, frame->status));
  for (int i = 0; joined && i < pieces->count; i++) {
    const Piece *piece = &pieces->items[i];
    Tensor *to = view_of(frame, joined, wanted, &piece->used);
    Tensor *from = to ? view_of(frame, piece->value, &piece->held, &piece->used) : NULL;
    if (!from || !host_device.interface->copy(to, from, frame->status)) return NULL;
  }
  return joined;
}

static Tensor *read_slice(BundleReader *reader, const TableEntry *found, const Entry *entry,
                          const TensorSlice *wanted) {
  Status *status = reader->frame->status;
  const Shape *shape = &entry->shape;
  TensorSlice held = slice_of_all(shape->rank, shape->dims), all = held;
  if (!wanted) wanted = &all;
  if (!dims_equal(shape->rank, shape->dims, wanted->whole.rank, wanted->whole.dims)) {
    invalid(status, "it is stored with the shape %s, not %s", dims_text(shape->rank, shape->dims).text,
            dims_text(wanted->whole.rank, wanted->whole.dims).text);
    return NULL;
  }
  Pieces pieces = {0};
  Text key = {.status = status};
  if (!wire_count(found->value, ENTRY_SLICE)) add_piece(reader, found->key, entry->dtype, &all, wanted, &pieces);
  for (Wire rest = found->value, stored; status_ok(status) && wire_next_bytes(&rest, ENTRY_SLICE, &stored);
       key.size = 0) {
    if (slice_from_proto(stored, shape, &held, status)) put_slice_key(&key, found->key, &held);
    if (status_ok(status)) add_piece(reader, wire_written(&key), entry->dtype, &held, wanted, &pieces);
  }
  Tensor *joined = status_ok(status) ? join_pieces(reader->frame, &pieces, entry->dtype, wanted) : NULL;
  text_free(&key);
  ARRAY_FREE(&pieces);
  return joined;
}

Tensor *bundle_read(BundleReader *reader, Wire name, DType dtype, const TensorSlice *slice) {
  Status *status = reader->frame->status;
  const TableEntry *found = wire_left(name) ? table_find(&reader->index, name) : NULL;
  Entry entry;
  Tensor *tensor = NULL;
  if (!found) {
    fail(status, TF_NOT_FOUND, "the checkpoint %s has no such tensor", reader->prefix);
  } else if (parse_entry(found->value, dtype, &entry, status)) {
    bool is_whole = !slice && !wire_count(found->value, ENTRY_SLICE);
    tensor = is_whole ? read_stored(reader, &entry) : read_slice(reader, found, &entry, slice);
  }
  char label[256];
  if (!tensor) snprintf(label, sizeof label, "%.*s", WIRE_TEXT(name)), fail_within(status, label);
  return tensor;
}
