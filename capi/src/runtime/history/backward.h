// One recorded op, as its gradient function sees it.
#pragma once

#include "runtime/calls/frame.h"

// The function computes with ops in `frame`, so that its work is itself recorded when higher orders are
// wanted. A gradient that it gives may be broadcast in either direction from the input's shape, and have
// another inexact dtype: the backward pass fits it to the input.
struct Backward {
  const OpDef *op;
  const Attr *attrs;
  const struct Callback *callback;  // of a custom gradient
  Frame *frame;
  int input_count, output_count;
  // Every one has its dtype and shape; only those that the record says are saved have elements.
  Tensor **in, **out;
  Tensor **out_grad;  // zeros for an inexact output that nothing used; NULL for the other dtypes, and in control flow
  uint32_t unused;    // bit i is set when out_grad[i] is such zeros, for the first 32 outputs
  const bool *wanted;
  Tensor **in_grad;  // to set where wanted; NULL means no dependence
};

// What an op's gradient does with a mask (autograd/gradient.h). capi/ops/spec.py describes each.
typedef enum { MASK_ENDS, MASK_PASSES, MASK_MOVES, MASK_STARTS } MaskRule;
extern const MaskRule mask_rules[OP_COUNT];
