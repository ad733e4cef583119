// The optimizers' updates: TensorFlow's, of one variable, and ours, of a whole model.
#include <math.h>

#include "autograd/node.h"
#include "cpu/update.h"
#include "ops.h"
#include "runtime/sparse.h"
#include "runtime/write.h"

enum { STEP_COUNT_SLOT = UPDATE_MAX_ARRAYS };

// One variable's part in a step.
typedef struct {
  Variable *variables[UPDATE_MAX_ARRAYS + 1];  // itself, its moments, and perhaps Adam's count of steps
  int count;
  Tensor *gradient;  // dense or sparse; with none, the variable is left out
  Update update;
} Target;

static bool add_variables(Target *target, Tensor *const *resources, int count, Status *status) {
  for (int i = 0; i < count; i++) {
    if (!(target->variables[target->count++] = variable_of(resources[i], status))) return false;
  }
  return true;
}

static bool check_like(const char *name, const Tensor *given, const Tensor *x, Status *status) {
  if (given->dtype == x->dtype && same_shape(given, x)) return true;
  return fail_because(status, given->dtype == x->dtype ? PT_CAUSE_NONE : PT_CAUSE_DTYPE,
                      "a %s %s of shape %s does not fit a %s variable of shape %s", dtype_name(given->dtype), name,
                      SHAPE_OF(given), dtype_name(x->dtype), SHAPE_OF(x));
}

// With the variables locked. Counting the step also corrects the rule for the moments' bias toward zero.
static bool update_locked(Target *target, UpdateRule rule, Status *status) {
  Update *update = &target->update;
  const Tensor *x = target->variables[0]->value;
  if (!check_like("gradient", target->gradient, x, status)) return false;
  for (int k = 0; k <= (int)rule.method; k++) {
    if (!check_like("moment", update->arrays[k] = target->variables[k]->value, x, status)) return false;
  }
  if (target->count > STEP_COUNT_SLOT) {
    const Tensor *steps = target->variables[STEP_COUNT_SLOT]->value;
    if (steps->dtype != TF_INT64 || steps->size != 1) return invalid(status, "a count of steps must be one int64");
    double step = (double)++*(int64_t *)steps->data;
    rule.rate /= 1 - pow(rule.beta1, step);
    rule.root_scale = 1 / sqrt(1 - pow(rule.beta2, step));
  }
  update_in_place(&rule, update);
  return true;
}

static bool update_target(Target *target, const UpdateRule *rule, Status *status) {
  if (!variables_lock_for_update(target->variables, target->count, status)) return false;
  bool ok = update_locked(target, *rule, status);
  variables_unlock(target->variables, target->count);
  return ok;
}

static bool update_one(Call *call, const UpdateRule *rule, int grad_index) {
  Target target = {.gradient = call->in[grad_index], .update.grad = frame_readable(call->frame, call->in[grad_index])};
  return target.update.grad && add_variables(&target, call->in, rule->method + 1, call->status) &&
         update_target(&target, rule, call->status);
}

static bool read_scalar(Call *call, int index, double *value) {
  return expect_rank(call, index, 0) && read_double(call, index, value);
}

// The fused loops are for real numbers.
static bool descend_by_parts(Call *call) {
  Variable *variable = variable_of(call->in[0], call->status);
  Tensor *x = variable && expect_rank(call, 1, 0) ? variable_read(variable, call->status) : NULL;
  bool fits = x && check_like("gradient", call->in[2], x, call->status);
  release(x);
  Tensor *step = fits ? op_Mul(call->frame, call->in[1], call->in[2]) : NULL;
  return step && write_to_variable(call->frame, variable, &WRITE_OF(Sub, step));
}

bool apply_gradient_descent(Call *call) {
  if (dtype_is_complex(call->in[2]->dtype)) return descend_by_parts(call);
  UpdateRule rule = {.method = UPDATE_DESCENT};
  return read_scalar(call, 1, &rule.rate) && update_one(call, &rule, 2);
}

bool apply_momentum(Call *call) {
  UpdateRule rule = {.method = UPDATE_MOMENTUM, .nesterov = ATTR(call, use_nesterov).i};
  return read_scalar(call, 2, &rule.rate) && read_scalar(call, 4, &rule.beta1) && update_one(call, &rule, 3);
}

bool apply_adam(Call *call) {
  UpdateRule rule = {.method = UPDATE_ADAM, .nesterov = ATTR(call, use_nesterov).i, .keep = 1, .root_scale = 1};
  double beta1_power, beta2_power;
  double *scalars[] = {&beta1_power, &beta2_power, &rule.rate, &rule.beta1, &rule.beta2, &rule.epsilon};
  for (int i = 0; i < COUNT_OF(scalars); i++) {
    if (!read_scalar(call, 3 + i, scalars[i])) return false;
  }
  rule.rate *= sqrt(1 - beta2_power) / (1 - beta1_power);
  return update_one(call, &rule, 9);
}

// Takes the target's gradient from the inputs at `*next`, or from the variable if `*next` is NULL.
static bool find_gradient(Call *call, Target *target, Tensor ***next) {
  Frame *frame = call->frame;
  Tensor *x = variable_read(target->variables[0], call->status), *grad = NULL;
  if (x && !*next) {
    Accumulator *accumulator = node_accumulator(x->node, x->id);
    grad = accumulator ? frame_own(frame, accumulator_read(x->node, accumulator)) : NULL;
  } else if (x && *next == call->in + call->input_count) {
    invalid(call->status, "there are fewer gradients than variables");
  } else if (x) {
    grad = *(*next)++;
    bool are_rows = dtype_is_integer(grad->dtype) && x->rank > 0 && *next < call->in + call->input_count;
    if (are_rows) grad = sparse_new(frame, grad, *(*next)++, x->shape[0]);
  }
  if (grad && check_like("gradient", grad, x, call->status)) {
    Tensor *rows, *values = sparse_parts(frame, grad, &rows);
    target->gradient = grad;
    target->update.grad = frame_readable(frame, values);
    target->update.rows = rows;
  }
  release(x);  // or it would count as a snapshot, and force a copy
  return status_ok(call->status);
}

// Every gradient is checked before any variable changes.
static bool step_all(Call *call, UpdateRule rule, int slots_each, bool decoupled) {
  int count = (int)ATTR(call, N).i, slot_count = (int)ATTR(call, S).i, lr_index = count + slot_count;
  if (slot_count != count * slots_each) {
    return invalid(call->status, "%d variables need %d slots, not %d", count, count * slots_each, slot_count);
  }
  Target *targets = frame_array(call->frame, count, sizeof *targets);
  if (!targets || !read_scalar(call, lr_index, &rule.rate)) return false;
  double decay = ATTR(call, weight_decay).f;
  rule.decay = decoupled ? 0 : decay;
  rule.keep = decoupled ? 1 - rule.rate * decay : 1;

  Tensor **end = call->in + call->input_count,
         **next = lr_index + 1 < call->input_count ? call->in + lr_index + 1 : NULL;
  for (int i = 0; i < count; i++) {
    targets[i] = (Target){.update.lazy = ATTR(call, lazy).i};
    bool ok = add_variables(&targets[i], call->in + i, 1, call->status) &&
              add_variables(&targets[i], call->in + count + i * slots_each, slots_each, call->status) &&
              find_gradient(call, &targets[i], &next);
    if (!ok) return false;
  }
  if (next && next != end) return invalid(call->status, "there are more gradients than variables");
  for (int i = 0; i < count; i++) {
    if (targets[i].gradient && !update_target(&targets[i], &rule, call->status)) return false;
  }
  return true;
}

bool sgd_step(Call *call) {
  UpdateRule rule = {.beta1 = ATTR(call, momentum).f, .nesterov = ATTR(call, use_nesterov).i};
  rule.method = rule.beta1 != 0 ? UPDATE_MOMENTUM : UPDATE_DESCENT;
  return step_all(call, rule, rule.method, false);
}

bool adam_step(Call *call) {
  UpdateRule rule = {.method = UPDATE_ADAM,
                     .beta1 = ATTR(call, beta1).f,
                     .beta2 = ATTR(call, beta2).f,
                     .epsilon = ATTR(call, epsilon).f};
  return step_all(call, rule, UPDATE_ADAM + 1, ATTR(call, decoupled).i);
}
