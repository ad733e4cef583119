// The device interface. All computing goes through it.
#pragma once

#include <string.h>

#include "base/object.h"
#include "core/shape.h"

typedef struct Call Call;
typedef struct Device Device;
typedef struct Tensor Tensor;

typedef struct {
  const char *type;  // "CPU"
  bool host_memory;  // whether the CPU can address what it allocates
  void *(*allocate)(const Device *device, size_t bytes);
  void (*deallocate)(const Device *device, void *data, size_t bytes);
  // Copies `from`, broadcast to the shape of `to`. Both have one dtype and any strides, and they do not
  // overlap. It waits for `from`.
  bool (*copy)(Tensor *to, const Tensor *from, Status *status);
  // Fills the outputs that the op's rule has allocated. A custom device has no rules, and makes them too.
  bool (*run)(Call *call);

  // For devices without host memory: a copy on the physical device `to`.
  Tensor *(*fetch)(const Tensor *tensor, const Device *to, Status *status);
  // For custom devices, which allocate nothing that the library sees: a copy of a tensor in host memory; whether it
  // takes a call that only its inputs drew to it; and a tensor's shape, with -1 for unknown.
  Tensor *(*send)(const Device *device, const Tensor *tensor, Status *status);
  bool (*claims)(Call *call, const Device *requested);
  bool (*measure)(const Tensor *tensor, Shape *shape, Status *status);
} DeviceInterface;

// Devices are never freed, since tensors outlive contexts.
struct Device {
  const DeviceInterface *interface;
  int index;
  char name[128];  // in full
  Object *owner;   // of a custom device: what its context and its tensors hold
};

#define DEVICE_NAME_PREFIX "/job:localhost/replica:0/task:0/device:"

static inline bool device_is_custom(const Device *device) { return device->owner != NULL; }

// CPU:0, which cpu/device.c implements.
extern const Device host_device;
// The logical CPUs, which share the host's memory and threads. `index` is below PT_MAX_CPU_DEVICES.
const Device *cpu_device(int index);

// Where the host writes new elements that are meant for `device`, which may be NULL.
static inline const Device *device_for_elements(const Device *device) {
  return device && device->interface->host_memory ? device : &host_device;
}

// "CPU:0"
static inline const char *device_short_name(const Device *device) { return device->name + strlen(DEVICE_NAME_PREFIX); }
