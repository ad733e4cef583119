// Functions of complex numbers. C's have the branch cuts and special values that the Array API asks for.

SCALAR T FN(sqrt)(T z) { return LIBM(csqrt)(z); }
SCALAR T FN(rsqrt)(T z) { return 1 / FN(sqrt)(z); }
SCALAR T FN(exp)(T z) { return LIBM(cexp)(z); }
SCALAR T FN(exp2)(T z) {
  return FN(imag)(z) == 0 ? FN(complex)(LIBM(exp2)(FN(real)(z)), FN(imag)(z)) : FN(exp)(z * (PART)MATH_LN_2);
}
SCALAR T FN(log)(T z) { return LIBM(clog)(z); }
SCALAR T FN(log2)(T z) { return FN(log)(z) / (PART)MATH_LN_2; }
SCALAR T FN(log10)(T z) { return FN(log)(z) / LIBM(log)(10); }
SCALAR T FN(sigmoid)(T z) { return 1 / (1 + FN(exp)(-z)); }

SCALAR T FN(sin)(T z) { return LIBM(csin)(z); }
SCALAR T FN(cos)(T z) { return LIBM(ccos)(z); }
SCALAR T FN(tan)(T z) { return LIBM(ctan)(z); }
SCALAR T FN(asin)(T z) { return LIBM(casin)(z); }
SCALAR T FN(acos)(T z) { return LIBM(cacos)(z); }
SCALAR T FN(atan)(T z) { return LIBM(catan)(z); }
SCALAR T FN(sinh)(T z) { return LIBM(csinh)(z); }
SCALAR T FN(cosh)(T z) { return LIBM(ccosh)(z); }
// At infinity the Array API signs the zero like the imaginary part, where C signs it like the sine of twice that.
SCALAR T FN(tanh)(T z) {
  T result = LIBM(ctanh)(z);
  if (isinf(__real__ z) && isfinite(__imag__ z)) __imag__ result = LIBM(copysign)(0, __imag__ z);
  return result;
}
SCALAR T FN(asinh)(T z) { return LIBM(casinh)(z); }
SCALAR T FN(acosh)(T z) { return LIBM(cacosh)(z); }
SCALAR T FN(atanh)(T z) { return LIBM(catanh)(z); }

SCALAR T FN(expm1)(T z) {
  if (!FN(is_small)(z)) return FN(exp)(z) - 1;
  PART a = FN(real)(z), b = FN(imag)(z), half_sine = LIBM(sin)(b / 2);
  PART real = LIBM(expm1)(a) * LIBM(cos)(b) - 2 * half_sine * half_sine + 0;  // exp(-0) - 1 is +0
  return FN(complex)(real, LIBM(exp)(a) * LIBM(sin)(b));
}

SCALAR T FN(sinc)(T z) {
  if (FN(imag)(z) == 0) return FN(complex)(MATH(sinc)(FN(real)(z)), 0);
  T angle = (z - 2 * LIBM(rint)(FN(real)(z) / 2)) * (PART)MATH_PI;
  return FN(is_small)(z) ? FN(sin)(angle) / angle : FN(sin)(angle) / (PART)MATH_PI / z;
}

// Small whole powers are multiplied out, which keeps i^2 at exactly -1.
SCALAR T FN(pow)(T x, T y) {
  PART count = LIBM(fabs)(FN(real)(y));
  if (FN(imag)(y) != 0 || count > 100 || count != LIBM(rint)(count)) return LIBM(cpow)(x, y);
  T power = 1;
  for (int bits = (int)count; bits; bits >>= 1, x *= x) {
    if (bits & 1) power *= x;
  }
  return FN(real)(y) < 0 ? 1 / power : power;
}
