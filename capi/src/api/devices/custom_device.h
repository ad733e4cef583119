// A device that the caller implements, behind the device interface.
#pragma once

#include "runtime/scheduling/context.h"

// The caller's part of it goes with the last reference. The memory stays, as that of every device does.
typedef struct CustomDevice {
  Object object;
  Device device;
  DeviceInterface interface;
  TFE_CustomDevice callbacks;
  void *info;
  TFE_Context *context;
  char type[sizeof(((Device *)0)->name)];
  struct CustomDevice *previous;  // among all that there have been
} CustomDevice;

static inline CustomDevice *custom_device_of(const Device *device) {
  return (CustomDevice *)((char *)device - offsetof(CustomDevice, device));
}

// The `data` that a tensor on a custom device wraps, and its shape.
void *custom_tensor_data(const Tensor *tensor);
bool custom_tensor_measure(const Tensor *tensor, Shape *shape, Status *status);

// Takes over a handle that the caller's code returned, even after a failure, and gives its value a new identity.
Tensor *take_returned(TFE_TensorHandle *handle, Status *status);
// A handle to the value without its history, for the caller's code to borrow.
TFE_TensorHandle *lend_detached(const Tensor *tensor, Status *status);
