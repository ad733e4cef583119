#include "runtime/memory/variable.h"

#include <string.h>

#include "base/memory.h"
#include "core/future.h"
#include "runtime/history/node.h"

static void destroy_variable(Object *object) {
  Variable *variable = (Variable *)object;
  release(variable->value);
  release(variable->leaf);
  scratch_free(variable->name);
}

Variable *variable_new(const Device *device, const PT_HandleData *declared, const char *name, Status *status) {
  Variable *variable = object_new_zeroed(sizeof *variable, destroy_variable, status);
  if (!variable) return NULL;
  variable->dtype = declared->dtype;
  variable->declared = *declared;
  variable->device = device;
  variable->id = new_value_ids(1);
  if (!name) return variable;
  if ((variable->name = scratch_array(strlen(name) + 1, 1, status))) {
    strcpy(variable->name, name);
    return variable;
  }
  release(variable);
  return NULL;
}

Tensor *resource_new(Frame *frame, void *named) {
  Tensor *resource = named ? tensor_new(frame->device, TF_RESOURCE, 0, NULL, frame->status) : NULL;
  if (resource) resource->buffer->owner = retain(named);
  return frame_own(frame, resource);
}

Variable *variable_of(const Tensor *resource, Status *status) {
  bool is_ours = resource->dtype == TF_RESOURCE && !resource->buffer->borrowed;
  Variable *variable = is_ours ? resource->buffer->owner : NULL;
  if (variable && variable->object.destroy == destroy_variable) return variable;
  fail_because(status, PT_CAUSE_DTYPE, "a %s tensor of shape %s names no variable", dtype_name(resource->dtype),
               SHAPE_OF(resource));
  return NULL;
}

static bool fits(const Tensor *value, const PT_HandleData *data) {
  bool ok = value->dtype == data->dtype && (data->num_dims < 0 || data->num_dims == value->rank);
  for (int i = 0; ok && i < data->num_dims; i++) ok = data->dims[i] < 0 || data->dims[i] == value->shape[i];
  return ok;
}

void variable_get_data(Variable *variable, PT_HandleData *data) {
  lock_acquire(&variable->lock);
  const Tensor *value = variable->value;
  *data = variable->declared;
  if (value && !fits(value, data)) memcpy(data->dims, value->shape, (data->num_dims = value->rank) * sizeof(int64_t));
  lock_release(&variable->lock);
}

bool variable_set_data(Variable *variable, const PT_HandleData *data, Status *status) {
  if (!dtype_is_valid(data->dtype))
    return fail_because(status, PT_CAUSE_DTYPE, "dtype %d is not supported", data->dtype);
  if (data->num_dims < -1 || data->num_dims > MAX_RANK) return invalid(status, "a rank cannot be %d", data->num_dims);
  lock_acquire(&variable->lock);
  const Tensor *value = variable->value;
  bool ok = !value || fits(value, data) ||
            invalid(status, "the variable holds a %s value of shape %s, which is not %s of shape %s",
                    dtype_name(value->dtype), SHAPE_OF(value), dtype_name(data->dtype),
                    dims_text(data->num_dims, data->dims).text);
  if (ok) variable->declared = *data;
  if (ok && variable->dtype != data->dtype) variable->dtype = data->dtype;
  lock_release(&variable->lock);
  return ok;
}

static bool check_initialised(const Variable *variable, Status *status) {
  if (variable->value) return true;
  return fail(status, TF_FAILED_PRECONDITION, "the variable %s%sis uninitialised, or has been destroyed",
              variable->name ? variable->name : "", variable->name ? " " : "");
}

Tensor *variable_read(Variable *variable, Status *status) {
  lock_acquire(&variable->lock);
  Tensor *value = check_initialised(variable, status) ? retain(variable->value) : NULL;
  lock_release(&variable->lock);
  return UNLIKELY(observer) && value ? observer->variable_read(variable, value, status) : value;
}

// With the lock held. The old value is safe to drop there, because a variable's memory is never borrowed.
static bool store(Variable *variable, Tensor *value, bool keep_shape, Status *status) {
  if (value->dtype != variable->dtype) {
    return fail_because(status, PT_CAUSE_DTYPE, "cannot assign a %s value to a %s variable", dtype_name(value->dtype),
                        dtype_name(variable->dtype));
  }
  if (keep_shape && variable->value && !same_shape(value, variable->value)) {
    return invalid(status, "cannot assign a value of shape %s to a variable of shape %s", SHAPE_OF(value),
                   SHAPE_OF(variable->value));
  }
  Tensor *own = tensor_can_be_shared(value) ? tensor_detach(value, status) : tensor_copy(value, status);
  if (!own) return false;
  own->device = variable->device;
  buffer_freeze(own->buffer);
  tensor_set_identity(own, variable->id, variable->leaf, variable->tracked);
  release(variable->value);
  __atomic_store_n(&variable->value, own, __ATOMIC_RELAXED);
  return true;
}

bool variable_assign(Variable *variable, Tensor *value, bool keep_shape, Status *status) {
  lock_acquire(&variable->lock);
  bool ok = store(variable, value, keep_shape, status);
  lock_release(&variable->lock);
  return ok;
}

bool variable_lock(Variable *variable, Status *status) {
  lock_acquire(&variable->lock);
  if (check_initialised(variable, status)) return true;
  lock_release(&variable->lock);
  return false;
}

bool variable_is_exclusive(const Variable *variable) {
  const Tensor *value = variable->value;
  return is_unique(value) && is_unique(value->buffer) &&
         (!value->buffer->future || future_succeeded(value->buffer->future));
}

bool variable_store(Variable *variable, Tensor *value, Status *status) { return store(variable, value, true, status); }

void variable_destroy(Variable *variable) {
  lock_acquire(&variable->lock);
  release(variable->value);
  __atomic_store_n(&variable->value, NULL, __ATOMIC_RELAXED);
  lock_release(&variable->lock);
}

bool variable_set_tracked(Variable *variable, bool tracked, Status *status) {
  lock_acquire(&variable->lock);
  if (tracked && !variable->leaf) variable->leaf = node_new_holder(NULL, variable->id, status);
  bool ok = !tracked || variable->leaf;
  if (ok) variable->tracked = tracked;
  ok = ok && (!variable->value || store(variable, variable->value, false, status));
  lock_release(&variable->lock);
  return ok;
}
