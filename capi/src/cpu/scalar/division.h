// Integer division and powers.

// The divisors that can trap: 0, which is refused, and -1, which overflows the lowest integer.
SCALAR bool FN(may_trap)(T y) { return (y == 0) | (FN(is_negative)(y) & (y == (T)-1)); }

// Only floats have a vector division. Truncating one with twice the integers' bits, or so, is exact.
SCALAR bool FN(div_refuses)(T y) { return y == 0; }
SCALAR T FN(div)(T x, T y) {
  T divisor = y ^ ((y ^ 1) & (T)-FN(may_trap)(y)), dividend = FN(may_trap)(y) ? (T)(0 - (UNSIGNED)x) : x;
  if (sizeof(T) <= 2) return (T)(int32_t)((float)dividend / (float)divisor);
  return sizeof(T) == 4 ? (T)((double)dividend / (double)divisor) : dividend / divisor;
}

SCALAR bool FN(mod_refuses)(T y) { return y == 0; }
SCALAR T FN(mod)(T x, T y) { return (T)((UNSIGNED)x - 1u * (UNSIGNED)FN(div)(x, y) * (UNSIGNED)y); }

// Whether truncating the quotient rounded it up.
SCALAR bool FN(overshoots)(T remainder, T y) { return (remainder != 0) & FN(is_negative)(remainder ^ y); }

SCALAR bool FN(floor_div_refuses)(T y) { return y == 0; }
SCALAR T FN(floor_div)(T x, T y) { return FN(div)(x, y) - FN(overshoots)(FN(mod)(x, y), y); }

SCALAR bool FN(floor_mod_refuses)(T y) { return y == 0; }
SCALAR T FN(floor_mod)(T x, T y) {
  T remainder = FN(mod)(x, y);
  return remainder + (y & (T)-FN(overshoots)(remainder, y));
}

// The same for a `y` above 1 that all elements share, so that its reciprocal is found once. A negative `x` is divided
// as its complement. Half a unit more keeps a quotient further from any integer than rounding can move it.
SCALAR T FN(floor_div_by_number)(T x, T y) {
  UNSIGNED sign = (UNSIGNED)-FN(is_negative)(x), bits = (UNSIGNED)x ^ sign;
  if (sizeof(T) == 1) return (T)((uint32_t)(uint16_t)bits * (uint16_t)(65536 / (uint8_t)y + 1) >> 16 ^ sign);
  if (sizeof(T) == 2) return (T)((int32_t)(((float)bits + 0.5f) * (1 / (float)y)) ^ sign);
  if (sizeof(T) == 4) return (T)((int32_t)(((double)(T)bits + 0.5) * (1 / (double)y)) ^ sign);
  return (T)(integer_of_small((double_of_small(bits) + 0.5) * (1 / (double)y)) ^ sign);
}
SCALAR bool FN(floor_div_by_number_is_rare)(T x, T y) {
  return sizeof(T) == 8 && ((uint64_t)x ^ -(uint64_t)FN(is_negative)(x)) >> 48;
}
SCALAR T FN(floor_div_by_number_fallback)(T x, T y) { return FN(floor_div)(x, y); }

SCALAR T FN(floor_mod_by_number)(T x, T y) {
  return (T)((UNSIGNED)x - 1u * (UNSIGNED)FN(floor_div_by_number)(x, y) * (UNSIGNED)y);
}
SCALAR bool FN(floor_mod_by_number_is_rare)(T x, T y) { return FN(floor_div_by_number_is_rare)(x, y); }
SCALAR T FN(floor_mod_by_number_fallback)(T x, T y) { return FN(floor_mod)(x, y); }

SCALAR bool FN(pow_refuses)(T y) { return FN(is_negative)(y); }
SCALAR T FN(pow)(T x, T y) {
  uint64_t power = 1, base = x;
  // Four bits at a time, so that small exponents leave no branch to mispredict.
  UNSIGNED bits = y;
  do {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, bits >>= 1, base *= base) power *= 1 + ((base - 1) & -(uint64_t)(bits & 1));
  } while (bits);
  return (T)power;
}
