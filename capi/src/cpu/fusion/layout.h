// How the elements of an operand lie in memory, in the row-major order of the shape that it is read as.
#pragma once

#include "core/tensor.h"

enum { LAYOUT_MAX_RANK = 5 };

typedef struct {
  int64_t length, step;  // the step is in bytes
} Dimension;

// Dimensions are merged where they can be, and stored innermost first. The unused ones have length 1 and step 0.
typedef struct {
  int rank, item_bytes;
  Dimension dims[LAYOUT_MAX_RANK];
} Layout;

// `x`, broadcast to the shape of `like`. False if that takes too many dimensions.
bool layout_of(Layout *layout, const Tensor *x, const Tensor *like);

static inline bool layout_is_dense(const Layout *layout) {
  return layout->rank == 0 || (layout->rank == 1 && layout->dims[0].step == layout->item_bytes);
}

static inline bool layout_is_uniform(const Layout *layout) { return layout->rank <= 1 && layout->dims[0].step == 0; }

int64_t layout_size(const Layout *layout);

// The most rows into which both the layout and the dense block that it reads can be cut, so that each row reads only
// its own.
int64_t layout_rows(const Layout *layout, int64_t offset, int64_t block_bytes);

// In bytes from the first element.
int64_t layout_locate(const Layout *layout, int64_t position);
// Copies `count` elements, from `position` on, to adjacent places.
void layout_gather(char *to, const char *from, const Layout *layout, int64_t position, int64_t count);
