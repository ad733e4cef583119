// Element-wise ops that floats and complex numbers share, given their mul and conj.

SCALAR T FN(add)(T x, T y) { return x + y; }
SCALAR T FN(sub)(T x, T y) { return x - y; }
SCALAR T FN(neg)(T x) { return -x; }
SCALAR T FN(square)(T x) { return FN(mul)(x, x); }
SCALAR T FN(squared_difference)(T x, T y) { return FN(mul)(FN(conj)(x - y), x - y); }
SCALAR T FN(div_no_nan)(T x, T y) { return y == 0 ? 0 : x / y; }
SCALAR T FN(mul_no_nan)(T x, T y) { return y == 0 ? 0 : FN(mul)(x, y); }

SCALAR bool FN(equal)(T x, T y) { return x == y; }
SCALAR bool FN(not_equal)(T x, T y) { return x != y; }

// Each takes the result of the op that it is named for. As in TensorFlow, only the last two conjugate it.
SCALAR T FN(tanh_grad)(T y, T dy) { return FN(mul)(dy, 1 - FN(square)(y)); }
SCALAR T FN(sigmoid_grad)(T y, T dy) { return FN(mul)(dy, FN(mul)(y, 1 - y)); }
SCALAR T FN(sqrt_grad)(T y, T dy) { return 0.5f * dy / FN(conj)(y); }
SCALAR T FN(rsqrt_grad)(T y, T dy) { return FN(mul)(-0.5f * dy, FN(conj)(FN(mul)(y, FN(square)(y)))); }
