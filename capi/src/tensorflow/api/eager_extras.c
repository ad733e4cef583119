// The small calls of the eager headers that only libtensorflow's clients make.
#include "api/execution/op_builder.h"
#include "api/tensors/host_tensor.h"
#include "base/memory.h"
#include "core/future.h"
#include "runtime/calls/attr_list.h"
#include "runtime/memory/tensor_handles.h"
#include "tensorflow/c/eager/c_api_experimental.h"
#include "tensorflow/protobuf/attr_value.h"

static bool check_context(TFE_Context *handle, Status *status) {
  status_reset(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  release(context);
  return context;
}

void TFE_ContextSetSoftDevicePlacement(TFE_Context *handle, unsigned char enable, TF_Status *status) {
  status_reset(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  if (context) context->places_softly = enable;
  release(context);
}

void TFE_HostAddressSpace(TFE_Context *context, TF_Buffer *buffer) {
  if (check_context(context, NULL))
    fill_buffer(buffer, wire_over(DEVICE_NAME_PREFIX, strlen(DEVICE_NAME_PREFIX) - strlen("/device:")), NULL);
}

uint64_t TFE_GetContextId(TFE_Context *context) { return 0; }

void TFE_ContextEnableGraphCollection(TFE_Context *context) {}

void TFE_ContextDisableGraphCollection(TFE_Context *context) {}

void TFE_ContextSetRunEagerOpAsFunction(TFE_Context *context, unsigned char enable, TF_Status *status) {
  check_context(context, status);
}

void TFE_ContextOptionsSetTfrt(TFE_ContextOptions *options, bool use_tfrt) {}

void TF_RegisterLogListener(void (*listener)(const char *)) {}

// --- Tensors ---

TF_Tensor *TFE_AllocateHostTensor(TFE_Context *context, TF_DataType dtype, const int64_t *dims, int num_dims,
                                  TF_Status *status) {
  size_t bytes;
  if (!check_context(context, status) || !check_new_tensor(dtype, dims, num_dims, &bytes, status)) return NULL;
  TF_Tensor *tensor = TF_AllocateTensor(dtype, dims, num_dims, bytes);
  if (!tensor) fail_no_memory(status, bytes);
  return tensor;
}

TFE_TensorHandle *TFE_NewTensorHandleFromTensor(TFE_Context *context, TF_Tensor *tensor, TF_Status *status) {
  return check_context(context, status) ? TFE_NewTensorHandle(tensor, status) : NULL;
}

static const Device *device_of(TFE_TensorHandle *handle, Status *status) {
  status_reset(status);
  Tensor *tensor = handle_tensor(handle, status);
  const Device *device = tensor ? tensor->device : NULL;
  release(tensor);
  return device;
}

const char *TFE_TensorHandleDeviceType(TFE_TensorHandle *handle, TF_Status *status) {
  const Device *device = device_of(handle, status);
  return device ? device->interface->type : NULL;
}

int TFE_TensorHandleDeviceID(TFE_TensorHandle *handle, TF_Status *status) {
  const Device *device = device_of(handle, status);
  return device ? device->index : -1;
}

void TFE_TensorHandleGetStatus(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_value(handle, status);
  if (value) buffer_wait(value->buffer, status);
  release(value);
}

void TF_TensorFromProto(const TF_Buffer *from, TF_Tensor *to, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Wire message;
  Tensor *value = buffer_open(from, MESSAGE_TENSOR, &message, status) ? parse_tensor_proto(&frame, message) : NULL;
  if (value) host_tensor_replace(to, value, status);
  frame_close(&frame);
}

// --- Attributes ---

static void put_item(Text *out, const AttrDef *def, const Attr *attr, int index) {
  uint32_t number = attr_field_number(def->type, def->is_list);
  switch (def->type) {
    case TF_ATTR_STRING: put_bytes(out, number, wire_over(attr->text, attr->count)); break;
    case TF_ATTR_FLOAT: put_float(out, number, (float)(def->is_list ? attr->floats[index] : attr->f)); break;
    case TF_ATTR_SHAPE: put_shape(out, number, attr->count, attr->ints); break;
    case TF_ATTR_TENSOR: put_tensor(out, number, attr->tensor); break;
    case TF_ATTR_FUNC:
      fail(out->status, TF_UNIMPLEMENTED, "attribute %s holds a function, which has no name here", def->name);
      break;
    default: put_int(out, number, def->is_list ? attr->ints[index] : attr->i);
  }
}

static void put_packed_items(Text *out, const AttrDef *def, Attr list) {
  const char *data;
  size_t size;
  Shape shape;
  while (def->type == TF_ATTR_STRING && unpack_string(&list, &data, &size))
    put_bytes(out, ATTR_VALUE_STRING, wire_over(data, size));
  while (def->type == TF_ATTR_SHAPE && unpack_shape(&list, &shape))
    put_shape(out, ATTR_VALUE_SHAPE, shape.rank, shape.dims);
}

static void put_attr(Text *out, const AttrDef *def, const Attr *attr) {
  EntryMarks entry = entry_begin(out, NAME_ATTR_LIST_ATTR, def->name);
  size_t list = def->is_list ? field_begin(out, ATTR_VALUE_LIST) : 0;
  if (attr_is_packed(def)) {
    put_packed_items(out, def, *attr);
  } else {
    for (int i = 0; i < (def->is_list ? attr->count : 1); i++) put_item(out, def, attr, i);
  }
  if (def->is_list) field_end(out, list);
  entry_end(out, entry);
}

void TFE_OpAttrsSerialize(const TFE_OpAttrs *attrs, TF_Buffer *buffer, TF_Status *status) {
  API_BEGIN(status);
  Text text = {.status = status};
  OpBuilder *builder = builder_open((const TFE_Op *)attrs, status);
  if (!builder) return;
  put_text(&text, NAME_ATTR_LIST_NAME, builder->def->name);
  for (int i = 0; i < builder->def->attr_count; i++) {
    if (builder->attrs[i].is_set) put_attr(&text, &builder->def->attrs[i], &builder->attrs[i]);
  }
  builder_close(builder);
  text_to_buffer(&text, buffer);
}
