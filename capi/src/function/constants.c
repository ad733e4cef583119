#include "function/constants.h"

#include "base/containers/hash.h"
#include "core/strings.h"
#include "core/variant.h"

enum { SMALL_BYTES = 256 };

bool same_layout(const Tensor *a, const Tensor *b) {
  return a->dtype == b->dtype && same_shape(a, b) && dims_equal(a->rank, a->strides, b->rank, b->strides) &&
         (a->dtype != TF_VARIANT || same_item_layout(a, b));
}

uint64_t hash_layout(const Tensor *tensor) {
  uint64_t hash = hash_word(0, tensor->dtype);
  for (int i = 0; i < tensor->rank; i++) hash = hash_word(hash_word(hash, tensor->shape[i]), tensor->strides[i]);
  return hash;
}

static bool same_strings(const TF_TString *a, const TF_TString *b, int64_t count) {
  for (; count > 0; count--, a++, b++) {
    if (string_size(a) != string_size(b) || memcmp(string_data(a), string_data(b), string_size(a)) != 0) return false;
  }
  return true;
}

bool same_constant(const Tensor *a, const Tensor *b) {
  if (!same_layout(a, b)) return false;
  if (a->data == b->data) return true;
  if (!a->dense || dtype_is_opaque(a->dtype)) return false;
  if (a->dtype == TF_STRING) return same_strings((const TF_TString *)a->data, (const TF_TString *)b->data, a->size);
  return memcmp(a->data, b->data, tensor_bytes(a)) == 0;
}

uint64_t hash_constant(const Tensor *tensor) {
  bool by_value = tensor->dense && tensor_bytes(tensor) <= SMALL_BYTES && tensor->dtype != TF_STRING &&
                  !dtype_is_opaque(tensor->dtype);
  return by_value ? hash_bytes(hash_layout(tensor), tensor->data, tensor_bytes(tensor))
                  : hash_word(hash_layout(tensor), (uintptr_t)tensor->data);
}

Tensor *tensor_layout(const Tensor *tensor, Status *status) {
  Tensor *layout = tensor_clone_as(tensor, TENSOR_META, item_layout_of(tensor), status);
  if (!layout) return NULL;
  tensor_set_identity(layout, 0, NULL, false);
  layout->mark = 0;
  layout->read_only = false;
  return layout;
}

Tensor *dense_layout(const Tensor *tensor, Status *status) {
  Buffer nowhere = {.object.refs = 1, .device = &host_device};
  Tensor *dense = tensor_over(&nowhere, NULL, tensor->dtype, tensor->rank, tensor->shape, NULL, status);
  Tensor *layout = dense ? tensor_layout(dense, status) : NULL;
  release(dense);
  return layout;
}
