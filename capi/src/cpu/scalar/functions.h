// The costlier element-wise ops on floats. bindings/generator/elementwise_loops.py says when a fallback runs.

SCALAR T FN(sqrt)(T x) { return LIBM(sqrt)(x); }
SCALAR T FN(rsqrt)(T x) { return 1 / LIBM(sqrt)(x); }
SCALAR T FN(exp)(T x) { return MATH(usual_exp)(x); }
SCALAR bool FN(exp_is_rare)(T x) { return !MATH(is_moderate)(x); }
SCALAR T FN(exp_fallback)(T x) { return MATH(exp)(x); }
SCALAR T FN(exp2)(T x) { return HAS_FUSED_MULADD ? MATH(exp2)(x) : LIBM(exp2)(x); }
SCALAR T FN(exp_difference)(T x, T y) { return MATH(exp)(x - y); }
SCALAR T FN(expm1)(T x) { return MATH(expm1)(x); }
SCALAR T FN(log)(T x) { return MATH(usual_log)(x); }
SCALAR bool FN(log_is_rare)(T x) { return !MATH(is_positive_normal)(x); }
SCALAR T FN(log_fallback)(T x) { return MATH(log)(x); }
SCALAR T FN(log1p)(T x) { return MATH(log1p)(x); }
SCALAR T FN(log2)(T x) { return MATH(log2)(x); }
SCALAR T FN(log10)(T x) { return MATH(log10)(x); }
SCALAR T FN(erf)(T x) { return MATH(erf)(x); }
SCALAR T FN(sigmoid)(T x) { return MATH(usual_sigmoid)(x); }
SCALAR bool FN(sigmoid_is_rare)(T x) { return !MATH(is_moderate)(x); }
SCALAR T FN(sigmoid_fallback)(T x) { return MATH(sigmoid)(x); }

SCALAR T FN(sin)(T x) { return MATH(sin)(x); }
SCALAR T FN(sin_fallback)(T x) { return LIBM(sin)(x); }
SCALAR T FN(cos)(T x) { return MATH(cos)(x); }
SCALAR T FN(cos_fallback)(T x) { return LIBM(cos)(x); }
SCALAR T FN(tan)(T x) { return MATH(tan)(x); }
SCALAR T FN(tan_fallback)(T x) { return tan(x); }
SCALAR T FN(sinc)(T x) { return MATH(sinc)(x); }
SCALAR T FN(asin)(T x) { return MATH(asin)(x); }
SCALAR T FN(acos)(T x) { return MATH(acos)(x); }
SCALAR T FN(atan)(T x) { return MATH(atan)(x); }
SCALAR T FN(atan2)(T y, T x) { return MATH(atan2)(y, x); }
SCALAR T FN(atan2_fallback)(T y, T x) { return LIBM(atan2)(y, x); }

SCALAR T FN(sinh)(T x) { return MATH(sinh)(x); }
SCALAR T FN(sinh_fallback)(T x) { return sinh(x); }
SCALAR T FN(cosh)(T x) { return MATH(cosh)(x); }
SCALAR T FN(cosh_fallback)(T x) { return cosh(x); }
SCALAR T FN(tanh)(T x) { return MATH(tanh)(x); }
SCALAR T FN(asinh)(T x) { return MATH(asinh)(x); }
SCALAR T FN(asinh_fallback)(T x) { return asinh(x); }
SCALAR T FN(acosh)(T x) { return MATH(acosh)(x); }
SCALAR T FN(acosh_fallback)(T x) { return acosh(x); }
SCALAR T FN(atanh)(T x) { return MATH(atanh)(x); }

// In double precision, the product of a float32 and a power of ten is exact, or nearly.
SCALAR T FN(round_to_multiple)(T x, T numerator, T denominator) {
  double rounded = rint((double)x * denominator / numerator) * numerator / denominator;
  return fabs(rounded) < INFINITY ? (T)rounded : x;
}

SCALAR T FN(xlogy)(T x, T y) { return x == 0 ? 0 : x * MATH(log)(y); }

SCALAR T FN(log_add_exp)(T x, T y) {
  T gap = x == y ? 0 : x - y;  // equal infinities have no difference
  return (x > y ? x : y) + MATH(log1p)(MATH(decay)(gap));
}

SCALAR T FN(hypot)(T x, T y) {
  T sum = MATH(muladd)(x, x, y * y);
  return (sum > 0x1p-100f) & (sum < INFINITY) ? LIBM(sqrt)(sum) : NAN;
}
SCALAR T FN(hypot_fallback)(T x, T y) { return LIBM(hypot)(x, y); }

SCALAR bool FN(are_opposed)(T x, T y) { return x * FN(copy_sign)(1, y) < 0; }

// The rounded quotient may have reached an integer that the true one falls short of, which the remainder
// shows.
SCALAR T FN(floor_div)(T x, T y) {
  T quotient = FN(floor)(x / y);
  return FN(are_opposed)(LIBM(fma)(-quotient, y, x), y) ? quotient - 1 : quotient;
}

// Exact, when the quotient is small enough to be.
SCALAR T FN(mod)(T x, T y) {
  T quotient = FN(trunc)(x / y), remainder = LIBM(fma)(-quotient, y, x);
  T checked = FN(are_opposed)(remainder, x) ? NAN : FN(copy_sign)(remainder, x);
  return FN(abs)(quotient) < MATH(rounder) ? checked : NAN;
}
SCALAR T FN(mod_fallback)(T x, T y) { return LIBM(fmod)(x, y); }

SCALAR T FN(with_sign_of_divisor)(T remainder, T y) {
  return FN(are_opposed)(remainder, y) ? remainder + y : FN(copy_sign)(remainder, y);
}
SCALAR T FN(floor_mod)(T x, T y) { return FN(with_sign_of_divisor)(FN(mod)(x, y), y); }
SCALAR T FN(floor_mod_fallback)(T x, T y) { return FN(with_sign_of_divisor)(LIBM(fmod)(x, y), y); }
