// The basic element-wise ops on complex numbers, whose parts are of type PART.

SCALAR T FN(complex)(PART real, PART imag) { return __builtin_complex(real, imag); }
SCALAR PART FN(real)(T z) { return LIBM(creal)(z); }
SCALAR PART FN(imag)(T z) { return LIBM(cimag)(z); }
SCALAR T FN(conj)(T z) { return LIBM(conj)(z); }

// C's own product makes a call to recover infinities from NaN, which NumPy does not do either.
SCALAR T FN(mul)(T x, T y) {
  PART a = FN(real)(x), b = FN(imag)(x), c = FN(real)(y), d = FN(imag)(y);
  // Given a subtraction here, GCC would fuse it in the vector body alone, whatever its flags say.
  return FN(complex)(a * c + MATH(flip_sign)(b, MATH(sign_mask)) * d, a * d + b * c);
}

// The textbook formulas serve unless a square leaves the range in which it keeps its digits.
SCALAR PART FN(norm)(T z) { return FN(real)(z) * FN(real)(z) + FN(imag)(z) * FN(imag)(z); }
SCALAR bool FN(is_extreme)(T z) { return !((FN(norm)(z) > 0x1p-100f) & (FN(norm)(z) < 0x1p100f)); }

SCALAR T FN(div)(T x, T y) {
  T product = FN(mul)(x, FN(conj)(y));
  return FN(complex)(FN(real)(product) / FN(norm)(y), FN(imag)(product) / FN(norm)(y));
}
SCALAR bool FN(div_is_rare)(T x, T y) { return FN(is_extreme)(x) | FN(is_extreme)(y); }
// Clang's division scales only the divisor, and so overflows on a numerator near the limit.
SCALAR T FN(div_fallback)(T x, T y) {
  PART scale = LIBM(fabs)(FN(real)(x)) > 0x1p120f || LIBM(fabs)(FN(imag)(x)) > 0x1p120f ? 8 : 1;
  T quotient = FN(complex)(FN(real)(x) / scale, FN(imag)(x) / scale) / y;
  return FN(complex)(FN(real)(quotient) * scale, FN(imag)(quotient) * scale);
}

// In double precision, these round a complex64 only once.
SCALAR double FN(wide_norm)(T z) { return (double)FN(real)(z) * FN(real)(z) + (double)FN(imag)(z) * FN(imag)(z); }
SCALAR T FN(divided)(T z, double y) { return FN(complex)((PART)(FN(real)(z) / y), (PART)(FN(imag)(z) / y)); }

// The sums with zero are those of the quotient's formula, which decide the signs of zeros.
SCALAR T FN(reciprocal)(T z) { return FN(divided)(FN(mul)(FN(complex)(1, 0), FN(conj)(z)), FN(wide_norm)(z)); }
SCALAR bool FN(reciprocal_is_rare)(T z) { return FN(is_extreme)(z); }
SCALAR T FN(reciprocal_fallback)(T z) { return 1 / z; }

SCALAR T FN(sign)(T z) { return FN(divided)(z, sqrt(FN(wide_norm)(z))); }
SCALAR bool FN(sign_is_rare)(T z) { return FN(is_extreme)(z); }
SCALAR T FN(sign_fallback)(T z) { return z == 0 ? 0 : z / LIBM(cabs)(z); }

// Where adding or taking away 1 would lose digits.
SCALAR bool FN(is_small)(T z) { return (LIBM(fabs)(FN(real)(z)) < 0.5f) & (LIBM(fabs)(FN(imag)(z)) < 0.5f); }

// |1 + z|^2 - 1. Its logarithm serves unless z is near -1, or the two terms cancel.
SCALAR PART FN(excess_norm)(T z) { return FN(real)(z) * (2 + FN(real)(z)) + FN(imag)(z) * FN(imag)(z); }
SCALAR T FN(log1p)(T z) {
  return FN(complex)(MATH(log1p)(FN(excess_norm)(z)) / 2, MATH(atan2)(FN(imag)(z), 1 + FN(real)(z)));
}
SCALAR bool FN(log1p_is_rare)(T z) {
  PART excess = FN(excess_norm)(z);
  bool is_sound = (excess > -0.5f) & (excess < INFINITY) & (2 * LIBM(fabs)(excess) >= FN(imag)(z) * FN(imag)(z));
  return !(FN(is_small)(z) | is_sound);
}
SCALAR T FN(log1p_fallback)(T z) { return LIBM(clog)(z + 1); }

SCALAR PART FN(complex_abs)(T z) { return LIBM(sqrt)(FN(norm)(z)); }
SCALAR bool FN(complex_abs_is_rare)(T z) { return FN(is_extreme)(z); }
SCALAR PART FN(complex_abs_fallback)(T z) { return LIBM(cabs)(z); }

SCALAR PART FN(angle)(T z) { return MATH(atan2)(FN(imag)(z), FN(real)(z)); }
SCALAR PART FN(angle_fallback)(T z) { return LIBM(carg)(z); }

SCALAR bool FN(is_nan)(T z) { return isnan(FN(real)(z)) || isnan(FN(imag)(z)); }
SCALAR bool FN(is_inf)(T z) { return isinf(FN(real)(z)) || isinf(FN(imag)(z)); }
SCALAR bool FN(is_finite)(T z) { return isfinite(FN(real)(z)) && isfinite(FN(imag)(z)); }
SCALAR T FN(round)(T z) { return FN(complex)(LIBM(rint)(FN(real)(z)), LIBM(rint)(FN(imag)(z))); }
