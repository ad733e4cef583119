// Runs a chain of cheap arithmetic with its running result in vector registers, a strip of elements at a time. Loops
// over whole tiles would store and load each result, and would leave memory idle while they did.
#pragma once

#include "base/isa.h"
#include "core/dtype.h"

// Each operand lies at a fixed distance from one of a table of addresses.
typedef struct {
  int32_t base, offset;
} Location;

// Each does exactly what the scalar function of that name does. The running result is its first argument, or in a
// form that is SWAPPED, the second.
#define EACH_UNARY_LINK(X) X(NEG) X(ABS) X(SQUARE) X(RELU) X(RELU6)
#define EACH_BINARY_LINK(X) \
  X(LOAD)                   \
  X(ADD) X(MUL) X(SUB) X(SUB_SWAPPED) X(DIV) X(DIV_SWAPPED) X(MAXIMUM) X(MAXIMUM_SWAPPED) X(MINIMUM) X(MINIMUM_SWAPPED)

// These first multiply their operand by a number, which is the operand of the next link.
#define EACH_SCALED_LINK(X) X(ADD) X(SUB) X(SUB_SWAPPED)

// A binary link is followed by its form for an operand that is one number for a whole run.
#define UNARY_LINK_KIND(name) LINK_##name,
#define BINARY_LINK_KINDS(name) LINK_##name, LINK_##name##_NUMBER,
#define SCALED_LINK_KIND(name) LINK_##name##_SCALED,
typedef enum {
  LINK_END,
  LINK_STORE,
  LINK_STREAM,    // stores past the caches
  LINK_PREFETCH,  // what a later strip will read
  EACH_UNARY_LINK(UNARY_LINK_KIND) EACH_BINARY_LINK(BINARY_LINK_KINDS) EACH_SCALED_LINK(SCALED_LINK_KIND)
} LinkKind;

enum { CHAIN_STRIP_BYTES = 1024 };  // at most

typedef struct {
  int16_t kind;
  int16_t moves;  // -1, or 0 for an operand that holds just the strip at hand
  int32_t pitch;  // in bytes, from one run of the operand to the next
  Location location;
} Link;

// Follows the links up to LINK_END, for `runs` runs of `length` elements. It may compute an element twice, so it must
// not store over an input.
typedef void ChainLoop(const Link *links, char *const *bases, int64_t runs, int64_t length);

// Fills each of `runs` adjacent runs with the next item.
typedef void SpreadLoop(char *to, const char *from, int64_t from_step, int64_t runs, int64_t length);

// Most entries are NULL.
typedef struct {
  ChainLoop *by_dtype[DTYPE_LIMIT];
  SpreadLoop *spread[16 + 1];  // by the size of an item
} ChainLoops;

DECLARE_SIMD_TABLE(ChainLoops, chain_loops)
