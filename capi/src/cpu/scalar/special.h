// The relatives of the error function, the logarithm of the gamma function with its derivatives, and Bessel functions.

// e^(sign x^2). The square is taken in two parts, of which the first is exact.
SCALAR MATH(Power) FN(power_of_square)(T x, T sign) {
  T high = MATH(from_bits)(MATH(to_bits)(x) & (sizeof(T) == 4 ? ~0ull << 12 : ~0ull << 27));
  return MATH(split_power)(sign * high * high, sign * (x - high) * (x + high), true);
}

// Away from zero, this is twice the normal distribution's tail beyond |x| sqrt(2).
SCALAR T FN(erfc)(T x) {
  T distance = MATH(at_most)(FN(abs)(x), MATH(tail_end) * (T)(MATH_SQRT_2 / 2));
  T tail = MATH(times_power)(2 * MATH(tail_ratio)(distance * (T)MATH_SQRT_2), FN(power_of_square)(distance, -1));
  T near = 1 - MATH(muladd)(x, MATH(polynomial)(x * x, MATH(erf_terms), COUNT_OF(MATH(erf_terms))), x);
  return distance < 0.5f ? near : x < 0 ? 2 - tail : tail;
}

// Past the range of tail_ratio, the asymptotic series takes over.
SCALAR T FN(erfcx)(T x) {
  const T end = MATH(tail_end) * (T)(MATH_SQRT_2 / 2), terms[] = {1, -1, 3, -15, 105, -945, 10395};
  T distance = FN(abs)(x), inverse = 1 / distance;
  T far = MATH(polynomial)(0.5f * inverse * inverse, terms, sizeof(T) == 4 ? 4 : 7) * inverse * (T)(M_2_SQRTPI / 2);
  T right = distance < end ? 2 * MATH(tail_ratio)(distance * (T)MATH_SQRT_2) : far;
  return x < 0 ? MATH(times_power)(2, FN(power_of_square)(MATH(at_most)(distance, end), 1)) - right : right;
}

// erfinv(x) / x, from 1 - x^2.
SCALAR T FN(erfinv_ratio)(T gap) {
  return MATH(polynomial)(-3 - MATH(usual_log)(gap), MATH(erfinv_terms), COUNT_OF(MATH(erfinv_terms)));
}
SCALAR bool FN(is_in_tail)(T gap) { return !(gap > (T)__builtin_exp(-ERFINV_TAIL_START)); }

SCALAR T FN(erfinv)(T x) { return x * FN(erfinv_ratio)((1 - x) * (1 + x)); }
SCALAR bool FN(erfinv_is_rare)(T x) { return FN(is_in_tail)((1 - x) * (1 + x)); }
SCALAR T FN(erfinv_fallback)(T x) { return copysign(normal_tail_point((1 - fabs(x)) / 2) / MATH_SQRT_2, x); }

SCALAR T FN(ndtri)(T p) { return (2 * p - 1) * (T)MATH_SQRT_2 * FN(erfinv_ratio)(4 * p * (1 - p)); }
SCALAR bool FN(ndtri_is_rare)(T p) { return FN(is_in_tail)(4 * p * (1 - p)); }
SCALAR T FN(ndtri_fallback)(T p) { return p < 0.5f ? -normal_tail_point(p) : normal_tail_point(1 - p); }

// The odds less one keep their digits near p = 1/2.
SCALAR T FN(logit)(T p) {
  T lead = 2 * p - 1;
  return FN(copy_sign)(MATH(log1p)(FN(abs)(lead) / MATH(at_most)(p, 1 - p)), lead);
}
SCALAR bool FN(logit_is_rare)(T p) { return FN(abs)(p) < 0x1p-126f; }
SCALAR T FN(logit_fallback)(T p) { return log(p); }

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

// Only the first order, which is digamma's gradient, is usual: a few terms of the sum of 1 / (x + k)^2, and Stirling's
// series for the rest.
SCALAR T FN(polygamma)(T order, T x) {
  const int direct_terms = sizeof(T) == 4 ? STIRLING_START / 2 : STIRLING_START;
  T inverse = 1 / (x + direct_terms), square = inverse * inverse, sum = 0;
#pragma GCC unroll 8
  for (int k = sizeof(T) == 4 ? 4 : 8; k >= 1; k--) sum = MATH(muladd)(sum, square, (T)even_bernoulli[k - 1]);
  sum = MATH(muladd)(MATH(muladd)(sum, inverse, 0.5f), square, inverse);
#pragma GCC unroll 10
  for (int k = direct_terms - 1; k >= 0; k--) {
    T root = 1 / (x + k);
    sum = MATH(muladd)(root, root, sum);
  }
  return sum;
}
SCALAR bool FN(polygamma_is_rare)(T order, T x) { return (order != 1) | (x <= 0); }
SCALAR T FN(polygamma_fallback)(T order, T x) { return polygamma(order, x); }

// The modified Bessel function of order 0 or 1, of |x|. Scaling by e^x last puts off overflow for as long as can be.
SCALAR T FN(bessel_i)(T x, bool is_first_order) {
  const T *near_terms = is_first_order ? MATH(i1_near_terms) : MATH(i0_near_terms);
  const T *far_terms = is_first_order ? MATH(i1_far_terms) : MATH(i0_far_terms);
  T distance = MATH(at_most)(FN(abs)(x), MATH(exp_highest) + 8), half = distance / 2, inverse = 1 / distance;
  T near = MATH(muladd)(half * half, MATH(polynomial)(half * half, near_terms, COUNT_OF(MATH(i0_near_terms))), 1);
  T scaled = MATH(polynomial)(inverse, far_terms, COUNT_OF(MATH(i0_far_terms))) * LIBM(sqrt)(inverse);
  T far = MATH(times_power)(scaled, MATH(split_power)(distance, 0, false));
  return distance < BESSEL_FAR_START ? near * (is_first_order ? half : 1) : far;
}
SCALAR T FN(bessel_i0)(T x) { return FN(bessel_i)(x, false); }
SCALAR T FN(bessel_i1)(T x) { return FN(copy_sign)(FN(bessel_i)(x, true), x); }
