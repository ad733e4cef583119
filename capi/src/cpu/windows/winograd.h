// Winograd's minimal filtering F(2x2, 3x3): 16 multiplications give four outputs of a 3 by 3 convolution, in
// place of 36. Its only factors are 1 and 1/2, so it is about as accurate as the plain sum.
#pragma once

#include "core/dtype.h"
#include "cpu/simd/windows/window_loops.h"

// Fills data->output and returns true, unless the convolution is of another kind or too small to gain, memory is
// short, or a result is not finite: the transforms would turn an infinity into NaN.
bool try_winograd(const Window *window, DType dtype, const WindowData *data);
// Whether try_winograd takes this window, for floats.
bool suits_winograd(const Window *window);
