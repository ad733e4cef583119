// The op that differentiates a function.
#include "autograd/walk.h"
#include "function/control/callee.h"
#include "ops.h"

bool symbolic_gradient_compose(Call *call) {
  Frame *frame = call->frame;
  Function *function = ATTR(call, f).function;
  int target_count = function->results.count, argument_count = call->input_count - target_count;
  if (argument_count < call->output_count) {
    return invalid(call->status, "there are %d outputs, but the inputs hold only %d arguments", call->output_count,
                   argument_count);
  }
  // Whatever records this op also records its parts, which gives higher orders.
  const Recording *outer = frame->recording;
  Recording inner = outer ? *outer : (Recording){0};
  if (inner.tape_count == PT_MAX_TAPES)
    return invalid(call->status, "gradients are nested more than %d deep", PT_MAX_TAPES);
  Tape *tape = inner.tapes[inner.tape_count++] = frame_own(frame, tape_new(false, call->status));
  Tensor **arguments = frame_array(frame, call->input_count + call->output_count, sizeof *arguments);
  if (!status_ok(call->status)) return false;
  Tensor **targets = arguments + argument_count, **gradients = targets + target_count;
  for (int i = 0; i < argument_count; i++) {
    bool is_source = i < call->output_count;
    arguments[i] = is_source ? op_Identity(frame, call->in[i]) : call->in[i];
    if (!arguments[i] || (is_source && !tape_watch(tape, arguments[i]->id, call->status))) return false;
  }
  for (int i = 0; i < call->output_count; i++) gradients[i] = NULL;

  frame->recording = &inner;
  bool ok = function_apply(frame, function, arguments, argument_count, targets);
  frame->recording = outer;
  GradientRequest request = {tape,
                             .target_count = target_count,
                             .source_count = call->output_count,
                             .targets = targets,
                             .target_grads = call->in + argument_count,
                             .sources = arguments,
                             .gradients = gradients};
  ok = ok && differentiate(frame, &request);
  for (int i = 0; ok && i < call->output_count; i++)
    ok = call_return(call, i, gradients[i] ? gradients[i] : op_ZerosLike(frame, arguments[i]));
  return ok;
}
