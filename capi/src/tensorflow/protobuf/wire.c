#include "tensorflow/protobuf/wire.h"

enum { MAX_FIELD_NUMBER = (1 << 29) - 1 };

static bool malformed(const char *reason, Status *status) { return invalid(status, "malformed protobuf: %s", reason); }

static bool read_varint(Wire *wire, uint64_t *value, Status *status) {
  for (int shift = 0; shift < 64; shift += 7) {
    if (wire->at == wire->end) return malformed("a number is cut short", status);
    uint8_t byte = *wire->at++;
    *value |= (uint64_t)(byte & 0x7f) << shift;
    if (byte < 0x80) return true;
  }
  return malformed("a number is longer than ten bytes", status);
}

bool wire_value(Wire *wire, WireType type, uint64_t *value, Status *status) {
  *value = 0;
  if (type == WIRE_VARINT) return read_varint(wire, value, status);
  if (type != WIRE_FIXED32 && type != WIRE_FIXED64) return malformed("a field has an unknown type", status);
  size_t bytes = type == WIRE_FIXED32 ? 4 : 8;
  if (wire_left(*wire) < bytes) return malformed("a number is cut short", status);
  for (size_t i = 0; i < bytes; i++) *value |= (uint64_t)*wire->at++ << 8 * i;
  return true;
}

bool wire_next(Wire *wire, WireField *field, Status *status) {
  uint64_t key;
  if (wire->at == wire->end || !wire_value(wire, WIRE_VARINT, &key, status)) return false;
  if (key >> 3 == 0 || key >> 3 > MAX_FIELD_NUMBER) return malformed("a field's number is out of range", status);
  *field = (WireField){.number = (uint32_t)(key >> 3), .type = key & 7};
  if (!wire_value(wire, field->type == WIRE_BYTES ? WIRE_VARINT : field->type, &field->value, status)) return false;
  if (field->type != WIRE_BYTES) return true;
  if (field->value > wire_left(*wire)) return malformed("a field is longer than its message", status);
  field->bytes = wire_over(wire->at, field->value);
  wire->at += field->value;
  return true;
}

bool wire_next_repeated(WireField *field, WireType type, uint64_t *value, Status *status) {
  if (field->type == WIRE_BYTES) return wire_left(field->bytes) && wire_value(&field->bytes, type, value, status);
  if (field->type != type) return malformed("a list's item has the wrong type", status);
  *value = field->value;
  field->type = WIRE_BYTES;  // and so empty
  return true;
}

bool wire_next_bytes(Wire *wire, uint32_t number, Wire *bytes) {
  for (WireField field; wire_next(wire, &field, NULL);) {
    if (field.number != number || field.type != WIRE_BYTES) continue;
    *bytes = field.bytes;
    return true;
  }
  return false;
}

int wire_count(Wire message, uint32_t number) {
  int count = 0;
  for (Wire bytes; wire_next_bytes(&message, number, &bytes);) count++;
  return count;
}

Wire wire_bytes(Wire message, uint32_t number) {
  Wire last = {0};
  while (wire_next_bytes(&message, number, &last)) continue;
  return last;
}

int64_t wire_int(Wire message, uint32_t number) {
  int64_t last = 0;
  for (WireField field; wire_next(&message, &field, NULL);) {
    if (field.number == number && field.type == WIRE_VARINT) last = (int64_t)field.value;
  }
  return last;
}

bool wire_map_find(Wire message, uint32_t number, Wire key, Wire *value) {
  bool found = false;
  for (Wire entry; wire_next_bytes(&message, number, &entry);) {
    if (!wire_equal(wire_bytes(entry, ENTRY_KEY), key)) continue;
    *value = wire_bytes(entry, ENTRY_VALUE);
    found = true;
  }
  return found;
}
