#include "core/readable.h"

Tensor *tensor_fetch(Tensor *tensor, const Device *device, Status *status) {
  const DeviceInterface *interface = tensor->device->interface;
  if (interface->host_memory) return retain(tensor);
  Tensor *fetched = interface->fetch(tensor, device, status);
  if (fetched) tensor_take_identity(fetched, tensor);
  return fetched;
}

Tensor *make_readable_slowly(Tensor *tensor, Status *status) {
  Tensor *fetched = tensor_fetch(tensor, &host_device, status);
  release(tensor);
  if (!fetched || buffer_wait(fetched->buffer, status)) return fetched;
  release(fetched);
  return NULL;
}

Tensor *tensor_described(Tensor *tensor, Status *status) {
  if (!device_is_custom(tensor->device)) return retain(tensor);
  Shape shape;
  if (!tensor->device->interface->measure(tensor, &shape, status)) return NULL;
  Shape known = shape;
  for (int i = 0; i < shape.rank; i++) known.dims[i] = max_i64(shape.dims[i], 0);
  Tensor *described = tensor_over(tensor->buffer, tensor->data, tensor->dtype, known.rank, known.dims, NULL, status);
  if (!described) return NULL;
  described->dense = false;
  tensor_take_identity(described, tensor);
  for (int i = 0; i < shape.rank; i++) {
    if (shape.dims[i] < 0) described->size = described->shape[i] = -1;
  }
  return described;
}
