// A tensor as a serialized tensorflow.Summary.
#include "ops.h"
#include "tensorflow/protobuf/tensor_proto.h"

enum { SUMMARY_VALUE = 1, VALUE_NODE_NAME = 7, VALUE_TENSOR = 8 };

bool tensor_summary_kernel(Call *call) {
  if (!call_output(call, 0, 0, NULL)) return false;
  Text text = {.status = call->status};
  size_t value = field_begin(&text, SUMMARY_VALUE);
  put_text(&text, VALUE_NODE_NAME, call->op->name);
  put_tensor(&text, VALUE_TENSOR, call->in[0]);
  field_end(&text, value);
  return text_finish(&text, (TF_TString *)call->out[0]->data);
}
