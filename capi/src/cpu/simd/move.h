// The loops that copy two-dimensional blocks of plain items.
#pragma once

#include "base/common.h"
#include "base/isa.h"

// The size of the largest plain element.
enum { MAX_ITEM_BYTES = 16 };
// A transposing copy goes tile by tile, each of which reads and writes runs of about this length.
enum { COPY_TILE_SIDE_BYTES = 256, COPY_TILE_BYTES = 16 * 1024 };

// Steps in bytes through a two-dimensional block.
typedef struct {
  int64_t row, column;
} Steps;

typedef void MoveLoop(char *to, Steps to_steps, const char *from, Steps from_steps, int64_t rows, int64_t columns);
// Sets the elements of a row whose mask is true to `item`.
typedef void MaskedFillLoop(char *to, int64_t to_step, const char *mask, int64_t mask_step, int64_t count,
                            const char *item);

// Each is indexed by the logarithm of the item's size.
typedef struct {
  MoveLoop *move[5];
  MaskedFillLoop *fill_masked[5];
} MoveLoops;

DECLARE_SIMD_TABLE(MoveLoops, move_loops)
