#include "cpu/scalar/special_parts.h"

#include "cpu/scalar/vector_math.h"

// Newton's method on the logarithm of the tail, which cannot underflow. The first guess is within 1%.
double normal_tail_point(double chance) {
  if (!(chance > 0)) return chance == 0 ? INFINITY : NAN;
  double depth = -log(chance), z = sqrt(2 * depth - log(4 * MATH_PI * depth));
  for (int step = 0; step < 3; step++) {
    double ratio = tail_ratio_f64(z);
    z += (depth - z * z / 2 + log(ratio)) * ratio * sqrt(2 * MATH_PI);
  }
  return z;
}
