#include "runtime/scheduling/context.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/lease.h"
#include "base/memory.h"
#include "core/budget.h"
#include "runtime/scheduling/packed.h"

static void destroy_context(Object *object) {
  Context *context = (Context *)object;
  if (context->scalars) context_clear_scalars(context);
  scratch_free(context->scalars);
  context_clear_bodies(context);
  list_release(&context->named_variables);
  list_release(&context->named_resources);
  list_release(&context->thread_settings);
  id_map_free(&context->random_positions);
  for (int i = 0; i < context->custom_devices.count; i++) release(((Device *)context->custom_devices.items[i])->owner);
  list_clear(&context->custom_devices);
  release(context->functions);
  release(context->executor);
  release(context->budget);
}

Context *context_new(const ContextOptions *options, Status *status) {
  Context *context = object_new_zeroed(sizeof *context, destroy_context, status);
  if (!context) return NULL;
  context->options = *options;
  list_init(&context->named_variables);
  list_init(&context->named_resources);
  list_init(&context->thread_settings);
  list_init(&context->custom_devices);
  if (!(context->executor = executor_new(options->is_async, 0, status)) ||
      (options->memory_limit && !(context->budget = budget_new(options->memory_limit, status))) ||
      !(context->scalars = scratch_array(SCALAR_CACHE_ENTRIES, sizeof *context->scalars, status))) {
    release(context);
    return NULL;
  }
  memset(context->scalars, 0, SCALAR_CACHE_ENTRIES * sizeof *context->scalars);
  context->schedules = options->is_async || options->threads || options->memory_limit;
  return context;
}

const Device *context_device(Context *context, int index) {
  if (index < context->options.cpu_count) return cpu_device(index);
  index -= context->options.cpu_count;
  lock_acquire(&context->lock);
  const Device *device = index < context->custom_devices.count ? context->custom_devices.items[index] : NULL;
  lock_release(&context->lock);
  return device;
}

bool context_add_device(Context *context, const Device *device, Status *status) {
  List *custom = &context->custom_devices;
  bool taken = strcasecmp(device->interface->type, host_device.interface->type) == 0 ||
               strcasecmp(device->interface->type, packed_device.interface->type) == 0;
  lock_acquire(&context->lock);
  for (int i = 0; i < custom->count; i++) taken |= strcasecmp(((Device *)custom->items[i])->name, device->name) == 0;
  bool ok = taken ? fail(status, TF_ALREADY_EXISTS, "the name %s is taken", device_short_name(device))
                  : list_push(custom, (void *)device, status);
  if (ok) retain(device->owner);
  lock_release(&context->lock);
  return ok;
}

static const char *skip_prefix(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

__attribute__((cold)) static bool refuse_device(Context *context, const char *name, Status *status) {
  char available[STATUS_MESSAGE_BYTES / 2] = "";
  const Device *device;
  for (int i = 0; (device = context_device(context, i)); i++) {
    size_t length = strlen(available);
    snprintf(available + length, sizeof available - length, "%s%s", i ? ", " : "", device_short_name(device));
  }
  return invalid(status, "there is no device '%.200s'; the devices are %s", name, available);
}

bool context_find_device(Context *context, const char *name, const Device **device, Status *status) {
  *device = NULL;
  if (!name || !*name) return true;
  static const char *const optional_parts[] = {"/job:localhost", "/job:*",  "/replica:0", "/replica:*",
                                               "/task:0",        "/task:*", "/",          "device:"};
  const char *local = name;
  for (int i = 0; i < COUNT_OF(optional_parts); i++) local = skip_prefix(local, optional_parts[i]);
  if (!*local || strcmp(local, "*") == 0) return true;

  for (int i = 0; (*device = context_device(context, i)); i++) {
    const char *type = (*device)->interface->type;
    bool is_of_type = strncasecmp(local, type, strlen(type)) == 0 && !*skip_prefix(local + strlen(type), ":*");
    if (strcmp(name, (*device)->name) == 0 || strcasecmp(local, device_short_name(*device)) == 0 || is_of_type) {
      return true;
    }
  }
  return refuse_device(context, name, status);
}

Variable *context_variable(Context *context, const Device *device, const PT_HandleData *declared, const char *name,
                           Status *status) {
  List *named = &context->named_variables;
  Variable *variable = NULL;
  lock_acquire(&context->lock);
  for (int i = 0; !variable && i < named->count; i++) {
    if (strcmp(((Variable *)named->items[i])->name, name) == 0) variable = named->items[i];
  }
  if (!variable && (variable = variable_new(device, declared, name, status)) && !list_push(named, variable, status)) {
    release(variable);
    variable = NULL;
  }
  retain(variable);
  lock_release(&context->lock);
  return variable;
}

Resource *context_resource(Context *context, const ResourceKind *kind, const char *name, Status *status) {
  List *named = &context->named_resources;
  Resource *resource = NULL;
  lock_acquire(&context->lock);
  for (int i = 0; !resource && i < named->count; i++) {
    Resource *each = named->items[i];
    if (each->kind == kind && strcmp(each->name, name) == 0) resource = each;
  }
  if (!resource && (resource = resource_of_kind(kind, name, status)) && !list_push(named, resource, status)) {
    release(resource);
    resource = NULL;
  }
  retain(resource);
  lock_release(&context->lock);
  return resource;
}

static void forget(Context *context, List *named, void *object) {
  lock_acquire(&context->lock);
  for (int i = 0; i < named->count; i++) {
    if (named->items[i] != object) continue;
    named->items[i] = named->items[--named->count];
    release(object);  // the caller's resource tensor still holds it
  }
  lock_release(&context->lock);
}

void context_forget_variable(Context *context, Variable *variable) {
  if (variable->name) forget(context, &context->named_variables, variable);
}

void context_forget_resource(Context *context, Resource *resource) {
  if (resource->name) forget(context, &context->named_resources, resource);
}

Tensor *context_scalar(Context *context, const Device *device, DType dtype, const void *element, Status *status) {
  uint64_t bits[2] = {0, 0};
  memcpy(bits, element, dtype_size(dtype));
  // Each lane of threads has its own copy, whose references no other counts.
  uint64_t hash = (bits[0] + 31 * bits[1] + dtype + 64 * device->index + 65537 * thread_lane()) * 0x9e3779b97f4a7c15;
  Tensor *_Atomic *entry = &context->scalars[hash >> 56];

  Tensor *scalar = atomic_load(entry);
  if (scalar && object_try_retain(&scalar->object)) {
    bool found = atomic_load(entry) == scalar && scalar->dtype == dtype && scalar->device == device;
    if (found && memcmp(scalar->data, element, dtype_size(dtype)) == 0) return scalar;
    release(scalar);
  }

  if (!(scalar = tensor_new(device, dtype, 0, NULL, status))) return NULL;
  memcpy(scalar->data, element, dtype_size(dtype));
  buffer_freeze(scalar->buffer);
  buffer_uncount(scalar->buffer);
  release(atomic_exchange(entry, retain(scalar)));
  return scalar;
}

void context_clear_scalars(Context *context) {
  for (int i = 0; i < SCALAR_CACHE_ENTRIES; i++) release(atomic_exchange(&context->scalars[i], NULL));
}

bool context_advance_random(Context *context, uint64_t sequence, uint64_t distance, uint64_t *position,
                            Status *status) {
  lock_acquire(&context->lock);
  void **entry = id_map_insert(&context->random_positions, sequence ? sequence : 1, status);
  if (entry) {
    *position = (uintptr_t)*entry;
    *entry = (void *)(uintptr_t)(*position + distance);
  }
  lock_release(&context->lock);
  return entry != NULL;
}

void context_restart_random(Context *context) {
  lock_acquire(&context->lock);
  id_map_free(&context->random_positions);
  lock_release(&context->lock);
}

void context_clear_bodies(Context *context) {
  for (int i = 0; i < PT_MAX_KEPT_BODIES; i++) {
    lock_acquire(&context->lock);
    Object *body = context->bodies[i];
    context->bodies[i] = NULL;
    lock_release(&context->lock);
    release(body);
  }
}
