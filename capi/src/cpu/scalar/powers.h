// Powers of floats.

SCALAR T FN(cube)(T x) { return x * x * x; }
SCALAR T FN(fourth_power)(T x) { return FN(square)(x * x); }
SCALAR T FN(inverse_square)(T x) { return 1 / x / x; }
// Unlike a root, a power does not mind the sign of a zero or an infinity.
SCALAR T FN(half_power)(T x) { return FN(sqrt)(x == -INFINITY ? INFINITY : x + 0); }
SCALAR T FN(inverse_half_power)(T x) { return 1 / FN(half_power)(x); }

SCALAR T FN(pow)(T x, T y) {
  if (!HAS_FUSED_MULADD) return LIBM(pow)(x, y);
  T raised = MATH(power)(FN(abs)(x), y);
  T magnitude = x != 0 ? raised : y > 0 ? 0 : NAN;
  T with_sign = FN(round)(y / 2) == y / 2 ? magnitude : FN(copy_sign)(magnitude, x);
  return FN(round)(y) == y ? with_sign : x < 0 ? NAN : magnitude;
}
SCALAR T FN(pow_fallback)(T x, T y) { return LIBM(pow)(x, y); }
