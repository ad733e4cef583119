// Defines the functions of vector_math.h for one precision, and forgets the parameters.

#define POLYNOMIAL(name, x) MATH(polynomial)(x, MATH(name##_terms), COUNT_OF(MATH(name##_terms)))

#include "cpu/scalar/vector_math_basics.h"
#include "cpu/scalar/vector_math_exp.h"
#include "cpu/scalar/vector_math_log.h"
#include "cpu/scalar/vector_math_power.h"
#include "cpu/scalar/vector_math_trig.h"

#undef POLYNOMIAL
#undef REAL
#undef REAL_BITS
#undef FRACTION_BITS
#undef EXPONENT_BIAS
#undef MATH
#undef BUILTIN
