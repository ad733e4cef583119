#include "function/control/whole.h"

#include "base/handle.h"
#include "function/control/stacks.h"
#include "function/recording/trace.h"
#include "function/references.h"
#include "runtime/history/recorder.h"
#include "runtime/memory/variable.h"

// A reference to the identity of what a reference or a resource names, or NULL. No recording sees this.
static Tensor *named_value(Tensor *input) {
  const TFE_TensorHandle *place = referred_place(input);
  Tensor *named = place ? handle_acquire(HANDLE_TENSOR, place, NULL) : NULL;
  Variable *variable = named && named->form == TENSOR_VARIABLE ? (Variable *)named->payload
                       : input->dtype == TF_RESOURCE           ? variable_of(input, NULL)
                                                               : NULL;
  if (!variable) return named;
  const Observer *watching = observer;
  observer = NULL;
  Tensor *value = variable_read(variable, NULL);
  observer = watching;
  release(named);
  return value;
}

int value_of_named(Tensor *const *inputs, int count, int index) {
  Tensor *named = named_value(inputs[index]);
  int found = named && named->form == TENSOR_VALUE ? count - 1 : -1;
  while (found >= 0 && inputs[found]->id != named->id) found--;
  release(named);
  return found;
}

bool *followed_inputs(Frame *frame, Functions functions, Tensor *const *inputs, int count) {
  const Recording *recording = frame->recording;
  bool reads_resources = false;
  for (int i = 0; i < functions.count; i++) reads_resources |= functions.values[i]->reads_resources;
  for (int i = 0; recording && i < count; i++) {
    Tensor *named =
        inputs[i]->dtype != TF_RESOURCE || reads_resources ? frame_own(frame, named_value(inputs[i])) : NULL;
    if (named && is_differentiated(recording, named) && value_of_named(inputs, count, i) < 0) {
      fail(frame->status, TF_UNIMPLEMENTED, "gradients follow a tensor or a variable that the function may write to");
    }
  }
  bool *followed = recording && recorder_follows_any(recording, inputs, count) ? frame_array(frame, count, 1) : NULL;
  for (int i = 0; followed && i < count; i++) followed[i] = is_differentiated(recording, inputs[i]);
  return followed;
}

bool is_traced(const Call *call) { return call->frame->interceptor == &tracing_interceptor; }

Ints result_types(Frame *frame, const Function *function) {
  int64_t *types = frame_array(frame, function->results.count, sizeof *types);
  for (int i = 0; types && i < function->results.count; i++) types[i] = function->results.items[i].layout->dtype;
  return (Ints){types, function->results.count};
}

static bool is_constant(Functions saving, int result) {
  for (int i = 0; i < saving.count; i++) {
    if (saving.values[i]->results.items[result].is_followed) return false;
  }
  return saving.count > 0;
}

bool run_whole(Call *call, const OpDef *op, Attr *attrs, Functions saving) {
  Frame *frame = call->frame;
  Call whole;
  memcpy(&whole, call, offsetof(Call, plan));
  whole.op = op, whole.attrs = attrs;
  if (saving.count > 0) {
    Ints types = result_types(frame, saving.values[0]);
    attrs[op->outputs[0].type_attr] = (Attr){.ints = types.values, types.count, true};
    whole.output_count = types.count;
  }
  if (!(whole.out = frame_array(frame, whole.output_count, sizeof *whole.out))) return false;
  memset(whole.out, 0, whole.output_count * sizeof *whole.out);
  const Recording *recording = frame->recording;
  frame->recording = NULL;
  bool ok = is_traced(call) ? trace_whole_op(&whole, !recording) : op->compose(&whole);
  frame->recording = recording;
  ok = ok && (saving.count == 0 || record(recording, &whole));
  for (int i = 0; i < whole.output_count; i++) {
    if (ok && i < call->output_count) {
      ok = (call->out[i] = is_constant(saving, i) ? tensor_detach(whole.out[i], call->status) : retain(whole.out[i]));
    }
    release(whole.out[i]);
  }
  return ok;
}

bool return_placeholders(Call *call, const Function *function, int carried, int64_t length) {
  for (int i = 0; status_ok(call->status) && i < call->output_count; i++) {
    const Tensor *like = i < function->results.count ? function->results.items[i].layout : call->in[i];
    call->out[i] = i >= function->results.count ? tensor_detach(like, call->status)
                   : i >= carried ? stack_new(like, length, call->status)
                                  : tensor_new(&host_device, like->dtype, like->rank, like->shape, call->status);
  }
  return status_ok(call->status);
}
