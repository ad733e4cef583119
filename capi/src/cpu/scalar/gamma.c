#include "cpu/scalar/gamma.h"

#include <math.h>

#include "base/common.h"

static double digamma(double x) {
  if (x < 0) return x == floor(x) ? NAN : digamma(1 - x) - M_PI / tan(M_PI * (x - round(x)));
  double sum = 0, rest = 0;
  for (; x < STIRLING_START; x++) sum += 1 / x;
  for (int k = COUNT_OF(even_bernoulli); k >= 1; k--) rest = (rest + even_bernoulli[k - 1] / (2 * k)) / (x * x);
  return log(x) - 0.5 / x - rest - sum;
}

// Repeated squaring is much faster, and loses no more than the rounding of the base does.
static double whole_power(double base, double power) {
  return power < 64 ? __builtin_powi(base, (int)power) : pow(base, power);
}

// The sum of order! / (x + k)^(order + 1) over k >= 0, for a positive x: a few terms, and Euler-Maclaurin for the rest.
static double power_sum(double order, double x) {
  enum { DIRECT_TERMS = 32 };
  double power = order + 1, sum = 0, far = x + DIRECT_TERMS;
  if (isinf(x)) return 0;
  for (int k = DIRECT_TERMS - 1; k >= 0; k--) sum += whole_power(x / (x + k), power);
  double rest = far / order + 0.5, factor = power / (2 * far), weight = whole_power(x / far, power);
  for (int k = 1; weight > 0 && k <= (int)COUNT_OF(even_bernoulli); k++) {
    rest += even_bernoulli[k - 1] * factor;
    factor *= (power + 2 * k - 1) * (power + 2 * k) / ((2 * k + 1) * (2 * k + 2) * far * far);
  }
  if (weight > 0) sum += weight * rest;
  double first = tgamma(power) * pow(x, -power);
  return isnormal(first) ? first * sum : exp(lgamma_r(power, &(int){0}) - power * log(x) + log(sum));
}

double polygamma(double order, double x) {
  if (!(order >= 0) || isinf(order) || order != floor(order) || isnan(x) || x == -INFINITY) return NAN;
  if (order == 0) return digamma(x);
  double sign = fmod(order, 2) == 1 ? 1 : -1;
  if (x > 0) return sign * power_sum(order, x);
  if (x == floor(x)) return sign * INFINITY;
  // The terms with a negative base are the difference of two such sums.
  return sign * power_sum(order, x - floor(x)) + power_sum(order, ceil(x) - x) - power_sum(order, 1 - x);
}
