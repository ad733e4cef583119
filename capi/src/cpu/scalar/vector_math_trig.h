// Part of vector_math.h: the circular functions and their inverses.

// x - turns * pi
SCALAR REAL MATH(reduce_angle)(REAL x, REAL turns) {
#pragma GCC unroll 4
  for (int i = 0; i < COUNT_OF(MATH(pi_parts)); i++) x = MATH(muladd)(turns, -MATH(pi_parts)[i], x);
  return x;
}

// The sine of x - turns * pi, negated if `odd` is odd. The polynomial wavers about 1 where the sine rounds to it, so
// it is either made exact there, or only clamped.
SCALAR REAL MATH(reduced_sine)(REAL x, REAL turns, REAL_BITS odd, bool exact_peaks) {
  REAL r = MATH(reduce_angle)(x, turns), square = r * r;
  REAL sine = MATH(muladd)(r * square, POLYNOMIAL(sin, square), r);
  bool at_peak = BUILTIN(fabs)(square - (REAL)(MATH_PI * MATH_PI / 4)) < (REAL)MATH_PI * MATH(peak_width);
  REAL peak = MATH(from_bits)(MATH(to_bits)(r) & ~(REAL_BITS)0 << FRACTION_BITS);  // pi / 2 without its fraction
  sine = !exact_peaks ? MATH(at_most)(MATH(at_least)(sine, -1), 1) : at_peak ? peak : sine;
  return x < MATH(angle_limit) ? MATH(flip_sign)(sine, odd << (8 * sizeof(REAL) - 1)) : NAN;
}

SCALAR REAL MATH(sine)(REAL x, bool exact_peaks) {
  REAL magnitude = BUILTIN(fabs)(x);
  REAL rounded = MATH(muladd)(magnitude, (REAL)(1 / MATH_PI), MATH(rounder));
  REAL sine = MATH(reduced_sine)(magnitude, rounded - MATH(rounder), MATH(to_bits)(rounded), exact_peaks);
  return MATH(flip_sign)(sine, MATH(to_bits)(x));
}

SCALAR REAL MATH(cosine)(REAL x, bool exact_peaks) {
  REAL magnitude = BUILTIN(fabs)(x);
  REAL rounded = MATH(muladd)(magnitude, (REAL)(1 / MATH_PI), 0.5f) + MATH(rounder);
  return MATH(reduced_sine)(magnitude, rounded - MATH(rounder) - 0.5f, MATH(to_bits)(rounded), exact_peaks);
}

// Partial: from angle_limit up.
SCALAR REAL MATH(sin)(REAL x) { return MATH(sine)(x, true); }
SCALAR REAL MATH(cos)(REAL x) { return MATH(cosine)(x, true); }

// sin(pi x) / (pi x). Whole turns come off exactly, and the sine's polynomial is divided by its argument term by term.
SCALAR REAL MATH(sinc)(REAL x) {
  REAL turns = BUILTIN(rint)(x), rest = x - turns, square = (REAL)(MATH_PI * MATH_PI) * (rest * rest);
  REAL near = MATH(muladd)(square, POLYNOMIAL(sin, square), 1), far = near * rest / x;
  return turns == 0 ? near : (BUILTIN(rint)(turns / 2) == turns / 2 ? far : -far) + 0;
}

// Normal variates are made from these, and a seed gives the same ones for ever, so their bits must not change.
SCALAR REAL MATH(frozen_sin)(REAL x) { return MATH(sine)(x, false); }
SCALAR REAL MATH(frozen_cos)(REAL x) {
  REAL cosine = MATH(cosine)(x, false);
  return 1 + x * x / 2 == 1 ? 1 : cosine;
}

// Odd quarter turns take the negative reciprocal. Partial: from tangent_limit up, where the error would pass 3 ULP.
SCALAR REAL MATH(tan)(REAL x) {
  REAL magnitude = BUILTIN(fabs)(x);
  REAL quarters = MATH(muladd)(magnitude, (REAL)(2 / MATH_PI), MATH(rounder)) - MATH(rounder), turns = quarters / 2;
  REAL r = MATH(reduce_angle)(magnitude, turns), square = r * r;
  REAL tangent = MATH(muladd)(r * square, POLYNOMIAL(tan, square), r);
  REAL result = turns + MATH(rounder) - MATH(rounder) == turns ? tangent : -1 / tangent;
  return magnitude < MATH(tangent_limit) ? MATH(flip_sign)(result, MATH(to_bits)(x)) : NAN;
}

// turns * pi - angle, for half a turn or a whole one.
SCALAR REAL MATH(complement)(REAL turns, REAL angle) {
  const REAL pi_low = (REAL)(MATH_PI - (REAL)MATH_PI + 0x1.1a62633145c07p-53);
  return turns * (REAL)MATH_PI - (angle - turns * pi_low);
}

// The arcsine of |x| up to 1/2, and beyond it that of sqrt((1 - |x|) / 2), which is half the arccosine of
// |x|.
SCALAR REAL MATH(reduced_arcsine)(REAL magnitude) {
  REAL square = magnitude <= 0.5f ? magnitude * magnitude : 0.5f - 0.5f * magnitude;
  REAL root = BUILTIN(sqrt)(square), r = magnitude <= 0.5f ? magnitude : root;
  return MATH(muladd)(r * square, POLYNOMIAL(asin, square), r);
}

SCALAR REAL MATH(asin)(REAL x) {
  REAL magnitude = BUILTIN(fabs)(x), angle = MATH(reduced_arcsine)(magnitude);
  return MATH(flip_sign)(magnitude <= 0.5f ? angle : MATH(complement)(0.5f, 2 * angle), MATH(to_bits)(x));
}

SCALAR REAL MATH(acos)(REAL x) {
  REAL magnitude = BUILTIN(fabs)(x), angle = MATH(reduced_arcsine)(magnitude);
  REAL near = MATH(complement)(0.5f, MATH(flip_sign)(angle, MATH(to_bits)(x)));
  REAL far = x > 0 ? 2 * angle : MATH(complement)(1, 2 * angle);
  return magnitude <= 0.5f ? near : far;
}

// The angle of a point in the first quadrant, from the smaller of its two slopes.
SCALAR REAL MATH(quadrant_angle)(REAL y, REAL x) {
  REAL slope = (y > x ? x : y) / (y > x ? y : x), square = slope * slope;
  REAL angle = MATH(muladd)(slope * square, POLYNOMIAL(atan, square), slope);
  return y > x ? MATH(complement)(0.5f, angle) : angle;
}

SCALAR REAL MATH(atan)(REAL x) { return MATH(flip_sign)(MATH(quadrant_angle)(BUILTIN(fabs)(x), 1), MATH(to_bits)(x)); }

// Partial: two zeros, and two infinities.
SCALAR REAL MATH(atan2)(REAL y, REAL x) {
  REAL angle = MATH(quadrant_angle)(BUILTIN(fabs)(y), BUILTIN(fabs)(x));
  return MATH(flip_sign)(x < 0 ? MATH(complement)(1, angle) : angle, MATH(to_bits)(y));
}
