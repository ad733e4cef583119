// A convolution whose result only a depthwise one reads, as in MobileNet's blocks. That result is the largest value of
// such a network. Here each thread makes a few rows of it at a time and uses them at once, so they never leave its
// L2 cache. The bits are those of the two kernels.
#pragma once

#include "cpu/windows/operands.h"

// For float32.
bool pairing_pays(const Window *first, const Window *second);
// The first's output and the second's input are not used. The call's first input is the first's.
bool convolve_pair(Call *call, const Convolution *first, const Convolution *second);
