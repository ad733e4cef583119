#include "core/device.h"

#include <stdio.h>

#include "base/os/mutex.h"

static Device further_cpus[PT_MAX_CPU_DEVICES];

static void name_cpus(void) {
  for (int i = 1; i < PT_MAX_CPU_DEVICES; i++) {
    further_cpus[i] = (Device){.interface = host_device.interface, .index = i};
    sprintf(further_cpus[i].name, DEVICE_NAME_PREFIX "CPU:%d", i);
  }
}

const Device *cpu_device(int index) {
  static Once named = ONCE_INIT;
  if (index == 0) return &host_device;
  run_once(&named, name_cpus);
  return &further_cpus[index];
}
