#include "function/traits.h"

#include "base/memory.h"
#include "function/constants.h"
#include "runtime/history/node.h"
#include "runtime/history/recorder.h"
#include "runtime/memory/shared_history.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/variable.h"

static unsigned gradient_traits(const Tensor *value) {
  Accumulator *accumulator = node_accumulator(value->node, value->id);
  Tensor *grad = accumulator ? accumulator_read(value->node, accumulator) : NULL;
  if (!grad) return 0;
  Tensor *dense = grad->form == TENSOR_SPARSE ? NULL : tensor_value(grad, NULL);
  bool is_special = !dense || dense->node || buffer_is_exposed(dense->buffer);
  release(dense);
  release(grad);
  return HAS_GRADIENT | (is_special ? HAS_SPECIAL_GRADIENT : 0);
}

static unsigned optional_traits(const Tensor *tensor, const Tensor *value, unsigned wanted) {
  static const Recording for_backward = {.for_backward = true};
  unsigned flags = wanted & GRADIENT_TRAITS ? gradient_traits(value) : 0;
  Callback *hook = wanted & HAS_HOOKS ? node_next_hook(value->node, value->id, 0) : NULL;
  release(hook);
  if (hook) flags |= HAS_HOOKS;
  if (wanted & SHARES_WITH_LEAF && !check_unrecorded_write(&for_backward, tensor, NULL)) flags |= SHARES_WITH_LEAF;
  return flags;
}

// A reference to the value that the traits describe, or NULL. Its elements are read only if it has none of its own.
static Tensor *described_value(Tensor *tensor, unsigned *flags, Status *status) {
  if (tensor->form == TENSOR_SPARSE) {
    *flags |= IS_SPARSE;
    return retain(tensor);
  }
  if (tensor->form == TENSOR_VARIABLE) {
    *flags |= IS_VARIABLE;
    return variable_read((Variable *)tensor->payload, NULL);
  }
  Tensor *value = tensor_value(tensor, status);
  Variable *variable = value && value->dtype == TF_RESOURCE ? variable_of(value, NULL) : NULL;
  if (!variable) return value;
  *flags |= IS_RESOURCE;
  Tensor *current = variable_read(variable, NULL);
  release(value);
  return current;
}

bool find_tensor_traits(Tensor *tensor, unsigned wanted, Traits *traits, Status *status) {
  *traits = (Traits){0};
  Tensor *value = traits->layout = tensor ? described_value(tensor, &traits->flags, status) : NULL;
  if (value) {
    if (value->device != &host_device) traits->flags |= IS_ELSEWHERE;
    if (value->tracked) traits->flags |= IS_TRACKED | (value->node->is_leaf ? 0 : HAS_HISTORY);
    if (uses_tape_gradient(value)) traits->flags |= IS_TAPE_GRADIENT;
    if (value->form == TENSOR_VALUE) {
      traits->buffer_bytes = value->buffer->bytes;
      if (buffer_is_exposed(value->buffer)) traits->flags |= IS_EXPOSED;
    }
    if (wanted) traits->flags |= optional_traits(tensor, value, wanted);
  }
  return status_ok(status);
}

bool find_traits(const TFE_TensorHandle *handle, unsigned wanted, Traits *traits, Status *status) {
  Tensor *tensor = handle_tensor(handle, status);
  bool ok = find_tensor_traits(tensor, wanted, traits, status);
  release(tensor);
  return ok;
}

bool traits_drop_elements(Traits *traits, Status *status) {
  Tensor *value = traits->layout;
  traits->layout = value ? tensor_layout(value, status) : NULL;
  release(value);
  return !value || traits->layout;
}

bool same_traits(const Traits *a, const Traits *b) {
  if (a->flags != b->flags || a->buffer_bytes != b->buffer_bytes) return false;
  return a->layout && b->layout ? same_layout(a->layout, b->layout) : a->layout == b->layout;
}

void traits_free(Traits *traits, int count) {
  for (int i = 0; traits && i < count; i++) release(traits[i].layout);
  scratch_free(traits);
}
