// One pass of the reducer.
#pragma once

#include "cpu/iterator.h"
#include "cpu/simd/reductions/fold.h"

typedef enum {
  YIELD_TOTAL,
  YIELD_MEAN,
  YIELD_INDEX,  // of the first extreme, along a single axis that is not empty
} Yield;

enum { PASS_INPUT, PASS_OUTPUT };

// Computes the elements of a dense input as they are needed. Each thread opens a state of its own.
typedef struct Producer {
  int64_t cost;                              // of an element, as the bytes that could be read in that time
  void *(*open)(struct Producer *producer);  // NULL on failure, which the producer notes
  void (*produce)(void *state, char *to, int64_t begin, int64_t count);
  void (*close)(void *state);
  atomic_bool is_doubtful;  // a mean is not finite
} Producer;

typedef struct {
  Fold fold;
  Yield yield;
  DType in_dtype, out_dtype;
  int64_t folded_count;  // how many elements of the tensor go into one result

  Iterator others;            // every dimension but the one that is reduced, over PASS_INPUT and PASS_OUTPUT
  int64_t length, step;       // of the reduced dimension; the step is in bytes
  const int64_t *in_indices;  // where the input's totals came from, after an earlier pass for YIELD_INDEX
  Producer *producer;         // or NULL. With one, the input's addresses count from it and are never read.
  atomic_bool *is_doubtful;   // NULL, or the producer's

  // Set by pass_prepare.
  const FoldLoops *loops;
  bool widens;
  bool by_rows;     // the reduced dimension has the shortest step
  int64_t repeats;  // how many narrow rows are read as one
  int64_t block, blocks;

  // Laid out as [blocks][others.size]. NULL in the last pass, which writes to PASS_OUTPUT.
  char *partials;
  int64_t *partial_indices;
} ReducePass;

// The loops that fold `dtype`, or else those of its wide dtype.
const FoldLoops *fold_loops(Fold fold, DType dtype, bool *widens);
// Returns whether the quotients are finite.
bool divide_totals(DType dtype, void *totals, int64_t count, int64_t divisor);
// Turns totals into results, in place or in `spare`, and returns which. `spare` has room for as many totals.
void *finish_totals(const ReducePass *pass, void *totals, int64_t count, void *spare);

void pass_prepare(ReducePass *pass);
void pass_run(const ReducePass *pass);

// Orders dimensions from the innermost outwards. A broadcast one is the outermost.
static inline uint64_t step_order(int64_t step) { return (uint64_t)(step < 0 ? -step : step) - 1; }
