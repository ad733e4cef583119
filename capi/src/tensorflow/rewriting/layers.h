// Convolutions and products, with or without a bias, as the rules take them apart and run them again.
#pragma once

#include "tensorflow/rewriting/rewriter.h"

static inline bool is_convolution(const Step *step) {
  return is_op(step, OP_Convolve) || is_op(step, OP_ConvolveWithBias);
}

static inline bool is_product_by_matrix(const Step *step) {
  return (is_op(step, OP_MatrixProduct) || is_op(step, OP_Linear)) && step->in[1]->rank == 2 &&
         !ATTR(step, transpose_weight).i;
}

// NULL if it has none.
static inline Tensor *bias_of(const Step *layer) { return layer->input_count > 2 ? layer->in[2] : NULL; }

// With the strides and the dilations of `like`.
static inline Tensor *convolve(Frame *frame, const Step *like, Tensor *x, Tensor *weight, Tensor *bias,
                               const char *padding, Ints paddings) {
  Ints strides = ATTR_INTS(like, strides), dilations = ATTR_INTS(like, dilations);
  return bias ? op_ConvolveWithBias(frame, x, weight, bias, strides, dilations, padding, paddings)
              : op_Convolve(frame, x, weight, strides, dilations, padding, paddings);
}

static inline Tensor *multiply(Frame *frame, Tensor *x, Tensor *weight, Tensor *bias) {
  return bias ? op_Linear(frame, x, weight, bias, false) : op_MatrixProduct(frame, x, weight);
}
