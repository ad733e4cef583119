// The field numbers of the messages that describe a graph, and a check that bytes hold such a message.
#pragma once

#include "tensorflow/c/tf_buffer.h"
#include "tensorflow/protobuf/wire.h"

enum { GRAPH_DEF_NODE = 1, GRAPH_DEF_LIBRARY = 2, GRAPH_DEF_VERSIONS = 4 };
enum { VERSIONS_PRODUCER = 1, VERSIONS_MIN_CONSUMER = 2 };
enum { NODE_DEF_NAME = 1, NODE_DEF_OP = 2, NODE_DEF_INPUT = 3, NODE_DEF_DEVICE = 4, NODE_DEF_ATTR = 5 };
enum { NODE_DEF_FULL_TYPE = 7 };
enum { LIBRARY_FUNCTION = 1, LIBRARY_GRADIENT = 2 };
enum { GRADIENT_DEF_FUNCTION = 1, GRADIENT_DEF_GRADIENT = 2 };
enum { FUNCTION_DEF_SIGNATURE = 1, FUNCTION_DEF_NODE = 3, FUNCTION_DEF_RET = 4, FUNCTION_DEF_ATTR = 5 };
enum { FUNCTION_DEF_CONTROL_RET = 6 };
enum { OP_LIST_OP = 1 };
enum { OP_DEF_NAME = 1, OP_DEF_INPUT = 2, OP_DEF_OUTPUT = 3, OP_DEF_ATTR = 4, OP_DEF_DESCRIPTION = 6 };
enum { OP_DEF_IS_STATEFUL = 17, OP_DEF_CONTROL_OUTPUT = 20 };
enum { ARG_DEF_NAME = 1, ARG_DEF_TYPE = 3, ARG_DEF_TYPE_ATTR = 4, ARG_DEF_NUMBER_ATTR = 5, ARG_DEF_TYPE_LIST_ATTR = 6 };
enum { ARG_DEF_IS_REF = 16 };
enum { ATTR_DEF_NAME = 1, ATTR_DEF_TYPE = 2, ATTR_DEF_DEFAULT = 3, ATTR_DEF_ALLOWED = 7 };
// An AttrValue's list numbers its fields alike, but for functions.
enum {
  ATTR_VALUE_LIST = 1,
  ATTR_VALUE_STRING,
  ATTR_VALUE_INT,
  ATTR_VALUE_FLOAT,
  ATTR_VALUE_BOOL,
  ATTR_VALUE_TYPE,
  ATTR_VALUE_SHAPE,
  ATTR_VALUE_TENSOR,
  ATTR_VALUE_PLACEHOLDER,
  ATTR_VALUE_FUNC,
  ATTR_LIST_FUNC = 9,
};
enum { NAME_ATTR_LIST_NAME = 1, NAME_ATTR_LIST_ATTR = 2 };
enum { DIM_SIZE = 1, SHAPE_DIM = 2, SHAPE_UNKNOWN_RANK = 3 };
enum { TENSOR_DTYPE = 1, TENSOR_SHAPE = 2, TENSOR_CONTENT = 4 };

typedef enum {
  MESSAGE_FLAT = 1,  // any message, whose own fields are all that is checked
  MESSAGE_GRAPH_DEF,
  MESSAGE_NODE_DEF,
  MESSAGE_LIBRARY,
  MESSAGE_FUNCTION_DEF,
  MESSAGE_OP_LIST,
  MESSAGE_OP_DEF,
  MESSAGE_ATTR_DEF,
  MESSAGE_ATTR_ENTRY,
  MESSAGE_ATTR_VALUE,
  MESSAGE_ATTR_LIST,
  MESSAGE_NAME_ATTR_LIST,
  MESSAGE_TENSOR,
  MESSAGE_SHAPE,
} MessageKind;

enum { MESSAGE_MAX_BYTES = INT32_MAX, MESSAGE_MAX_DEPTH = 64 };

// Whether the message, and each one nested in it, is well formed. The status names the kind.
bool message_check(Wire message, MessageKind kind, Status *status);
// The same for a caller's bytes or buffer, which may be NULL or too long.
bool buffer_open(const TF_Buffer *buffer, MessageKind kind, Wire *message, Status *status);
bool message_open(const void *data, size_t length, MessageKind kind, Wire *message, Status *status);
