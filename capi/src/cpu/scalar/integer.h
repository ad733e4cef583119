// Element-wise ops on integers that depend on the sign. UNSIGNED is the unsigned type of T's size.

SCALAR bool FN(is_nan)(T x) { return (void)x, false; }
// Written so that it draws no warning when T is unsigned.
SCALAR bool FN(is_negative)(T x) { return (x < 1) & (x != 0); }

SCALAR T FN(abs)(T x) { return FN(is_negative)(x) ? (T)(0 - (UNSIGNED)x) : x; }
SCALAR T FN(sign)(T x) { return (x > 0) - FN(is_negative)(x); }
// Bytes go as in left_shift. A negative one is shifted as its complement.
SCALAR T FN(right_shift)(T x, T y) {
  UNSIGNED sign = (UNSIGNED)-FN(is_negative)(x), count = (UNSIGNED)y, bits = (UNSIGNED)x ^ sign;
  if (sizeof(T) > 1) return count < 8 * sizeof(T) ? x >> y : (T)sign;
  bits = count & 1 ? (UNSIGNED)(bits >> 1) : bits;
  bits = count & 2 ? (UNSIGNED)(bits >> 2) : bits;
  bits = count & 4 ? (UNSIGNED)(bits >> 4) : bits;
  return (T)((count < 8 ? bits : (UNSIGNED)0) ^ sign);
}
