#include "runtime/scheduling/packed.h"

#include "base/containers/list.h"
#include "runtime/memory/tensor_handles.h"

static bool refuse_elements(Status *status) {
  return invalid(status, "a packed tensor has no elements of its own: copy it to one of its components' devices");
}

static bool packed_copy(Tensor *to, const Tensor *from, Status *status) { return refuse_elements(status); }

static Tensor *packed_fetch(const Tensor *tensor, const Device *to, Status *status) {
  refuse_elements(status);
  return NULL;
}

static const DeviceInterface packed_interface = {.type = "COMPOSITE", .copy = packed_copy, .fetch = packed_fetch};
const Device packed_device = {.interface = &packed_interface, .name = DEVICE_NAME_PREFIX "COMPOSITE:0"};

typedef struct {
  Object object;
  List components;
} Pack;

static void destroy_pack(Object *object) { list_release(&((Pack *)object)->components); }

static bool check_component(const Pack *pack, const Tensor *value, const Tensor *first, Status *status) {
  if (!value->device->interface->host_memory) return invalid(status, "cannot pack a tensor on %s", value->device->name);
  if (value->dtype != first->dtype || !same_shape(value, first)) {
    return invalid(status, "cannot pack a %s tensor of shape %s with a %s one of shape %s", dtype_name(value->dtype),
                   SHAPE_OF(value), dtype_name(first->dtype), SHAPE_OF(first));
  }
  for (int i = 0; i < pack->components.count; i++) {
    if (((Tensor *)pack->components.items[i])->device != value->device) continue;
    return invalid(status, "cannot pack two tensors on %s", device_short_name(value->device));
  }
  return true;
}

static bool add_component(Pack *pack, Tensor *component, const Tensor *first, Status *status) {
  Tensor *value = tensor_value(component, status), *held = NULL;
  if (value && check_component(pack, value, first, status)) {
    held = component->form == TENSOR_VARIABLE ? tensor_clone(component, status) : tensor_snapshot(value, status);
  }
  if (held && held->form == TENSOR_VARIABLE) held->device = value->device;
  release(value);
  if (held && list_push(&pack->components, held, status)) return true;
  release(held);
  return false;
}

Tensor *packed_new(Tensor *const *components, int count, Status *status) {
  OBSERVE(stop, "it packs tensors");
  Pack *pack = object_new(sizeof *pack, destroy_pack, status);
  if (!pack) return NULL;
  list_init(&pack->components);
  Tensor *first = tensor_value(components[0], status);
  bool ok = first != NULL;
  for (int i = 0; ok && i < count; i++) ok = add_component(pack, components[i], first, status);
  Tensor *packed = ok ? tensor_opaque(&packed_device, pack, first->dtype, first->rank, first->shape, status) : NULL;
  release(first);
  release(pack);
  return packed;
}

static const List *components_of(const Tensor *packed) { return &((Pack *)packed->buffer->owner)->components; }

const Device *packed_first_device(const Tensor *packed) { return ((Tensor *)components_of(packed)->items[0])->device; }

Tensor *unpack(Tensor *tensor, const Device *device, Status *status) {
  if (!is_packed(tensor)) return retain(tensor);
  const List *components = components_of(tensor);
  for (int i = 0; i < components->count; i++) {
    if (((Tensor *)components->items[i])->device == device) return tensor_value(components->items[i], status);
  }
  invalid(status, "the packed input has no component on %s", device_short_name(device));
  return NULL;
}
