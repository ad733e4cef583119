#include "tensorflow/protobuf/writer.h"

#include "base/memory.h"

enum { MAX_VARINT_BYTES = 10 };

static int encode(uint64_t value, char *bytes) {
  int count = 0;
  for (; value >= 0x80; value >>= 7) bytes[count++] = (char)(value | 0x80);
  bytes[count++] = (char)value;
  return count;
}

void put_varint(Text *out, uint64_t value) {
  char bytes[MAX_VARINT_BYTES];
  text_append(out, bytes, encode(value, bytes));
}

static void put_key(Text *out, uint32_t number, WireType type) { put_varint(out, (uint64_t)number << 3 | type); }

void put_int(Text *out, uint32_t number, int64_t value) {
  put_key(out, number, WIRE_VARINT);
  put_varint(out, (uint64_t)value);
}

void put_float(Text *out, uint32_t number, float value) {
  put_key(out, number, WIRE_FIXED32);
  text_append(out, (const char *)&value, sizeof value);  // little-endian
}

void put_double(Text *out, uint32_t number, double value) {
  put_key(out, number, WIRE_FIXED64);
  text_append(out, (const char *)&value, sizeof value);
}

void put_bytes(Text *out, uint32_t number, Wire bytes) {
  put_key(out, number, WIRE_BYTES);
  put_varint(out, wire_left(bytes));
  text_append(out, (const char *)bytes.at, wire_left(bytes));
}

void put_entry(Text *out, uint32_t number, Wire key, Wire value) {
  size_t entry = field_begin(out, number);
  put_bytes(out, ENTRY_KEY, key);
  put_bytes(out, ENTRY_VALUE, value);
  field_end(out, entry);
}

size_t field_begin(Text *out, uint32_t number) {
  put_key(out, number, WIRE_BYTES);
  return out->size;
}

// The length is known only now, so the contents move up to make room for it.
void field_end(Text *out, size_t begun) {
  char prefix[MAX_VARINT_BYTES];
  size_t length = out->size - begun, room = encode(length, prefix);
  text_append(out, prefix, room);
  if (!status_ok(out->status)) return;
  memmove(out->data + begun + room, out->data + begun, length);
  memcpy(out->data + begun, prefix, room);
}

EntryMarks entry_begin(Text *out, uint32_t number, const char *key) {
  size_t entry = field_begin(out, number);
  put_text(out, ENTRY_KEY, key);
  return (EntryMarks){entry, field_begin(out, ENTRY_VALUE)};
}

void entry_end(Text *out, EntryMarks begun) {
  field_end(out, begun.value);
  field_end(out, begun.entry);
}

TF_Buffer *new_buffer(Wire bytes, Status *status) {
  TF_Buffer *buffer = TF_NewBufferFromString(bytes.at, wire_left(bytes));
  if (!buffer) fail_no_memory(status, wire_left(bytes));
  return buffer;
}

bool fill_buffer(TF_Buffer *buffer, Wire bytes, Status *status) {
  if (!buffer || buffer->data) return invalid(status, "the output TF_Buffer must be an empty one, from TF_NewBuffer");
  TF_Buffer *copy = new_buffer(bytes, status);
  if (!copy) return false;
  *buffer = *copy;
  copy->data_deallocator = NULL;
  TF_DeleteBuffer(copy);
  return true;
}

TF_Buffer *text_to_new_buffer(Text *out) {
  TF_Buffer *buffer = status_ok(out->status) ? new_buffer(wire_written(out), out->status) : NULL;
  text_free(out);
  return buffer;
}

bool text_to_buffer(Text *out, TF_Buffer *buffer) {
  bool ok = status_ok(out->status) && fill_buffer(buffer, wire_written(out), out->status);
  text_free(out);
  return ok;
}
