// Reads protobuf's wire format, and never past the end of its input:
//
//   WireField field;
//   for (Wire message = wire_over(data, length); wire_next(&message, &field, status);) ...
//   if (!status_ok(status)) ...
#pragma once

#include <string.h>

#include "base/common.h"
#include "base/status.h"

// The bytes that are still to be read.
typedef struct {
  const uint8_t *at, *end;
} Wire;

typedef enum { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5 } WireType;

typedef struct {
  uint32_t number;
  WireType type;
  uint64_t value;  // of a varint or a fixed field; for bytes, their length
  Wire bytes;      // a string, a nested message or a packed list; empty for the other types
} WireField;

// `data` may be NULL only if `length` is zero.
static inline Wire wire_over(const void *data, size_t length) {
  return length ? (Wire){data, (const uint8_t *)data + length} : (Wire){NULL, NULL};
}

static inline size_t wire_left(Wire wire) { return wire.at == wire.end ? 0 : (size_t)(wire.end - wire.at); }

// False at the end of the message, and on malformed input, which also sets `status`.
bool wire_next(Wire *wire, WireField *field, Status *status);
// One value of a varint or fixed type, as in a packed list.
bool wire_value(Wire *wire, WireType type, uint64_t *value, Status *status);
// Takes the next value of `type` out of one field of a repeated number, which may be packed. False when none is left.
bool wire_next_repeated(WireField *field, WireType type, uint64_t *value, Status *status);

// --- Text ---

static inline Wire wire_of_text(const char *text) { return wire_over(text, text ? strlen(text) : 0); }
static inline bool wire_equal(Wire a, Wire b) {
  return wire_left(a) == wire_left(b) && (!wire_left(a) || memcmp(a.at, b.at, wire_left(a)) == 0);
}
static inline bool wire_is(Wire wire, const char *text) { return wire_equal(wire, wire_of_text(text)); }
// The arguments of "%.*s".
#define WIRE_TEXT(wire) (int)min_i64(wire_left(wire), 200), wire_left(wire) ? (const char *)(wire).at : ""

// --- Messages that are known to be well formed. These stop quietly where one is not ---

// The next string or nested message with that number:
//
//   for (Wire rest = message, node; wire_next_bytes(&rest, GRAPH_NODE, &node);) ...
bool wire_next_bytes(Wire *wire, uint32_t number, Wire *bytes);
int wire_count(Wire message, uint32_t number);
// The last field with that number; empty, or zero, if there is none.
Wire wire_bytes(Wire message, uint32_t number);
int64_t wire_int(Wire message, uint32_t number);

// A map is a repeated field of entries.
enum { ENTRY_KEY = 1, ENTRY_VALUE = 2 };
bool wire_map_find(Wire message, uint32_t number, Wire key, Wire *value);
