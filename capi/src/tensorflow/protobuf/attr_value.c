#include "tensorflow/protobuf/attr_value.h"

#include "runtime/calls/attr_list.h"

static const struct {
  TF_AttrType type;
  WireType wire;
} kinds[] = {
    [ATTR_VALUE_LIST] = {TF_ATTR_INT, WIRE_BYTES},
    [ATTR_VALUE_STRING] = {TF_ATTR_STRING, WIRE_BYTES},
    [ATTR_VALUE_INT] = {TF_ATTR_INT, WIRE_VARINT},
    [ATTR_VALUE_FLOAT] = {TF_ATTR_FLOAT, WIRE_FIXED32},
    [ATTR_VALUE_BOOL] = {TF_ATTR_BOOL, WIRE_VARINT},
    [ATTR_VALUE_TYPE] = {TF_ATTR_TYPE, WIRE_VARINT},
    [ATTR_VALUE_SHAPE] = {TF_ATTR_SHAPE, WIRE_BYTES},
    [ATTR_VALUE_TENSOR] = {TF_ATTR_TENSOR, WIRE_BYTES},
    [ATTR_VALUE_PLACEHOLDER] = {TF_ATTR_PLACEHOLDER, WIRE_BYTES},
    [ATTR_VALUE_FUNC] = {TF_ATTR_FUNC, WIRE_BYTES},
};

uint32_t attr_field_number(TF_AttrType type, bool is_list) {
  uint32_t number = ATTR_VALUE_STRING;
  while (kinds[number].type != type) number++;
  return is_list && type == TF_ATTR_FUNC ? ATTR_LIST_FUNC : number;
}

static AttrValue list_value(Wire list) {
  AttrValue value = {.type = TF_ATTR_INT, .is_list = true, .rest = list};
  Status status;
  status_reset(&status);
  for (WireField field; wire_next(&list, &field, &status);) {
    if (field.number == ATTR_VALUE_LIST || field.number > ATTR_LIST_FUNC) continue;
    int count = 0;
    if (kinds[field.number].wire == WIRE_BYTES) {
      count = field.type == WIRE_BYTES;
    } else {
      for (uint64_t bits; wire_next_repeated(&field, kinds[field.number].wire, &bits, &status);) count++;
    }
    if (!count) continue;
    if (value.count && field.number != value.number) return (AttrValue){0};
    value.number = field.number;
    value.type = field.number == ATTR_LIST_FUNC ? TF_ATTR_FUNC : kinds[field.number].type;
    value.count += count;
  }
  value.is_set = status_ok(&status);
  return value.is_set ? value : (AttrValue){0};
}

AttrValue attr_value(Wire message) {
  WireField last = {0};
  for (WireField field; wire_next(&message, &field, NULL);) {
    if (field.number < (unsigned)COUNT_OF(kinds) && field.type == kinds[field.number].wire) last = field;
  }
  if (!last.number) return (AttrValue){0};
  if (last.number == ATTR_VALUE_LIST) return list_value(last.bytes);
  return (AttrValue){.type = kinds[last.number].type, .is_set = true, .count = 1, .number = last.number, .field = last};
}

static AttrItem number_item(TF_AttrType type, uint64_t bits) {
  if (type != TF_ATTR_FLOAT) return (AttrItem){.i = type == TF_ATTR_BOOL ? bits != 0 : (int64_t)bits};
  float value;
  memcpy(&value, &(uint32_t){bits}, sizeof value);
  return (AttrItem){.f = value};
}

bool attr_value_next(AttrValue *value, AttrItem *item) {
  WireType wire = kinds[value->number].wire;
  uint64_t bits;
  do {
    if (!value->count || value->field.number != value->number) continue;
    if (wire == WIRE_BYTES && value->field.type == WIRE_BYTES) {
      item->bytes = value->field.bytes;
      value->field.number = 0;
      return true;
    }
    if (wire != WIRE_BYTES && wire_next_repeated(&value->field, wire, &bits, NULL)) {
      *item = number_item(value->type, bits);
      return true;
    }
  } while (wire_next(&value->rest, &value->field, NULL));
  return false;
}

AttrItem attr_value_first(AttrValue value) {
  AttrItem item = {.bytes = {0}};
  attr_value_next(&value, &item);
  return item;
}

static bool read_packed_list(Frame *frame, AttrValue value, Attr *attr) {
  Text words = {.status = frame->status};
  Shape shape;
  for (AttrItem item; status_ok(frame->status) && attr_value_next(&value, &item);) {
    if (value.type == TF_ATTR_STRING) {
      pack_string(&words, item.bytes.at, wire_left(item.bytes));
    } else if (parse_shape_proto(item.bytes, &shape, frame->status)) {
      pack_shape(&words, shape.rank, shape.dims);
    }
  }
  void *copy = frame_array(frame, words.size, 1);
  *attr = packed_attr(&words);
  if (copy) attr->text = memcpy(copy, words.data, words.size);
  text_free(&words);
  return copy;
}

static bool read_list(Frame *frame, AttrValue value, Attr *attr) {
  if (value.type == TF_ATTR_STRING || value.type == TF_ATTR_SHAPE) return read_packed_list(frame, value, attr);
  int64_t *items = frame_array(frame, value.count, sizeof *items);
  attr->ints = items;
  attr->count = value.count;
  for (AttrItem item; items && attr_value_next(&value, &item);) {
    *items++ = kinds[value.number].wire == WIRE_BYTES ? 0 : item.i;
  }
  return items;
}

static bool read_string(Frame *frame, Wire bytes, Attr *attr) {
  char *text = frame_array(frame, wire_left(bytes) + 1, 1);
  if (!text) return false;
  attr->count = (int32_t)wire_left(bytes);
  if (attr->count) memcpy(text, bytes.at, attr->count);
  text[attr->count] = '\0';
  attr->text = text;
  return true;
}

static bool read_shape(Frame *frame, Wire message, Attr *attr) {
  Shape *shape = frame_array(frame, 1, sizeof *shape);
  if (!shape || !parse_shape_proto(message, shape, frame->status)) return false;
  attr->ints = shape->dims;
  attr->count = shape->rank;
  return true;
}

bool attr_value_read(Frame *frame, AttrValue value, Attr *attr) {
  if (!value.is_set) return invalid(frame->status, "the AttrValue holds no value, or a malformed or mixed list");
  *attr = (Attr){.is_set = true};
  if (value.is_list) return read_list(frame, value, attr);
  AttrItem item = attr_value_first(value);
  switch (value.type) {
    case TF_ATTR_STRING: return read_string(frame, item.bytes, attr);
    case TF_ATTR_SHAPE: return read_shape(frame, item.bytes, attr);
    case TF_ATTR_TENSOR: return (attr->tensor = parse_tensor_proto(frame, item.bytes));
    case TF_ATTR_FUNC:
    case TF_ATTR_PLACEHOLDER: return true;
    default: attr->i = item.i; return true;
  }
}

bool attr_kind_parse(Wire kind, TF_AttrType *type, bool *is_list) {
  size_t opening = strlen("list(");
  *is_list = wire_left(kind) > opening && memcmp(kind.at, "list(", opening) == 0;
  if (*is_list) kind = (Wire){kind.at + opening, kind.end - 1};
  for (TF_AttrType each = TF_ATTR_STRING; each <= TF_ATTR_FUNC; each++) {
    if (!wire_is(kind, each == TF_ATTR_FUNC ? "func" : attr_kind_name(each))) continue;
    *type = each;
    return true;
  }
  return false;
}
