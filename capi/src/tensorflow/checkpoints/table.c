// A file is blocks of entries, a block that lists them, and a footer that says where that one is. An entry leaves out
// the start that its key shares with the one before, except at the block's *restarts*, which its last words list.
#include "tensorflow/checkpoints/table.h"

#include <stdlib.h>

#include "tensorflow/checkpoints/snappy.h"
#include "tensorflow/files/crc32c.h"
#include "tensorflow/protobuf/writer.h"

enum { FOOTER_BYTES = 48, TRAILER_BYTES = 5, MAX_SHARED_BYTES = 4096, BLOCK_BYTES = 256 << 10, RESTART_EVERY = 16 };
enum { PLAIN_BLOCK, SNAPPY_BLOCK };
static const uint64_t MAGIC = 0xdb4775248b80fb57;

static bool corrupt(Status *status, const char *how) {
  return fail(status, TF_DATA_LOSS, "the index is corrupt: %s", how);
}

static uint32_t word_at(const uint8_t *at) {
  uint32_t word;
  memcpy(&word, at, sizeof word);
  return word;
}

static int compare_entries(const void *first, const void *second) {
  Wire a = ((const TableEntry *)first)->key, b = ((const TableEntry *)second)->key;
  size_t common = min_i64(wire_left(a), wire_left(b));
  int order = common ? memcmp(a.at, b.at, common) : 0;
  return order ? order : (wire_left(a) > common) - (wire_left(b) > common);
}

bool table_add(Table *table, Wire key, Wire value, Status *status) {
  TableEntry *entry = ARRAY_APPEND(table, 1, status);
  if (entry) *entry = (TableEntry){key, value};
  return entry != NULL;
}

void table_sort(Table *table) { qsort(table->items, table->count, sizeof *table->items, compare_entries); }

const TableEntry *table_find(const Table *table, Wire key) {
  if (table->count == 0) return NULL;
  return bsearch(&(TableEntry){.key = key}, table->items, table->count, sizeof *table->items, compare_entries);
}

static bool read_entry(Frame *frame, Wire *block, Wire *key, Table *table) {
  uint64_t shared, own, value;
  bool ok = wire_value(block, WIRE_VARINT, &shared, NULL) && wire_value(block, WIRE_VARINT, &own, NULL) &&
            wire_value(block, WIRE_VARINT, &value, NULL) && shared <= wire_left(*key) && shared <= MAX_SHARED_BYTES &&
            own <= wire_left(*block) && value <= wire_left(*block) - own;
  if (!ok) return corrupt(frame->status, "an entry overruns its block");
  uint8_t *whole = frame_array(frame, shared + own, 1);
  if (!whole) return false;
  if (shared) memcpy(whole, key->at, shared);
  memcpy(whole + shared, block->at, own);
  *key = wire_over(whole, shared + own);
  block->at += own + value;
  if (!table_add(table, *key, wire_over(block->at - value, value), frame->status)) return false;
  const TableEntry *last = &table->items[table->count - 1];
  return table->count == 1 || compare_entries(last - 1, last) < 0 ||
         corrupt(frame->status, "its keys are out of order");
}

// `handle` holds the block's offset and size. It must not start before `*end`, which moves past it.
static bool read_block(Frame *frame, Wire file, Wire handle, uint64_t *end, Table *table) {
  Status *status = frame->status;
  uint64_t offset, size, room = wire_left(file) - TRAILER_BYTES;
  bool ok = wire_value(&handle, WIRE_VARINT, &offset, NULL) && wire_value(&handle, WIRE_VARINT, &size, NULL);
  if (!ok || offset < *end || offset > room || size > room - offset) return corrupt(status, "a block is out of place");
  *end = offset + size + TRAILER_BYTES;
  Wire block = {file.at + offset, file.at + offset + size};
  if (crc32c_masked(crc32c_extend(0, block.at, size + 1)) != word_at(block.end + 1))
    return corrupt(status, "a block has a wrong checksum");
  if (*block.end > SNAPPY_BLOCK) return corrupt(status, "a block has an unknown kind of compression");
  if (*block.end == SNAPPY_BLOCK && !snappy_expand(frame, &block)) return false;
  size_t words = wire_left(block) / sizeof(uint32_t);
  uint32_t restarts = words ? word_at(block.end - sizeof restarts) : 0;
  if (restarts >= words) return corrupt(status, "a block is too short");
  block.end -= (restarts + (size_t)1) * sizeof restarts;
  for (Wire key = {0}; ok && wire_left(block);) ok = read_entry(frame, &block, &key, table);
  return ok;
}

bool table_read(Frame *frame, Wire file, Table *table) {
  if (wire_left(file) < FOOTER_BYTES || memcmp(file.end - sizeof MAGIC, &MAGIC, sizeof MAGIC) != 0)
    return fail(frame->status, TF_DATA_LOSS, "it is not the index of a checkpoint, or it is cut short");
  Wire footer = {file.end - FOOTER_BYTES, file.end};
  uint64_t unused, end = 0;
  // The handle of a block of metadata, which checkpoints leave empty.
  for (int i = 0; i < 2; i++) wire_value(&footer, WIRE_VARINT, &unused, NULL);
  Table blocks = {0};
  bool ok = read_block(frame, file, footer, &(uint64_t){0}, &blocks);
  for (int i = 0; ok && i < blocks.count; i++) ok = read_block(frame, file, blocks.items[i].value, &end, table);
  ARRAY_FREE(&blocks);
  return ok;
}

static void put_word(Text *out, uint32_t word) { text_append(out, (const char *)&word, sizeof word); }

static void put_raw(Text *out, Wire bytes) {
  if (wire_left(bytes)) text_append(out, (const char *)bytes.at, wire_left(bytes));
}

static void put_table_entry(Text *out, Wire key, Wire value) {
  put_varint(out, 0);
  put_varint(out, wire_left(key));
  put_varint(out, wire_left(value));
  put_raw(out, key);
  put_raw(out, value);
}

// Ends the block that began at `start`, and appends its handle to `handle`. It empties `restarts`.
static void end_block(Text *out, size_t start, Text *restarts, Text *handle) {
  if (restarts->size == 0) put_word(restarts, 0);
  put_raw(out, wire_written(restarts));
  put_word(out, restarts->size / sizeof(uint32_t));
  put_varint(handle, start);
  put_varint(handle, out->size - start);
  text_append(out, &(char){PLAIN_BLOCK}, 1);
  if (status_ok(out->status)) put_word(out, crc32c_masked(crc32c_extend(0, out->data + start, out->size - start)));
  restarts->size = 0;
}

void table_write(Text *out, const Table *table) {
  Text empty = {.status = out->status}, restarts = empty, handle = empty, blocks = empty, block_restarts = empty;
  for (int i = 0; i < table->count;) {
    size_t start = out->size;
    for (int held = 0; i < table->count && out->size - start < BLOCK_BYTES; held++, i++) {
      if (held % RESTART_EVERY == 0) put_word(&restarts, out->size - start);
      put_table_entry(out, table->items[i].key, table->items[i].value);
    }
    end_block(out, start, &restarts, &handle);
    put_word(&block_restarts, blocks.size);
    put_table_entry(&blocks, table->items[i - 1].key, wire_written(&handle));
    handle.size = 0;
  }
  end_block(out, out->size, &restarts, &handle);
  size_t start = out->size;
  put_raw(out, wire_written(&blocks));
  end_block(out, start, &block_restarts, &handle);
  text_append(&handle, (char[FOOTER_BYTES]){0}, FOOTER_BYTES - sizeof MAGIC - handle.size);
  put_raw(out, wire_written(&handle));
  text_append(out, (const char *)&MAGIC, sizeof MAGIC);
  text_free(&restarts), text_free(&handle), text_free(&blocks), text_free(&block_restarts);
}
