// The commonest ends of a layer, which a loop can apply to its sums before it stores them.
#pragma once

#include "base/common.h"

// Each part is optional, and they come in this order. The results have the bits of Mul, Add, Relu and Relu6.
typedef struct {
  const void *scale, *bias;  // an element for each column
  const void *addend;        // laid out as the result is
  float ceiling;             // of a rectifier: infinity for Relu, 6 for Relu6, and 0 for none
} Finish;

static inline bool finish_is_empty(const Finish *finish) {
  return !finish->scale && !finish->bias && !finish->addend && finish->ceiling == 0;
}

// For the part of the result that starts at element `at`, in the given column. An element has `size` bytes.
static inline Finish finish_from(Finish finish, int64_t at, int64_t column, int size) {
  if (finish.scale) finish.scale = (const char *)finish.scale + column * size;
  if (finish.bias) finish.bias = (const char *)finish.bias + column * size;
  if (finish.addend) finish.addend = (const char *)finish.addend + at * size;
  return finish;
}
