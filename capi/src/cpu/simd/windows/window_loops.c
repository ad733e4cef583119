// The loop nests are already laid out for the registers.
#pragma GCC optimize("no-tree-vectorize")

#include "cpu/simd/windows/window_loops.h"

#include <float.h>

#define LANES ((int)(SIMD_BYTES / sizeof(T)))

#define T float
#define LOWEST (-FLT_MAX)
#define NAME(name) name##_f32
#include "cpu/simd/windows/window_template.h"

#define T double
#define LOWEST (-DBL_MAX)
#define NAME(name) name##_f64
#include "cpu/simd/windows/window_template.h"

const WindowLoops SIMD_TABLE(window_loops) = {&kernels_f32, &kernels_f64};
