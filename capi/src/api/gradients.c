// Tapes, backward passes and accumulated gradients.
#include "api/tensors/results.h"
#include "autograd/accumulate.h"
#include "autograd/callback.h"
#include "autograd/walk.h"
#include "base/handle.h"
#include "runtime/dispatch/batched.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/variable.h"
#include "runtime/scheduling/mode.h"

static bool check_inexact(DType dtype, Status *status) {
  if (dtype_is_inexact(dtype)) return true;
  return fail_because(status, PT_CAUSE_DTYPE, "only floating and complex tensors have gradients, and this is %s",
                      dtype_name(dtype));
}

PT_Tape *PT_NewTape(bool persistent, TF_Status *status) {
  status_reset(status);
  return handle_new(HANDLE_TAPE, tape_new(persistent, status), status);
}

PT_Tape *PT_NewTapePause(PT_Tape *handle, TF_Status *status) {
  status_reset(status);
  Tape *tape = handle_acquire(HANDLE_TAPE, handle, status), *pause = tape ? tape_new(false, status) : NULL;
  if (pause) pause->pauses = tape->serial;
  release(tape);
  return handle_new(HANDLE_TAPE, pause, status);
}

void PT_TapeSetOpen(PT_Tape *handle, bool open) {
  Tape *tape = handle_acquire(HANDLE_TAPE, handle, NULL);
  if (tape) tape_set_open(tape, open);
  release(tape);
}

void PT_DeleteTape(PT_Tape *tape) { handle_delete(HANDLE_TAPE, tape); }

void PT_TapeWatch(PT_Tape *handle, TFE_TensorHandle *value_handle, TF_Status *status) {
  status_reset(status);
  Tape *tape = handle_acquire(HANDLE_TAPE, handle, status);
  Tensor *value = tape ? handle_differentiable_value(value_handle, status) : NULL;
  if (value && check_inexact(value->dtype, status) && tape_watch(tape, value->id, status)) {
    Tensor *tensor = handle_tensor(value_handle, NULL);
    if (tensor && tensor->form == TENSOR_ALIAS) tape_watch(tape, storage_id((Storage *)tensor->payload), status);
    release(tensor);
  }
  release(value);
  release(tape);
}

static PT_Following following_of(const Recording *recording, const Tensor *value, bool is_variable) {
  for (int t = 0; t < recording->tape_count; t++) {
    if (tape_follows(recording->tapes[t], value)) return PT_FOLLOWED;
  }
  if (value->tracked) return value->node->is_leaf ? PT_FOLLOWED_LEAF : PT_FOLLOWED;
  return !is_variable && is_held_by_open_tape(recording, value) ? PT_FOLLOWED : PT_NOT_FOLLOWED;
}

PT_Following PT_GradientsFollow(const PT_Mode *mode, TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  bool records = frame_open_in_mode(&frame, mode, status) && frame.recording;
  Tensor *tensor = records ? frame_own(&frame, handle_tensor(handle, status)) : NULL;
  Tensor *value = tensor && tensor->form != TENSOR_SPARSE ? frame_own(&frame, tensor_value(tensor, status)) : NULL;
  PT_Following following =
      value ? following_of(frame.recording, value, tensor->form == TENSOR_VARIABLE) : PT_NOT_FOLLOWED;
  frame_close(&frame);
  return following;
}

// The frame owns the array and the values. An `optional` handle may be NULL, and so may their whole array.
static Tensor **values_of(Frame *frame, TFE_TensorHandle *const *handles, int count, bool optional, const char *name) {
  if (!status_ok(frame->status)) return NULL;
  if ((handles || !optional) && !check_array(handles, count, PT_MAX_LIST_LENGTH, name, frame->status)) return NULL;
  Tensor **values = frame_array(frame, count, sizeof *values);
  for (int i = 0; values && i < count; i++) {
    bool absent = optional && !(handles && handles[i]);
    values[i] = absent ? NULL : frame_own(frame, handle_differentiable_value(handles[i], frame->status));
    if (!absent && !values[i]) return NULL;
  }
  return values;
}

// A tape's pass is recorded by the tapes that can still give gradients afterwards, and for backward() only if asked.
static const Recording *recording_of_pass(const Recording *all, const GradientRequest *request, bool for_backward,
                                          Recording *others) {
  *others = (Recording){.for_backward = for_backward};
  bool recorded = for_backward;
  for (int i = 0; i < all->tape_count; i++) {
    if (all->tapes[i] == request->tape && !request->tape->persistent) continue;
    others->tapes[others->tape_count++] = all->tapes[i];
    recorded |= !all->tapes[i]->pauses;
  }
  for (int i = 0; i < request->target_count; i++) recorded |= is_on_open_tape(all, request->targets[i]);
  return recorded ? others : NULL;
}

static void tape_gradient(const PT_Mode *mode, PT_Tape *tape, bool for_backward, TFE_TensorHandle *const *targets,
                          TFE_TensorHandle *const *target_grads, int num_targets, TFE_TensorHandle *const *sources,
                          TFE_TensorHandle **gradients, int num_sources, Status *status) {
  Frame frame;
  GradientRequest request = {.target_count = num_targets, .source_count = num_sources};
  if (frame_open_in_mode(&frame, mode, status) &&
      check_array(gradients, num_sources, PT_MAX_LIST_LENGTH, "gradients", status)) {
    request.tape = frame_own(&frame, handle_acquire(HANDLE_TAPE, tape, status));
  }
  request.targets = values_of(&frame, targets, num_targets, false, "targets");
  request.target_grads = values_of(&frame, target_grads, num_targets, true, "target_grads");
  request.sources = values_of(&frame, sources, num_sources, false, "sources");
  request.gradients = values_of(&frame, NULL, num_sources, true, "gradients");

  Recording others;
  bool records = status_ok(status) && frame.recording;
  request.marks_results = records && !for_backward;
  if (records) frame.recording = recording_of_pass(frame.recording, &request, for_backward, &others);
  request.consume = request.tape && !request.tape->persistent && !(records && for_backward);
  bool ok = status_ok(status) && differentiate(&frame, &request);
  for (int i = 0; ok && i < num_sources; i++) gradients[i] = retain(request.gradients[i]);
  frame_close(&frame);
  if (ok) deliver_all(gradients, num_sources, &(Delivery){0}, status);
}

void PT_TapeGradient(const PT_Mode *mode, PT_Tape *tape, TFE_TensorHandle *const *targets,
                     TFE_TensorHandle *const *target_grads, int num_targets, TFE_TensorHandle *const *sources,
                     TFE_TensorHandle **gradients, int num_sources, TF_Status *status) {
  API_BEGIN(status);
  tape_gradient(mode, tape, false, targets, target_grads, num_targets, sources, gradients, num_sources, status);
}

void PT_TapeGradientWithGraph(const PT_Mode *mode, PT_Tape *tape, TFE_TensorHandle *const *targets,
                              TFE_TensorHandle *const *target_grads, int num_targets, TFE_TensorHandle *const *sources,
                              TFE_TensorHandle **gradients, int num_sources, TF_Status *status) {
  API_BEGIN(status);
  tape_gradient(mode, tape, true, targets, target_grads, num_targets, sources, gradients, num_sources, status);
}

void PT_Backward(const PT_Mode *mode, TFE_TensorHandle *target, TFE_TensorHandle *target_grad, bool retain_graph,
                 bool create_graph, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open_in_mode(&frame, mode, status);
  GradientRequest request = {.consume = !retain_graph && !create_graph, .target_count = 1};
  request.targets = values_of(&frame, &target, 1, false, "target");
  request.target_grads = values_of(&frame, &target_grad, 1, true, "target_grad");
  if (!create_graph) frame.recording = NULL;
  if (status_ok(status)) check_not_batched(request.targets[0], "backward()", status);
  if (status_ok(status) && target_grad) check_not_batched(request.target_grads[0], "backward()", status);
  if (status_ok(status) && uses_tape_gradient(request.targets[0])) {
    fail(status, TF_FAILED_PRECONDITION,
         "backward() cannot go through a gradient from a tape or value_and_grad: compute all of this inside an outer "
         "GradientTape and ask that tape, or detach() the gradient to make it a constant");
  } else if (status_ok(status) && !request.targets[0]->tracked) {
    fail(status, TF_FAILED_PRECONDITION,
         "this tensor has no recorded history: it depends on nothing whose stop_gradient is off, or it was made "
         "with recording off");
  }
  if (status_ok(status)) differentiate(&frame, &request);
  frame_close(&frame);
}

// A header like `tensor` whose stop_gradient is as asked.
static Tensor *with_stop_gradient(const Tensor *tensor, bool stop, Status *status) {
  if (!stop && !check_inexact(tensor->dtype, status)) return NULL;
  if (!check_not_batched(tensor, "setting stop_gradient", status)) return NULL;
  // A result is cut from its history, or a tape would still go through it.
  bool is_result = (tensor->tracked && !tensor->node->is_leaf) || uses_tape_gradient(tensor);
  if (stop && is_result) return tensor_detach(tensor, status);
  Node *node = stop ? retain(tensor->node) : node_new_holder(tensor->node, tensor->id, status);
  Tensor *changed = stop || node ? tensor_clone(tensor, status) : NULL;
  if (changed) tensor_set_identity(changed, tensor->id, node, !stop);
  release(node);
  return changed;
}

static bool set_variable_stop_gradient(Tensor *tensor, bool stop, Status *status) {
  Tensor *resource = tensor->form == TENSOR_VARIABLE ? NULL : tensor_value(tensor, status);
  Variable *variable = tensor->form == TENSOR_VARIABLE ? (Variable *)tensor->payload
                       : resource                      ? variable_of(resource, status)
                                                       : NULL;
  bool ok =
      variable && (stop || check_inexact(variable->dtype, status)) && variable_set_tracked(variable, !stop, status);
  release(resource);
  return ok;
}

void PT_SetStopGradient(TFE_TensorHandle *handle, bool stop, TF_Status *status) {
  API_BEGIN(status);
  for (bool done = false; !done;) {
    Tensor *current = handle_tensor(handle, status), *next = NULL;
    bool changes_parameter = observer && current && (current->dtype == TF_RESOURCE || observer->is_parameter(current));
    if (changes_parameter) observer->stop("it sets stop_gradient on a tensor that it did not make");
    current = unless_stopped(current, status);
    if (stop && current && (current->node || dry_run_state)) OBSERVE(hides_gradients);
    if (current && current->dtype == TF_RESOURCE) {
      set_variable_stop_gradient(current, stop, status);
    } else if (current) {
      next = with_stop_gradient(current, stop, status);
    }
    done = !next || handle_replace(handle, current, next);
    if (done && next && next->form == TENSOR_ALIAS) storage_note_stop_gradient(current, next);
    release(next);
    release(current);
  }
}

// Opens a frame that runs no op, and gives the handle's value in it.
static Tensor *open_on_value(Frame *frame, TFE_TensorHandle *handle, Status *status) {
  frame_open(frame, NULL, NULL, NULL, status);
  return frame_own(frame, handle_differentiable_value(handle, status));
}

TFE_TensorHandle *PT_Grad(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Tensor *value = open_on_value(&frame, handle, status), *grad = value ? lend_gradient(&frame, value) : NULL;
  frame_close(&frame);
  return tensor_handle_new(grad, status);
}

void PT_SetGrad(TFE_TensorHandle *handle, TFE_TensorHandle *grad_handle, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Tensor *value = open_on_value(&frame, handle, status);
  Tensor *grad = value && grad_handle ? frame_own(&frame, handle_tensor(grad_handle, status)) : NULL;
  if (status_ok(status)) set_gradient(&frame, value, grad);
  frame_close(&frame);
}

uint64_t PT_AddGradientHook(TFE_TensorHandle *handle, PT_GradientFunction function, void *arg, void (*deleter)(void *),
                            TF_Status *status) {
  API_BEGIN(status);
  OBSERVE(hides_gradients);
  Callback *hook = callback_new(function, arg, deleter, status);
  Tensor *value = hook ? handle_differentiable_value(handle, status) : NULL;
  if (value && check_not_batched(value, "a gradient hook", status) &&
      (!value->node || value->node == &tape_gradient_node)) {
    fail(status, TF_FAILED_PRECONDITION, "a hook needs a tensor whose stop_gradient is off, or a recorded result");
  }
  uint64_t serial = status_ok(status) && node_add_hook(value->node, value->id, hook, status) ? hook->serial : 0;
  release(value);
  release(hook);
  return serial;
}

void PT_RemoveGradientHook(TFE_TensorHandle *handle, uint64_t hook, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_differentiable_value(handle, status);
  if (value && hook) node_remove_hooks(value->node, value->id, hook);
  release(value);
}

void PT_CustomGradient(const PT_Mode *mode, TFE_TensorHandle *const *inputs, int num_inputs,
                       TFE_TensorHandle *const *outputs, TFE_TensorHandle **results, int num_outputs,
                       PT_GradientFunction function, void *arg, void (*deleter)(void *), TF_Status *status) {
  API_BEGIN(status);
  OBSERVE(hides_gradients);
  Callback *callback = callback_new(function, arg, deleter, status);
  if (!callback) return;
  Frame frame;
  if (frame_open_in_mode(&frame, mode, status))
    check_array(results, num_outputs, PT_MAX_LIST_LENGTH, "results", status);
  Tensor **in = values_of(&frame, inputs, num_inputs, false, "inputs");
  Tensor **out = values_of(&frame, outputs, num_outputs, false, "outputs");
  bool ok = out && record_custom_gradient(&frame, callback, in, num_inputs, out, num_outputs);
  for (int i = 0; ok && i < num_outputs; i++) results[i] = retain(out[i]);
  frame_close(&frame);
  release(callback);
  if (ok) deliver_all(results, num_outputs, &(Delivery){0}, status);
}
