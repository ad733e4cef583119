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

typedef struct {
  Ints strides, dilations;
  const char *padding;
  Ints paddings;
} Geometry;

static inline Geometry geometry_of(const Step *convolution) {
  return (Geometry){ATTR_INTS(convolution, strides), ATTR_INTS(convolution, dilations), ATTR(convolution, padding).text,
                    ATTR_INTS(convolution, explicit_paddings)};
}

static inline Tensor *convolve(Frame *frame, Tensor *x, Tensor *weight, Tensor *bias, Geometry g) {
  return bias ? op_ConvolveWithBias(frame, x, weight, bias, g.strides, g.dilations, g.padding, g.paddings)
              : op_Convolve(frame, x, weight, g.strides, g.dilations, g.padding, g.paddings);
}

static inline Tensor *multiply(Frame *frame, Tensor *x, Tensor *weight, Tensor *bias) {
  return bias ? op_Linear(frame, x, weight, bias, false) : op_MatrixProduct(frame, x, weight);
}
