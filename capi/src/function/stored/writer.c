// Fields and records, and the file that holds them.
#include "function/stored/writer.h"
#include "base/os/file.h"
#include "function/stored/checksum.h"

void put_number(Text *body, int64_t number) {
  char bytes[10], *end = bytes;
  uint64_t rest = (uint64_t)number << 1 ^ -(uint64_t)(number < 0);
  for (; rest >= 0x80; rest >>= 7) *end++ = (char)(rest | 0x80);
  *end++ = (char)rest;
  text_append(body, bytes, end - bytes);
}

void put_text(Text *body, const char *data, size_t bytes) {
  put_number(body, bytes);
  text_append(body, data, bytes);
}

void put_numbers(Text *body, const int64_t *numbers, int count) {
  put_number(body, count);
  for (int i = 0; i < count; i++) put_number(body, numbers[i]);
}

static int begin_record(Writer *writer, RecordKind kind, uint64_t bytes) {
  text_append(&writer->text, &(char){kind}, 1);
  text_append(&writer->text, (char *)&bytes, sizeof bytes);
  return writer->record_count++;
}

int write_record(Writer *writer, RecordKind kind, Text *body) {
  int record = begin_record(writer, kind, body->size);
  text_append(&writer->text, body->data, body->size);
  text_free(body);
  return record;
}

int write_raw_record(Writer *writer, RecordKind kind, int padding, const void *data, size_t bytes) {
  int record = begin_record(writer, kind, padding + bytes);
  while (padding-- > 0) text_append(&writer->text, "", 1);
  Insertion *insertion = status_ok(writer->status) ? ARRAY_APPEND(&writer->insertions, 1, writer->status) : NULL;
  if (insertion) *insertion = (Insertion){writer->text.size, bytes, data};
  return record;
}

int find_record(const IdMap *map, uint64_t key) {
  void **entry = id_map_find(map, key);
  return entry ? (int)(intptr_t)*entry - 1 : NO_RECORD;
}

int remember_record(Writer *writer, IdMap *map, uint64_t key, int record) {
  void **entry = status_ok(writer->status) ? id_map_insert(map, key, writer->status) : NULL;
  if (entry) *entry = (void *)(intptr_t)(record + 1);
  return record;
}

typedef struct {
  FILE *file;
  Checksum sum;
  char *piece;
  Status *status;
} Output;

// Each piece is copied first, so that the checksum holds even if another library is writing to the memory.
static void emit(Output *output, const void *data, size_t bytes) {
  for (size_t done = 0; done < bytes && status_ok(output->status); done += PIECE_BYTES) {
    size_t length = min_i64(bytes - done, PIECE_BYTES);
    checksum_add(&output->sum, memcpy(output->piece, (const char *)data + done, length), length);
    file_write(output->file, output->piece, length, output->status);
  }
}

static bool emit_all(FILE *file, void *arg) {
  Writer *writer = arg;
  Output output = {file, checksum_start(), frame_array(&writer->frame, PIECE_BYTES, 1), writer->status};
  FileHeader header = {.version = FILE_VERSION, .file_bytes = sizeof header + writer->text.size + CHECKSUM_BYTES};
  memcpy(header.magic, FILE_MAGIC, sizeof header.magic);
  FOR_EACH(insertion, &writer->insertions) header.file_bytes += insertion->bytes;
  emit(&output, &header, sizeof header);
  size_t position = 0;
  FOR_EACH(insertion, &writer->insertions) {
    emit(&output, writer->text.data + position, insertion->position - position);
    emit(&output, insertion->data, insertion->bytes);
    position = insertion->position;
  }
  emit(&output, writer->text.data + position, writer->text.size - position);
  emit(&output, &(uint64_t){checksum_value(&output.sum)}, CHECKSUM_BYTES);
  return status_ok(writer->status);
}

bool write_file(Writer *writer, const char *path) {
  return status_ok(writer->status) && file_replace(path, emit_all, writer, writer->status);
}
