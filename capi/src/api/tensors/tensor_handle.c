// What a tensor handle tells, and the ways from one handle to another.
#include "api/tensors/host_tensor.h"
#include "api/tensors/results.h"
#include "base/handle.h"
#include "core/readable.h"
#include "ops.h"
#include "runtime/history/node.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/variable.h"
#include "runtime/scheduling/mode.h"

void TFE_DeleteTensorHandle(TFE_TensorHandle *handle) { handle_delete(HANDLE_TENSOR, handle); }

// A header with the dtype, shape and identity of the handle's value, but perhaps not its elements.
static Tensor *description(TFE_TensorHandle *handle, Status *status) {
  status_reset(status);
  Tensor *tensor = handle_tensor(handle, status);
  if (LIKELY(!tensor || tensor->form != TENSOR_VARIABLE)) return tensor;
  Tensor *value = tensor_value(tensor, status);
  release(tensor);
  return value;
}

// The same, asking a custom device for the shape.
static Tensor *measured(TFE_TensorHandle *handle, Status *status) {
  Tensor *tensor = description(handle, status);
  if (LIKELY(!tensor || !device_is_custom(tensor->device))) return tensor;
  API_BEGIN(status);
  Tensor *value = tensor_value(tensor, status), *described = value ? tensor_described(value, status) : NULL;
  release(value);
  release(tensor);
  return described;
}

// The body of an accessor: `expression` of the `tensor` that `describe` gives, or `sentinel` on failure.
#define RETURN_OF_TENSOR(describe, Type, expression, sentinel, status) \
  Tensor *tensor = describe(handle, status);                           \
  Type result = tensor ? (expression) : (sentinel);                    \
  release(tensor);                                                     \
  return result

TF_DataType TFE_TensorHandleDataType(TFE_TensorHandle *handle) {
  RETURN_OF_TENSOR(description, TF_DataType, tensor->dtype, 0, NULL);
}

int TFE_TensorHandleNumDims(TFE_TensorHandle *handle, TF_Status *status) {
  RETURN_OF_TENSOR(measured, int, tensor->rank, -1, status);
}

static int64_t dim_of(const Tensor *tensor, int index, Status *status) {
  if (index >= 0 && index < tensor->rank) return tensor->shape[index];
  fail_because(status, PT_CAUSE_AXIS, "shape %s has no dimension %d", SHAPE_OF(tensor), index);
  return -1;
}

int64_t TFE_TensorHandleDim(TFE_TensorHandle *handle, int dim_index, TF_Status *status) {
  RETURN_OF_TENSOR(measured, int64_t, dim_of(tensor, dim_index, status), -1, status);
}

int64_t TFE_TensorHandleNumElements(TFE_TensorHandle *handle, TF_Status *status) {
  RETURN_OF_TENSOR(measured, int64_t, tensor->size, -1, status);
}

const char *TFE_TensorHandleDeviceName(TFE_TensorHandle *handle, TF_Status *status) {
  RETURN_OF_TENSOR(description, const char *, tensor->device->name, NULL, status);
}

const char *TFE_TensorHandleBackingDeviceName(TFE_TensorHandle *handle, TF_Status *status) {
  status_reset(status);
  Tensor *value = handle_value(handle, status);
  const char *name = value ? value->buffer->device->name : NULL;
  release(value);
  return name;
}

static bool refuses_writes(const Tensor *tensor) {
  if (tensor->form == TENSOR_SPARSE) return false;
  if (tensor->form != TENSOR_ALIAS) return tensor->read_only || tensor->buffer->read_only;
  return tensor->read_only || ((Storage *)tensor->payload)->read_only;
}

void PT_TensorHandleInfo(TFE_TensorHandle *handle, PT_TensorInfo *info, TF_Status *status) {
  Tensor *tensor = measured(handle, status);
  if (tensor && !info) invalid(status, "info is NULL");
  if (tensor && info) {
    info->dtype = tensor->dtype;
    info->num_dims = tensor->rank;
    info->num_elements = tensor->size;
    info->id = tensor->id;
    info->stop_gradient = !tensor->tracked;
    info->is_leaf = !tensor->node || tensor->node->is_leaf;
    info->read_only = refuses_writes(tensor);
    for (int i = 0; i < tensor->rank; i++) {
      info->dims[i] = tensor->shape[i];
      info->strides[i] = tensor->strides[i];
    }
  }
  release(tensor);
}

TFE_TensorHandle *TFE_TensorHandleCopySharingTensor(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  return handle_share(handle, status);
}

TFE_TensorHandle *TFE_TensorHandleCopyToDevice(TFE_TensorHandle *handle, TFE_Context *context_handle,
                                               const char *device_name, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Context *context = handle_acquire(HANDLE_CONTEXT, context_handle, status);
  frame_open_on_thread(&frame, context, NULL, status);
  bool found = frame_own(&frame, context) && context_find_device(frame.context, device_name, &frame.device, status);
  Tensor *copy = found ? retain(op_DeviceCopy(&frame, frame_own(&frame, handle_value(handle, status)))) : NULL;
  frame_close(&frame);
  return deliver(copy, &(Delivery){.shares = true}, status);
}

TFE_TensorHandle *PT_VariableValueHandle(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Tensor *resource = handle_value(handle, status);
  Variable *variable = resource ? variable_of(resource, status) : NULL;
  Tensor *stand_in = variable ? tensor_clone_as(resource, TENSOR_VARIABLE, variable, status) : NULL;
  release(resource);
  return tensor_handle_new(stand_in, status);
}
