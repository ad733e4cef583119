// Element-wise ops that give the same bits for signed and unsigned integers. T is unsigned, so they wrap.

SCALAR T FN(add)(T x, T y) { return x + y; }
SCALAR T FN(sub)(T x, T y) { return x - y; }
// Without the 1u, narrow operands would be multiplied as signed ints, which may overflow.
SCALAR T FN(mul)(T x, T y) { return 1u * x * y; }
SCALAR T FN(neg)(T x) { return -x; }
SCALAR T FN(square)(T x) { return FN(mul)(x, x); }
SCALAR T FN(cube)(T x) { return FN(mul)(FN(square)(x), x); }
SCALAR T FN(fourth_power)(T x) { return FN(square)(FN(square)(x)); }
SCALAR T FN(squared_difference)(T x, T y) { return FN(square)(x - y); }

SCALAR bool FN(equal)(T x, T y) { return x == y; }
SCALAR bool FN(not_equal)(T x, T y) { return x != y; }

SCALAR T FN(bitwise_and)(T x, T y) { return x & y; }
SCALAR T FN(bitwise_or)(T x, T y) { return x | y; }
SCALAR T FN(bitwise_xor)(T x, T y) { return x ^ y; }
SCALAR T FN(invert)(T x) { return ~x; }
// No vector instruction shifts each byte by a count of its own, so bytes go by one bit of the count at a time.
SCALAR T FN(left_shift)(T x, T y) {
  if (sizeof(T) > 1) return y < 8 * sizeof(T) ? 1u * x << y : 0;
  x = y & 1 ? (T)(x << 1) : x;
  x = y & 2 ? (T)(x << 2) : x;
  x = y & 4 ? (T)(x << 4) : x;
  return y < 8 ? x : 0;
}

SCALAR T FN(round)(T x) { return x; }
