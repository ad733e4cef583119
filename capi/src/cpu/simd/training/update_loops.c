#include "cpu/simd/training/update_loops.h"

#include <float.h>
#include <math.h>

#define REAL float
#define MATH(name) name##f
#define LIMIT(name) FLT_##name
#define NAME(name) name##_f32
#include "cpu/simd/training/update_template.h"

#define REAL double
#define MATH(name) name
#define LIMIT(name) DBL_##name
#define NAME(name) name##_f64
#include "cpu/simd/training/update_template.h"

const UpdateLoops SIMD_TABLE(update_loops) = {
    {descent_f32, momentum_f32, adam_f32}, {descent_f64, momentum_f64, adam_f64}, {squares_f32, squares_f64}};
