// How each family of ops runs once for a whole batch.
#pragma once

#include "runtime/calls/call.h"

// One call, whose `call->in` have the shapes of one example.
typedef struct {
  Call *call;
  Frame *frame;  // for the ops on stacks
  int64_t level, size;
  Tensor **in;       // the stack of each input that is batched at this level, and the others as they are
  Tensor **example;  // outputs with the shapes of one example's
  Tensor **out;      // the stacks, in any shape that has their elements in order
  Attr attrs[OP_MAX_ATTRS];
} Batch;

// Fills `out`. It gives false, with `in` and `attrs` left in any state, if it does not serve this call.
typedef bool BatchRule(Batch *batch);

typedef struct {
  BatchRule *rule;
  uint32_t mapped;  // bit i: the rule lets argument i of the record be batched
} Family;

// Its rule is NULL if the op has no family.
Family family_of(const OpDef *op);
// Whether the op reads only the dtypes and shapes of its inputs.
bool reads_only_layouts(const OpDef *op);

bool is_mapped(const Batch *batch, int input);
// Runs the call's op with the batch's attributes.
bool run_on(Batch *batch, Frame *frame, Tensor **inputs, Tensor **outputs);
