// Part of vector_math.h: the exponential and what is built on it.

// A power of e, as 2^n (1 + excess).
typedef struct {
  REAL excess;
  REAL_BITS n;  // in the low bits
} MATH(Power);

// x = n ln(2) + r, and then a polynomial in r. `low` is a small part of the argument that x had no room for.
SCALAR MATH(Power) MATH(split_power)(REAL x, REAL low, bool has_low) {
  REAL rounded = MATH(muladd)(has_low ? x + low : x, (REAL)(1 / MATH_LN_2), MATH(rounder));
  REAL n = rounded - MATH(rounder);
  REAL r = MATH(muladd)(n, -MATH(ln2_high), x);
  r = has_low ? r + MATH(muladd)(n, -MATH(ln2_low), low) : MATH(muladd)(n, -MATH(ln2_low), r);
  return (MATH(Power)){MATH(muladd)(r * r, POLYNOMIAL(exp, r), r), MATH(to_bits)(rounded)};
}

// factor * power. Scaling in two halves reaches the subnormals and infinity, with one rounding.
SCALAR REAL MATH(times_power)(REAL factor, MATH(Power) power) {
  REAL_BITS half = power.n >> 1;
  REAL scaled = factor * MATH(power_of_two)(half);
  return MATH(muladd)(scaled, power.excess, scaled) * MATH(power_of_two)(power.n - half);
}

SCALAR REAL MATH(exp)(REAL x) {
  REAL bounded = MATH(at_most)(MATH(at_least)(x, MATH(exp_lowest)), MATH(exp_highest));
  return MATH(times_power)(1, MATH(split_power)(bounded, 0, false));
}

// Exact for whole numbers. Only the product with the fraction rounds, which wants a fused multiply-add.
SCALAR REAL MATH(exp2)(REAL x) {
  const REAL ln2 = (REAL)MATH_LN_2, ln2_rest = (MATH(ln2_high) - ln2) + MATH(ln2_low);
  REAL bounded = MATH(at_most)(MATH(at_least)(x, -EXPONENT_BIAS - FRACTION_BITS - 2), EXPONENT_BIAS + 2);
  REAL rounded = bounded + MATH(rounder), fraction = bounded - (rounded - MATH(rounder)), r = fraction * ln2;
  REAL excess = MATH(muladd)(fraction, ln2, MATH(muladd)(r * r, POLYNOMIAL(exp, r), fraction * ln2_rest));
  MATH(Power) power = {excess, MATH(to_bits)(rounded)};
  return MATH(times_power)(1, power);
}

// Whether e^x and e^-x are both normal. The `usual` functions here take fewer steps, and need such an x.
SCALAR bool MATH(is_moderate)(REAL x) { return BUILTIN(fabs)(x) < (REAL)((EXPONENT_BIAS - 2) * MATH_LN_2); }

SCALAR REAL MATH(usual_exp)(REAL x) {
  MATH(Power) power = MATH(split_power)(x, 0, false);
  REAL scale = MATH(power_of_two)(power.n);
  return MATH(muladd)(scale, power.excess, scale);
}

SCALAR REAL MATH(usual_sigmoid)(REAL x) { return 1 / (1 + MATH(usual_exp)(-x)); }

// It is worked out halved, since 2^n alone may overflow.
SCALAR REAL MATH(expm1)(REAL x) {
  MATH(Power) power = MATH(split_power)(MATH(at_most)(MATH(at_least)(x, -40), MATH(exp_highest)), 0, false);
  REAL scale = MATH(power_of_two)(power.n - 1);
  REAL result = 2 * MATH(muladd)(scale, power.excess, scale - 0.5f);
  return BUILTIN(fabs)(x) < 0x1p-60f ? x : result;
}

// As (e^2x - 1) / (e^2x + 1).
SCALAR REAL MATH(tanh)(REAL x) {
  MATH(Power) power = MATH(split_power)(2 * MATH(at_most)(BUILTIN(fabs)(x), 20), 0, false);
  REAL scale = MATH(power_of_two)(power.n);
  REAL grown = MATH(muladd)(scale, power.excess, scale - 1);
  return MATH(flip_sign)(grown / (grown + 2), MATH(to_bits)(x));
}

// e^-|x|, which cannot overflow.
SCALAR REAL MATH(decay)(REAL x) {
  return MATH(times_power)(1, MATH(split_power)(MATH(at_least)(-BUILTIN(fabs)(x), MATH(exp_lowest)), 0, false));
}

SCALAR REAL MATH(sigmoid)(REAL x) {
  REAL decay = MATH(decay)(x);
  return (x < 0 ? decay : 1) / (1 + decay);
}

// Partial: where e^|x| overflows.
SCALAR REAL MATH(sinh)(REAL x) {
  REAL grown = MATH(expm1)(BUILTIN(fabs)(x));
  return MATH(flip_sign)(0.5f * (grown + grown / (grown + 1)), MATH(to_bits)(x));
}

// Partial: where e^|x| overflows.
SCALAR REAL MATH(cosh)(REAL x) {
  REAL grown = MATH(exp)(BUILTIN(fabs)(x));
  return grown < INFINITY ? MATH(muladd)(grown, 0.5f, 0.5f / grown) : NAN;
}

// e^(-x^2 / 2), for 0 <= x <= tail_end. The square is taken in two parts, of which the first is exact.
SCALAR MATH(Power) MATH(bell)(REAL x) {
  REAL high = MATH(from_bits)(MATH(to_bits)(x) & ~(REAL_BITS)0 << (FRACTION_BITS / 2 + 1));
  return MATH(split_power)(-0.5f * high * high, 0.5f * (high - x) * (high + x), true);
}

// For x up to 13. Fusing gives what rounding the square lost.
SCALAR REAL MATH(usual_bell)(REAL x) {
  if (!HAS_FUSED_MULADD) return MATH(times_power)(1, MATH(bell)(x));
  REAL negative_half = -0.5f * x, exponent = negative_half * x, bell = MATH(usual_exp)(exponent);
  return MATH(muladd)(bell, MATH(muladd)(negative_half, x, -exponent), bell);
}

// The chance that a standard normal variable exceeds x, divided by bell(x).
SCALAR REAL MATH(tail_ratio)(REAL x) {
  REAL inverse = 1 / (x + MATH(tail_centre));
  return POLYNOMIAL(tail, (x - MATH(tail_centre)) * inverse) * inverse;
}

// A polynomial up to 1, and one for the logarithm of the complement beyond.
SCALAR REAL MATH(erf)(REAL x) {
  REAL magnitude = MATH(at_most)(BUILTIN(fabs)(x), MATH(erf_end));
  REAL near = MATH(muladd)(magnitude, POLYNOMIAL(erf, magnitude * magnitude), magnitude);
  REAL far = 1 - MATH(usual_exp)(POLYNOMIAL(erfc, magnitude - 1));
  return MATH(flip_sign)(magnitude < 1 ? near : far, MATH(to_bits)(x));
}
