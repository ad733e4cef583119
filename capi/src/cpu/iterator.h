// The one iterator over strided operands that share a (broadcast) shape. It merges the dimensions that it
// can, and hands out two-dimensional panels in row-major order.
//
//   Iterator it;
//   iterator_init(&it, out->rank, out->shape);
//   iterator_add(&it, out);
//   iterator_add(&it, x);
//   iterator_merge(&it);
//   Panel panel;
//   for (panel_seek(&panel, &it, begin, end); panel_next(&panel, &it, limit);) ...
//
// An iterator is read-only once merged, so threads share it and each walk their own range.
#pragma once

#include "core/tensor.h"

enum { ITERATOR_MAX_OPERANDS = 6 };

// Dimensions are stored innermost first, and after merging there are at least two.
typedef struct {
  int rank, operands;
  int64_t size;
  int64_t shape[MAX_RANK];
  int64_t strides[ITERATOR_MAX_OPERANDS][MAX_RANK];  // in bytes: [k][0] steps along a row, [k][1] between rows
  char *data[ITERATOR_MAX_OPERANDS];
} Iterator;

// Either part of one row, or several whole rows.
typedef struct {
  int64_t rows, columns;
  int64_t position;                 // row-major index of its first element
  char *at[ITERATOR_MAX_OPERANDS];  // each operand's first element
  int64_t end, index[MAX_RANK];
} Panel;

void iterator_init(Iterator *it, int rank, const int64_t *shape);
// Adds a tensor that broadcasts to the iterator's shape.
void iterator_add(Iterator *it, const Tensor *tensor);
// Adds memory that has one stride, counted in items of `item_bytes`, for each dimension given to
// iterator_init.
void iterator_add_memory(Iterator *it, void *data, const int64_t *strides, int item_bytes);
// Puts the dimensions in the order of an operand's memory, which the walk then follows.
void iterator_follow(Iterator *it, int operand);
void iterator_swap(Iterator *it, int a, int b);
void iterator_merge(Iterator *it);

// Starts a walk over the elements [begin, end).
void panel_seek(Panel *panel, const Iterator *it, int64_t begin, int64_t end);
// Moves to the next panel of at most `limit` elements. False at the end.
bool panel_next(Panel *panel, const Iterator *it, int64_t limit);
