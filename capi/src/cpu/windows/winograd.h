// Winograd's minimal filtering F(2x2, 3x3): 16 multiplications give four outputs of a 3 by 3 convolution, in
// place of 36. Its only factors are 1 and 1/2, so it is about as accurate as the plain sum.
#pragma once

#include "cpu/windows/operands.h"

// Fills the output and returns true, unless the convolution is of another kind or too small to gain, memory is
// short, or a result is not finite: the transforms would turn an infinity into NaN. `transformed` may be NULL.
bool try_winograd(const Convolution *data, const void *transformed);
// Whether it takes this window, for floats.
bool suits_winograd(const Window *window);

// For many convolutions of floats with one filter. The size is 0 unless keeping it transformed pays.
int64_t winograd_filter_bytes(const Window *window, DType dtype);
void winograd_filter(const Window *window, DType dtype, const char *filter, char *transformed);
