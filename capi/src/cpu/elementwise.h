// The one driver of element-wise loops, for any arity and layout.
#pragma once

#include "cpu/simd/elementwise.h"
#include "runtime/calls/call.h"

enum { ELEMENTWISE_MAX_INPUTS = 3 };

typedef struct {
  ElementLoop *loop;    // NULL stands for a copy
  int arity;            // how many of the call's inputs the loop reads
  bool widens;          // the loop takes and gives 16-bit floats as float32
  bool costly;          // it spends far longer on an element than moving one takes
  const char *refusal;  // the error for when it returns false
  PT_Cause cause;
} Elementwise;

// Fills the call's output from its inputs, which broadcast to it.
bool run_elementwise(Call *call, const Elementwise *work);

// The work that the kernel of `op` will do for such operands, none of them strings. False if it is no element-wise
// loop, may fail, or depends on values that are not known yet.
bool foresee_elementwise(const OpDef *op, const Tensor *first, const Tensor *last, bool last_is_known,
                         const Tensor *out, Elementwise *work);

// Whether walking a row touches a new cache line for each element, when a tiled copy would use the whole of each.
bool is_transposed(const Tensor *x);

// Comparison, concatenation and selection of strings.
bool string_elementwise(Call *call);
