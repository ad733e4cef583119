// The vectors are spelt out, and the other loops are too short for any.
#pragma GCC optimize("no-tree-vectorize", "no-unswitch-loops", "no-peel-loops", "no-split-loops", "no-split-paths")

#include "cpu/simd/linear/factor_loops.h"

#include <float.h>
#include <math.h>

#include "cpu/simd/lanes.h"

#define T float
#define Bits int32_t
#define MATH(name) name##f
#define LEAST_SQUARES (FLT_MIN / FLT_EPSILON / FLT_EPSILON)
#define NAME(name) name##_f32
#include "cpu/simd/linear/factor_template.h"

#define T double
#define Bits int64_t
#define MATH(name) name
#define LEAST_SQUARES (DBL_MIN / DBL_EPSILON / DBL_EPSILON)
#define NAME(name) name##_f64
#include "cpu/simd/linear/factor_template.h"

const FactorLoops SIMD_TABLE(factor_loops) = {
    {eliminate_f32, substitute_f32, negate_f32, cholesky_f32, reflect_f32, expand_f32, join_reflections_f32},
    {eliminate_f64, substitute_f64, negate_f64, cholesky_f64, reflect_f64, expand_f64, join_reflections_f64},
};
