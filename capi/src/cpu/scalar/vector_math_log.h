// Part of vector_math.h: the logarithm and what is built on it.

// A logarithm, as exponent * ln(2) + fraction - correction.
typedef struct {
  REAL exponent, fraction, correction;
} MATH(Logarithm);

// For a positive, normal x = 2^exponent (1 + f), with 1 + f within sqrt(2) of 1:
// ln(1 + f) = 2 atanh(f / (2 + f)).
SCALAR MATH(Logarithm) MATH(split_normal)(REAL x) {
  REAL_BITS lowest = MATH(to_bits)((REAL)(MATH_SQRT_2 / 2));
  REAL_BITS shifted = MATH(to_bits)(x) + (MATH(to_bits)(1) - lowest);
  REAL exponent = MATH(from_bits)(MATH(to_bits)(MATH(rounder)) + (shifted >> FRACTION_BITS));
  REAL f = MATH(from_bits)((shifted & (((REAL_BITS)1 << FRACTION_BITS) - 1)) + lowest) - 1;
  REAL s = f / (2 + f), square = s * s;
  REAL correction = s * MATH(muladd)(-square, POLYNOMIAL(log, square), f);
  return (MATH(Logarithm)){exponent - (MATH(rounder) + EXPONENT_BIAS), f, correction};
}

SCALAR MATH(Logarithm) MATH(split_positive)(REAL x) {
  bool subnormal = x < MATH(power_of_two)(1 - EXPONENT_BIAS);
  MATH(Logarithm) parts = MATH(split_normal)(x * (subnormal ? (REAL)0x1p54 : 1));
  parts.exponent -= subnormal ? (REAL)54 : 0;
  return parts;
}

SCALAR REAL MATH(join_natural)(MATH(Logarithm) parts) {
  REAL rest = parts.fraction + MATH(muladd)(parts.exponent, MATH(ln2_low), -parts.correction);
  return MATH(muladd)(parts.exponent, MATH(ln2_high), rest);
}

// `usual` for a positive, finite x, and otherwise what every logarithm gives.
SCALAR REAL MATH(log_or_limit)(REAL x, REAL usual) {
  REAL not_positive = x == 0 ? -INFINITY : NAN;
  REAL positive = x < INFINITY ? usual : x;
  return x > 0 ? positive : not_positive;
}

SCALAR REAL MATH(log)(REAL x) { return MATH(log_or_limit)(x, MATH(join_natural)(MATH(split_positive)(x))); }

// The same bits in fewer steps, for an x that is_positive_normal.
SCALAR bool MATH(is_positive_normal)(REAL x) { return (x >= MATH(power_of_two)(1 - EXPONENT_BIAS)) & (x < INFINITY); }
SCALAR REAL MATH(usual_log)(REAL x) { return MATH(join_natural)(MATH(split_normal)(x)); }

// Exact for powers of two.
SCALAR REAL MATH(log2)(REAL x) {
  MATH(Logarithm) parts = MATH(split_positive)(x);
  REAL natural = parts.fraction - parts.correction;
  return MATH(log_or_limit)(x, MATH(muladd)(natural, (REAL)(1 / MATH_LN_2), parts.exponent));
}

SCALAR REAL MATH(log10)(REAL x) {
  const REAL log10_2_high = 0x1.344p-2f, log10_2_low = (REAL)4.60503898119521373889e-6;
  MATH(Logarithm) parts = MATH(split_positive)(x);
  REAL natural = parts.fraction - parts.correction;
  REAL rest = MATH(muladd)(natural, (REAL)0.43429448190325182765, parts.exponent * log10_2_low);
  return MATH(log_or_limit)(x, MATH(muladd)(parts.exponent, log10_2_high, rest));
}

// It adds back what rounding 1 + x lost.
SCALAR REAL MATH(log1p)(REAL x) {
  REAL sum = 1 + x;
  MATH(Logarithm) parts = MATH(split_normal)(sum);
  parts.correction -= (x - (sum - 1)) / sum;
  return x == 0 ? x : MATH(log_or_limit)(sum, MATH(join_natural)(parts));
}

// Partial: where x^2 overflows.
SCALAR REAL MATH(asinh)(REAL x) {
  REAL square = x * x;
  REAL excess = BUILTIN(fabs)(x) + square / (1 + BUILTIN(sqrt)(1 + square));
  return MATH(flip_sign)(MATH(log1p)(excess), MATH(to_bits)(x));
}

// Partial: from 2^60 up.
SCALAR REAL MATH(acosh)(REAL x) {
  REAL above = x - 1;
  REAL result = MATH(log1p)(above + BUILTIN(sqrt)(MATH(muladd)(above, above, 2 * above)));
  return (x >= 1) & (x < 0x1p60f) ? result : NAN;
}

// As ln(1 + 2x + 2x^2 / (1 - x)) / 2.
SCALAR REAL MATH(atanh)(REAL x) {
  REAL magnitude = BUILTIN(fabs)(x), twice = 2 * magnitude;
  REAL excess = MATH(muladd)(twice, magnitude / (1 - magnitude), twice);
  return MATH(flip_sign)(0.5f * MATH(log1p)(magnitude <= 1 ? excess : NAN), MATH(to_bits)(x));
}
