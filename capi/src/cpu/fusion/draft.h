// A fusion while it is compiled: ops over numbered values, which have no registers yet.
#pragma once

#include "cpu/fusion/program.h"

enum { NO_VALUE = -1, OP_VALUES = 1 + ELEMENTWISE_MAX_INPUTS };

// How many elements of a result one item of an operand serves.
typedef enum { SPREAD_NONE, SPREAD_OVER_RUN, SPREAD_OVER_ALL } Spread;

// A tile of adjacent elements.
typedef struct {
  Place place;  // in the registers, its offset counts from its owner's
  int owner;    // the value whose register it lies in, which is usually itself
  int32_t row_bytes;
  bool is_strip;  // it lives within one chain, and has no rows
  int widened;    // its elements in a wider dtype, if those have been needed
  DType widened_from;
} TileValue;

// The links that do an op: a binary one in either of its forms, and then a unary one. Absent ones are LINK_END.
typedef struct {
  LinkKind binary, swapped, unary;
} Arithmetic;

typedef struct {
  TileOp op;  // without its places
  union {
    struct {
      int out, in[ELEMENTWISE_MAX_INPUTS];
    };
    int values[OP_VALUES];
  };
  const Arithmetic *arithmetic;  // for DO_CHAIN, until chains are joined
  Spread spreads[2];
} DraftOp;

// Each array has room for the most that its steps can need.
typedef struct {
  int64_t rows;
  TileValue *values;
  DraftOp *ops;
  Port *ports;
  Layout *layouts;
  char *constants;
  int value_count, op_count, port_count, layout_count, link_count, constant_bytes;
  int64_t row_cost;
  bool outgrows_caches;
} Draft;

// Translates a group's steps. If the last is a final reduction, it reads `reduced_block`, and only its input is made.
bool draft_lower(Draft *draft, const FusionStep *steps, const int *members, int count, int reduced_block,
                 Status *status);
// NULL unless a chain can do what the loop does.
const Arithmetic *arithmetic_of(ElementLoop *loop, DType dtype);
bool draft_chain(Draft *draft, Status *status);

void draft_free(Draft *draft);
