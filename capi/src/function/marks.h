// The marks by which an observer numbers tensors. Those of other observers, earlier ones included, mean nothing to it.
#pragma once

#include "core/tensor.h"

typedef struct {
  uint64_t serial;
} Marks;

enum { MARK_NUMBER_BITS = 28 };

Marks new_marks(void);

// For a header that nothing else sees yet.
static inline void set_mark(const Marks *marks, Tensor *tensor, int number) {
  tensor->mark = marks->serial << MARK_NUMBER_BITS | (uint64_t)number;
}

// -1 for a tensor that has none of these marks.
static inline int mark_number(const Marks *marks, const Tensor *tensor) {
  return tensor->mark >> MARK_NUMBER_BITS == marks->serial ? (int)(tensor->mark % (1 << MARK_NUMBER_BITS)) : -1;
}
