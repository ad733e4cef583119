// Element-wise ops on floats that take a few instructions. MATH and LIBM name the functions of T's precision.

SCALAR T FN(mul)(T x, T y) { return x * y; }
SCALAR T FN(div)(T x, T y) { return x / y; }
SCALAR T FN(reciprocal)(T x) { return 1 / x; }
SCALAR T FN(conj)(T x) { return x; }
SCALAR T FN(abs)(T x) { return LIBM(fabs)(x); }
SCALAR T FN(sign)(T x) { return x > 0 ? 1 : x < 0 ? -1 : x + 0; }
SCALAR T FN(copy_sign)(T x, T y) { return LIBM(copysign)(x, y); }

SCALAR T FN(floor)(T x) { return LIBM(floor)(x); }
SCALAR T FN(ceil)(T x) { return LIBM(ceil)(x); }
SCALAR T FN(trunc)(T x) { return LIBM(trunc)(x); }
SCALAR T FN(round)(T x) { return LIBM(rint)(x); }

SCALAR bool FN(is_nan)(T x) { return x != x; }
SCALAR bool FN(is_inf)(T x) { return FN(abs)(x) == INFINITY; }
SCALAR bool FN(is_finite)(T x) { return FN(abs)(x) < INFINITY; }
SCALAR bool FN(sign_bit)(T x) { return FN(copy_sign)(1, x) < 0; }
SCALAR T FN(real_angle)(T x) { return FN(is_nan)(x) ? x : FN(sign_bit)(x) ? (T)MATH_PI : 0; }

SCALAR T FN(nan_to_zero)(T x) { return FN(is_nan)(x) ? 0 : x; }
SCALAR T FN(nan_to_lowest)(T x) { return FN(is_nan)(x) ? -INFINITY : x; }
SCALAR T FN(nan_to_highest)(T x) { return FN(is_nan)(x) ? INFINITY : x; }
SCALAR T FN(nan_to_num)(T x, T nan, T limit) {
  T lowered = FN(abs)(x) > limit ? FN(copy_sign)(limit, x) : x;
  return FN(is_nan)(x) ? nan : lowered;
}

SCALAR T FN(prelu_grad)(T gradient, T x, T alpha) { return x > 0 ? gradient : gradient * alpha; }
SCALAR T FN(prelu)(T x, T alpha) { return FN(prelu_grad)(x, x, alpha); }

SCALAR T FN(next_after)(T x, T y) {
  T tiniest = FN(copy_sign)(MATH(from_bits)(1), y);
  T stepped = (x < y) == (x > 0) ? MATH(from_bits)(MATH(to_bits)(x) + 1) : MATH(from_bits)(MATH(to_bits)(x) - 1);
  T moved = x == 0 ? tiniest : stepped;
  return (x < y) | (x > y) ? moved : x == y ? y : x + y;
}
