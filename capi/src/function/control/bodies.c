#include "function/control/bodies.h"

#include "base/handle.h"
#include "function/control/batched_ops.h"
#include "function/control/branches.h"
#include "function/control/excerpt.h"
#include "function/control/whole.h"
#include "function/recording/trace.h"
#include "function/references.h"
#include "ops.h"
#include "runtime/dispatch/batched.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/context.h"

typedef struct {
  const TFE_TensorHandle *handle;
  const Traits *traits;  // of a capture
  bool is_written;
  bool takes_gradient;  // it repeats a variable that is referred to: see value_of_named
  const void *memory;   // the same for any two that a write could reach both of; NULL for one that shares with none
} Input;

typedef struct {
  Frame *frame;
  Function *functions[2];  // the second may be NULL
  int argument_count;
  ARRAY(Input) inputs;
  Tensor **values;
} Closure;

static int find_capture(const Closure *closure, const TFE_TensorHandle *handle) {
  int index = closure->argument_count;
  while (index < closure->inputs.count && closure->inputs.items[index].handle != handle) index++;
  return index;
}

static const void *memory_of(Tensor *tensor) {
  static const char outside;
  if (tensor->form == TENSOR_VARIABLE) return tensor->payload;
  const Observer *watching = observer;
  observer = NULL;
  Tensor *value = tensor_value(tensor, NULL);
  observer = watching;
  const void *memory = !value                             ? NULL
                       : value->dtype == TF_RESOURCE      ? (void *)variable_of(value, NULL)
                       : buffer_is_exposed(value->buffer) ? (void *)&outside
                       : tensor->form == TENSOR_ALIAS     ? tensor->payload
                                                          : NULL;
  release(value);
  return memory;
}

static bool add_input(Closure *closure, const TFE_TensorHandle *handle, const Traits *traits) {
  Status *status = closure->frame->status;
  Tensor *tensor = handle_tensor(handle, status);
  Input *input = tensor ? ARRAY_APPEND(&closure->inputs, 1, status) : NULL;
  if (input) *input = (Input){handle, traits, tensor->dtype == TF_RESOURCE, false, memory_of(tensor)};
  release(tensor);
  return input != NULL;
}

static bool list_inputs(Closure *closure, TFE_TensorHandle *const *arguments) {
  for (int i = 0; i < closure->argument_count; i++) {
    if (!add_input(closure, arguments[i], NULL)) return false;
  }
  for (int k = 0; k < 2 && closure->functions[k]; k++) {
    const Function *function = closure->functions[k];
    for (int i = function->argument_count; i < function->parameters.count; i++) {
      const Parameter *parameter = &function->parameters.items[i];
      int index = find_capture(closure, parameter->capture);
      if (index == closure->inputs.count && !add_input(closure, parameter->capture, &function->traits[i])) return false;
      closure->inputs.items[index].is_written |= parameter->is_written;
    }
  }
  return true;
}

static bool sees_writes(const Closure *closure, const Input *input) {
  FOR_EACH(other, &closure->inputs) {
    bool shares = other->handle == input->handle || (other->memory && other->memory == input->memory);
    if (other->is_written && shares) return true;
  }
  return false;
}

// When a recording is replayed, any two of its tensors may share memory.
static bool may_see_writes_later(const Closure *closure, const Input *input) {
  if (observer != &tracing || trace->is_dry || !input->traits || input->traits->flags & (IS_TRACKED | IS_VARIABLE))
    return false;
  FOR_EACH(other, &closure->inputs) {
    if (other->is_written && other->traits && !(other->traits->flags & (IS_VARIABLE | IS_RESOURCE))) return true;
  }
  return false;
}

static bool is_referred_to(const Closure *closure, const Input *input) {
  return input->traits && !(input->traits->flags & IS_RESOURCE) && !input->takes_gradient &&
         (sees_writes(closure, input) || may_see_writes_later(closure, input));
}

static bool repeat_variables(Closure *closure) {
  for (int i = closure->argument_count, count = closure->inputs.count; i < count; i++) {
    Input input = closure->inputs.items[i];
    bool repeats = input.traits->flags & IS_VARIABLE && input.traits->layout && is_referred_to(closure, &input);
    for (int k = count; k < closure->inputs.count; k++) repeats &= closure->inputs.items[k].memory != input.memory;
    if (!repeats || !dtype_is_inexact(input.traits->layout->dtype)) continue;
    Input *added = ARRAY_APPEND(&closure->inputs, 1, closure->frame->status);
    if (!added) return false;
    *added = (Input){input.handle, input.traits, false, true, input.memory};
  }
  return true;
}

// False if an argument, which the op reads at the start, would change while it runs.
static bool make_values(Closure *closure) {
  Frame *frame = closure->frame;
  for (int i = 0; i < closure->argument_count; i++) {
    if (sees_writes(closure, &closure->inputs.items[i])) return false;
  }
  closure->values = frame_array(frame, closure->inputs.count, sizeof *closure->values);
  // A recording takes the making of a reference for a write, so nothing is read after that.
  for (int refers = 0; refers < 2; refers++) {
    for (int i = 0; status_ok(frame->status) && i < closure->inputs.count; i++) {
      const Input *input = &closure->inputs.items[i];
      if (is_referred_to(closure, input) != refers) continue;
      closure->values[i] = frame_own(frame, (refers ? reference_new : handle_value)(input->handle, frame->status));
    }
  }
  return status_ok(frame->status);
}

// The context remembers the latest few, so that a callable that is recorded again finds its plans and derivatives.
static Function *remembered(Frame *frame, Function *function) {
  if (!function || !frame->context) return function;
  Context *context = frame->context;
  lock_acquire(&context->lock);
  Function **known = (Function **)context->bodies;
  int index = 0;
  while (index < PT_MAX_KEPT_BODIES - 1 && !(known[index] && functions_agree(known[index], function) &&
                                             known[index]->hides_gradients == function->hides_gradients)) {
    index++;
  }
  Function *dropped = index == PT_MAX_KEPT_BODIES - 1 ? known[index] : NULL;
  Function *found = index == PT_MAX_KEPT_BODIES - 1 ? retain(function) : known[index];
  memmove(known + 1, known, index * sizeof *known);
  known[0] = retain(found);
  lock_release(&context->lock);
  release(dropped);
  return frame_own(frame, found);
}

static Function *with_captures_as_arguments(Closure *closure, const Function *function) {
  Excerpt excerpt = excerpt_begin(closure->frame, function, closure->inputs.count);
  excerpt_parameters(&excerpt, closure->argument_count);
  for (int index = closure->argument_count; index < closure->inputs.count; index++) {
    const Input *input = &closure->inputs.items[index];
    int local = NO_LOCAL;
    FOR_EACH(parameter, &function->parameters) {
      if (parameter->capture == input->handle && !input->takes_gradient) local = parameter->local;
    }
    excerpt_argument(&excerpt, local, input->traits);
  }
  excerpt_instructions(&excerpt, function->instructions.count, NULL);
  FOR_EACH(result, &function->results) excerpt_result(&excerpt, *result);
  Function *lifted = excerpt_end(&excerpt);
  if (lifted) lifted->hides_gradients = function->hides_gradients;
  if (lifted && lifted->hides_gradients && closure->frame->recording) OBSERVE(hides_gradients);
  return remembered(closure->frame, lifted);
}

static bool close_over(Closure *closure, TFE_TensorHandle *const *arguments) {
  for (int k = 0; k < 2 && closure->functions[k]; k++) {
    const Function *function = closure->functions[k];
    if (!declares_shapes(function) || function->argument_count != closure->argument_count) {
      return invalid(closure->frame->status, "expected the function of a dry run with %d arguments",
                     closure->argument_count);
    }
  }
  bool ok = list_inputs(closure, arguments) && repeat_variables(closure) && make_values(closure);
  for (int k = 0; ok && k < 2 && closure->functions[k]; k++) {
    ok = (closure->functions[k] = with_captures_as_arguments(closure, closure->functions[k]));
  }
  ARRAY_FREE(&closure->inputs);
  return ok;
}

// Whatever is wrong, running the callables themselves will show it, unless the op has outputs.
static Tensor **room_unless_failed(Frame *frame, int count) {
  bool declines = !status_ok(frame->status);
  status_reset(frame->status);
  return declines ? NULL : frame_array(frame, count, sizeof(Tensor *));
}

Tensor **try_branches(Frame *frame, const TFE_TensorHandle *condition, Function *const *branches) {
  Closure closure = {.frame = frame, {branches[0], branches[1]}};
  Tensor *test = frame_own(frame, handle_value(condition, frame->status));
  if (!test || is_batched(test) || !close_over(&closure, NULL)) return NULL;
  Function *if_true = closure.functions[0], *if_false = closure.functions[1];
  const bool *followed =
      followed_inputs(frame, (Functions){closure.functions, 2}, closure.values, closure.inputs.count);
  if (!same_results(if_true, if_false)) {
    invalid(frame->status, "the branches differ in the number, the dtypes or the shapes of their results");
    return NULL;
  }
  if (followed) save_in_branches(frame, closure.functions, closure.values, followed);
  Tensor **outputs = room_unless_failed(frame, if_true->results.count);
  Ints types = result_types(frame, if_true);
  return outputs && op_If(frame, test, closure.values, closure.inputs.count, types, if_true, if_false, outputs)
             ? outputs
             : NULL;
}

Tensor **try_loop(Frame *frame, Loop loop, TFE_TensorHandle *const *arguments) {
  Closure closure = {.frame = frame, {loop.body, loop.test}, loop.body->argument_count};
  if (!close_over(&closure, arguments)) return NULL;
  loop.body = closure.functions[0], loop.test = closure.functions[1];
  int count = closure.inputs.count;
  const bool *followed = followed_inputs(frame, (Functions){&loop.body, 1}, closure.values, count);
  if (followed) saving_body(frame, &loop, closure.values, followed);
  if (status_ok(frame->status)) check_loop_can_batch(frame, loop, closure.values);
  Tensor **outputs = room_unless_failed(frame, max_i64(count, loop.body->results.count));
  if (!outputs) return NULL;
  bool ok = loop.test ? op_While(frame, closure.values, count, loop.test, loop.body, 1, outputs)
                      : run_scan(frame, &loop, closure.values, count, outputs);
  return ok ? outputs : NULL;
}
