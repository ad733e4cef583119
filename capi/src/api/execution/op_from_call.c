// Calls and attributes, in the forms in which the caller's own code is shown them.
#include "api/execution/op_builder.h"
#include "runtime/calls/attr_list.h"
#include "runtime/calls/call.h"

TFE_Op *op_from_call(const Call *call, const Device *device, TFE_Context *context) {
  Status *status = call->status;
  TFE_Op *op = TFE_NewOp(context, call->op->name, status);
  OpBuilder *builder = op ? builder_open(op, status) : NULL;
  if (builder) builder->device = device;
  for (int i = 0; status_ok(status) && i < call->op->attr_count; i++) {
    const AttrDef *def = &call->op->attrs[i];
    if (call->attrs[i].is_set) builder_set(builder, def->name, def->type, def->is_list, call->attrs[i], status);
  }
  for (int i = 0; status_ok(status) && i < call->input_count; i++) {
    Tensor *input = tensor_detach(call->in[i], status);
    if (input && !list_push(&builder->inputs, input, status)) release(input);
  }
  builder_close(builder);
  if (status_ok(status)) return op;
  TFE_DeleteOp(op);
  return NULL;
}

PT_Attr public_attr(const AttrDef *def, const Attr *attr) {
  PT_Attr shown = {.name = def->name, .type = def->type, .is_list = def->is_list, .is_set = attr->is_set};
  if (!attr->is_set || def->type == TF_ATTR_TENSOR || def->type == TF_ATTR_FUNC || attr_is_packed(def)) return shown;
  shown.count = attr->count;
  if (def->type == TF_ATTR_STRING) {
    shown.text = attr->text;
  } else if (def->type == TF_ATTR_FLOAT && def->is_list) {
    shown.floats = attr->floats;
  } else if (def->type == TF_ATTR_FLOAT) {
    shown.f = attr->f;
  } else if (def->is_list || def->type == TF_ATTR_SHAPE) {
    shown.ints = attr->ints;
  } else {
    shown.i = attr->i;
  }
  return shown;
}

bool PT_OpGetAttr(const TFE_Op *op, int index, PT_Attr *attr, TF_Status *status) {
  status_reset(status);
  OpBuilder *builder = attr || invalid(status, "attr is NULL") ? builder_open(op, status) : NULL;
  bool exists = builder && index >= 0 && index < builder->def->attr_count;
  if (exists) *attr = public_attr(&builder->def->attrs[index], &builder->attrs[index]);
  builder_close(builder);
  return exists;
}
