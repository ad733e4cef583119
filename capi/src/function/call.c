#include "function/call.h"

#include "core/variant.h"
#include "function/description.h"
#include "function/instruction.h"
#include "function/interpreter.h"
#include "function/plans/plan.h"
#include "runtime/dispatch/profile.h"
#include "runtime/history/recorder.h"

unsigned wanted_traits(const Function *function, int parameter) {
  return (function->writes ? SHARES_WITH_LEAF : 0) | (function->differentiates ? HAS_HOOKS : 0) |
         (function->parameters.items[parameter].gradient_matters ? GRADIENT_TRAITS : 0);
}

void given_drop_values(Given *given) {
  while (given->count > 0) release(given->traits[--given->count].layout);
}

bool given_begin(Frame *frame, const Function *function, Given *given) {
  int count = function->parameters.count;
  *given = (Given){.traits = frame_array(frame, count, sizeof(Traits) + sizeof(TFE_TensorHandle *))};
  if (given->traits) given->handles = (TFE_TensorHandle **)(given->traits + count);
  return given->traits != NULL;
}

static bool gather(Frame *frame, const Function *function, TFE_TensorHandle *const *arguments, Given *given) {
  bool ok = given_begin(frame, function, given);
  for (int i = 0; ok && i < function->parameters.count; i++, given->count++) {
    given->handles[i] = i < function->argument_count ? arguments[i] : function->parameters.items[i].capture;
    ok = find_traits(given->handles[i], wanted_traits(function, i), &given->traits[i], frame->status);
  }
  return ok;
}

static bool have_traits(const Given *given, const Traits *traits) {
  for (int i = 0; traits && i < given->count; i++) {
    if (!same_traits(&given->traits[i], &traits[i])) return false;
  }
  return traits != NULL;
}

static bool is_same_value(const Traits *a, const Traits *b) {
  bool alike = a->layout && b->layout && (a->flags & IS_RESOURCE) == (b->flags & IS_RESOURCE);
  return alike && a->layout->id == b->layout->id;
}

// An argument that was recorded as a repeat has no local of its own; and a backward pass adds up the gradients of
// parameters that are one value, which it cannot have done for those that were two.
static bool repeats_as_recorded(const Function *function, const Given *given) {
  for (int i = 0; i < function->argument_count; i++) {
    int first = function->parameters.items[i].same_as;
    if (given->handles[first] != given->handles[i]) return false;
    for (int j = i + 1; function->differentiates && first == i && j < given->count; j++) {
      if (function->parameters.items[j].same_as == j && is_same_value(&given->traits[i], &given->traits[j]))
        return false;
    }
  }
  return true;
}

static bool is_on_some_tape(const Recording *recording, Tensor *value) {
  if (recording->tape_count > 0) return recorder_follows_any(recording, &value, 1);
  return any_tape_is_open() && is_held_by_open_tape(recording, value);
}

bool is_followed(const Recording *recording, const Function *function, const Given *given) {
  for (int i = 0; recording && i < given->count; i++) {
    Tensor *value = given->traits[i].layout;
    unsigned flags = given->traits[i].flags, recorded = function->traits ? function->traits[i].flags : 0;
    if (value && (is_on_some_tape(recording, value) || holds_followed(value))) return true;
    if (recording->for_backward && function->returns_followed && flags & IS_TRACKED) return true;
    if (recording->for_backward && flags & ~recorded & (IS_TRACKED | HAS_HISTORY | SHARES_WITH_LEAF)) return true;
  }
  return false;
}

static bool can_use_plan(const Frame *frame, const Given *given) {
  for (int i = 0; i < given->count; i++) {
    if (given->traits[i].flags & (IS_ELSEWHERE | IS_SPARSE)) return false;
  }
  return !frame->interceptor && (!frame->device || frame->device == &host_device);
}

static bool run_op_by_op(Frame *frame, const Function *function, Given *given, TFE_TensorHandle **results) {
  given_drop_values(given);
  Interpreter interpreter;
  if (interpreter_begin(&interpreter, frame, function, given->handles)) interpret(&interpreter, frame, run_instruction);
  return interpreter_end(&interpreter, results, frame->status);
}

static Traits *keep_traits(const Given *given) {
  Traits *traits = scratch_array(given->count, sizeof *traits, NULL);
  for (int i = 0; traits && i < given->count; i++) {
    traits[i] = given->traits[i];
    retain(traits[i].layout);
    if (traits_drop_elements(&traits[i], NULL)) continue;
    traits_free(traits, i);
    return NULL;
  }
  return traits;
}

static bool make_plan(Frame *frame, Function *function, int index, Given *given, TFE_TensorHandle **results) {
  int count = given->count;
  Traits *traits = index > 0 ? keep_traits(given) : NULL;
  given_drop_values(given);
  Plan *plan;
  bool ok = run_and_plan(frame, function, given->handles, results, &plan);
  if (!plan) {
    traits_free(traits, count);
    return ok;
  }
  plan->traits = traits;
  plan->parameter_count = count;
  bool is_whole = index == 0 || traits;
  if (!is_whole || !atomic_compare_exchange_strong(&function->plans[index], &(Plan *){NULL}, plan)) release(plan);
  return ok;
}

static bool run_by_plan(Frame *frame, Function *function, int index, Given *given, TFE_TensorHandle **results) {
  const Plan *plan = function->plans[index];
  if (!plan) return make_plan(frame, function, index, given, results);
  if (!plan->is_usable) return run_op_by_op(frame, function, given, results);
  given_drop_values(given);
  int64_t start = frame->outermost ? 0 : profile_clock();
  static const OpDef replay = {.name = "Function"};
  if (!frame->outermost) frame->outermost = &replay;
  bool ok = plan_run(frame, function, plan, given->handles, results);
  if (ok && start) profile_add(PT_EVENT_OP, replay.name, &host_device, start, 0);
  return ok;
}

int find_plan(const Frame *frame, const Function *function, const Given *given) {
  if (!can_use_plan(frame, given)) return -1;
  if (have_traits(given, function->traits)) return 0;
  // The copies that keep such memory's values from the function's writes are no part of a plan.
  for (int i = 0; function->writes && i < given->count; i++) {
    if (given->traits[i].flags & IS_EXPOSED) return -1;
  }
  for (int i = 1; i < PT_MAX_PLANS; i++) {
    const Plan *plan = function->plans[i];
    if (!plan || have_traits(given, plan->traits)) return i;
  }
  return -1;
}

static bool check_room(const Function *function, int *result_count, Status *status) {
  if (*result_count >= function->results.count) return true;
  return invalid(status, "the function has %d results, but there is room for only %d", function->results.count,
                 *result_count);
}

bool signature_takes(const Function *function, const Given *given) {
  for (int i = 0; function->traits && i < function->argument_count; i++) {
    const Traits *expected = &function->traits[i], *actual = &given->traits[i];
    if ((expected->flags ^ actual->flags) & IS_RESOURCE) return false;
    if (!expected->layout || !actual->layout) continue;
    if (expected->layout->dtype != actual->layout->dtype || !same_shape(expected->layout, actual->layout)) return false;
  }
  return repeats_as_recorded(function, given);
}

bool call_signature(Frame *frame, Function *function, Given *given, TFE_TensorHandle **results) {
  if (is_followed(frame->recording, function, given)) {
    if (!function->hides_gradients) return run_op_by_op(frame, function, given, results);
    return fail(frame->status, TF_FAILED_PRECONDITION,
                "gradients follow a parameter of a function that cannot be differentiated, since it has a backward "
                "pass or a custom gradient of its own, or was recorded with gradients off: detach the parameter");
  }
  frame->recording = NULL;
  int index = find_plan(frame, function, given);
  return index < 0 ? run_op_by_op(frame, function, given, results)
                   : run_by_plan(frame, function, index, given, results);
}

bool function_call(Frame *outer, Function *first, TFE_TensorHandle *const *arguments, int argument_count,
                   TFE_TensorHandle **results, int *result_count) {
  Frame frame;
  frame_open_within(&frame, outer);
  Function *function = first;
  Given given = {0};
  for (; function && status_ok(frame.status); function = function->next) {
    if (function->argument_count != argument_count) continue;
    if (gather(&frame, function, arguments, &given) && signature_takes(function, &given)) break;
    given_drop_values(&given);
  }
  if (status_ok(frame.status) && !function) refuse_arguments(first, arguments, argument_count, frame.status);
  bool ok = status_ok(frame.status) && check_room(function, result_count, frame.status) &&
            call_signature(&frame, function, &given, results);
  if (ok) *result_count = function->results.count;
  given_drop_values(&given);
  frame_close(&frame);
  return ok;
}

static bool mode_is_as_recorded(const Frame *frame, const Function *function) {
  const Recording *recording = frame->recording;
  return (recording != NULL) == function->records && (!recording || recording->tape_count == 0);
}

bool function_replay(Frame *outer, Function *function, TFE_TensorHandle *const *arguments, int argument_count,
                     TFE_TensorHandle **results, int *result_count) {
  if (argument_count != function->argument_count || function->returns_followed || !mode_is_as_recorded(outer, function))
    return false;
  Frame frame;
  frame_open_within(&frame, outer);
  frame.recording = NULL;
  Given given;
  bool ok = gather(&frame, function, arguments, &given) && have_traits(&given, function->traits) &&
            repeats_as_recorded(function, &given) && can_use_plan(&frame, &given) &&
            !is_followed(outer->recording, function, &given);
  // The body reports a closed tensor, at the moment that it meets it.
  if (frame.status->cause == PT_CAUSE_CLOSED) status_reset(frame.status);
  ok = ok && check_room(function, result_count, frame.status) && run_by_plan(&frame, function, 0, &given, results);
  if (ok) *result_count = function->results.count;
  given_drop_values(&given);
  frame_close(&frame);
  return ok;
}
