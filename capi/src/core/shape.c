#include "core/shape.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

ShapeText dims_text(int rank, const int64_t *dims) {
  enum { ROOM_FOR_ONE_MORE = 32 };
  ShapeText shape = {"["};
  size_t length = 1;
  int shown = 0;
  for (; shown < rank && length + ROOM_FOR_ONE_MORE < sizeof shape.text; shown++) {
    length += sprintf(shape.text + length, "%s%" PRId64, shown ? ", " : "", dims[shown]);
  }
  strcpy(shape.text + length, shown < rank ? ", ...]" : "]");
  return shape;
}

static __attribute__((cold, noinline)) bool refuse_shape(int rank, const int64_t *dims, int axis, Status *status) {
  if (dims[axis] < 0) return invalid(status, "shape %s has a negative dimension", dims_text(rank, dims).text);
  return invalid(status, "shape %s is too large: the limit is 2^56 elements", dims_text(rank, dims).text);
}

inline bool shape_size(int rank, const int64_t *dims, int64_t *size, Status *status) {
  if (rank < 0 || rank > MAX_RANK) return invalid(status, "rank %d is outside the limits, 0 to %d", rank, MAX_RANK);
  int64_t product = 1;
  bool empty = false;
  for (int i = 0; i < rank; i++) {
    if (UNLIKELY(dims[i] == 0)) {
      empty = true;
    } else if (dims[i] < 0 || __builtin_mul_overflow(product, dims[i], &product) || product > PT_MAX_ELEMENTS) {
      return refuse_shape(rank, dims, i, status);
    }
  }
  *size = empty ? 0 : product;
  return true;
}

bool shape_broadcast(Shape *shape, int rank, const int64_t *dims, Status *status) {
  for (int mine = shape->rank - 1, theirs = rank - 1; mine >= 0 && theirs >= 0; mine--, theirs--) {
    if (shape->dims[mine] != dims[theirs] && shape->dims[mine] != 1 && dims[theirs] != 1) {
      return invalid(status, "shapes %s and %s do not broadcast", dims_text(shape->rank, shape->dims).text,
                     dims_text(rank, dims).text);
    }
  }
  int result_rank = rank > shape->rank ? rank : shape->rank;
  for (int back = 1; back <= result_rank; back++) {
    int64_t mine = back <= shape->rank ? shape->dims[shape->rank - back] : 1;
    shape->dims[result_rank - back] = mine == 1 && back <= rank ? dims[rank - back] : mine;
  }
  shape->rank = result_rank;
  return true;
}

bool normalize_axis(int64_t axis, int rank, int *normalized, Status *status) {
  if (axis < -rank || axis >= rank) {
    return fail_because(status, PT_CAUSE_AXIS, "axis %" PRId64 " is out of range for rank %d", axis, rank);
  }
  *normalized = (int)(axis < 0 ? axis + rank : axis);
  return true;
}

bool measure_span(int element_bytes, int rank, const int64_t *dims, const int64_t *strides, int64_t *before,
                  int64_t *after, Status *status) {
  *before = 0;
  *after = element_bytes;
  for (int i = 0; i < rank; i++) {
    int64_t reach;
    if (__builtin_mul_overflow(strides[i], (dims[i] - 1) * element_bytes, &reach) ||
        (reach < 0 ? __builtin_sub_overflow(*before, reach, before) : __builtin_add_overflow(*after, reach, after))) {
      return invalid(status, "strides %s are too large", dims_text(rank, strides).text);
    }
  }
  return true;
}
