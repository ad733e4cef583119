// The product of complex numbers as Mul forms it. C's own makes a call for each NaN, to recover infinities.
#pragma once

#include "cpu/scalar/vector_math.h"

// Given a subtraction here, GCC would fuse it in a vector body alone, whatever its flags say.
#define DEFINE_COMPLEX_PRODUCT(name, Part, suffix)                                                  \
  ALWAYS_INLINE Part _Complex name(Part _Complex x, Part _Complex y) {                              \
    Part a = __real__ x, b = __imag__ x, c = __real__ y, d = __imag__ y;                            \
    return __builtin_complex(a * c + b * flip_sign_##suffix(d, sign_mask_##suffix), a * d + b * c); \
  }

DEFINE_COMPLEX_PRODUCT(times_c64, float, f32)
DEFINE_COMPLEX_PRODUCT(times_c128, double, f64)

#undef DEFINE_COMPLEX_PRODUCT

// For a running product of any type.
#define TIMES(total, x) \
  _Generic(total, float _Complex: times_c64(total, x), double _Complex: times_c128(total, x), default: (total) * (x))
