// Adds up the gradients that reach one value, in time that grows with their own sizes and not with the value's.
#pragma once

#include "autograd/gradient.h"

typedef struct GradientSum GradientSum;  // counted

// Adds a gradient of `value` to `*sum`, which starts as NULL.
bool gradient_sum_add(Frame *frame, GradientSum **sum, Tensor *value, Gradient gradient);
// Whether each gradient so far had a mask. Their sum's mask is the union.
bool gradient_sum_is_masked(const GradientSum *sum);
// The sum, of the value's whole shape. The frame owns its tensors.
Gradient gradient_sum_total(Frame *frame, GradientSum *sum);
