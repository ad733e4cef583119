#include "tensorflow/protobuf/writer.h"
#include "base/os/folder.h"
#include "tensorflow/checkpoints/bundle.h"
#include "tensorflow/files/crc32c.h"
#include "tensorflow/protobuf/messages.h"

typedef struct {
  Frame *frame;
  Table index;
  const SavedTensor *tensors;
  int count;
  int64_t offset;
  Text key, entry;  // being written
} Writer;

// Gives the frame a copy, and empties the text.
static Wire take_text(Frame *frame, Text *text) {
  size_t size = text->size;
  void *copy = status_ok(frame->status) && size ? frame_array(frame, size, 1) : NULL;
  text->size = 0;
  return copy ? wire_over(memcpy(copy, text->data, size), size) : (Wire){0};
}

static bool add_entry(Writer *writer, Wire key) {
  Wire value = take_text(writer->frame, &writer->entry);
  return status_ok(writer->frame->status) && table_add(&writer->index, key, value, writer->frame->status);
}

static void put_type(Text *out, DType dtype, int rank, const int64_t *dims) {
  put_int(out, ENTRY_DTYPE, dtype);
  size_t shape = field_begin(out, ENTRY_SHAPE);
  for (int i = 0; i < rank; i++) {
    size_t dim = field_begin(out, SHAPE_DIM);
    put_int(out, DIM_SIZE, dims[i]);
    field_end(out, dim);
  }
  field_end(out, shape);
}

static uint32_t put_strings(Text *out, const Tensor *tensor) {
  const TF_TString *cells = (const TF_TString *)tensor->data;
  uint32_t crc = 0;
  for (int64_t i = 0; i < tensor->size; i++) {
    put_varint(out, string_size(&cells[i]));
    crc = checksum_length(crc, string_size(&cells[i]));
  }
  size_t start = out->size;
  text_append(out, (const char *)&(uint32_t){crc32c_masked(crc)}, sizeof crc);
  for (int64_t i = 0; i < tensor->size; i++) text_append(out, string_data(&cells[i]), string_size(&cells[i]));
  return status_ok(out->status) ? crc32c_extend(crc, out->data + start, out->size - start) : 0;
}

static bool write_tensor(Writer *writer, FILE *shard, Wire key, const Tensor *tensor) {
  Status *status = writer->frame->status;
  Text strings = {.status = status}, *entry = &writer->entry;
  bool is_text = tensor->dtype == TF_STRING;
  uint32_t crc = is_text ? put_strings(&strings, tensor) : crc32c_extend(0, tensor->data, tensor_bytes(tensor));
  size_t size = is_text ? strings.size : tensor_bytes(tensor);
  if (status_ok(status) && size) file_write(shard, is_text ? strings.data : tensor->data, size, status);
  text_free(&strings);
  put_type(entry, tensor->dtype, tensor->rank, tensor->shape);
  put_int(entry, ENTRY_OFFSET, writer->offset);
  put_int(entry, ENTRY_SIZE, size);
  put_varint(entry, ENTRY_CHECKSUM << 3 | WIRE_FIXED32);
  text_append(entry, (const char *)&(uint32_t){crc32c_masked(crc)}, sizeof crc);
  writer->offset += size;
  return add_entry(writer, key);
}

static bool write_saved(Writer *writer, FILE *shard, const SavedTensor *saved) {
  Status *status = writer->frame->status;
  const Tensor *value = saved->value;
  TensorSlice slice;
  if (!wire_left(saved->name)) return invalid(status, "a tensor's name is empty");
  if (!wire_left(saved->slice)) return write_tensor(writer, shard, saved->name, value);
  if (!slice_from_text(saved->slice, &slice, status)) return false;
  Shape shape = slice_shape(&slice);
  if (!dims_equal(shape.rank, shape.dims, value->rank, value->shape))
    return invalid(status, "the slice '%.*s' does not have the shape %s", WIRE_TEXT(saved->slice), SHAPE_OF(value));
  if (dims_equal(slice.whole.rank, slice.whole.dims, value->rank, value->shape))
    return write_tensor(writer, shard, saved->name, value);
  put_type(&writer->entry, value->dtype, slice.whole.rank, slice.whole.dims);
  put_slice(&writer->entry, ENTRY_SLICE, &slice);
  put_slice_key(&writer->key, saved->name, &slice);
  return add_entry(writer, saved->name) && write_tensor(writer, shard, take_text(writer->frame, &writer->key), value);
}

// Sorts the index, and makes one entry of those that list slices of the same tensor.
static bool join_entries(Writer *writer) {
  Table *index = &writer->index;
  table_sort(index);
  int kept = 0;
  for (int first = 0, end; first < index->count; first = end) {
    TableEntry entry = index->items[first];
    text_append(&writer->entry, (const char *)entry.value.at, wire_left(entry.value));
    for (end = first + 1; end < index->count && wire_equal(index->items[end].key, entry.key); end++) {
      Wire other = index->items[end].value;
      if (!wire_count(entry.value, ENTRY_SLICE) || !wire_count(other, ENTRY_SLICE) ||
          wire_int(entry.value, ENTRY_DTYPE) != wire_int(other, ENTRY_DTYPE))
        return invalid(writer->frame->status, "two tensors, or two slices, are saved as '%.*s'", WIRE_TEXT(entry.key));
      for (Wire slice; wire_next_bytes(&other, ENTRY_SLICE, &slice);) put_bytes(&writer->entry, ENTRY_SLICE, slice);
    }
    index->items[kept++] = (TableEntry){entry.key, take_text(writer->frame, &writer->entry)};
  }
  index->count = kept;
  return status_ok(writer->frame->status);
}

static bool finish_index(Writer *writer, int shard_count) {
  put_int(&writer->entry, HEADER_SHARDS, shard_count);
  size_t version = field_begin(&writer->entry, HEADER_VERSION);
  put_int(&writer->entry, VERSIONS_PRODUCER, BUNDLE_VERSION);
  field_end(&writer->entry, version);
  return add_entry(writer, (Wire){0}) && join_entries(writer);
}

// Whatever can be refused is refused here, before an older checkpoint is replaced.
static bool write_shard(FILE *shard, void *arg) {
  Writer *writer = arg;
  for (int i = 0; i < writer->count; i++) {
    if (!write_saved(writer, shard, &writer->tensors[i])) return false;
  }
  return finish_index(writer, 1);
}

static bool write_index(FILE *file, void *arg) {
  Writer *writer = arg;
  Text text = {.status = writer->frame->status};
  table_write(&text, &writer->index);
  bool ok = status_ok(text.status) && file_write(file, text.data, text.size, text.status);
  text_free(&text);
  return ok;
}

static Writer writer_new(Frame *frame) {
  return (Writer){frame, .key.status = frame->status, .entry.status = frame->status};
}

// Writes the index, unless something has failed.
static bool writer_end(Writer *writer, const char *prefix) {
  const char *path = index_path(writer->frame, prefix);
  bool ok = path && write_whole_file(path, write_index, writer, writer->frame->status);
  text_free(&writer->key);
  text_free(&writer->entry);
  ARRAY_FREE(&writer->index);
  return ok;
}

bool bundle_write(Frame *frame, const char *prefix, const SavedTensor *tensors, int count) {
  Writer writer = writer_new(frame);
  writer.tensors = tensors, writer.count = count;
  const char *path = shard_path(frame, prefix, 0, 1);
  if (path) write_whole_file(path, write_shard, &writer, frame->status);
  return writer_end(&writer, prefix);
}

// Adds the entries of a checkpoint whose shards will be numbered from `first_shard`, and gives their count.
static int adopt_entries(Writer *writer, const char *prefix, int first_shard) {
  BundleReader reader;
  bool ok = bundle_open(&reader, writer->frame, prefix);
  for (int i = 1; ok && i < reader.index.count; i++) {
    TableEntry entry = reader.index.items[i];
    text_append(&writer->entry, (const char *)entry.value.at, wire_left(entry.value));
    // Of two values for one field, the last counts.
    put_int(&writer->entry, ENTRY_SHARD, (uint64_t)first_shard + wire_int(entry.value, ENTRY_SHARD));
    ok = add_entry(writer, entry.key);
  }
  bundle_close(&reader);
  return reader.shard_count;
}

bool bundle_merge(Frame *frame, const char *const *prefixes, int count, const char *merged) {
  Status *status = frame->status;
  int *shard_counts = check_may_write(merged, status) ? frame_array(frame, count, sizeof(int)) : NULL, total = 0;
  Writer writer = writer_new(frame);
  for (int i = 0; status_ok(status) && i < count; i++)
    total += shard_counts[i] = adopt_entries(&writer, prefixes[i], total);
  if (status_ok(status) && finish_index(&writer, total)) make_folders_for(merged, status);
  for (int i = 0, next = 0; status_ok(status) && i < count; i++) {
    for (int shard = 0; status_ok(status) && shard < shard_counts[i]; shard++) {
      const char *from = shard_path(frame, prefixes[i], shard, shard_counts[i]);
      const char *to = shard_path(frame, merged, next++, total);
      if (to) move_file(from, to, status);
    }
  }
  writer_end(&writer, merged);
  for (int i = 0; i < count; i++) {
    const char *path = index_path(frame, prefixes[i]);
    if (path && strcmp(prefixes[i], merged) != 0) remove_path(path);
  }
  return status_ok(status);
}
