// Elementary functions without branches or calls, so that loops over them vectorise, and give one answer in
// the vector body and the scalar tail. Each comes as name_f32(float) and name_f64(double):
//
//   vector_math_basics.h   muladd polynomial
//   vector_math_exp.h      exp exp2 expm1 tanh sigmoid sinh cosh erf
//   vector_math_log.h      log log2 log10 log1p asinh acosh atanh
//   vector_math_trig.h     sin cos tan sinc asin acos atan atan2
//   vector_math_power.h    power
//
// A *partial* function gives NaN for the rare arguments that its comment names, and the caller turns to libm
// for those. benchmarks/c/ulp.c measures the errors, which docs/performance.md lists.
#pragma once

#include <math.h>

#include "base/common.h"
#include "core/half.h"

#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
#define HAS_FUSED_MULADD 1
#else
#define HAS_FUSED_MULADD 0
#endif

// A call left in a loop would stop it from vectorising.
#define SCALAR static inline __attribute__((always_inline))

#include "cpu/scalar/vector_math_constants.h"

#define REAL float
#define REAL_BITS uint32_t
#define FRACTION_BITS 23
#define EXPONENT_BIAS 127
#define MATH(name) name##_f32
#define BUILTIN(name) __builtin_##name##f
#include "cpu/scalar/vector_math_template.h"

#define REAL double
#define REAL_BITS uint64_t
#define FRACTION_BITS 52
#define EXPONENT_BIAS 1023
#define MATH(name) name##_f64
#define BUILTIN(name) __builtin_##name
#include "cpu/scalar/vector_math_template.h"
