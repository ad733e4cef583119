// From a tensor that may be pending, packed or on a custom device, to one that the host can read.
#pragma once

#include "core/future.h"
#include "core/observer.h"
#include "core/tensor.h"

// The same value and identity in host memory, perhaps pending. One from a custom device is asked for on `device`.
Tensor *tensor_fetch(Tensor *tensor, const Device *device, Status *status);
static inline bool is_readable(const Tensor *tensor) {
  return tensor->device->interface->host_memory && !tensor_may_be_pending(tensor);
}
// The same, computed. It takes over the reference to `tensor`, and NULL gives NULL.
Tensor *make_readable_slowly(Tensor *tensor, Status *status);
static inline Tensor *make_readable(Tensor *tensor, Status *status) {
  if (UNLIKELY(observer) && tensor) {
    observer->elements_read(tensor);
    tensor = unless_stopped(tensor, status);
  }
  return tensor && UNLIKELY(!is_readable(tensor)) ? make_readable_slowly(tensor, status) : tensor;
}

// A tensor on a custom device has rank zero until its shape is asked for. This is the tensor with its shape, in which
// -1 is unknown; any other tensor is its own description.
Tensor *tensor_described(Tensor *tensor, Status *status);

// For what must reach a tensor's own memory, where a copy would not do.
static inline bool check_in_host_memory(const Tensor *tensor, Status *status) {
  return tensor->device->interface->host_memory ||
         invalid(status, "a tensor on %s cannot be shared or written in place: make a new one, or copy it to a CPU",
                 device_short_name(tensor->device));
}
