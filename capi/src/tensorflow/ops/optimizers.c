// The updates of TensorFlow's other optimizers, as formulas. Each gives new values to the variables, or to one row of
// each, and finds its operands by their names in the op's record.
#include <inttypes.h>
#include <string.h>

#include "ops/arrays/views.h"
#include "tensorflow/ops/helpers.h"

typedef struct {
  const Call *call;
  Frame *frame;
  Tensor *values[OP_MAX_ARGS];
  Tensor *absent;
} Update;

typedef void Formula(Update *update);

// It holds NULL if the op has no such input.
static Tensor **operand(Update *update, const char *name) {
  for (int i = 0; i < update->call->input_count; i++) {
    if (strcmp(update->call->op->inputs[i].name, name) == 0) return &update->values[i];
  }
  return &update->absent;
}

#define THE(name) (*operand(update, #name))
#define APPLY(op, ...) op_##op(update->frame, __VA_ARGS__)
#define ADD(x, y) APPLY(AddV2, x, y)
#define SUB(x, y) APPLY(Sub, x, y)
#define MUL(x, y) APPLY(Mul, x, y)
#define DIV(x, y) APPLY(RealDiv, x, y)
#define NUMBER(value) \
  frame_scalar(update->frame, dtype_is_half(update->call->in[0]->dtype) ? TF_FLOAT : update->call->in[0]->dtype, value)

static Tensor *decayed(Update *update, Tensor *average, Tensor *sample, Tensor *kept) {
  return ADD(average, MUL(SUB(sample, average), SUB(NUMBER(1), kept)));
}

static void descend(Update *update, Tensor *step) { THE(var) = SUB(THE(var), step); }

static void adagrad(Update *update) {
  if (ATTR(update->call, update_slots).i) THE(accum) = ADD(THE(accum), APPLY(Square, THE(grad)));
  Tensor *root = APPLY(Sqrt, THE(accum));
  descend(update, DIV(MUL(THE(lr), THE(grad)), THE(epsilon) ? ADD(root, THE(epsilon)) : root));
}

static void adadelta(Update *update) {
  THE(accum) = decayed(update, THE(accum), APPLY(Square, THE(grad)), THE(rho));
  Tensor *step = MUL(APPLY(Sqrt, DIV(ADD(THE(accum_update), THE(epsilon)), ADD(THE(accum), THE(epsilon)))), THE(grad));
  THE(accum_update) = decayed(update, THE(accum_update), APPLY(Square, step), THE(rho));
  descend(update, MUL(THE(lr), step));
}

static void rms_prop(Update *update) {
  Tensor *variance = THE(ms) = decayed(update, THE(ms), APPLY(Square, THE(grad)), THE(rho));
  if (THE(mg)) {
    THE(mg) = decayed(update, THE(mg), THE(grad), THE(rho));
    variance = SUB(variance, APPLY(Square, THE(mg)));
  }
  THE(mom) = ADD(MUL(THE(mom), THE(momentum)), DIV(MUL(THE(lr), THE(grad)), APPLY(Sqrt, ADD(variance, THE(epsilon)))));
  descend(update, THE(mom));
}

// Adds `push` to the velocity, and gives the direction to move in.
static Tensor *accelerate(Update *update, Tensor *push) {
  THE(accum) = ADD(MUL(THE(accum), THE(momentum)), push);
  return ATTR(update->call, use_nesterov).i ? ADD(MUL(THE(accum), THE(momentum)), push) : THE(accum);
}

static void momentum(Update *update) { descend(update, MUL(THE(lr), accelerate(update, THE(grad)))); }

static void keras_momentum(Update *update) {
  THE(var) = ADD(THE(var), accelerate(update, APPLY(Neg, MUL(THE(lr), THE(grad)))));
}

// `x`, moved up to `distance` toward zero.
static Tensor *shrunk(Update *update, Tensor *x, Tensor *distance) {
  return MUL(APPLY(Sign, x), APPLY(Maximum, SUB(APPLY(Abs, x), distance), NUMBER(0)));
}

static void ftrl(Update *update) {
  Tensor *grad = THE(grad), *exponent = APPLY(Neg, THE(lr_power)), *before = APPLY(Pow, THE(accum), exponent);
  bool is_scaled = ATTR(update->call, multiply_linear_by_lr).i;
  Tensor *unit = is_scaled ? THE(lr) : NUMBER(1), *inverse_rate = is_scaled ? NUMBER(1) : APPLY(Reciprocal, THE(lr));
  THE(accum) = ADD(THE(accum), APPLY(Square, grad));
  Tensor *after = APPLY(Pow, THE(accum), exponent);
  if (THE(l2_shrinkage)) grad = ADD(grad, MUL(MUL(NUMBER(2), THE(l2_shrinkage)), THE(var)));
  THE(linear) = ADD(THE(linear), SUB(MUL(grad, unit), MUL(MUL(SUB(after, before), inverse_rate), THE(var))));
  Tensor *curvature = ADD(MUL(after, inverse_rate), MUL(MUL(NUMBER(2), THE(l2)), unit));
  Tensor *pull = shrunk(update, APPLY(Neg, THE(linear)), MUL(THE(l1), unit));
  THE(var) = APPLY(Xdivy, pull, curvature);
}

static void descend_and_shrink(Update *update, Tensor *rate, Tensor *grad) {
  descend(update, MUL(rate, grad));
  THE(var) = DIV(shrunk(update, THE(var), MUL(rate, THE(l1))), ADD(NUMBER(1), MUL(rate, THE(l2))));
}

static void proximal_descent(Update *update) { descend_and_shrink(update, THE(alpha), THE(delta)); }

static void proximal_adagrad(Update *update) {
  THE(accum) = ADD(THE(accum), APPLY(Square, THE(grad)));
  descend_and_shrink(update, MUL(THE(lr), APPLY(Rsqrt, THE(accum))), THE(grad));
}

static void descend_by_moments(Update *update, Tensor *rate, Tensor *deviation) {
  THE(m) = decayed(update, THE(m), THE(grad), THE(beta1));
  descend(update, DIV(MUL(DIV(rate, SUB(NUMBER(1), THE(beta1_power))), THE(m)), ADD(deviation, THE(epsilon))));
}

static void ada_max(Update *update) {
  THE(v) = APPLY(Maximum, MUL(THE(beta2), THE(v)), APPLY(Abs, THE(grad)));
  descend_by_moments(update, THE(lr), THE(v));
}

static void amsgrad(Update *update) {
  THE(v) = decayed(update, THE(v), APPLY(Square, THE(grad)), THE(beta2));
  THE(vhat) = APPLY(Maximum, THE(vhat), THE(v));
  descend_by_moments(update, MUL(THE(lr), APPLY(Sqrt, SUB(NUMBER(1), THE(beta2_power)))), APPLY(Sqrt, THE(vhat)));
}

static bool is_variable(const Call *call, int index) { return call->op->inputs[index].dtype == TF_RESOURCE; }

static bool is_gradient(const Call *call, int index) {
  const char *name = call->op->inputs[index].name;
  return strcmp(name, "grad") == 0 || strcmp(name, "delta") == 0;
}

static Tensor *row_of(Frame *frame, const Tensor *x, int64_t row) {
  return frame_view(frame, x, x->size ? row * x->strides[0] : 0, x->rank - 1, x->shape + 1, NULL);
}

// On one row of the variables and one of the gradient, or on the whole of them if `row` is negative. Nothing is written
// until all is computed.
static bool apply(Call *call, Formula *formula, int64_t row, int64_t gradient_row) {
  Frame frame;
  frame_open_within(&frame, call->frame);
  Update update = {.call = call, .frame = &frame};
  Tensor *parts[OP_MAX_ARGS];
  for (int i = 0; i < call->input_count; i++) {
    bool has_rows = row >= 0 && (is_variable(call, i) || is_gradient(call, i));
    parts[i] = has_rows ? row_of(&frame, call->in[i], is_variable(call, i) ? row : gradient_row) : call->in[i];
    update.values[i] = widened(&frame, parts[i]);
  }
  formula(&update);
  for (int i = 0; is_variable(call, i); i++) {
    update.values[i] = frame_readable(&frame, converted_to(&frame, update.values[i], call->in[i]->dtype));
  }
  for (int i = 0; is_variable(call, i) && status_ok(call->status); i++) {
    memmove(parts[i]->data, update.values[i]->data, tensor_bytes(parts[i]));
  }
  frame_close(&frame);
  return status_ok(call->status);
}

static bool check_operands(Call *call, const Tensor *indices) {
  const Tensor *var = call->in[0];
  if (indices && (indices->rank != 1 || !expect_min_rank(call, 0, 1))) {
    return status_ok(call->status) &&
           invalid(call->status, "indices must be a vector, but have shape %s", SHAPE_OF(indices));
  }
  for (int i = 0; i < call->input_count; i++) {
    Shape shape;
    shape_set(&shape, is_variable(call, i) || is_gradient(call, i) ? var->rank : 0, var->shape);
    if (indices && is_gradient(call, i)) shape.dims[0] = indices->size;
    if (call->in[i] == indices) continue;
    if (call->in[i]->dtype != ATTR(call, T).i) {
      return fail_because(call->status, PT_CAUSE_DTYPE, "%s has dtype %s, but must be %s", call_input_name(call, i),
                          dtype_name(call->in[i]->dtype), dtype_name(ATTR(call, T).i));
    }
    if (!expect_shape(call, i, shape.rank, shape.dims)) return false;
  }
  return true;
}

static bool run_update(Call *call, Formula *formula) {
  Update given = {.call = call};
  memcpy(given.values, call->in, call->input_count * sizeof *call->in);
  Tensor *indices = *operand(&given, "indices");
  if (!check_operands(call, indices)) return false;
  if (!indices) return apply(call, formula, -1, -1);
  const int64_t *rows = frame_int_values(call->frame, checked_rows(call->frame, indices, call->in[0]->shape[0]));
  for (int64_t i = 0; rows && i < indices->size && apply(call, formula, rows[i], i);) i++;
  return status_ok(call->status);
}

bool adagrad_formula_kernel(Call *call) { return run_update(call, adagrad); }
bool adadelta_formula_kernel(Call *call) { return run_update(call, adadelta); }
bool rms_prop_formula_kernel(Call *call) { return run_update(call, rms_prop); }
bool momentum_formula_kernel(Call *call) { return run_update(call, momentum); }
bool keras_momentum_formula_kernel(Call *call) { return run_update(call, keras_momentum); }
bool ftrl_formula_kernel(Call *call) { return run_update(call, ftrl); }
bool proximal_descent_formula_kernel(Call *call) { return run_update(call, proximal_descent); }
bool proximal_adagrad_formula_kernel(Call *call) { return run_update(call, proximal_adagrad); }
bool ada_max_formula_kernel(Call *call) { return run_update(call, ada_max); }
bool amsgrad_formula_kernel(Call *call) { return run_update(call, amsgrad); }
