// A fusion while it is compiled: ops over numbered values, which have no registers yet.
#pragma once

#include "cpu/fusion/program.h"

enum { NO_VALUE = -1, OP_VALUES = 1 + ELEMENTWISE_MAX_INPUTS };

// Only chains read the last two, where they lie.
typedef enum {
  FORM_ADJACENT,
  FORM_RUNS,     // of adjacent elements, `pitch` bytes apart
  FORM_NUMBERS,  // each stands for a whole run, and they are `pitch` bytes apart
} Form;

// What one tile has of a result or an operand.
typedef struct {
  Location location;  // in the registers, its offset counts from its owner's
  int owner;          // the value that it is a part of, or itself
  int32_t row_bytes;
  Form form;
  int32_t pitch;
  bool is_strip;  // it lives within one chain, and has no rows
  int widened;    // its elements in a wider dtype, if those have been needed
  DType widened_from;
} TileValue;

// The links that do an op: a binary one in either of its forms, and then a unary one. Absent ones are LINK_END.
typedef struct {
  LinkKind binary, swapped, unary;
} Arithmetic;

typedef struct {
  TileOp op;  // without its locations
  union {
    struct {
      int out, in[ELEMENTWISE_MAX_INPUTS];
    };
    int values[OP_VALUES];
  };
  const Arithmetic *arithmetic;  // for TILE_CHAIN, until chains are joined
} DraftOp;

// Each array has room for the most that the steps can need.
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
  const FusionOperand *overwritten;  // as in the group
} Draft;

static inline int add_value(Draft *draft, Location location, int64_t row_bytes) {
  int value = draft->value_count++;
  draft->values[value] = (TileValue){location, value, row_bytes, .widened = NO_VALUE};
  return value;
}

static inline int add_register(Draft *draft, int64_t row_bytes) {
  return add_value(draft, (Location){BASE_REGISTERS, 0}, row_bytes);
}

// Another value in the same tile, `offset` bytes on.
static inline int add_part(Draft *draft, int whole, int64_t offset, int64_t row_bytes) {
  Location location = draft->values[whole].location;
  int part = add_value(draft, (Location){location.base, location.offset + offset}, row_bytes);
  draft->values[part].owner = draft->values[whole].owner;
  return part;
}

// `row_bytes` are those that it touches.
static inline int add_port(Draft *draft, Port port, int64_t row_bytes) {
  draft->ports[draft->port_count] = port;
  return add_value(draft, (Location){BASE_FIRST_PORT + draft->port_count++, 0}, row_bytes);
}

// NULL unless the value is the whole of what a port gives.
static inline const Port *port_of(const Draft *draft, int value) {
  int port = draft->values[value].location.base - BASE_FIRST_PORT;
  return port >= 0 && draft->values[value].owner == value ? &draft->ports[port] : NULL;
}

static inline int emit(Draft *draft, TileOp op, int out, int x, int y, int z) {
  draft->ops[draft->op_count++] = (DraftOp){op, .values = {out, x, y, z}};
  draft->row_cost += draft->values[out].row_bytes;
  return out;
}

static inline int emit_unary(Draft *draft, TileOp op, int out, int x) {
  return emit(draft, op, out, x, NO_VALUE, NO_VALUE);
}

// Translates a group's steps. If the last is a final reduction, it reads `reduced_block`, and only its input is made.
bool draft_lower(Draft *draft, const FusionStep *steps, const int *members, int count, int reduced_block,
                 Status *status);

// NULL unless a chain can do what the loop does.
const Arithmetic *arithmetic_of(ElementLoop *loop, DType dtype);
bool draft_chain(Draft *draft, Status *status);

void draft_free(Draft *draft);
