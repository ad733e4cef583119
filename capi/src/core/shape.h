// Shapes and axes.
#pragma once

#include "base/common.h"
#include "base/status.h"

enum { MAX_RANK = PT_MAX_RANK };

// A shape under construction, or any short list of integers such as axes.
typedef struct {
  int rank;
  int64_t dims[MAX_RANK];
} Shape;

// "[2, 3]", for messages: dims_text(rank, dims).text
typedef struct {
  char text[256];
} ShapeText;
ShapeText dims_text(int rank, const int64_t *dims);

// The number of elements. Refuses negative dimensions, too many of them, and products past PT_MAX_ELEMENTS.
bool shape_size(int rank, const int64_t *dims, int64_t *size, Status *status);
// Widens `shape` so that `dims` broadcasts to it.
bool shape_broadcast(Shape *shape, int rank, const int64_t *dims, Status *status);
// The bytes that a layout with some elements reaches before its first element, and from there on.
bool measure_span(int element_bytes, int rank, const int64_t *dims, const int64_t *strides, int64_t *before,
                  int64_t *after, Status *status);
// Maps an axis in [-rank, rank) to [0, rank).
bool normalize_axis(int64_t axis, int rank, int *normalized, Status *status);

static inline bool dims_equal(int rank, const int64_t *dims, int other_rank, const int64_t *other_dims) {
  if (rank != other_rank) return false;
  for (int i = 0; i < rank; i++) {
    if (dims[i] != other_dims[i]) return false;
  }
  return true;
}

// The product of dims[begin..end) of a valid shape.
static inline int64_t dims_product(const int64_t *dims, int begin, int end) {
  int64_t product = 1;
  for (int i = begin; i < end; i++) product *= dims[i];
  return product;
}

static inline void shape_set(Shape *shape, int rank, const int64_t *dims) {
  shape->rank = rank;
  for (int i = 0; i < rank; i++) shape->dims[i] = dims[i];
}
