// Moving elements, for every dtype and layout. Strings are copied deeply, over cells that already hold
// strings.
#pragma once

#include <string.h>

#include "core/tensor.h"
#include "cpu/simd/copy_bytes.h"
#include "cpu/simd/move.h"

// The least that is worth giving to another thread.
enum { COPY_GRAIN_BYTES = 128 * 1024 };
// Copies `from`, broadcast to the shape of `to`, on the thread pool. The two do not overlap.
bool copy_tensor(Tensor *to, const Tensor *from, Status *status);
// Starts the kernel of an op that `updates`: copies its input to its output, unless it runs in place.
static inline bool copy_unless_same(Tensor *to, const Tensor *from, Status *status) {
  return to == from || copy_tensor(to, from, status);
}
// Sets every element of a dense tensor of plain items, on the thread pool.
void fill_tensor(Tensor *to, const void *item);
// Copies adjacent elements. False when a string cannot be allocated.
bool copy_elements(DType dtype, void *to, const void *from, int64_t count);
// Copies a block of plain items of 1, 2, 4, 8 or 16 bytes.
void copy_block(char *to, Steps to_steps, const char *from, Steps from_steps, int64_t rows, int64_t columns,
                int item_bytes);
