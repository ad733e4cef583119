// Contexts and their device lists.
#include "runtime/scheduling/context.h"

#include "api/contexts/context_options.h"
#include "base/handle.h"
#include "base/os/pages.h"
#include "runtime/scheduling/thread_settings.h"

TFE_Context *TFE_NewContext(const TFE_ContextOptions *handle, TF_Status *status) {
  API_BEGIN(status);
  ContextOptions options;
  return read_context_options(handle, &options, status)
             ? handle_new(HANDLE_CONTEXT, context_new(&options, status), status)
             : NULL;
}

void TFE_DeleteContext(TFE_Context *context) { handle_delete(HANDLE_CONTEXT, context); }

void TFE_ContextClearCaches(TFE_Context *handle) {
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, NULL);
  if (context) context_clear_scalars(context);
  if (context) context_clear_bodies(context);
  if (context) context_restart_random(context);
  release(context);
}

void TFE_ContextSetThreadLocalDevicePlacementPolicy(TFE_Context *handle, Policy policy) {
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, NULL);
  if (context && check_policy(policy, NULL)) context_set_thread_policy(context, policy);
  release(context);
}

Policy TFE_ContextGetDevicePlacementPolicy(TFE_Context *handle) {
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, NULL);
  Policy policy = context ? context_policy(context) : TFE_DEVICE_PLACEMENT_EXPLICIT;
  release(context);
  return policy;
}

void TFE_ContextSetLogDevicePlacement(TFE_Context *handle, unsigned char enable, TF_Status *status) {
  status_reset(status);
  release(handle_acquire(HANDLE_CONTEXT, handle, status));
}

typedef struct {
  Object object;
  List devices;
} DeviceList;

static void destroy_device_list(Object *object) { list_clear(&((DeviceList *)object)->devices); }

TF_DeviceList *TFE_ContextListDevices(TFE_Context *handle, TF_Status *status) {
  API_BEGIN(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  DeviceList *list = context ? object_new(sizeof *list, destroy_device_list, status) : NULL;
  if (list) list_init(&list->devices);
  for (const Device *device; list && (device = context_device(context, list->devices.count));) {
    if (list_push(&list->devices, (void *)device, status)) continue;
    release(list);
    list = NULL;
  }
  release(context);
  return handle_new(HANDLE_DEVICE_LIST, list, status);
}

void TF_DeleteDeviceList(TF_DeviceList *list) { handle_delete(HANDLE_DEVICE_LIST, list); }

int TF_DeviceListCount(const TF_DeviceList *handle) {
  DeviceList *list = handle_acquire(HANDLE_DEVICE_LIST, handle, NULL);
  int count = list ? list->devices.count : -1;
  release(list);
  return count;
}

static const Device *listed_device(const TF_DeviceList *handle, int index, Status *status) {
  status_reset(status);
  DeviceList *list = handle_acquire(HANDLE_DEVICE_LIST, handle, status);
  const Device *device = list && index >= 0 && index < list->devices.count ? list->devices.items[index] : NULL;
  if (list && !device)
    fail_because(status, PT_CAUSE_INDEX, "there is no device %d among %d", index, list->devices.count);
  release(list);
  return device;
}

const char *TF_DeviceListName(const TF_DeviceList *list, int index, TF_Status *status) {
  const Device *device = listed_device(list, index, status);
  return device ? device->name : NULL;
}

const char *TF_DeviceListType(const TF_DeviceList *list, int index, TF_Status *status) {
  const Device *device = listed_device(list, index, status);
  return device ? device->interface->type : NULL;
}

int64_t TF_DeviceListMemoryBytes(const TF_DeviceList *list, int index, TF_Status *status) {
  return listed_device(list, index, status) ? machine_memory_bytes(false) : -1;
}

uint64_t TF_DeviceListIncarnation(const TF_DeviceList *list, int index, TF_Status *status) {
  return (uintptr_t)listed_device(list, index, status);
}
