// A fusion while it is compiled: ops over numbered values, which have no registers yet.
#pragma once

#include "cpu/fusion/program.h"

enum { NO_VALUE = -1, OP_VALUES = 1 + ELEMENTWISE_MAX_INPUTS };

// A tile of adjacent elements.
typedef struct {
  Place place;  // in the registers, its offset counts from its owner's
  int owner;    // the value whose register it lies in, which is usually itself
  int32_t row_bytes;
  int widened;  // the same as float32, if that has been needed
} TileValue;

typedef struct {
  TileOp op;  // without its places
  union {
    struct {
      int out, in[ELEMENTWISE_MAX_INPUTS];
    };
    int values[OP_VALUES];
  };
} DraftOp;

// Each array has room for the most that its steps can need.
typedef struct {
  int64_t rows;
  TileValue *values;
  DraftOp *ops;
  Port *ports;
  Layout *layouts;
  char *constants;
  int value_count, op_count, port_count, layout_count, constant_bytes;
  int64_t row_cost;
} Draft;

// Translates a group's steps. If the last is a final reduction, it reads `reduced_block`, and only its input is made.
bool draft_lower(Draft *draft, const FusionStep *steps, const int *members, int count, int reduced_block,
                 Status *status);
void draft_free(Draft *draft);
