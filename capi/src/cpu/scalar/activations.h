// The smooth activations, and their gradients.

SCALAR T FN(elu)(T x) { return x < 0 ? MATH(expm1)(x) : x; }
SCALAR T FN(elu_grad)(T gradient, T y) { return y < 0 ? gradient * (y + 1) : gradient; }

static const T FN(selu_scale) = (T)1.0507009873554804934, FN(selu_depth) = (T)1.7580993408473768599;
SCALAR T FN(selu)(T x) { return x < 0 ? FN(selu_depth) * MATH(expm1)(x) : FN(selu_scale) * x; }
SCALAR T FN(selu_grad)(T gradient, T y) { return gradient * (y < 0 ? y + FN(selu_depth) : FN(selu_scale)); }

SCALAR T FN(softplus)(T x) { return FN(log_add_exp)(x, 0); }
SCALAR T FN(softplus_grad)(T gradient, T x) { return gradient * MATH(sigmoid)(x); }

// Far enough out for every activation to have reached its asymptote, and near enough for a cube to be finite.
SCALAR T FN(bounded)(T x) { return MATH(at_most)(MATH(at_least)(x, -0x1p30f), 0x1p30f); }

SCALAR T FN(softsign)(T x) { return FN(is_inf)(x) ? FN(copy_sign)(1, x) : x / (1 + FN(abs)(x)); }
SCALAR T FN(softsign_grad)(T gradient, T x) {
  T inverse = 1 / (1 + FN(abs)(x));
  return gradient * inverse * inverse;
}

// x * sigmoid(gate), and its derivative given the gate's.
SCALAR T FN(gated)(T x, T gate) { return MATH(at_least)(x, -0x1p30f) * MATH(sigmoid)(gate); }
SCALAR T FN(gated_slope)(T x, T gate, T gate_slope) {
  T decay = MATH(decay)(gate), larger = 1 / (1 + decay), smaller = decay * larger;
  return MATH(muladd)(x * gate_slope, smaller * larger, gate < 0 ? smaller : larger);
}

SCALAR T FN(silu)(T x) { return x / (1 + MATH(usual_exp)(-x)); }
SCALAR bool FN(silu_is_rare)(T x) { return !MATH(is_moderate)(x); }
SCALAR T FN(silu_fallback)(T x) { return FN(gated)(x, x); }
SCALAR T FN(silu_grad)(T gradient, T x) { return gradient * FN(gated_slope)(FN(bounded)(x), x, 1); }

// (1 + tanh(u)) / 2 is sigmoid(2u), which does not cancel for negative u.
static const T FN(gate_linear) = (T)1.5957691216057307118, FN(gate_cubic) = (T)(1.5957691216057307118 * 0.044715);
SCALAR T FN(gelu_gate)(T x) { return x * MATH(muladd)(x * x, FN(gate_cubic), FN(gate_linear)); }
SCALAR T FN(gelu_tanh)(T x) { return x / (1 + MATH(usual_exp)(-FN(gelu_gate)(x))); }
SCALAR bool FN(gelu_tanh_is_rare)(T x) { return !MATH(is_moderate)(FN(gelu_gate)(x)); }
SCALAR T FN(gelu_tanh_fallback)(T x) { return FN(gated)(x, FN(gelu_gate)(x)); }
SCALAR T FN(gelu_tanh_grad)(T gradient, T features) {
  T x = FN(bounded)(features);
  return gradient * FN(gated_slope)(x, FN(gelu_gate)(x), MATH(muladd)(x * x, 3 * FN(gate_cubic), FN(gate_linear)));
}

// Both work from the normal distribution's tail beyond |x|, so that negative x loses no digits.
SCALAR T FN(gelu)(T x) {
  T distance = FN(abs)(x);
  return MATH(muladd)(-distance * MATH(tail_ratio)(distance), MATH(usual_bell)(distance), MATH(at_least)(x, 0));
}
SCALAR bool FN(gelu_is_rare)(T x) { return !(FN(abs)(x) < 13); }
SCALAR T FN(gelu_fallback)(T x) {
  T distance = MATH(at_most)(FN(abs)(x), MATH(tail_end));
  return MATH(at_least)(x, 0) - MATH(times_power)(distance * MATH(tail_ratio)(distance), MATH(bell)(distance));
}
SCALAR T FN(gelu_grad)(T gradient, T x) {
  const T peak_density = (T)0.39894228040143267794;
  T distance = MATH(at_most)(FN(abs)(x), MATH(tail_end));
  T left = MATH(times_power)(MATH(muladd)(distance, -peak_density, MATH(tail_ratio)(distance)), MATH(bell)(distance));
  return gradient * (x < 0 ? left : 1 - left);
}
