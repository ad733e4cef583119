// What a fusion is compiled to: ops that each run one loop over a tile of rows.
#pragma once

#include "cpu/elementwise.h"
#include "cpu/fusion/fusion.h"
#include "cpu/fusion/layout.h"
#include "cpu/reductions/reduce_pass.h"
#include "cpu/reductions/reducer.h"
#include "cpu/simd/fusion/chain_loops.h"
#include "cpu/simd/widen.h"

// Each operand lies at a fixed distance from one of a few addresses, which move from tile to tile.
// BASE_DOUBT is no operand's: it is the flag that a mean sets if it is not finite.
enum { BASE_REGISTERS, BASE_CONSTANTS, BASE_PRODUCED, BASE_DOUBT, BASE_FIRST_PORT };

typedef enum {
  TILE_MAP,
  TILE_CHAIN,
  TILE_LINK,  // only in a draft, where they follow their chain
  TILE_CONVERT,
  TILE_COPY,     // of bytes
  TILE_GATHER,   // from a view of a tile
  TILE_LOAD,     // from a view of a whole block
  TILE_SCATTER,  // to every `spacing` bytes
  TILE_FOLD,
  TILE_FIND,
  TILE_DIVIDE,
} Opcode;

typedef struct {
  Opcode opcode;
  int32_t width;  // how many results it gives for each row: elements, or runs of `length`
  Location out, in[ELEMENTWISE_MAX_INPUTS];
  union {
    ElementLoop *map;
    struct {
      ChainLoop *loop;
      int32_t first_link, length;  // a length of 0 makes the tile one run
    } chain;
    Link link;
    ConvertLoop convert;
    int layout;
    struct {
      int32_t length, item_bytes;
      union {
        const FoldLoops *loops;
        int32_t spacing;
        DType dtype;
      };
    } runs;
  };
} TileOp;

// A way into a block. Its rows come in spans, within each of which they are evenly spaced.
typedef struct {
  int block, layout;
  int64_t offset;
  int64_t span;      // in rows
  int32_t width;     // in elements
  int64_t row_step;  // in bytes
  // When a span only repeats its first `period` elements, a tile of them is made once, in the registers at `stage`.
  int32_t period, stage;
} Port;

struct Fusion {
  int64_t rows, tile_rows;
  int64_t row_cost;   // as the bytes that could be read in the same time
  int64_t row_bytes;  // of the widest port
  int op_count, port_count;
  bool is_one_tile;  // and has no stages
  bool streams;      // some stores go past the caches
  size_t register_bytes;
  TileOp *ops;
  Link *links;
  Port *ports;
  Layout *layouts;
  char *constants;
  ReducePass *ending;  // or NULL. It reads what the ops write at BASE_PRODUCED.
  int ending_block;
};
