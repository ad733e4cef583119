#include "function/control/rehearsal.h"

#include "autograd/walk.h"
#include "base/handle.h"
#include "function/control/whole.h"
#include "function/instruction.h"
#include "function/interpreter.h"
#include "function/recording/trace.h"
#include "function/recording/tracer.h"
#include "function/references.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/tensor_handles.h"

static int handle_count(const Function *function) { return 2 * function->argument_count + function->results.count; }

static TFE_TensorHandle *placeholder(const Tensor *like, Status *status) {
  return handle_new(HANDLE_TENSOR, tensor_new(&host_device, like->dtype, like->rank, like->shape, status), status);
}

bool check_described(const Function *function, Status *status) {
  bool is_described = function->parameters.count == function->argument_count;
  for (int i = 0; i < function->argument_count; i++) is_described &= function->traits[i].layout != NULL;
  return is_described || fail(status, TF_UNIMPLEMENTED, "a function has captures, or an unassigned variable");
}

bool interpret_for_values(Frame *frame, const Function *function, TFE_TensorHandle *const *handles, Tensor **results) {
  Interpreter interpreter;
  if (interpreter_begin(&interpreter, frame, function, handles)) interpret(&interpreter, frame, run_instruction);
  memset(results, 0, function->results.count * sizeof *results);
  interpreter_end_with_values(&interpreter, results, frame->status);
  for (int i = 0; i < function->results.count; i++) results[i] = frame_own(frame, results[i]);
  return status_ok(frame->status);
}

TFE_TensorHandle *stand_in(Tensor *input, const Traits *traits, Status *status) {
  TFE_TensorHandle *place = referred_place(input);
  if (!place && !dtype_is_opaque(input->dtype)) return placeholder(traits->layout, status);
  Tensor *real = place ? handle_acquire(HANDLE_TENSOR, place, status) : retain(input);
  TFE_TensorHandle *handle = real ? handle_new(HANDLE_TENSOR, tensor_clone(real, status), status) : NULL;
  release(real);
  return handle;
}

static bool make_handles(Rehearsal *rehearsal) {
  const Function *function = rehearsal->body->function;
  Status *status = rehearsal->frame.status;
  int count = function->argument_count;
  for (int i = 0; status_ok(status) && i < handle_count(function); i++) {
    rehearsal->handles[i] = i < 2 * count
                                ? stand_in(rehearsal->body->inputs[i % count], &function->traits[i % count], status)
                                : placeholder(function->results.items[i - 2 * count].layout, status);
  }
  // The gradients of each read of such a variable then add up in the argument that repeats it.
  for (int i = 0; status_ok(status) && i < count; i++) {
    int repeat = value_of_named(rehearsal->body->inputs, count, i);
    Tensor *value = repeat < 0 ? NULL : handle_acquire(HANDLE_TENSOR, rehearsal->handles[repeat], status);
    if (value) value->id = rehearsal->body->inputs[repeat]->id;
    release(value);
  }
  return status_ok(status);
}

static Tape *tape_of(const Rehearsal *rehearsal) { return rehearsal->recording.tapes[0]; }

static bool run_forward(Rehearsal *rehearsal) {
  const Function *function = rehearsal->body->function;
  Frame *frame = &rehearsal->frame;
  rehearsal->recording = (Recording){.tape_count = 1, {frame_own(frame, tape_new(true, frame->status))}};
  frame->recording = &rehearsal->recording;
  if (!tape_of(rehearsal) ||
      !(rehearsal->has_begun = begin_dry_run(rehearsal->handles, handle_count(function), frame->status)))
    return false;
  frame->interceptor = &tracing_interceptor;
  rehearsal->trace = frame_own(frame, retain(trace->function));
  for (int i = 0; status_ok(frame->status) && i < function->argument_count; i++) {
    if (!rehearsal->is_active[i]) continue;
    Tensor *value = rehearsal->arguments[i] = frame_own(frame, handle_value(rehearsal->handles[i], frame->status));
    if (value) tape_watch(tape_of(rehearsal), value->id, frame->status);
  }
  if (!interpret_for_values(frame, function, rehearsal->handles, rehearsal->results)) return false;
  for (int i = 0; i < function->results.count; i++) trace_local_of(rehearsal->results[i]);
  if (!status_ok(frame->status) || !dry_run_goes_on(frame->status)) return false;
  rehearsal->forward_count = rehearsal->trace->instructions.count;
  return true;
}

static bool activates_more(Rehearsal *rehearsal) {
  bool more = false;
  for (int i = 0; i < rehearsal->body->carried; i++) {
    if (!rehearsal->is_active[i] && tape_follows(tape_of(rehearsal), rehearsal->results[i])) {
      more = rehearsal->is_active[i] = true;
    }
  }
  return more;
}

static void end_run(Rehearsal *rehearsal) {
  if (rehearsal->has_begun) abandon_dry_run();
  rehearsal->has_begun = false;
}

bool rehearsal_begin(Rehearsal *rehearsal, Frame *outer, const Body *body, const bool *followed) {
  const Function *function = body->function;
  int count = function->argument_count, pointer_count = 2 * handle_count(function);
  *rehearsal = (Rehearsal){.body = body};
  Frame *frame = &rehearsal->frame;
  frame_open(frame, outer->context, NULL, NULL, outer->status);
  if (!check_described(function, frame->status)) return false;
  if (function->hides_gradients) {
    return fail(frame->status, TF_UNIMPLEMENTED,
                "a function that takes or changes gradients itself has none as a whole");
  }
  rehearsal->is_active = frame_array(frame, count, sizeof(bool));
  void **pointers = frame_array(frame, pointer_count, sizeof *pointers);
  if (!pointers) return false;
  memset(pointers, 0, pointer_count * sizeof *pointers);
  memcpy(rehearsal->is_active, followed, count);
  rehearsal->handles = (TFE_TensorHandle **)pointers;
  rehearsal->arguments = (Tensor **)pointers + handle_count(function);
  rehearsal->results = rehearsal->arguments + count;
  bool ok = make_handles(rehearsal) && run_forward(rehearsal);
  while (ok && activates_more(rehearsal)) {
    end_run(rehearsal);
    ok = run_forward(rehearsal);
  }
  return ok;
}

void rehearsal_end(Rehearsal *rehearsal) {
  end_run(rehearsal);
  for (int i = 0; rehearsal->handles && i < handle_count(rehearsal->body->function); i++) {
    handle_delete(HANDLE_TENSOR, rehearsal->handles[i]);
  }
  frame_close(&rehearsal->frame);
}

bool list_kept_values(Rehearsal *rehearsal, List *values) {
  Frame *frame = &rehearsal->frame;
  IdMap seen = {0};
  List stack;
  list_init(&stack);
  for (int i = 0; i < rehearsal->body->function->results.count; i++)
    list_push(&stack, rehearsal->results[i], frame->status);
  while (status_ok(frame->status) && stack.count > 0) {
    Node *node = ((Tensor *)stack.items[--stack.count])->node;
    if (!node_is_on_tape(node, tape_of(rehearsal)->serial) || id_map_find(&seen, node->first_id)) continue;
    Step *step = id_map_insert(&seen, node->first_id, frame->status) ? frame_own(frame, node_step(node, false)) : NULL;
    for (int i = 0; step && i < step->input_count + step->output_count; i++) {
      Tensor *value = i < step->input_count ? step->in[i] : step->out[i - step->input_count];
      if (value->form == TENSOR_VALUE && !dtype_is_opaque(value->dtype)) list_push(values, value, frame->status);
      if (i < step->input_count && step->followed[i]) list_push(&stack, value, frame->status);
    }
  }
  list_clear(&stack);
  id_map_free(&seen);
  return status_ok(frame->status);
}

Tensor *total_placeholder(Rehearsal *rehearsal, int argument) {
  const TFE_TensorHandle *handle = rehearsal->handles[rehearsal->body->function->argument_count + argument];
  return frame_own(&rehearsal->frame, handle_value(handle, rehearsal->frame.status));
}

static bool differentiate_once(Rehearsal *rehearsal, const bool *reached, Tensor **gradients) {
  const Function *function = rehearsal->body->function;
  Frame *frame = &rehearsal->frame;
  int count = function->argument_count, result_count = function->results.count;
  Tensor **targets = frame_array(frame, 2 * (result_count + count), sizeof *targets);
  if (!targets) return false;
  Tensor **weights = targets + result_count, **sources = weights + result_count, **found = sources + count;
  GradientRequest request = {tape_of(rehearsal), .targets = targets, weights, sources, found};
  for (int i = 0; status_ok(frame->status) && i < result_count; i++) {
    if (!reached[i]) continue;
    targets[request.target_count] = rehearsal->results[i];
    weights[request.target_count++] = frame_own(frame, handle_value(rehearsal->handles[2 * count + i], frame->status));
  }
  for (int i = 0; i < count; i++) {
    if (rehearsal->is_active[i]) sources[request.source_count++] = rehearsal->arguments[i];
  }
  if (!status_ok(frame->status) || !differentiate(frame, &request)) return false;
  for (int i = 0; i < count; i++) {
    Tensor *gradient = rehearsal->is_active[i] ? *found++ : NULL;
    gradients[i] = gradient && gradient->form == TENSOR_SPARSE ? sparse_to_dense(frame, gradient) : gradient;
  }
  return status_ok(frame->status);
}

bool rehearse_gradients(Rehearsal *rehearsal, bool *reached, Tensor **gradients) {
  // Nothing follows these ops now, but they are not recorded as if gradients were off.
  static const Recording nobody;
  rehearsal->frame.recording = &nobody;
  for (bool more = true; more;) {
    if (!differentiate_once(rehearsal, reached, gradients)) return false;
    more = false;
    for (int i = 0; i < rehearsal->body->carried; i++) {
      if (gradients[i] && !reached[i]) more = reached[i] = true;
    }
  }
  return true;
}
