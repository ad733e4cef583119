// Reads a file in one pass, with elements going straight to their buffers.
#include "function/stored/reader.h"

#include <inttypes.h>
#include <string.h>

#include "base/os/file.h"
#include "function/stored/checksum.h"
#include "function/stored/stored.h"

typedef struct {
  FILE *file;  // or NULL, for memory
  const char *memory;
  int64_t left;  // before the checksum
  Checksum sum;
} Input;

static bool pull(Input *input, void *data, int64_t bytes, Status *status) {
  for (int64_t done = 0; done < bytes; done += PIECE_BYTES) {
    size_t length = min_i64(bytes - done, PIECE_BYTES);
    char *piece = (char *)data + done;
    if (input->file && !file_read(input->file, piece, length, status)) return false;
    if (!input->file) memcpy(piece, input->memory + input->sum.bytes, length);
    checksum_add(&input->sum, piece, length);
    input->left -= length;
  }
  return true;
}

static bool read_header(Input *input, int64_t bytes, Status *status) {
  FileHeader header = {0};
  if (!pull(input, &header, min_i64(bytes, sizeof header), status)) return false;
  if (bytes == 0) return fail(status, TF_DATA_LOSS, "it is empty");
  if (memcmp(header.magic, FILE_MAGIC, min_i64(bytes, sizeof header.magic)) != 0)
    return fail(status, TF_DATA_LOSS, "it is not a function that pytensor saved");
  if (bytes < (int64_t)sizeof header + CHECKSUM_BYTES)
    return fail(status, TF_DATA_LOSS, "it is truncated, within its header");
  if (header.version == 0) return fail(status, TF_DATA_LOSS, "it is damaged: its version is 0");
  if (header.version > FILE_VERSION) {
    return fail(status, TF_UNIMPLEMENTED,
                "it needs a newer pytensor: its format has version %" PRIu64 ", and this one reads up to %d",
                header.version, FILE_VERSION);
  }
  return header.file_bytes == (uint64_t)bytes ||
         fail(status, TF_DATA_LOSS, "it is %s: it has %" PRId64 " bytes, but %" PRIu64 " were saved",
              header.file_bytes > (uint64_t)bytes ? "truncated" : "damaged", bytes, header.file_bytes);
}

static void *parse_body(Reader *reader, Record *record) {
  switch (record->kind) {
    case RECORD_STRINGS: return read_strings(reader);
    case RECORD_TENSOR: return read_tensor(reader, &record->elements);
    case RECORD_VARIABLE: return read_variable_record(reader);
    case RECORD_CAPTURE: return read_capture(reader);
    case RECORD_SIGNATURE:
    case RECORD_FUNCTION: return read_function(reader, record->kind);
    default:
      if (record->kind < 'a' || record->kind > 'z') unknown(reader, "a record of kind %d", record->kind);
      return NULL;
  }
}

static void read_record(Reader *reader, Input *input) {
  Status *status = reader->status;
  uint8_t header[RECORD_HEADER_BYTES];
  uint64_t bytes;
  if (input->left < RECORD_HEADER_BYTES) return (void)damaged(reader, "a record is cut short");
  if (!pull(input, header, sizeof header, status)) return;
  memcpy(&bytes, header + 1, sizeof bytes);
  if (bytes > (uint64_t)input->left) return (void)damaged(reader, "a record is longer than the file");
  Record record = {.kind = header[0]};
  Buffer *body = buffer_new(&host_device, TF_UINT8, bytes, status);
  if (body && pull(input, body->data, bytes, status)) {
    reader->at = (uint8_t *)body->data, reader->end = reader->at + bytes;
    bool is_raw = record.kind == RECORD_BYTES || record.kind == RECORD_METADATA;
    record.object = is_raw ? frame_own(&reader->frame, retain(body)) : parse_body(reader, &record);
  }
  release(body);
  Record *added = status_ok(status) ? ARRAY_APPEND(&reader->records, 1, status) : NULL;
  if (added) *added = record;
}

// Damage can look like anything, so a wrong checksum comes before whatever else has been found.
static void check_sum(Input *input, Status *status) {
  char skipped[4096];
  Status reading;
  status_reset(&reading);
  while (input->left > 0 && pull(input, skipped, min_i64(input->left, sizeof skipped), &reading)) continue;
  uint64_t found = checksum_value(&input->sum), saved;
  if (status_ok(&reading) && pull(input, &saved, sizeof saved, &reading) && found != saved) {
    fail(&reading, TF_DATA_LOSS, "it is damaged: its checksum does not match its contents");
  }
  if (!status_ok(&reading)) status_copy(status, &reading);
}

static Function *chain_signatures(Reader *reader) {
  int count = 0;
  FOR_EACH(record, &reader->records) count += record->kind == RECORD_SIGNATURE;
  if (count == 0 || count > PT_MAX_SIGNATURES) damaged(reader, "it has %d signatures", count);
  if (!status_ok(reader->status)) return NULL;
  Function *first = NULL, **last = &first;
  FOR_EACH(record, &reader->records) {
    if (record->kind == RECORD_SIGNATURE) last = &(*last = retain(record->object))->next;
  }
  FOR_EACH(record, &reader->records) {
    if (record->kind == RECORD_METADATA && !first->metadata) first->metadata = retain(record->object);
  }
  return first;
}

static Function *read_all(Input input, int64_t bytes, Status *status) {
  input.left = bytes - CHECKSUM_BYTES;
  input.sum = checksum_start();
  if (!read_header(&input, bytes, status)) return NULL;
  Reader reader = {.status = status};
  frame_open(&reader.frame, NULL, &host_device, NULL, status);
  while (status_ok(status) && input.left > 0) read_record(&reader, &input);
  check_sum(&input, status);
  Function *function = chain_signatures(&reader);
  ARRAY_FREE(&reader.records);
  frame_close(&reader.frame);
  return function;
}

Function *load_function(const char *path, Status *status) {
  int64_t bytes;
  FILE *file = file_open(path, &bytes, status);
  if (!file) return NULL;
  Function *function = read_all((Input){.file = file}, bytes, status);
  fclose(file);
  return function;
}

Function *load_function_from_memory(const void *data, size_t bytes, Status *status) {
  return read_all((Input){.memory = data}, bytes, status);
}
