// A tensor is an immutable value: once an op has returned it, neither its header nor its elements change, so
// holding a reference is all that a snapshot takes. Aliasing and in-place writes exist only behind handles
// (runtime/memory/storage.h).
#pragma once

#include "core/buffer.h"
#include "core/shape.h"

typedef struct Node Node;

// Rules and kernels only ever see TENSOR_VALUE.
typedef enum {
  TENSOR_VALUE,     // `buffer` holds the elements
  TENSOR_META,      // dtype, shape and identity alone: what a graph keeps of a value that it does not need
  TENSOR_ALIAS,     // behind a handle: `payload` is a Storage, and `offset` stands in for `data`
  TENSOR_VARIABLE,  // behind a handle: `payload` is a Variable, whose current value it stands for
  TENSOR_SPARSE,    // a gradient, or behind a handle: `payload` holds a few of its rows (runtime/memory/sparse.h)
} TensorForm;

struct Tensor {
  Object object;
  DType dtype;
  uint8_t rank;
  uint8_t form;
  bool dense;          // row-major without gaps
  bool read_only : 1;  // a view that refuses in-place writes
  bool tracked : 1;    // backward() follows it: stop_gradient is off
  int64_t size;        // number of elements
  union {
    char *data;  // the element at index zero
    int64_t offset;
  };
  union {
    Buffer *buffer;
    Object *payload;
  };
  const Device *device;
  uint64_t id;        // the value's identity for gradients
  Node *node;         // the recorded op that made it, or NULL
  uint64_t mark;      // see core/observer.h
  uint32_t rewrites;  // of an alias: how many of its storage's recorded writes its history includes
  int64_t *strides;   // in elements; may be zero or negative
  int64_t shape[];
};

// Each function that returns a Tensor gives the caller one reference, or NULL with `status` set.

// Dense and uninitialised.
Tensor *tensor_new(const Device *device, DType dtype, int rank, const int64_t *shape, Status *status);
Tensor *tensor_zeros(const Device *device, DType dtype, int rank, const int64_t *shape, Status *status);
// Elements that lie in `buffer`, which is retained. NULL strides mean dense.
Tensor *tensor_over(Buffer *buffer, char *data, DType dtype, int rank, const int64_t *shape, const int64_t *strides,
                    Status *status);
// Another alias of the same storage, over some of this one's elements, from `offset` elements past its first.
Tensor *tensor_part_of_alias(const Tensor *alias, int64_t offset, int rank, const int64_t *shape,
                             const int64_t *strides, Status *status);
// A tensor that stands for `owner`, a counted object, which is retained. It is never dense, so whatever wants its
// elements asks its device.
Tensor *tensor_opaque(const Device *device, void *owner, DType dtype, int rank, const int64_t *shape, Status *status);
// Another header like `tensor`, identity included, for the caller to adjust before anything else sees it.
Tensor *tensor_clone(const Tensor *tensor, Status *status);
// The same in another form, with `payload` retained.
Tensor *tensor_clone_as(const Tensor *tensor, TensorForm form, void *payload, Status *status);
// The same elements under a new identity, which no gradient follows.
Tensor *tensor_detach(const Tensor *tensor, Status *status);
// A dense copy in memory of its own, with a new identity.
Tensor *tensor_copy(const Tensor *tensor, Status *status);
// The same, keeping the identity.
Tensor *tensor_copy_in_place_of(const Tensor *tensor, Status *status);
// `tensor` itself if it is dense; otherwise a dense copy with the same identity.
Tensor *tensor_dense(Tensor *tensor, Status *status);
// The same value and identity, safe from outsiders' later writes: `tensor` itself, unless its memory is exposed or it
// is a small part of a large buffer.
Tensor *tensor_snapshot(Tensor *tensor, Status *status);

// The first of `count` consecutive unused ids.
uint64_t new_value_ids(int count);
// These change a header that nothing else sees yet.
void tensor_set_identity(Tensor *tensor, uint64_t id, Node *node, bool tracked);
static inline void tensor_take_identity(Tensor *tensor, const Tensor *source) {
  tensor_set_identity(tensor, source->id, source->node, source->tracked);
}

static inline size_t tensor_bytes(const Tensor *tensor) { return (size_t)tensor->size * dtype_size(tensor->dtype); }
static inline bool same_shape(const Tensor *a, const Tensor *b) {
  return dims_equal(a->rank, a->shape, b->rank, b->shape);
}
static inline bool tensor_broadcasts_to(const Tensor *x, const Tensor *target) {
  for (int back = 1; back <= x->rank; back++) {
    int64_t dim = x->shape[x->rank - back];
    if (back > target->rank || (dim != 1 && dim != target->shape[target->rank - back])) return false;
  }
  return true;
}
#define SHAPE_OF(tensor) (dims_text((tensor)->rank, (tensor)->shape).text)

// Whether its elements are exactly one buffer that no outsider can write to, so that sharing it wastes and
// risks nothing.
static inline bool tensor_fills_private_buffer(const Tensor *tensor) {
  return tensor->dense && tensor_bytes(tensor) == tensor->buffer->bytes && !buffer_is_exposed(tensor->buffer);
}

// The same, and it keeps outsiders away from then on.
static inline bool tensor_can_be_shared(const Tensor *tensor) {
  return tensor_fills_private_buffer(tensor) && buffer_freeze(tensor->buffer);
}

// Whether a queued kernel fills it, or has done.
static inline bool tensor_may_be_pending(const Tensor *tensor) {
  return tensor->form == TENSOR_VALUE && tensor->buffer->future;
}

// Whether two indices name one element, as in a broadcast.
static inline bool tensor_repeats_elements(const Tensor *tensor) {
  for (int i = 0; i < tensor->rank; i++) {
    if (tensor->strides[i] == 0 && tensor->shape[i] > 1) return true;
  }
  return false;
}
