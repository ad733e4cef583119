#include "function/references.h"

#include "base/handle.h"
#include "core/variant.h"
#include "runtime/memory/tensor_handles.h"

typedef struct {
  Payload payload;
  TFE_TensorHandle *place;  // a handle of its own, which sees the same writes
} Reference;

static void destroy_reference(Object *object) { handle_delete(HANDLE_TENSOR, ((Reference *)object)->place); }

Tensor *reference_new(const TFE_TensorHandle *place, Status *status) {
  Tensor *alias = handle_alias(place, status);
  Tensor *value = alias ? tensor_new(&host_device, TF_VARIANT, 0, NULL, status) : NULL;
  Reference *reference = value ? object_new_zeroed(sizeof *reference, destroy_reference, status) : NULL;
  if (reference) {
    value->buffer->owner = reference;
    reference->place = handle_new(HANDLE_TENSOR, tensor_clone(alias, status), status);
  }
  if (status_ok(status)) OBSERVE(reference_made, value, alias);
  release(alias);
  if (status_ok(status)) return value;
  release(value);
  return NULL;
}

TFE_TensorHandle *referred_place(const Tensor *value) {
  const Reference *reference = (Reference *)payload_of(value);
  return reference && reference->payload.object.destroy == destroy_reference ? reference->place : NULL;
}
