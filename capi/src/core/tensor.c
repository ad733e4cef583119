#include "core/tensor.h"

#include <string.h>

#include "base/thread_cache.h"
#include "core/observer.h"

enum { ID_BATCH = 4096 };

uint64_t new_value_ids(int count) {
  static _Atomic uint64_t unclaimed = 1;
  ThreadCache *cache = thread_cache();
  if (UNLIKELY(!cache || count > ID_BATCH)) return atomic_fetch_add(&unclaimed, count);
  if (UNLIKELY(cache->next_id + count > cache->id_limit)) {
    cache->next_id = atomic_fetch_add(&unclaimed, ID_BATCH);
    cache->id_limit = cache->next_id + ID_BATCH;
  }
  cache->next_id += count;
  return cache->next_id - count;
}

static void destroy_tensor(Object *object) {
  Tensor *tensor = (Tensor *)object;
  release(tensor->payload);
  release(tensor->node);
}

static size_t header_bytes(int rank) { return sizeof(Tensor) + 2 * rank * sizeof(int64_t); }

// A header with no elements yet, for `size` of them. NULL strides mean dense.
ALWAYS_INLINE Tensor *header_of_size(const Device *device, DType dtype, int rank, const int64_t *shape,
                                     const int64_t *strides, int64_t size, Status *status) {
  Tensor *tensor = object_new(header_bytes(rank), destroy_tensor, status);
  if (!tensor) return NULL;
  tensor->dtype = dtype;
  tensor->rank = rank;
  tensor->form = TENSOR_VALUE;
  tensor->read_only = tensor->tracked = false;
  tensor->size = size;
  tensor->buffer = NULL;
  tensor->device = device;
  tensor->id = new_value_ids(1);
  tensor->node = NULL;
  tensor->mark = tensor->rewrites = 0;
  tensor->strides = tensor->shape + rank;
  bool dense = true;
  for (int64_t i = rank - 1, stride = 1; i >= 0; stride *= max_i64(shape[i], 1), i--) {
    // Dimensions of one element, and empty tensors, keep the dense strides: nothing steps along them.
    tensor->strides[i] = strides && size && shape[i] > 1 ? strides[i] : stride;
    tensor->shape[i] = shape[i];
    dense &= tensor->strides[i] == stride;
  }
  tensor->dense = dense;
  return tensor;
}

ALWAYS_INLINE Tensor *header_new(const Device *device, DType dtype, int rank, const int64_t *shape,
                                 const int64_t *strides, Status *status) {
  int64_t size = 0;
  return shape_size(rank, shape, &size, status) ? header_of_size(device, dtype, rank, shape, strides, size, status)
                                                : NULL;
}

Tensor *tensor_new(const Device *device, DType dtype, int rank, const int64_t *shape, Status *status) {
  Tensor *tensor = header_new(device, dtype, rank, shape, NULL, status);
  if (!tensor) return NULL;
  if (!(tensor->buffer = buffer_new(device, dtype, tensor_bytes(tensor), status))) {
    release(tensor);
    return NULL;
  }
  tensor->data = tensor->buffer->data;
  return tensor;
}

Tensor *tensor_zeros(const Device *device, DType dtype, int rank, const int64_t *shape, Status *status) {
  Tensor *tensor = tensor_new(device, dtype, rank, shape, status);
  if (!tensor || dtype == TF_STRING || dtype_is_opaque(dtype)) return tensor;
  static const _Alignas(16) char zero_bits[16];
  const Tensor zero = {.dtype = dtype, .dense = true, .size = 1, .data = (char *)zero_bits, .device = &host_device};
  if (device->interface->copy(tensor, &zero, status)) return tensor;
  release(tensor);
  return NULL;
}

Tensor *tensor_over(Buffer *buffer, char *data, DType dtype, int rank, const int64_t *shape, const int64_t *strides,
                    Status *status) {
  Tensor *tensor = header_new(buffer->device, dtype, rank, shape, strides, status);
  if (!tensor) return NULL;
  tensor->buffer = retain(buffer);
  tensor->data = tensor->size ? data : buffer->data;
  return tensor;
}

Tensor *tensor_part_of_alias(const Tensor *alias, int64_t offset, int rank, const int64_t *shape,
                             const int64_t *strides, Status *status) {
  int64_t size = dims_product(shape, 0, rank);
  Tensor *part = header_of_size(alias->device, alias->dtype, rank, shape, strides, size, status);
  if (!part) return NULL;
  part->form = TENSOR_ALIAS;
  part->payload = retain(alias->payload);
  part->offset = size ? alias->offset + offset * dtype_size(alias->dtype) : 0;
  part->read_only = alias->read_only;
  return part;
}

static void release_owner(void *data, size_t bytes, void *owner) { release(owner); }

Tensor *tensor_opaque(const Device *device, void *owner, DType dtype, int rank, const int64_t *shape, Status *status) {
  static char no_elements[1];
  Buffer *buffer = buffer_borrow(device, no_elements, 0, release_owner, owner, status);
  if (!buffer) return NULL;
  retain(owner);
  buffer->exposures = 0;
  buffer->read_only = true;
  Tensor *tensor = tensor_over(buffer, no_elements, dtype, rank, shape, NULL, status);
  if (tensor) tensor->dense = false;
  release(buffer);
  return tensor;
}

Tensor *tensor_clone_as(const Tensor *tensor, TensorForm form, void *payload, Status *status) {
  Tensor *clone = object_new(header_bytes(tensor->rank), destroy_tensor, status);
  if (!clone) return NULL;
  memcpy(&clone->object + 1, &tensor->object + 1, sizeof(Tensor) - sizeof(Object));
  for (int i = 0; i < 2 * tensor->rank; i++) clone->shape[i] = tensor->shape[i];
  clone->strides = clone->shape + clone->rank;
  clone->form = form;
  clone->payload = retain(payload);
  if (form == TENSOR_META) clone->data = NULL;
  retain(clone->node);
  return clone;
}

Tensor *tensor_clone(const Tensor *tensor, Status *status) {
  return tensor_clone_as(tensor, tensor->form, tensor->payload, status);
}

Tensor *tensor_detach(const Tensor *tensor, Status *status) {
  Tensor *detached = tensor_clone(tensor, status);
  if (!detached) return NULL;
  tensor_set_identity(detached, new_value_ids(1), NULL, false);
  detached->read_only = false;
  return detached;
}

Tensor *tensor_copy(const Tensor *tensor, Status *status) {
  if (dtype_is_opaque(tensor->dtype) && tensor->buffer->owner) return tensor_detach(tensor, status);
  Tensor *copy = tensor_new(tensor->device, tensor->dtype, tensor->rank, tensor->shape, status);
  if (!copy || !tensor->device->interface->copy(copy, tensor, status)) {
    release(copy);
    return NULL;
  }
  OBSERVE(copied, copy, tensor);
  return copy;
}

Tensor *tensor_copy_in_place_of(const Tensor *tensor, Status *status) {
  Tensor *copy = tensor_copy(tensor, status);
  if (copy) tensor_take_identity(copy, tensor);
  return copy;
}

Tensor *tensor_dense(Tensor *tensor, Status *status) {
  return tensor->dense ? retain(tensor) : tensor_copy_in_place_of(tensor, status);
}

// Holding a small part of a large buffer would make the next write to the rest copy all of it.
static bool is_small_part(const Tensor *tensor) {
  enum { LARGE_BUFFER_BYTES = 16 * 1024, SMALL_PART = 8 };
  size_t bytes = tensor->buffer->bytes;
  return bytes >= LARGE_BUFFER_BYTES && tensor_bytes(tensor) <= bytes / SMALL_PART && !tensor->buffer->future;
}

Tensor *tensor_snapshot(Tensor *tensor, Status *status) {
  bool shares = tensor->form != TENSOR_VALUE || (!is_small_part(tensor) && buffer_freeze(tensor->buffer));
  return shares ? retain(tensor) : tensor_copy_in_place_of(tensor, status);
}

void tensor_set_identity(Tensor *tensor, uint64_t id, Node *node, bool tracked) {
  Node *previous = tensor->node;
  tensor->id = id;
  tensor->node = retain(node);
  tensor->tracked = tracked;
  release(previous);
}
