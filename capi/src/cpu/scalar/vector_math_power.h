// Part of vector_math.h: powers. A large exponent magnifies the error of a logarithm, so that is kept in two parts,
// whose products need a fused multiply-add.

// high + low, where `low` is the smaller by far.
typedef struct {
  REAL high, low;
} MATH(Parts);

SCALAR MATH(Parts) MATH(parts)(REAL high, REAL low) {
  MATH(Parts) parts = {high, low};
  return parts;
}

// Exact, if `a` is zero or the larger.
SCALAR MATH(Parts) MATH(sum_in_parts)(REAL a, REAL b) { return MATH(parts)(a + b, (a - (a + b)) + b); }

SCALAR MATH(Parts) MATH(product_in_parts)(MATH(Parts) a, REAL b) {
  return MATH(parts)(a.high * b, MATH(muladd)(a.low, b, MATH(muladd)(a.high, b, -(a.high * b))));
}

// For a positive, normal x, with 10 bits to spare: 2 atanh(s) = 2 s + 2 s^3 / 3 + s^5 P(s^2).
SCALAR MATH(Parts) MATH(log_in_parts)(REAL x) {
  MATH(Logarithm) split = MATH(split_normal)(x);
  MATH(Parts) divisor = MATH(sum_in_parts)(2, split.fraction);
  REAL inverse = 1 / divisor.high, s = split.fraction * inverse;
  REAL s_low = MATH(muladd)(-s, divisor.low, MATH(muladd)(-s, divisor.high, split.fraction)) * inverse;

  const REAL two_thirds = (REAL)2 / 3, two_thirds_low = MATH(muladd)(-3, two_thirds, 2) / 3;
  REAL square = s * s;
  MATH(Parts) cube = MATH(product_in_parts)(MATH(parts)(square, MATH(muladd)(s, s, -square)), s);
  MATH(Parts) cubic = MATH(product_in_parts)(cube, two_thirds), series = MATH(sum_in_parts)(2 * s, cubic.high);
  REAL higher = MATH(muladd)(square, POLYNOMIAL(atanh, square), two_thirds_low);
  REAL small = MATH(muladd)(2 * s_low, MATH(muladd)(square, 1 + square, 1), cubic.low + series.low);

  MATH(Parts) whole = MATH(sum_in_parts)(split.exponent * MATH(ln2_high), series.high);
  REAL rest = MATH(muladd)(split.exponent, MATH(ln2_low), small + whole.low);
  return MATH(sum_in_parts)(whole.high, MATH(muladd)(cube.high, higher, rest));
}

// Partial: unless x and the power are positive and normal. A power that the dtype holds comes out exact.
SCALAR REAL MATH(power)(REAL x, REAL y) {
  MATH(Parts) exponent = MATH(product_in_parts)(MATH(log_in_parts)(x), y);
  REAL rounded = MATH(muladd)(exponent.high, (REAL)(1 / MATH_LN_2), MATH(rounder)), n = rounded - MATH(rounder);
  MATH(Parts)
  r = MATH(sum_in_parts)(MATH(muladd)(n, -MATH(ln2_high), exponent.high),
                         MATH(muladd)(n, -MATH(ln2_low), exponent.low));
  MATH(Parts) linear = MATH(sum_in_parts)(1, r.high);
  REAL tail = MATH(muladd)(r.high * r.high, POLYNOMIAL(exp, r.high), MATH(muladd)(r.low, linear.high, linear.low));
  REAL power = MATH(from_bits)(MATH(to_bits)(linear.high + tail) + (MATH(to_bits)(rounded) << FRACTION_BITS));
  return MATH(is_positive_normal)(x) & (BUILTIN(fabs)(n) < EXPONENT_BIAS - 1) ? power : NAN;
}
