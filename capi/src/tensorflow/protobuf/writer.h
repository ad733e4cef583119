// Writes protobuf's wire format into a Text, which keeps the first failure in its status.
#pragma once

#include "core/text.h"
#include "tensorflow/c/tf_buffer.h"
#include "tensorflow/protobuf/wire.h"

void put_varint(Text *out, uint64_t value);
void put_int(Text *out, uint32_t number, int64_t value);
void put_float(Text *out, uint32_t number, float value);
void put_double(Text *out, uint32_t number, double value);
void put_bytes(Text *out, uint32_t number, Wire bytes);
static inline void put_text(Text *out, uint32_t number, const char *text) {
  put_bytes(out, number, wire_of_text(text));
}
// One entry of a map with strings for keys.
void put_entry(Text *out, uint32_t number, Wire key, Wire value);

// What is written between these two is one field: a nested message, a packed list or a string.
size_t field_begin(Text *out, uint32_t number);
void field_end(Text *out, size_t begun);

// The same for the value of a map's entry.
typedef struct {
  size_t entry, value;
} EntryMarks;
EntryMarks entry_begin(Text *out, uint32_t number, const char *key);
void entry_end(Text *out, EntryMarks begun);

static inline Wire wire_written(const Text *out) { return wire_over(out->data, out->size); }

// Gives a copy to a caller's buffer, which must be empty.
bool fill_buffer(TF_Buffer *buffer, Wire bytes, Status *status);
TF_Buffer *new_buffer(Wire bytes, Status *status);
// A new buffer with a copy, unless writing has failed. It frees the text.
TF_Buffer *text_to_new_buffer(Text *out);
// Fills a caller's buffer, unless writing has failed. It frees the text.
bool text_to_buffer(Text *out, TF_Buffer *buffer);
