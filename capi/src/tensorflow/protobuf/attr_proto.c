// Attributes that come as a serialized tensorflow.AttrValue.
#include <string.h>

#include "api/execution/op_builder.h"
#include "tensorflow/protobuf/tensor_proto.h"

enum { LIST_FIELD = 1, FUNCTION_LIST_FIELD = 9, MAX_PROTO_BYTES = INT32_MAX };

// What each field of an AttrValue holds. Those of its list are numbered alike, but for functions.
static const struct {
  TF_AttrType type;
  WireType wire;
} kinds[] = {
    [LIST_FIELD] = {TF_ATTR_INT, WIRE_BYTES}, [2] = {TF_ATTR_STRING, WIRE_BYTES},
    [3] = {TF_ATTR_INT, WIRE_VARINT},         [4] = {TF_ATTR_FLOAT, WIRE_FIXED32},
    [5] = {TF_ATTR_BOOL, WIRE_VARINT},        [6] = {TF_ATTR_TYPE, WIRE_VARINT},
    [7] = {TF_ATTR_SHAPE, WIRE_BYTES},        [8] = {TF_ATTR_TENSOR, WIRE_BYTES},
    [9] = {TF_ATTR_PLACEHOLDER, WIRE_BYTES},  [10] = {TF_ATTR_FUNC, WIRE_BYTES},
};

typedef struct {
  TF_AttrType type;
  bool is_list;
  Attr attr;
  Shape shape;
} Parsed;

static Attr number(TF_AttrType type, uint64_t bits) {
  if (type != TF_ATTR_FLOAT) return (Attr){.i = type == TF_ATTR_BOOL ? bits != 0 : (int64_t)bits};
  float value;
  memcpy(&value, &(uint32_t){bits}, sizeof value);
  return (Attr){.f = value};
}

static bool parse_list(Frame *frame, Wire list, Parsed *parsed) {
  int64_t *items = frame_array(frame, wire_left(list), sizeof *items);  // each takes a byte at least
  int count = 0;
  for (WireField field; items && wire_next(&list, &field, frame->status);) {
    if (field.number == LIST_FIELD || field.number > FUNCTION_LIST_FIELD) continue;
    TF_AttrType type = field.number == FUNCTION_LIST_FIELD ? TF_ATTR_FUNC : kinds[field.number].type;
    if (count && type != parsed->type) return invalid(frame->status, "a list's items must be of one kind");
    parsed->type = type;
    if (kinds[field.number].wire == WIRE_BYTES) {
      items[count++] = 0;  // no op takes a list of these
      continue;
    }
    for (uint64_t bits; wire_next_repeated(&field, kinds[field.number].wire, &bits, frame->status);) {
      items[count++] = number(type, bits).i;
    }
  }
  parsed->attr = (Attr){.ints = items, .count = count};
  return status_ok(frame->status);
}

static bool parse(Frame *frame, Wire message, Parsed *parsed) {
  WireField last = {0};
  for (WireField field; wire_next(&message, &field, frame->status);) {
    if (field.number < (unsigned)COUNT_OF(kinds) && field.type == kinds[field.number].wire) last = field;
  }
  if (!status_ok(frame->status)) return false;
  if (!last.number) return invalid(frame->status, "the AttrValue holds no value");

  parsed->type = kinds[last.number].type;
  parsed->is_list = last.number == LIST_FIELD;
  if (parsed->is_list) return parse_list(frame, last.bytes, parsed);
  switch (parsed->type) {
    case TF_ATTR_STRING: parsed->attr = (Attr){.text = (const char *)last.bytes.at, .count = last.value}; break;
    case TF_ATTR_TENSOR: parsed->attr = (Attr){.tensor = parse_tensor_proto(frame, last.bytes)}; break;
    case TF_ATTR_SHAPE:
      parse_shape_proto(last.bytes, &parsed->shape, frame->status);
      parsed->attr = (Attr){.ints = parsed->shape.dims, .count = parsed->shape.rank};
      break;
    default: parsed->attr = number(parsed->type, last.value);
  }
  return status_ok(frame->status);
}

void TFE_OpSetAttrValueProto(const TFE_Op *op, const char *attr_name, const void *proto, size_t proto_length,
                             TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Parsed parsed;
  if (check_array(proto, (int64_t)proto_length, MAX_PROTO_BYTES, "proto", status) &&
      parse(&frame, wire_over(proto, proto_length), &parsed)) {
    op_set_attr(op, attr_name, parsed.type, parsed.is_list, parsed.attr, status);
  } else {
    fail_within(status, attr_name ? attr_name : "");
  }
  frame_close(&frame);
}
