// A convolution as a contraction: a row for each output pixel, and a term for each tap and input channel.
#pragma once

#include "cpu/windows/contraction.h"
#include "cpu/windows/operands.h"
#include "cpu/windows/padded_images.h"

// It has no filter and no result yet.
Contraction over_patches(const Window *window, DType dtype, const Images *images);
// The whole forward pass. `input` holds data->input, and any padded copy belongs to the frame.
bool forward_contraction(Frame *frame, const Convolution *data, const Tensor *input, Contraction *contraction);
