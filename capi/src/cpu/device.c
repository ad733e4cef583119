// The CPU behind the device interface.
#include "base/memory.h"
#include "core/future.h"
#include "cpu/copy.h"
#include "cpu/foreign_bools.h"
#include "runtime/calls/call.h"

static void *cpu_allocate(const Device *device, size_t bytes) {
  (void)device;
  return memory_alloc(bytes);
}

static void cpu_deallocate(const Device *device, void *data, size_t bytes) {
  (void)device;
  memory_free(data, bytes);
}

static bool cpu_copy(Tensor *to, const Tensor *from, Status *status) {
  if (UNLIKELY(!from->device->interface->host_memory)) return from->device->interface->copy(to, from, status);
  if (!buffer_wait(from->buffer, status)) return false;
  return holds_foreign_bools(from) && to->dense ? copy_foreign_bools(to, from, status) : copy_tensor(to, from, status);
}

static bool cpu_run(Call *call) {
  for (int i = 0; i < call->input_count; i++) {
    if (holds_foreign_bools(call->in[i])) return run_on_normal_bools(call);
  }
  return call->op->kernel(call);
}

static const DeviceInterface cpu_interface = {
    .type = "CPU",
    .host_memory = true,
    .allocate = cpu_allocate,
    .deallocate = cpu_deallocate,
    .copy = cpu_copy,
    .run = cpu_run,
};

const Device host_device = {.interface = &cpu_interface, .name = DEVICE_NAME_PREFIX "CPU:0"};
