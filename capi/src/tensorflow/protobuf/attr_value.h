// Reads tensorflow.AttrValue.
#pragma once

#include "tensorflow/protobuf/messages.h"
#include "tensorflow/protobuf/tensor_proto.h"

// A value, as a cursor over its items. One that is not a list has one item:
//
//   AttrValue value = attr_value(message);
//   for (AttrItem item; attr_value_next(&value, &item);) ...
typedef struct {
  TF_AttrType type;  // an empty list has none on the wire, and reads as a list of ints
  bool is_list;
  bool is_set;
  int count;
  uint32_t number;  // of the items' field
  Wire rest;
  WireField field;
} AttrValue;

typedef union {
  int64_t i;  // int, bool and type
  double f;
  Wire bytes;  // a string or a placeholder; or a TensorShapeProto, a TensorProto or a NameAttrList
} AttrItem;

// Not set if the message holds no value, or a list that is malformed or of mixed kinds.
AttrValue attr_value(Wire message);
bool attr_value_next(AttrValue *value, AttrItem *item);
// The first item; zero, or empty, if there is none.
AttrItem attr_value_first(AttrValue value);

static inline bool attr_value_is(AttrValue value, TF_AttrType type, bool is_list) {
  return value.is_set && value.is_list == is_list && (value.type == type || value.count == 0);
}

// The field that holds a kind of item, in an AttrValue or in its list.
uint32_t attr_field_number(TF_AttrType type, bool is_list);

// The value as an op takes it, in the frame's memory. A function, and an item of a list of tensors or functions, is
// zero.
bool attr_value_read(Frame *frame, AttrValue value, Attr *attr);

// Reads the kind that an OpDef declares, such as "list(int)". False if it is none.
bool attr_kind_parse(Wire kind, TF_AttrType *type, bool *is_list);
