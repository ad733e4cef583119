// The complementary error function, and the logarithm of the gamma function with its derivatives.

// Away from zero, this is twice the normal distribution's tail beyond |x| sqrt(2).
SCALAR T FN(erfc)(T x) {
  T distance = MATH(at_most)(FN(abs)(x), MATH(tail_end) * (T)(MATH_SQRT_2 / 2));
  T high = MATH(from_bits)(MATH(to_bits)(distance) & (sizeof(T) == 4 ? ~0ull << 12 : ~0ull << 27));  // squares exactly
  MATH(Power) decay = MATH(split_power)(-high * high, (high - distance) * (high + distance), true);
  T tail = MATH(times_power)(2 * MATH(tail_ratio)(distance * (T)MATH_SQRT_2), decay);
  T near = 1 - MATH(muladd)(x, MATH(polynomial)(x * x, MATH(erf_terms), COUNT_OF(MATH(erf_terms))), x);
  return distance < 0.5f ? near : x < 0 ? 2 - tail : tail;
}

// lgamma(2 + z) / z, or else digamma(2 + z), for |z| <= 1/2: the Taylor series.
SCALAR T FN(gamma_near_two)(T z, bool is_derivative) {
  T sum = 0;
#pragma GCC unroll 32
  for (int k = sizeof(T) == 4 ? 14 : 29; k >= 2; k--) {
    sum = MATH(muladd)(sum, -z, (T)(zeta_excesses[k - 2] / (is_derivative ? 1 : k)));
  }
  return MATH(muladd)(sum, z, (T)(1 - EULER_GAMMA));
}

// The sum of B(2k) / (2k x^2k), or else of B(2k) / (2k (2k - 1) x^(2k - 1)), from Stirling's series.
SCALAR T FN(stirling_rest)(T x, bool is_derivative) {
  T inverse = 1 / x, square = inverse * inverse, sum = 0;
#pragma GCC unroll 8
  for (int k = sizeof(T) == 4 ? 3 : 8; k >= 1; k--) {
    sum = MATH(muladd)(sum, square, (T)(even_bernoulli[k - 1] / (2 * k * (is_derivative ? 1 : 2 * k - 1))));
  }
  return sum * (is_derivative ? square : inverse);
}

// For positive x. A small one is brought near two by gamma(x + 1) = x gamma(x).
SCALAR T FN(lgamma)(T x) {
  T nearest = x + MATH(rounder) - MATH(rounder), z = x - nearest, product = 1;
#pragma GCC unroll 8
  for (int k = 2; k < STIRLING_START; k++) product *= nearest > k ? z + k : 1;
  T log = MATH(log)(nearest > STIRLING_START ? x : nearest > 1 ? product : nearest > 0 ? x : x * (1 + x));
  T small = MATH(muladd)(z, FN(gamma_near_two)(z, false), nearest > 1 ? log : -log);
  T large = MATH(muladd)(x - 0.5f, log - 1, (T)(LOG_ROOT_TWO_PI - 0.5) + FN(stirling_rest)(x, false));
  return nearest > STIRLING_START ? large : small;
}
SCALAR bool FN(lgamma_is_rare)(T x) { return x < 0; }
SCALAR T FN(lgamma_fallback)(T x) { return lgamma_r(x, &(int){0}); }

// Likewise. The sum of the 1 / (z + k) is the derivative of their product, over that product.
SCALAR T FN(digamma)(T x) {
  T nearest = x + MATH(rounder) - MATH(rounder), z = x - nearest, product = 1, slope = 0;
#pragma GCC unroll 8
  for (int k = 2; k < STIRLING_START; k++) {
    slope = nearest > k ? MATH(muladd)(slope, z + k, product) : slope;
    product *= nearest > k ? z + k : 1;
  }
  T shift = (nearest > 1   ? slope
             : nearest > 0 ? -1
                           : -1 - 2 * x) /
            (nearest > 1   ? product
             : nearest > 0 ? x
                           : x * (1 + x));
  T large = MATH(log)(x) - (0.5f / x + FN(stirling_rest)(x, true));
  return nearest > STIRLING_START ? large : FN(gamma_near_two)(z, true) + shift;
}
SCALAR bool FN(digamma_is_rare)(T x) { return x < 0; }
SCALAR T FN(digamma_fallback)(T x) { return polygamma(0, x); }

SCALAR T FN(polygamma)(T order, T x) { return polygamma(order, x); }
