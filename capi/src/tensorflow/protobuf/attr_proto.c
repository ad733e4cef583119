// Attributes of eager ops that come as a serialized tensorflow.AttrValue.
#include "api/execution/op_builder.h"
#include "tensorflow/protobuf/attr_value.h"

void TFE_OpSetAttrValueProto(const TFE_Op *op, const char *attr_name, const void *proto, size_t proto_length,
                             TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Wire message = {0};
  Attr attr;
  bool is_well_formed = message_open(proto, proto_length, MESSAGE_ATTR_VALUE, &message, status);
  AttrValue value = attr_value(message);
  if (is_well_formed && attr_value_read(&frame, value, &attr)) {
    op_set_attr(op, attr_name, value.type, value.is_list, attr, status);
  } else {
    fail_within(status, attr_name ? attr_name : "");
  }
  frame_close(&frame);
}
