#include "tensorflow/protobuf/messages.h"

enum { CHECKED_FIELDS = 11 };

static const struct {
  const char *name;
  uint8_t nested[CHECKED_FIELDS];  // the kind of message in each field that holds one
} schemas[] = {
    [MESSAGE_FLAT] = {"message", {0}},
    [MESSAGE_GRAPH_DEF] = {"GraphDef",
                           {[GRAPH_DEF_NODE] = MESSAGE_NODE_DEF,
                            [GRAPH_DEF_LIBRARY] = MESSAGE_LIBRARY,
                            [GRAPH_DEF_VERSIONS] = MESSAGE_FLAT}},
    [MESSAGE_NODE_DEF] = {"NodeDef", {[NODE_DEF_ATTR] = MESSAGE_ATTR_ENTRY}},
    [MESSAGE_LIBRARY] = {"FunctionDefLibrary",
                         {[LIBRARY_FUNCTION] = MESSAGE_FUNCTION_DEF, [LIBRARY_GRADIENT] = MESSAGE_FLAT}},
    [MESSAGE_FUNCTION_DEF] = {"FunctionDef",
                              {[FUNCTION_DEF_SIGNATURE] = MESSAGE_OP_DEF,
                               [FUNCTION_DEF_NODE] = MESSAGE_NODE_DEF,
                               [FUNCTION_DEF_RET] = MESSAGE_FLAT,
                               [FUNCTION_DEF_ATTR] = MESSAGE_ATTR_ENTRY,
                               [FUNCTION_DEF_CONTROL_RET] = MESSAGE_FLAT}},
    [MESSAGE_OP_LIST] = {"OpList", {[OP_LIST_OP] = MESSAGE_OP_DEF}},
    [MESSAGE_OP_DEF] =
        {"OpDef", {[OP_DEF_INPUT] = MESSAGE_FLAT, [OP_DEF_OUTPUT] = MESSAGE_FLAT, [OP_DEF_ATTR] = MESSAGE_ATTR_DEF}},
    [MESSAGE_ATTR_DEF] = {"AttrDef", {[ATTR_DEF_DEFAULT] = MESSAGE_ATTR_VALUE}},
    [MESSAGE_ATTR_ENTRY] = {"attribute", {[ENTRY_VALUE] = MESSAGE_ATTR_VALUE}},
    [MESSAGE_ATTR_VALUE] = {"AttrValue",
                            {[ATTR_VALUE_LIST] = MESSAGE_ATTR_LIST,
                             [ATTR_VALUE_SHAPE] = MESSAGE_SHAPE,
                             [ATTR_VALUE_TENSOR] = MESSAGE_TENSOR,
                             [ATTR_VALUE_FUNC] = MESSAGE_NAME_ATTR_LIST}},
    [MESSAGE_ATTR_LIST] = {"list",
                           {[ATTR_VALUE_SHAPE] = MESSAGE_SHAPE,
                            [ATTR_VALUE_TENSOR] = MESSAGE_TENSOR,
                            [ATTR_LIST_FUNC] = MESSAGE_NAME_ATTR_LIST}},
    [MESSAGE_NAME_ATTR_LIST] = {"NameAttrList", {[NAME_ATTR_LIST_ATTR] = MESSAGE_ATTR_ENTRY}},
    [MESSAGE_TENSOR] = {"TensorProto", {[TENSOR_SHAPE] = MESSAGE_SHAPE}},
    [MESSAGE_SHAPE] = {"TensorShapeProto", {[SHAPE_DIM] = MESSAGE_FLAT}},
};

static bool check(Wire message, MessageKind kind, int depth, Status *status) {
  if (depth > MESSAGE_MAX_DEPTH) return invalid(status, "messages are nested more than %d deep", MESSAGE_MAX_DEPTH);
  for (WireField field; wire_left(message);) {
    if (!wire_next(&message, &field, status)) return false;
    MessageKind nested = field.number < CHECKED_FIELDS ? schemas[kind].nested[field.number] : 0;
    if (nested && !check(field.bytes, nested, depth + 1, status)) return false;
  }
  return true;
}

bool message_check(Wire message, MessageKind kind, Status *status) {
  Status cause;
  if (wire_left(message) > MESSAGE_MAX_BYTES) return invalid(status, "a %s must be under 2 GiB", schemas[kind].name);
  return check(message, kind, 1, &cause) || invalid(status, "Invalid %s: %s", schemas[kind].name, cause.message);
}

bool message_open(const void *data, size_t length, MessageKind kind, Wire *message, Status *status) {
  if (!check_array(data, (int64_t)length, MESSAGE_MAX_BYTES, schemas[kind].name, status)) return false;
  *message = wire_over(data, length);
  return message_check(*message, kind, status);
}

bool buffer_open(const TF_Buffer *buffer, MessageKind kind, Wire *message, Status *status) {
  return check_array(buffer, 1, 1, schemas[kind].name, status) &&
         message_open(buffer->data, buffer->length, kind, message, status);
}
