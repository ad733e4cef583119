// Writes protobuf's wire format into a Text, which keeps the first failure in its status.
#pragma once

#include "core/text.h"
#include "tensorflow/c/tf_buffer.h"
#include "tensorflow/protobuf/wire.h"

void put_varint(Text *out, uint64_t value);
void put_int(Text *out, uint32_t number, int64_t value);
void put_float(Text *out, uint32_t number, float value);
void put_bytes(Text *out, uint32_t number, Wire bytes);
static inline void put_text(Text *out, uint32_t number, const char *text) {
  put_bytes(out, number, wire_of_text(text));
}
// One entry of a map with strings for keys.
void put_entry(Text *out, uint32_t number, Wire key, Wire value);

// What is written between these two is one field: a nested message, a packed list or a string.
size_t field_begin(Text *out, uint32_t number);
void field_end(Text *out, size_t begun);

static inline Wire wire_written(const Text *out) { return wire_over(out->data, out->size); }

// Gives a copy to a caller's buffer, which must be empty.
bool fill_buffer(TF_Buffer *buffer, Wire bytes, Status *status);
// The same, unless writing has failed. It frees the text.
bool text_to_buffer(Text *out, TF_Buffer *buffer);
