// The kernels of the element-wise ops: each picks a loop for the driver.
#include <string.h>

#include "cpu/copy.h"
#include "cpu/elementwise.h"
#include "ops.h"

__attribute__((always_inline)) inline Elementwise elementwise_work(Variant variant, DType dtype, int arity) {
  const ElementLoops *loops = element_loops();
  bool widens = !loops->ops[variant][dtype];
  bool is_power = variant == VARIANT_pow;
  return (Elementwise){
      .loop = loops->ops[variant][widens ? TF_FLOAT : dtype],
      .arity = arity,
      .widens = widens,
      .costly = loops->costly[variant],
      .refusal = is_power ? "y is negative, and an integer has no negative powers: cast x to a float"
                          : "y is 0, and an integer cannot be divided by zero",
      .cause = is_power ? PT_CAUSE_NONE : PT_CAUSE_ZERO_DIVISION,
  };
}

// Dividing integers by one number takes only a multiplication for each.
static void use_divisor(Elementwise *work, Variant variant, const Tensor *y) {
  if (variant != VARIANT_floor_div && variant != VARIANT_floor_mod) return;
  if (y->rank > 0 || !dtype_is_integer(y->dtype) || load_int(y->dtype, y->data) < 2) return;
  if (buffer_is_exposed(y->buffer)) return;  // an outsider could still make it zero
  Helper helper = variant == VARIANT_floor_div ? HELPER_floor_div_by_number : HELPER_floor_mod_by_number;
  work->loop = element_loops()->helpers[helper][y->dtype];
  work->costly = dtype_size(y->dtype) >= 4;
}

bool elementwise_kernel(Call *call) {
  DType dtype = call_input_dtype(call, call->input_count - 1);
  if (UNLIKELY(dtype == TF_STRING)) return string_elementwise(call);
  Elementwise work = elementwise_work(call->op->variant, dtype, call->input_count);
  use_divisor(&work, call->op->variant, call->in[call->input_count - 1]);
  return run_elementwise(call, &work);
}

static bool shapes_are_incompatible(const Tensor *x, const Tensor *out) { return out->rank < x->rank; }

bool equality_kernel(Call *call) {
  if (LIKELY(!shapes_are_incompatible(call->in[0], call->out[0]))) return elementwise_kernel(call);
  *(bool *)call->out[0]->data = call->op->variant == VARIANT_not_equal;
  return true;
}

static Elementwise fixed_power_work(FixedPower power, DType dtype) {
  bool widens = dtype_is_half(dtype);
  return (Elementwise){.loop = element_loops()->powers[power][widens ? TF_FLOAT : dtype], .arity = 1, .widens = widens};
}

static bool has_one_exponent(const Tensor *y) { return y->rank == 0 && !dtype_is_complex(y->dtype); }

// The commonest exponents need no logarithm.
static Elementwise power_work(const Tensor *y, DType dtype) {
  if (!has_one_exponent(y)) return elementwise_work(VARIANT_pow, dtype, 2);
  double exponent = load_double(dtype, y->data);
  if (exponent == 1) return (Elementwise){.arity = 1};
  if (exponent == 2) return elementwise_work(VARIANT_square, dtype, 1);
  if (exponent == 3) return fixed_power_work(POWER_cube, dtype);
  if (exponent == 4) return fixed_power_work(POWER_fourth_power, dtype);
  if (!dtype_is_float(dtype)) return elementwise_work(VARIANT_pow, dtype, 2);
  if (exponent == -1) return elementwise_work(VARIANT_reciprocal, dtype, 1);
  if (exponent == -2) return fixed_power_work(POWER_inverse_square, dtype);
  if (exponent == 0.5) return fixed_power_work(POWER_half_power, dtype);
  if (exponent == -0.5) return fixed_power_work(POWER_inverse_half_power, dtype);
  return elementwise_work(VARIANT_pow, dtype, 2);
}

static Elementwise conversion_work(DType from, DType to) {
  if (from == to) return (Elementwise){.arity = 1};
  return (Elementwise){
      .loop = element_loops()->casts[dtype_is_half(from) ? TF_FLOAT : from][to],
      .arity = 1,
      .widens = dtype_is_half(from) || dtype_is_half(to),
  };
}

static bool run_or_copy(Call *call, Elementwise work) {
  if (work.loop) return run_elementwise(call, &work);
  return call->out[0] == call->in[0] || copy_converted(call->frame, call->out[0], call->in[0]);
}

bool power_kernel(Call *call) { return run_or_copy(call, power_work(call->in[1], call_input_dtype(call, 1))); }
bool convert_kernel(Call *call) { return run_or_copy(call, conversion_work(call->in[0]->dtype, call->out[0]->dtype)); }

static bool tests_real_part(DType from, DType to) { return to == TF_BOOL && dtype_is_complex(from); }

bool cast_kernel(Call *call) {
  Tensor *x = call->in[0];
  if (LIKELY(!tests_real_part(x->dtype, call->out[0]->dtype))) return convert_kernel(call);
  const Tensor *truth = op_IsNonzero(call->frame, op_Real(call->frame, x, dtype_real(x->dtype)), TF_BOOL);
  return truth && copy_tensor(call->out[0], truth, call->status);
}

// Only integer divisions and powers refuse values, and only those of their last operand.
static bool may_refuse(const Elementwise *work, const Tensor *last, bool is_known) {
  if (!work->costly || !dtype_is_integer(last->dtype)) return false;
  int64_t zero = 0, result;
  return !is_known || last->size != 1 || !work->loop(&result, (const void *[]){&zero, last->data}, 1);
}

bool foresee_elementwise(const OpDef *op, const Tensor *first, const Tensor *last, bool last_is_known,
                         const Tensor *out, Elementwise *work) {
  if (op->kernel == elementwise_kernel || (op->kernel == equality_kernel && !shapes_are_incompatible(first, out))) {
    *work = elementwise_work(op->variant, last->dtype, op->input_count);
    if (last_is_known) use_divisor(work, op->variant, last);
  } else if (op->kernel == power_kernel && (last_is_known || !has_one_exponent(last))) {
    *work = power_work(last, last->dtype);
  } else if (op->kernel == convert_kernel ||
             (op->kernel == cast_kernel && !tests_real_part(first->dtype, out->dtype))) {
    *work = conversion_work(first->dtype, out->dtype);
  } else {
    return false;
  }
  return !may_refuse(work, last, last_is_known);
}
