#include "runtime/memory/tensor_handles.h"

#include "base/blocking.h"
#include "base/handle.h"
#include "core/readable.h"
#include "runtime/dispatch/batched.h"
#include "runtime/memory/shared_history.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/variable.h"

Tensor *tensor_value(Tensor *tensor, Status *status) {
  return tensor->form == TENSOR_SPARSE ? sparse_read(tensor, status) : stored_value(tensor, status);
}

static void (*_Atomic tensor_hook)(TFE_TensorHandle *);

void set_tensor_hook(void (*hook)(TFE_TensorHandle *)) { atomic_store(&tensor_hook, hook); }

TFE_TensorHandle *tensor_handle_new(Tensor *tensor, Status *status) {
  TFE_TensorHandle *handle = handle_new(HANDLE_TENSOR, tensor, status);
  if (handle) OBSERVE(handle_made, handle);
  void (*hook)(TFE_TensorHandle *) = atomic_load_explicit(&tensor_hook, memory_order_acquire);
  if (UNLIKELY(hook) && handle) {
    before_blocking();
    hook(handle);
  }
  return handle;
}

static bool is_behind(const Tensor *tensor) {
  return tensor->form == TENSOR_ALIAS && tensor->node && tensor->rewrites != ((Storage *)tensor->payload)->rewrites;
}

// Takes over the reference to `alias`.
static __attribute__((noinline)) Tensor *catch_up(const TFE_TensorHandle *handle, Tensor *alias, Status *status) {
  Tensor *current = alias_caught_up(alias, status);
  if (current) handle_replace(handle, alias, current);
  release(alias);
  return current;
}

// Takes over the reference to what the handle named a moment ago.
static Tensor *put_to_use(const TFE_TensorHandle *handle, Tensor *tensor, Status *status) {
  if (tensor && UNLIKELY(is_behind(tensor))) tensor = catch_up(handle, tensor, status);
  if (tensor) OBSERVE(handle_used, handle, tensor);
  return unless_stopped(tensor, status);
}

Tensor *handle_tensor(const TFE_TensorHandle *handle, Status *status) {
  return put_to_use(handle, handle_acquire(HANDLE_TENSOR, handle, status), status);
}

static __attribute__((noinline)) Tensor *value_in_use(const TFE_TensorHandle *handle, Tensor *named, Status *status) {
  Tensor *tensor = put_to_use(handle, named, status), *value = tensor ? tensor_value(tensor, status) : NULL;
  release(tensor);
  return value;
}

__attribute__((always_inline)) inline Tensor *handle_value(const TFE_TensorHandle *handle, Status *status) {
  Tensor *tensor = handle_acquire(HANDLE_TENSOR, handle, status);
  return LIKELY(!tensor || (tensor->form == TENSOR_VALUE && !observer)) ? tensor : value_in_use(handle, tensor, status);
}

Tensor *handle_differentiable_value(const TFE_TensorHandle *handle, Status *status) {
  Tensor *value = handle_value(handle, status);
  if (!value || value->dtype != TF_RESOURCE) return value;
  Variable *variable = variable_of(value, status);
  Tensor *current = variable ? variable_read(variable, status) : NULL;
  release(value);
  return current;
}

Tensor *handle_readable(const TFE_TensorHandle *handle, Status *status) {
  return make_readable(handle_value(handle, status), status);
}

Tensor *handle_alias(const TFE_TensorHandle *handle, Status *status) {
  for (;;) {
    Tensor *tensor = handle_tensor(handle, status);
    if (!tensor || tensor->form == TENSOR_ALIAS || tensor->form == TENSOR_VARIABLE) return tensor;
    if (is_batched(tensor)) return tensor;  // nothing writes to it, so its views need no storage
    Tensor *alias = tensor->form == TENSOR_SPARSE ? sparse_make_dense(tensor, status) : first_alias(tensor, status);
    bool settled = !alias || handle_replace(handle, tensor, alias);
    release(tensor);
    if (settled) return alias;
    release(alias);
  }
}

TFE_TensorHandle *handle_share(const TFE_TensorHandle *handle, Status *status) {
  Tensor *tensor = handle_tensor(handle, status);
  Tensor *alias = tensor && tensor->form != TENSOR_SPARSE ? handle_alias(handle, status) : retain(tensor);
  Tensor *twin = alias ? tensor_clone(alias, status) : NULL;
  if (twin && twin->form == TENSOR_ALIAS) OBSERVE(alias_made, twin, alias, NULL);
  release(tensor);
  release(alias);
  return tensor_handle_new(twin, status);
}

Tensor *handle_expose(const TFE_TensorHandle *handle, Parting parting, Status *status) {
  OBSERVE(stop, "it shares a tensor's memory with another library");
  Tensor *plain = handle_tensor(handle, status);
  if (!plain) return NULL;
  if (!check_in_host_memory(plain, status) || (plain->form == TENSOR_VALUE && !buffer_wait(plain->buffer, status))) {
    release(plain);
    return NULL;
  }
  if (plain->form == TENSOR_VALUE && parting == PART_FROM_SNAPSHOTS && buffer_expose(plain->buffer)) return plain;
  release(plain);

  Tensor *tensor = handle_alias(handle, status), *value = NULL;
  if (!tensor) return NULL;
  if (tensor->form == TENSOR_ALIAS) {
    value = alias_expose(tensor, parting, status);
  } else {
    Tensor *current = tensor_value(tensor, status);
    if (current && (value = tensor_copy(current, status))) value->buffer->exposures++;
    release(current);
  }
  release(tensor);
  return value;
}
