// What the forward pass of a convolution reads and writes, whichever method computes it.
#pragma once

#include "core/dtype.h"
#include "cpu/epilogue.h"
#include "ops/nn/window.h"

// The arrays are dense.
typedef struct {
  const Window *window;
  DType dtype;  // float32, float64 or int64
  const char *input, *filter;
  char *output;
  Finish finish;             // the op's own bias, and the epilogue's
  const Epilogue *epilogue;  // or NULL
} Convolution;

// The inputs are the images, the filter and perhaps a bias. `epilogue` may be NULL.
static inline Convolution convolution_of(const Window *window, Tensor *const *inputs, int input_count,
                                         const Tensor *output, const Epilogue *epilogue) {
  Convolution data = {window, output->dtype, inputs[0]->data, inputs[1]->data, output->data, .epilogue = epilogue};
  if (epilogue) data.finish = epilogue->finish;
  if (input_count > 2) data.finish.bias = inputs[2]->data;
  return data;
}

// Always returns false.
static inline bool convolution_out_of_memory(Status *status) {
  return fail(status, TF_RESOURCE_EXHAUSTED, "out of memory for a block of a convolution");
}
