// A variant is a scalar that stands for a counted, immutable *payload*, such as a list of tensors.
#pragma once

#include "core/tensor.h"

struct Frame;

// The first member of each kind of payload. Its destructor tells the kinds apart.
typedef struct {
  Object object;
  // Its dtype and shape describe the tensors that the payload holds, and it is NULL before the first. It is part of
  // the variant's layout, so a plan that holds for one variant holds for the next.
  Tensor *item_layout;
  bool is_followed;  // it holds tensors with their histories, which gradients may follow
  // StopGradient of its variant, or NULL if that gives the same payload.
  Tensor *(*stop_gradient)(struct Frame *frame, Tensor *variant);
} Payload;

// NULL unless the tensor is a variant that has one.
static inline Payload *payload_of(const Tensor *tensor) {
  bool has_one = tensor->dtype == TF_VARIANT && tensor->form == TENSOR_VALUE && !tensor->buffer->borrowed;
  return has_one ? tensor->buffer->owner : NULL;
}

static inline bool holds_followed(const Tensor *tensor) {
  return payload_of(tensor) && payload_of(tensor)->is_followed;
}

// Also of a TENSOR_META that stands for a variant's layout.
static inline Tensor *item_layout_of(const Tensor *tensor) {
  if (tensor->dtype == TF_VARIANT && tensor->form == TENSOR_META) return (Tensor *)tensor->payload;
  return payload_of(tensor) ? payload_of(tensor)->item_layout : NULL;
}

static inline bool same_item_layout(const Tensor *a, const Tensor *b) {
  const Tensor *first = item_layout_of(a), *second = item_layout_of(b);
  return first == second || (first && second && first->dtype == second->dtype && same_shape(first, second));
}
