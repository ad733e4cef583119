// The optimizers' updates: TensorFlow's, of one variable, and ours, of a whole model.
#include "ops/training/optimizers.h"

#include "ops.h"
#include "runtime/history/node.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/variable.h"

static bool refuse_misfit(const char *name, const Tensor *given, const Tensor *x, Status *status) {
  return fail_because(status, given->dtype == x->dtype ? PT_CAUSE_NONE : PT_CAUSE_DTYPE,
                      "a %s %s of shape %s does not fit a %s variable of shape %s", dtype_name(given->dtype), name,
                      SHAPE_OF(given), dtype_name(x->dtype), SHAPE_OF(x));
}

static bool check_dtype(DType dtype, Status *status) {
  return dtype_is_inexact(dtype) ||
         fail_because(status, PT_CAUSE_DTYPE, "a variable must be floating or complex to take a step, not %s",
                      dtype_name(dtype));
}

static bool check_gradient(const UpdateTarget *target, const Tensor *x, Status *status) {
  const Tensor *grad = target->grad, *rows = target->rows;
  if (!rows) return (grad->dtype == x->dtype && same_shape(grad, x)) || refuse_misfit("gradient", grad, x, status);
  if (grad->dtype != x->dtype || !x->rank || !dims_equal(grad->rank - 1, grad->shape + 1, x->rank - 1, x->shape + 1)) {
    return refuse_misfit("sparse gradient", grad, x, status);
  }
  return check_sparse_parts(rows, grad, status);
}

bool check_target(const UpdateTarget *target, Status *status) {
  Tensor *const *values = target->variables;
  const Tensor *x = values[0];
  for (int k = 1; k < target->variable_count; k++) {
    for (int j = 0; j < k; j++) {
      if (values[j] == values[k]) return invalid(status, "the same variable is given twice");
    }
  }
  if (!check_dtype(x->dtype, status)) return false;
  for (int k = 1; k <= target->moment_count; k++) {
    bool is_wide = dtype_is_half(x->dtype) && values[k]->dtype == TF_FLOAT;
    if ((is_wide || values[k]->dtype == x->dtype) && same_shape(values[k], x)) continue;
    return refuse_misfit("moment", values[k], x, status);
  }
  const Tensor *steps = target->counts_steps ? values[1 + target->moment_count] : NULL;
  if (steps && (steps->dtype != TF_INT64 || steps->size != 1))
    return invalid(status, "a count of steps must be one int64");
  const Tensor *master = target->has_master ? values[target->variable_count - 1] : NULL;
  if (master && (master->dtype != TF_FLOAT || !dtype_is_half(x->dtype) || !same_shape(master, x))) {
    return invalid(status,
                   "a master copy must be float32 and have its 16-bit variable's shape %s, not be %s of shape %s",
                   SHAPE_OF(x), dtype_name(master->dtype), SHAPE_OF(master));
  }
  return check_gradient(target, x, status);
}

UpdateTarget single_target(const Call *call, int moment_count, int grad_index) {
  UpdateTarget target = {
      .variable_count = 1 + moment_count, .moment_count = moment_count, .grad = call->in[grad_index]};
  for (int i = 0; i < target.variable_count; i++) target.variables[i] = call->in[i];
  return target;
}

// Every input but the variables and the gradient is a scalar.
static bool single_update_rule(Call *call, int moment_count, int grad_index) {
  for (int i = 1 + moment_count; i < call->input_count; i++) {
    if (i != grad_index && !expect_rank(call, i, 0)) return false;
  }
  return true;
}

bool apply_gradient_descent_rule(Call *call) { return single_update_rule(call, 0, 2); }
bool apply_momentum_rule(Call *call) { return single_update_rule(call, 1, 3); }
bool apply_adam_rule(Call *call) { return single_update_rule(call, 2, 9); }

// Of a variable, given its resource or its value.
static DType dtype_of_variable(const Tensor *given) {
  const Variable *variable = given->dtype == TF_RESOURCE ? variable_of(given, NULL) : NULL;
  return variable ? variable->dtype : given->dtype;
}

// Targets with their variables and slots, and no gradients yet.
static UpdateTarget *share_out_slots(Call *call, int moment_count, bool counts_steps) {
  int count = (int)ATTR(call, N).i, end = rate_index(call), next = count, slots_each = moment_count + counts_steps;
  bool has_masters = end - count > count * slots_each;
  UpdateTarget *targets = frame_array(call->frame, count, sizeof *targets);
  for (int i = 0; targets && i < count; i++) {
    DType dtype = dtype_of_variable(call->in[i]);
    if (!check_dtype(dtype, call->status)) return NULL;
    UpdateTarget *target = &targets[i];
    *target = (UpdateTarget){.variables = {call->in[i]}, .moment_count = moment_count, .counts_steps = counts_steps};
    target->has_master = has_masters && dtype_is_half(dtype);
    target->variable_count = 1 + slots_each + target->has_master;
    for (int k = 1; k < target->variable_count; k++, next++) target->variables[k] = next < end ? call->in[next] : NULL;
  }
  if (!targets || next == end) return targets;
  invalid(call->status, "%d variables need %d slots, not %d", count, next - count, end - count);
  return NULL;
}

static UpdateTarget *share_out_gradients(Call *call, UpdateTarget *targets) {
  if (!targets) return NULL;
  Tensor **next = call->in + rate_index(call) + 1, **end = call->in + call->input_count;
  int64_t count = ATTR(call, N).i, given = 0;
  for (; given < count && next < end; given++) {
    if (dtype_is_integer((*next)->dtype) && next + 1 < end) targets[given].rows = *next++;
    targets[given].grad = *next++;
  }
  if (given == count && next == end) return targets;
  invalid(call->status, "there are %s gradients than variables", given < count ? "fewer" : "more");
  return NULL;
}

static UpdateTarget *sgd_slots(Call *call) { return share_out_slots(call, ATTR(call, momentum).f != 0, false); }
static UpdateTarget *adam_slots(Call *call) { return share_out_slots(call, 2, true); }
UpdateTarget *sgd_targets(Call *call) { return share_out_gradients(call, sgd_slots(call)); }
UpdateTarget *adam_targets(Call *call) { return share_out_gradients(call, adam_slots(call)); }

bool step_rule(Call *call) { return expect_rank(call, rate_index(call), 0); }

typedef struct {
  Tensor **variables, **slots, **gradients;
  int variable_count, slot_count, gradient_count;
} StepOperands;

static Tensor *accumulated_gradient(Frame *frame, const Tensor *resource) {
  Variable *variable = variable_of(resource, frame->status);
  Tensor *x = variable ? variable_read(variable, frame->status) : NULL;
  Accumulator *accumulator = x ? node_accumulator(x->node, x->id) : NULL;
  Tensor *grad = accumulator ? frame_own(frame, accumulator_read(x->node, accumulator)) : NULL;
  release(x);
  return grad;
}

// The call's own operands or, if it gives no gradients, those for the variables that have accumulated one.
static bool find_operands(Call *call, UpdateTarget *(*slots_of)(Call *), StepOperands *step) {
  int count = (int)ATTR(call, N).i, first = rate_index(call) + 1;
  *step = (StepOperands){call->in, call->in + count,     call->in + first,
                         count,    (int)ATTR(call, S).i, call->input_count - first};
  if (step->gradient_count > 0) return true;

  const UpdateTarget *targets = slots_of(call);
  Tensor **room = targets ? frame_array(call->frame, first + 2 * count, sizeof *room) : NULL;
  if (!room) return false;
  *step = (StepOperands){.variables = room, .slots = room + count, .gradients = room + first};
  for (const UpdateTarget *target = targets; target < targets + count; target++) {
    Tensor *rows, *values = sparse_parts(call->frame, accumulated_gradient(call->frame, target->variables[0]), &rows);
    if (!values) continue;
    step->variables[step->variable_count++] = target->variables[0];
    for (int k = 1; k < target->variable_count; k++) step->slots[step->slot_count++] = target->variables[k];
    if (rows) step->gradients[step->gradient_count++] = rows;
    step->gradients[step->gradient_count++] = values;
  }
  return status_ok(call->status);
}

bool sgd_step_compose(Call *call) {
  StepOperands step;
  return find_operands(call, sgd_slots, &step) &&
         op_SGDUpdate(call->frame, step.variables, step.variable_count, step.slots, step.slot_count,
                      call->in[rate_index(call)], step.gradients, step.gradient_count, ATTR(call, weight_decay).f,
                      ATTR(call, lazy).i, ATTR(call, momentum).f, ATTR(call, use_nesterov).i);
}

bool adam_step_compose(Call *call) {
  StepOperands step;
  return find_operands(call, adam_slots, &step) &&
         op_AdamUpdate(call->frame, step.variables, step.variable_count, step.slots, step.slot_count,
                       call->in[rate_index(call)], step.gradients, step.gradient_count, ATTR(call, weight_decay).f,
                       ATTR(call, lazy).i, ATTR(call, beta1).f, ATTR(call, beta2).f, ATTR(call, epsilon).f,
                       ATTR(call, decoupled).i);
}
