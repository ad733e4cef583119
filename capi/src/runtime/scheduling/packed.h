// A packed tensor stands for one tensor on each of several devices. It has their dtype and shape, and no elements.
#pragma once

#include "core/tensor.h"

extern const Device packed_device;

static inline bool is_packed(const Tensor *tensor) { return tensor->device == &packed_device; }

// The components are on physical devices, and are values or stand for variables. There is at least one.
Tensor *packed_new(Tensor *const *components, int count, Status *status);

const Device *packed_first_device(const Tensor *packed);
// The current value of the component on `device`. A tensor that is not packed gives itself.
Tensor *unpack(Tensor *tensor, const Device *device, Status *status);
