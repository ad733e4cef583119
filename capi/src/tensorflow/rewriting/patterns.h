// What the rules look for.
#pragma once

#include "tensorflow/rewriting/rewriter.h"

typedef struct {
  Tensor *by_letter['z' - 'A' + 1];
  const Tensor *moment;  // the first, or NULL
} Bindings;

#define BOUND(bindings, letter) ((bindings).by_letter[(letter) - 'A'])

// Whether the steps that make a float32 tensor are as in a pattern, such as "Mul(x,Sigmoid(Mul(2,x)))". A letter stands
// for the same tensor wherever it occurs, and a capital for a constant. A number is a scalar that is equal to it within
// rounding. The operands of a sum or a product may come in either order. A Moment is a Mean that keeps its axes, and
// all have one shape. The bindings change only if it matches.
bool matches(Tensor *tensor, const char *pattern, Bindings *bindings);

// Whether it is a float32 constant with only values in that range, or with only that value.
bool lies_within(const Tensor *tensor, float low, float high);
bool is_all(const Tensor *tensor, float value);
// Whether it is a float32 constant with no infinity or NaN.
bool is_finite(const Tensor *tensor);
static inline bool is_number(const Tensor *tensor) { return is_finite(tensor) && tensor->size == 1; }
static inline float number_in(const Tensor *tensor) { return *(const float *)tensor->data; }

static inline Tensor *unreshaped(Tensor *x) { return made_by(x, OP_Reshape) ? maker_of(x)->in[0] : x; }
static inline bool is_fused_batch_norm(const Step *step) {
  return is_op(step, OP_FusedBatchNorm) || is_op(step, OP_FusedBatchNormV2) || is_op(step, OP_FusedBatchNormV3);
}

// With its last two axes exchanged.
Tensor *transposed_matrices(Frame *frame, Tensor *x);
// A constant that is broadcast to the shape of `like`, as the vector that repeats every `width` elements of that. NULL
// if there is no such vector.
Tensor *as_channels(Frame *frame, Tensor *constant, const Tensor *like, int64_t width);
