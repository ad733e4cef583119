#include "function/control/callee.h"

#include "base/handle.h"
#include "core/strings.h"
#include "function/constants.h"
#include "function/description.h"
#include "function/instruction.h"
#include "function/interpreter.h"
#include "function/references.h"
#include "ops.h"
#include "runtime/dispatch/batched.h"
#include "runtime/history/recorder.h"
#include "runtime/memory/tensor_handles.h"

static _Thread_local int depth;

bool callee_open(Callee *callee, Frame *frame, Function *function, int argument_count) {
  callee->frame = frame, callee->function = function;
  callee->run = NULL, callee->has_fixed_shapes = true;
  frame_open_within(&callee->planned, frame);
  return function->argument_count == argument_count ||
         invalid(frame->status, "the function takes %d arguments, not %d", function->argument_count, argument_count);
}

void callee_close(Callee *callee) {
  frame_close(&callee->planned);
  callee->run = NULL;
}

static bool is_as_expected(const Callee *callee, Tensor *const *arguments, int changed) {
  for (int i = 0; callee->run && i < changed; i++) {
    const Tensor *given = arguments[i], *expected = callee->expected[i];
    if (!same_layout(given, expected) || given->device != &host_device) return false;
    if (given->dtype == TF_RESOURCE && given->buffer != expected->buffer) return false;
  }
  return callee->run != NULL;
}

const Plan *callee_plan(const Callee *callee, Tensor *const *arguments, int changed) {
  return is_as_expected(callee, arguments, changed) ? callee->plan : NULL;
}

// An argument has no handle until one is needed.
static bool gather(Frame *frame, const Function *function, Tensor *const *arguments, Given *given) {
  if (!given_begin(frame, function, given)) return false;
  for (int i = 0; status_ok(frame->status) && i < function->parameters.count; i++, given->count++) {
    Traits *traits = &given->traits[i];
    given->handles[i] =
        i < function->argument_count ? referred_place(arguments[i]) : function->parameters.items[i].capture;
    if (given->handles[i]) {
      find_traits(given->handles[i], wanted_traits(function, i), traits, frame->status);
    } else if (find_tensor_traits(arguments[i], 0, traits, frame->status) && arguments[i]->dense) {
      traits->buffer_bytes = 0;  // so that one plan serves the rows of any stack
    }
  }
  return status_ok(frame->status);
}

static bool open_plan(Callee *callee, Tensor *const *arguments, const Plan *plan, const Given *given) {
  Frame *frame = &callee->planned;
  const Function *function = callee->function;
  for (int i = 0; i < function->argument_count; i++) {
    if (!given->handles[i] && function->locals.items[function->parameters.items[i].local].is_used_as_place) return true;
  }
  frame->recording = NULL;
  callee->expected = frame_array(frame, function->argument_count, sizeof *callee->expected);
  for (int i = 0; callee->expected && i < function->argument_count; i++) {
    Tensor *argument = arguments[i];
    callee->expected[i] =
        frame_own(frame, argument->dtype == TF_RESOURCE ? retain(argument) : tensor_layout(argument, frame->status));
  }
  if (status_ok(frame->status)) callee->run = plan_open(frame, callee->plan = plan, given->handles);
  return callee->run != NULL;
}

// A result that is an argument keeps its identity, which a tape may watch.
static bool run_followed(Frame *frame, Function *function, Given *given, Tensor **results) {
  given_drop_values(given);
  Interpreter interpreter;
  if (interpreter_begin(&interpreter, frame, function, given->handles)) interpret(&interpreter, frame, run_instruction);
  return interpreter_end_with_values(&interpreter, results, frame->status);
}

static bool run_for_handles(Frame *frame, Function *function, Given *given, Tensor **results) {
  TFE_TensorHandle **handles = frame_array(frame, function->results.count, sizeof *handles);
  if (!handles || !call_signature(frame, function, given, handles)) return false;
  for (int i = 0; i < function->results.count; i++) {
    if (status_ok(frame->status)) results[i] = handle_value(handles[i], frame->status);
    handle_delete(HANDLE_TENSOR, handles[i]);
  }
  return status_ok(frame->status);
}

static TFE_TensorHandle *handle_for(const Function *function, int parameter, Tensor *value, Status *status) {
  bool may_be_written = function->locals.items[function->parameters.items[parameter].local].is_used_as_place;
  Tensor *safe = may_be_written ? tensor_snapshot(value, status) : retain(value);
  Tensor *own = safe ? tensor_clone(safe, status) : NULL;
  release(safe);
  return tensor_handle_new(own, status);
}

static bool run_on_handles(Frame *frame, Function *function, Tensor *const *arguments, Given *given, bool followed,
                           Tensor **results) {
  int count = function->argument_count;
  TFE_TensorHandle **made = frame_array(frame, count, sizeof *made);
  for (int i = 0; made && i < count; i++) {
    made[i] =
        given->handles[i] || !status_ok(frame->status) ? NULL : handle_for(function, i, arguments[i], frame->status);
    if (made[i]) given->handles[i] = made[i];
  }
  if (status_ok(frame->status) && !signature_takes(function, given)) {
    refuse_arguments(function, given->handles, count, frame->status);
  }
  if (status_ok(frame->status)) {
    (followed && !function->hides_gradients ? run_followed : run_for_handles)(frame, function, given, results);
  }
  for (int i = 0; made && i < count; i++) handle_delete(HANDLE_TENSOR, made[i]);
  return status_ok(frame->status);
}

// Opens the plan for these arguments if there is one that can run on values, and otherwise runs the function.
static bool prepare_or_run(Callee *callee, Tensor *const *arguments, Tensor **results) {
  Function *function = callee->function;
  Frame frame;
  frame_open_within(&frame, callee->frame);
  callee_close(callee);
  Given given;
  if (gather(&frame, function, arguments, &given)) {
    bool followed = is_followed(frame.recording, function, &given);
    for (int i = 0; !followed && i < function->argument_count; i++) {
      if (!given.handles[i]) given.traits[i].flags &= ~(IS_TRACKED | HAS_HISTORY | IS_TAPE_GRADIENT);
    }
    int index = followed ? -1 : find_plan(&frame, function, &given);
    const Plan *plan = index < 0 ? NULL : function->plans[index];
    if (plan && plan->is_usable) open_plan(callee, arguments, plan, &given);
    if (!callee->run && status_ok(frame.status)) run_on_handles(&frame, function, arguments, &given, followed, results);
    plan = index < 0 ? NULL : function->plans[index];
    callee->has_fixed_shapes &= plan && plan->is_usable;
  }
  given_drop_values(&given);
  frame_close(&frame);
  return status_ok(frame.status);
}

bool callee_run(Callee *callee, Tensor *const *arguments, int changed, Tensor *const *into, Tensor **results) {
  int count = callee->function->results.count;
  for (int i = 0; i < count; i++) results[i] = NULL;
  if (depth == PT_MAX_CALL_DEPTH) return refuse_call_depth(callee->frame->status);
  depth++;
  bool ok = (is_as_expected(callee, arguments, changed) || prepare_or_run(callee, arguments, results)) &&
            (!callee->run || plan_run_on_values(callee->run, arguments, into, results));
  depth--;
  for (int i = 0; !ok && i < count; i++) {
    release(results[i]);
    results[i] = NULL;
  }
  return ok;
}

bool function_apply(Frame *frame, Function *function, Tensor *const *arguments, int argument_count, Tensor **results) {
  if (!status_ok(frame->status)) return false;
  Callee callee;
  bool ok = callee_open(&callee, frame, function, argument_count) && callee_run(&callee, arguments, 0, NULL, results);
  callee_close(&callee);
  for (int i = 0; ok && i < function->results.count; i++) results[i] = frame_own(frame, results[i]);
  return status_ok(frame->status);
}

bool read_truth(Frame *frame, Tensor *condition, bool *truth) {
  *truth = condition->size > 0;
  if (condition->rank > 0) return true;
  DType dtype = condition->dtype;
  if (dtype_is_opaque(dtype)) return invalid(frame->status, "a %s scalar is neither true nor false", dtype_name(dtype));
  bool is_plain = dtype == TF_BOOL || dtype == TF_STRING;
  const Tensor *read = frame_readable(frame, is_plain ? condition : op_Cast(frame, condition, TF_BOOL, false));
  if (read) *truth = dtype == TF_STRING ? string_size((const TF_TString *)read->data) > 0 : *read->data != 0;
  return read != NULL;
}

bool check_runs_unbatched(const Call *call) {
  return !any_is_batched(call->in, call->input_count) ||
         fail(call->status, TF_UNIMPLEMENTED,
              "it runs a recorded function, so it cannot take a tensor that vmap maps over");
}

bool check_result_count(const Call *call, const Function *function, int expected) {
  return function->results.count == expected ||
         invalid(call->status, "a function has %d results, where %d are expected", function->results.count, expected);
}

static Tensor *as_output(Frame *frame, Tensor *value) {
  if (frame->recording && recorder_follows_any(frame->recording, &value, 1)) return retain(op_Identity(frame, value));
  bool stays = !value->device->interface->host_memory || dtype_is_opaque(value->dtype) || tensor_may_be_pending(value);
  Tensor *own = stays          ? retain(value)
                : value->dense ? tensor_snapshot(value, frame->status)
                               : tensor_copy(value, frame->status);
  return frame_own(frame, own) ? tensor_detach(own, frame->status) : NULL;
}

bool return_values(Call *call, Tensor **values, bool has_fixed_shapes) {
  for (int i = 0; i < call->output_count; i++) {
    if (status_ok(call->status) && values[i]->dtype != call_output_dtype(call, i)) {
      invalid(call->status, "result %d has dtype %s, but must be %s", i, dtype_name(values[i]->dtype),
              dtype_name(call_output_dtype(call, i)));
    }
    if (status_ok(call->status)) call->out[i] = as_output(call->frame, values[i]);
    release(values[i]);
  }
  last_shapes_may_vary = !has_fixed_shapes;
  return status_ok(call->status);
}
