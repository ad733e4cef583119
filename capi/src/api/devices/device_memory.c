// Tensors as their devices store them.
#include "api/devices/custom_device.h"
#include "api/tensors/host_tensor.h"
#include "base/blocking.h"
#include "base/handle.h"
#include "core/future.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/context.h"

static bool check_memory(DType dtype, const void *data, size_t length, size_t needed, Status *status) {
  if (dtype_is_opaque(dtype))
    return fail_because(status, PT_CAUSE_DTYPE, "cannot borrow %s elements", dtype_name(dtype));
  if (length < needed) return invalid(status, "the elements take %zu bytes, but there are only %zu", needed, length);
  if (needed && !data) return invalid(status, "the data is NULL");
  size_t alignment = dtype == TF_STRING ? _Alignof(TF_TString) : (size_t)dtype_size(dtype_real(dtype));
  if ((uintptr_t)data % alignment == 0) return true;
  return invalid(status, "cannot borrow memory that is not aligned for %s", dtype_name(dtype));
}

TFE_TensorHandle *TFE_NewTensorHandleFromDeviceMemory(TFE_Context *context_handle, const char *device_name,
                                                      TF_DataType dtype, const int64_t *dims, int num_dims, void *data,
                                                      size_t length, Deallocator deallocator, void *arg,
                                                      TF_Status *status) {
  API_BEGIN(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, context_handle, status);
  const Device *device = NULL;
  size_t needed;
  bool ok = context && context_find_device(context, device_name, &device, status) &&
            check_new_tensor(dtype, dims, num_dims, &needed, status) &&
            check_memory(dtype, data, length, needed, status);
  if (!device) device = &host_device;
  ok = ok && (device->interface->host_memory || invalid(status, "%s has no memory to wrap", device->name));
  release(context);
  Buffer *buffer = ok ? buffer_borrow(device, data, length, deallocator, arg, status) : NULL;
  if (!buffer && deallocator) {
    before_blocking();
    deallocator(data, length, arg);
  }
  Tensor *tensor = buffer ? tensor_over(buffer, data, dtype, num_dims, dims, NULL, status) : NULL;
  release(buffer);
  return tensor_handle_new(tensor, status);
}

static bool check_addressable(const Tensor *value, Status *status) {
  if (!value->device->interface->host_memory)
    return invalid(status, "a tensor on %s has no address", value->device->name);
  return value->dense || invalid(status, "this view is not dense, so no one address holds it: take a copy");
}

void *TFE_TensorHandleDevicePointer(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_tensor(handle, status);
  bool is_custom = value && device_is_custom(value->device);
  bool ok = value && (is_custom || check_addressable(value, status)) &&
            (value->form != TENSOR_VARIABLE || invalid(status, "a variable's memory moves: read it first"));
  release(value);
  if (!ok) return NULL;
  // The exposure is never taken off, so the memory stays where it is for as long as any handle has it.
  value = is_custom ? handle_value(handle, status) : handle_expose(handle, PART_FROM_SNAPSHOTS, status);
  void *data = !value ? NULL : is_custom ? custom_tensor_data(value) : value->data;
  release(value);
  return data;
}

size_t TFE_TensorHandleDeviceMemorySize(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_value(handle, status);
  size_t bytes =
      value && check_addressable(value, status) && buffer_wait(value->buffer, status) ? tensor_bytes(value) : 0;
  release(value);
  return bytes;
}

typedef struct {
  Object object;
  Shape shape;
} DebugInfo;

TFE_TensorDebugInfo *TFE_TensorHandleTensorDebugInfo(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  PT_TensorInfo tensor;
  PT_TensorHandleInfo(handle, &tensor, status);
  DebugInfo *info = status_ok(status) ? object_new(sizeof *info, NULL, status) : NULL;
  if (info) shape_set(&info->shape, tensor.num_dims, tensor.dims);
  return handle_new(HANDLE_DEBUG_INFO, info, status);
}

void TFE_DeleteTensorDebugInfo(TFE_TensorDebugInfo *info) { handle_delete(HANDLE_DEBUG_INFO, info); }

int TFE_TensorDebugInfoOnDeviceNumDims(TFE_TensorDebugInfo *handle) {
  DebugInfo *info = handle_acquire(HANDLE_DEBUG_INFO, handle, NULL);
  int rank = info ? info->shape.rank : -1;
  release(info);
  return rank;
}

int64_t TFE_TensorDebugInfoOnDeviceDim(TFE_TensorDebugInfo *handle, int index) {
  DebugInfo *info = handle_acquire(HANDLE_DEBUG_INFO, handle, NULL);
  int64_t dim = info && index >= 0 && index < info->shape.rank ? info->shape.dims[index] : -1;
  release(info);
  return dim;
}
