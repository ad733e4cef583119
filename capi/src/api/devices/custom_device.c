#include "api/devices/custom_device.h"

#include <ctype.h>
#include <stdlib.h>

#include "api/execution/op_builder.h"
#include "base/blocking.h"
#include "base/memory.h"
#include "runtime/calls/call.h"
#include "runtime/memory/tensor_handles.h"

Tensor *take_returned(TFE_TensorHandle *handle, Status *status) {
  if (!handle && status_ok(status)) fail(status, TF_INTERNAL, "the callback returned no tensor, and no error");
  Tensor *value = status_ok(status) ? handle_value(handle, status) : NULL;
  Tensor *detached = value ? tensor_detach(value, status) : NULL;
  release(value);
  handle_delete(HANDLE_TENSOR, handle);
  return detached;
}

TFE_TensorHandle *lend_detached(const Tensor *tensor, Status *status) {
  return tensor_handle_new(tensor_detach(tensor, status), status);
}

// A recorded graph remembers where its values were, without keeping their devices.
static CustomDevice *lease(const Device *device, Status *status) {
  CustomDevice *custom = custom_device_of(device);
  if (object_try_retain(&custom->object)) return custom;
  fail(status, TF_FAILED_PRECONDITION, "the device %s has been deleted", device_short_name(device));
  return NULL;
}

// Passes `result` on if it has the dtype.
static Tensor *check_dtype(Tensor *result, DType dtype, const Device *device, Status *status) {
  if (!result || result->dtype == dtype) return result;
  fail(status, TF_INTERNAL, "%s gave a %s tensor in place of a %s one", device_short_name(device),
       dtype_name(result->dtype), dtype_name(dtype));
  release(result);
  return NULL;
}

// To the custom device, or with `to`, from it.
static Tensor *transfer(const Device *device, const Tensor *tensor, const Device *to, Status *status) {
  CustomDevice *custom = lease(device, status);
  TFE_TensorHandle *lent = custom ? lend_detached(tensor, status) : NULL;
  Tensor *result = NULL;
  if (lent) {
    before_blocking();
    const TFE_CustomDevice *calls = &custom->callbacks;
    result = take_returned(to ? calls->copy_tensor_from_device(custom->context, lent, to->name, status, custom->info)
                              : calls->copy_tensor_to_device(custom->context, lent, status, custom->info),
                           status);
  }
  handle_delete(HANDLE_TENSOR, lent);
  release(custom);
  return check_dtype(result, tensor->dtype, device, status);
}

static Tensor *custom_send(const Device *device, const Tensor *tensor, Status *status) {
  return transfer(device, tensor, NULL, status);
}

static Tensor *custom_fetch(const Tensor *tensor, const Device *to, Status *status) {
  Tensor *fetched = transfer(tensor->device, tensor, to, status);
  if (!fetched || fetched->device->interface->host_memory) return fetched;
  fail(status, TF_INTERNAL, "%s was asked for a copy on %s, and gave one on %s", device_short_name(tensor->device),
       device_short_name(to), device_short_name(fetched->device));
  release(fetched);
  return NULL;
}

static bool custom_copy(Tensor *to, const Tensor *from, Status *status) {
  return fail(status, TF_UNIMPLEMENTED, "a custom device's memory cannot be read or written in place");
}

static bool custom_claims(Call *call, const Device *requested) {
  const CustomDevice *custom = custom_device_of(call->device);
  if (!custom->callbacks.shall_pin_to_this_device) return true;
  TFE_Op *op = op_from_call(call, requested, custom->context);
  before_blocking();
  bool claims = op && custom->callbacks.shall_pin_to_this_device(op, call->status);
  TFE_DeleteOp(op);
  return claims && status_ok(call->status);
}

static bool custom_run(Call *call) {
  Status *status = call->status;
  CustomDevice *custom = frame_own(call->frame, lease(call->device, status));
  TFE_TensorHandle **results = frame_array(call->frame, call->output_count, sizeof *results);
  TFE_Op *op = results ? op_from_call(call, call->device, custom->context) : NULL;
  if (!op) return false;
  int count = call->output_count;
  memset(results, 0, count * sizeof *results);
  before_blocking();
  custom->callbacks.execute(op, &count, results, status, custom->info);
  TFE_DeleteOp(op);
  if (status_ok(status) && count != call->output_count) {
    fail(status, TF_INTERNAL, "%s gave %d outputs, not %d", device_short_name(call->device), count, call->output_count);
  }
  for (int i = 0; i < call->output_count; i++) {
    call->out[i] = check_dtype(take_returned(results[i], status), call_output_dtype(call, i), call->device, status);
  }
  return status_ok(status);
}

static void delete_info(const TFE_CustomDevice *callbacks, void *info) {
  before_blocking();
  if (callbacks->delete_device) callbacks->delete_device(info);
}

static void destroy_device(Object *object) {
  CustomDevice *custom = (CustomDevice *)object;
  delete_info(&custom->callbacks, custom->info);
}

// Gives the length of the type.
static size_t check_name(const char *name, Status *status) {
  size_t prefix = strlen(DEVICE_NAME_PREFIX), type = 0, digits = 0;
  if (name && strlen(name) < sizeof(((Device *)0)->name) && strncmp(name, DEVICE_NAME_PREFIX, prefix) == 0) {
    while (isalnum((unsigned char)name[prefix + type]) || name[prefix + type] == '_') type++;
    if (name[prefix + type] == ':') digits = strspn(name + prefix + type + 1, "0123456789");
  }
  if (type > 0 && digits > 0 && !name[prefix + type + 1 + digits]) return type;
  invalid(status, "a device is named like " DEVICE_NAME_PREFIX "TYPE:0, in at most 127 characters, and not '%.200s'",
          name ? name : "");
  return 0;
}

static bool check_callbacks(const TFE_CustomDevice *callbacks, Status *status) {
  if (callbacks->version != TFE_CUSTOM_DEVICE_VERSION) {
    return invalid(status, "the custom device's version is %d, not %d", callbacks->version, TFE_CUSTOM_DEVICE_VERSION);
  }
  return (callbacks->copy_tensor_to_device && callbacks->copy_tensor_from_device && callbacks->execute) ||
         invalid(status, "a custom device needs execute and both copy functions");
}

static CustomDevice *device_new(const char *name, size_t type_length, Status *status) {
  static CustomDevice *_Atomic latest;
  CustomDevice *custom = allocation_fails() ? NULL : calloc(1, sizeof *custom);
  if (!custom) {
    fail_no_memory(status, sizeof *custom);
    return NULL;
  }
  object_init(&custom->object, destroy_device);
  custom->previous = atomic_exchange(&latest, custom);
  strcpy(custom->device.name, name);
  memcpy(custom->type, name + strlen(DEVICE_NAME_PREFIX), type_length);
  custom->device.interface = &custom->interface;
  custom->device.owner = &custom->object;
  custom->interface = (DeviceInterface){.type = custom->type,
                                        .copy = custom_copy,
                                        .run = custom_run,
                                        .claims = custom_claims,
                                        .send = custom_send,
                                        .fetch = custom_fetch,
                                        .measure = custom_tensor_measure};
  return custom;
}

void TFE_RegisterCustomDevice(TFE_Context *handle, TFE_CustomDevice callbacks, const char *name, void *info,
                              TF_Status *status) {
  API_BEGIN(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  size_t type_length = context && check_callbacks(&callbacks, status) ? check_name(name, status) : 0;
  CustomDevice *custom = type_length ? device_new(name, type_length, status) : NULL;
  if (custom) {
    custom->callbacks = callbacks;
    custom->info = info;
    custom->context = handle;
    context_add_device(context, &custom->device, status);
  } else {
    delete_info(&callbacks, info);
  }
  release(custom);
  release(context);
}

bool TFE_IsCustomDevice(TFE_Context *handle, const char *name) {
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, NULL);
  const Device *device = NULL;
  if (context) context_find_device(context, name, &device, NULL);
  release(context);
  return device && device_is_custom(device);
}
