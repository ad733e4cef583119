// Tensors on custom devices, and packed ones.
#include "api/devices/custom_device.h"
#include "base/blocking.h"
#include "base/handle.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/packed.h"

typedef struct {
  Object object;
  void *data;
  TFE_CustomDeviceTensorHandle methods;
  Object *device;
} Wrapped;

static Wrapped *wrapped_by(const Tensor *tensor) { return tensor->buffer->owner; }

void *custom_tensor_data(const Tensor *tensor) { return wrapped_by(tensor)->data; }

bool custom_tensor_measure(const Tensor *tensor, Shape *shape, Status *status) {
  const Wrapped *wrapped = wrapped_by(tensor);
  before_blocking();
  shape->rank = wrapped->methods.num_dims(wrapped->data, status);
  if (status_ok(status) && (shape->rank < 0 || shape->rank > MAX_RANK)) {
    return fail(status, TF_INTERNAL, "%s gave a rank of %d", device_short_name(tensor->device), shape->rank);
  }
  for (int i = 0; status_ok(status) && i < shape->rank; i++) {
    shape->dims[i] = wrapped->methods.dim(wrapped->data, i, status);
  }
  return status_ok(status);
}

static void deallocate(const TFE_CustomDeviceTensorHandle *methods, void *data) {
  before_blocking();
  if (methods->deallocator) methods->deallocator(data);
}

static void destroy_wrapped(Object *object) {
  Wrapped *wrapped = (Wrapped *)object;
  deallocate(&wrapped->methods, wrapped->data);
  release(wrapped->device);
}

static bool check_wrappable(const Device *device, DType dtype, const TFE_CustomDeviceTensorHandle *methods,
                            Status *status) {
  if (!device || !device_is_custom(device))
    return invalid(status, "'%s' is no custom device", device ? device->name : "");
  if (!dtype_is_valid(dtype)) return fail_because(status, PT_CAUSE_DTYPE, "dtype %d is not supported", dtype);
  if (methods->version != TFE_CUSTOM_DEVICE_VERSION) {
    return invalid(status, "the methods' version is %d, not %d", methods->version, TFE_CUSTOM_DEVICE_VERSION);
  }
  return (methods->num_dims && methods->dim) || invalid(status, "a custom device's tensor needs num_dims and dim");
}

TFE_TensorHandle *TFE_NewCustomDeviceTensorHandle(TFE_Context *handle, const char *device_name, TF_DataType dtype,
                                                  void *data, TFE_CustomDeviceTensorHandle methods, TF_Status *status) {
  API_BEGIN(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  const Device *device;
  bool ok = context && context_find_device(context, device_name, &device, status) &&
            check_wrappable(device, dtype, &methods, status);
  Wrapped *wrapped = ok ? object_new(sizeof *wrapped, destroy_wrapped, status) : NULL;
  Tensor *tensor = NULL;
  if (wrapped) {
    wrapped->data = data;
    wrapped->methods = methods;
    wrapped->device = retain(device->owner);
    tensor = tensor_opaque(device, wrapped, dtype, 0, NULL, status);
  } else {
    deallocate(&methods, data);
  }
  release(wrapped);
  release(context);
  return tensor_handle_new(tensor, status);
}

void *PT_CustomTensorData(TFE_TensorHandle *handle, void (*deallocator)(void *), TF_Status *status) {
  status_reset(status);
  Tensor *value = handle_value(handle, status);
  bool matches = value && device_is_custom(value->device) && wrapped_by(value)->methods.deallocator == deallocator;
  void *data = matches ? custom_tensor_data(value) : NULL;
  release(value);
  return data;
}

TF_Buffer *PT_TensorHandleSummary(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_value(handle, status);
  TF_Buffer *summary = NULL;
  if (value && device_is_custom(value->device) && wrapped_by(value)->methods.summarize) {
    before_blocking();
    summary = wrapped_by(value)->methods.summarize(wrapped_by(value)->data, status);
  }
  release(value);
  if (status_ok(status)) return summary;
  TF_DeleteBuffer(summary);
  return NULL;
}

static Tensor *pack_on(const CustomDevice *custom, TFE_TensorHandle **handles, int count, Status *status) {
  if (!custom->callbacks.pack) {
    fail(status, TF_UNIMPLEMENTED, "%s cannot pack tensors", device_short_name(&custom->device));
    return NULL;
  }
  before_blocking();
  return take_returned(custom->callbacks.pack(custom->context, handles, count, status, custom->info), status);
}

static Tensor *pack(Frame *frame, TFE_TensorHandle **handles, int count) {
  Tensor **components = frame_array(frame, count, sizeof *components);
  for (int i = 0; components && i < count; i++) {
    if (!(components[i] = frame_own(frame, handle_tensor(handles[i], frame->status)))) return NULL;
    const Device *device = components[i]->device;
    if (device_is_custom(device)) return pack_on(custom_device_of(device), handles, count, frame->status);
  }
  return components ? packed_new(components, count, frame->status) : NULL;
}

TFE_TensorHandle *TFE_CreatePackedTensorHandle(TFE_Context *context, TFE_TensorHandle **handles, int *num_handles,
                                               TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  int count = num_handles ? *num_handles : 0;
  bool ok = frame_own(&frame, handle_acquire(HANDLE_CONTEXT, context, status)) &&
            check_array(handles, count, PT_MAX_LIST_LENGTH, "handles", status) &&
            (count > 0 || invalid(status, "there are no tensors to pack"));
  Tensor *packed = ok ? pack(&frame, handles, count) : NULL;
  frame_close(&frame);
  return tensor_handle_new(packed, status);
}
