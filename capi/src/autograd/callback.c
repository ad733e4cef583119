#include "autograd/callback.h"

#include "base/blocking.h"
#include "base/handle.h"
#include "runtime/dispatch/batched.h"
#include "runtime/history/backward.h"
#include "runtime/history/recorder.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/tensor_handles.h"

static void run_deleter(void (*deleter)(void *), void *arg) {
  if (!deleter) return;
  before_blocking();
  deleter(arg);
}

static void destroy_callback(Object *object) { run_deleter(((Callback *)object)->deleter, ((Callback *)object)->arg); }

Callback *callback_new(PT_GradientFunction function, void *arg, void (*deleter)(void *), Status *status) {
  static _Atomic uint64_t made;
  if (!function) invalid(status, "the gradient function is NULL");
  Callback *callback = function ? object_new_zeroed(sizeof *callback, destroy_callback, status) : NULL;
  if (!callback) {
    run_deleter(deleter, arg);
    return NULL;
  }
  callback->function = function;
  callback->arg = arg;
  callback->deleter = deleter;
  callback->serial = ++made;
  return callback;
}

// The callback may write to what it is given, which must not reach the other holders of those elements.
static TFE_TensorHandle *lend(Frame *frame, Tensor *grad) {
  if (!grad || !status_ok(frame->status)) return NULL;
  Tensor *lent = grad->form == TENSOR_SPARSE ? retain(sparse_or_value(frame, grad))
                 : is_batched(grad)          ? retain(grad)
                                             : alias_of_copy(grad, frame->status);
  return tensor_handle_new(lent, frame->status);
}

static Tensor *take_back(Frame *frame, const TFE_TensorHandle *handle) {
  if (!handle || !status_ok(frame->status)) return NULL;
  Tensor *grad = sparse_or_value(frame, frame_own(frame, handle_tensor(handle, frame->status)));
  return grad && grad->node && !frame->recording ? frame_own(frame, tensor_detach(grad, frame->status)) : grad;
}

// For a hook, a NULL result stands for what it was given.
static bool run_callback(Frame *frame, const Callback *callback, Tensor *const *grads, int count, Tensor **results,
                         int result_count, bool is_hook) {
  TFE_TensorHandle **lent = frame_array(frame, count + result_count, sizeof *lent);
  if (!lent) return false;
  TFE_TensorHandle **given = lent + count;
  for (int i = 0; i < count + result_count; i++) lent[i] = i < count ? lend(frame, grads[i]) : NULL;
  if (status_ok(frame->status)) {
    before_blocking();
    callback->function(callback->arg, lent, count, given, result_count, frame->recording != NULL, frame->status);
  }
  for (int i = 0; i < result_count; i++) results[i] = take_back(frame, is_hook && !given[i] ? lent[i] : given[i]);
  for (int i = 0; i < count + result_count; i++) handle_delete(HANDLE_TENSOR, lent[i]);
  return status_ok(frame->status);
}

Tensor *run_hooks(Frame *frame, Node *node, uint64_t id, Tensor *grad) {
  for (Callback *hook = NULL; (hook = frame_own(frame, node_next_hook(node, id, hook ? hook->serial : 0)));) {
    Tensor *changed;
    if (!run_callback(frame, hook, &grad, 1, &changed, 1, true)) break;
    if (changed->dtype != grad->dtype || !same_shape(changed, grad)) {
      invalid(frame->status, "a hook turned a %s gradient of shape %s into a %s one of shape %s",
              dtype_name(grad->dtype), SHAPE_OF(grad), dtype_name(changed->dtype), SHAPE_OF(changed));
      break;
    }
    grad = changed;
  }
  return status_ok(frame->status) ? grad : NULL;
}

static bool custom_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  if (!run_callback(frame, pass->callback, pass->out_grad, pass->output_count, pass->in_grad, pass->input_count, false))
    return false;
  for (int i = 0; i < pass->input_count; i++) {
    Tensor *grad = pass->in_grad[i], *input = pass->in[i];
    if (!grad || !pass->wanted[i] || (grad->dtype == input->dtype && same_shape(grad, input))) continue;
    if (!dtype_is_inexact(grad->dtype) || !tensor_broadcasts_to(input, grad)) {
      return invalid(frame->status, "a %s gradient of shape %s does not fit input %d, which is %s of shape %s",
                     dtype_name(grad->dtype), SHAPE_OF(grad), i, dtype_name(input->dtype), SHAPE_OF(input));
    }
    if (!(pass->in_grad[i] = frame_own(frame, tensor_value(grad, frame->status)))) return false;
  }
  return true;
}

static bool is_recorded(const Recording *recording, const Tensor *tensor) {
  for (int t = 0; t < recording->tape_count; t++) {
    if (node_is_on_tape(tensor->node, recording->tapes[t]->serial)) return true;
  }
  return (recording->for_backward && tensor->tracked) || is_on_open_tape(recording, tensor);
}

// Whatever the outputs depend on other than through the inputs would silently get no gradient.
static bool check_inputs_suffice(const Call *call, const Recording *recording) {
  Frame *frame = call->frame;
  IdMap seen = {0};
  List stack;
  list_init(&stack);
  bool ok = true;
  for (int i = 0; ok && i < call->input_count; i++) ok = id_map_insert(&seen, call->in[i]->id, call->status);
  for (int i = 0; ok && i < call->output_count; i++) ok = list_push(&stack, call->out[i], call->status);
  while (ok && stack.count > 0) {
    Tensor *tensor = stack.items[--stack.count];
    if (id_map_find(&seen, tensor->id) || !is_differentiated(recording, tensor)) continue;
    bool is_result = is_recorded(recording, tensor) && !recorder_sees_leaf(recording, tensor);
    // A pass that the function ran itself may have taken the step.
    Step *step = is_result ? frame_own(frame, node_step(graph_node(tensor->node), false)) : NULL;
    ok = status_ok(call->status) && id_map_insert(&seen, tensor->id, call->status);
    if (ok && !is_result) {
      ok = invalid(call->status,
                   "a function with a custom gradient uses a %s tensor of shape %s that needs a gradient, but is not "
                   "one of its inputs: pass it as an argument, or detach() it",
                   dtype_name(tensor->dtype), SHAPE_OF(tensor));
    }
    for (int i = 0; ok && step && i < step->input_count; i++) ok = list_push(&stack, step->in[i], call->status);
  }
  list_clear(&stack);
  id_map_free(&seen);
  return ok;
}

bool record_custom_gradient(Frame *frame, Callback *callback, Tensor **inputs, int input_count, Tensor **outputs,
                            int output_count) {
  static const OpDef custom = {.name = "CustomGradient", .gradient = custom_gradient};
  const Recording *recording = frame->recording;
  Call call = {.op = &custom,
               .frame = frame,
               .status = frame->status,
               .in = inputs,
               .out = outputs,
               .input_count = input_count,
               .output_count = output_count};
  if (recording && !check_inputs_suffice(&call, recording)) return false;
  for (int i = 0; i < output_count; i++) {
    if (!(outputs[i] = frame_own(frame, tensor_detach(outputs[i], frame->status)))) return false;
  }
  if (!recording || !recorder_follows_any(recording, inputs, input_count)) return true;
  if (!record(recording, &call)) return false;
  for (int i = 0; i < output_count; i++) {
    Node *node = outputs[i]->node;
    if (node && node->step && !node->step->callback) node->step->callback = retain(callback);
  }
  return true;
}
