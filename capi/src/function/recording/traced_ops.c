// The tracer as an interceptor. An op is recorded whole, unless gradients follow its parts. Either way its parts are
// watched, since one that reads values outside a kernel may give other shapes next time.
#include <stdio.h>

#include "function/instruction.h"
#include "function/recording/trace.h"

static bool varies(const Tensor *tensor) {
  int local = tensor->form == TENSOR_VALUE ? mark_number(&trace->marks, tensor) : -1;
  return local >= 0 && trace->values.items[local].varies;
}

static _Thread_local const OpDef *recorded_op;

static void stop_at(const char *format, const OpDef *op) {
  char reason[STATUS_MESSAGE_BYTES];
  snprintf(reason, sizeof reason, format, op->name);
  trace_stop(reason);
}

void trace_elements_read(const Tensor *tensor) {
  if (!varies(tensor)) return;
  if (trace->depth > 0) return stop_at("the shape or the work of %s depends on a tensor's values", recorded_op);
  trace_stop("it reads a tensor's values");
}

void trace_copied(Tensor *copy, const Tensor *original) {
  if (mark_number(&trace->marks, original) < 0) return;
  int local = trace->varying;
  if (trace->depth == 0) {
    Attr attrs[OP_MAX_ATTRS];
    local = trace_emit(copy_instruction(copy->dtype, attrs), (int[]){trace_local_of(original)}, varies(original));
  }
  if (trace->depth == 0 || varies(original)) trace_marked(copy, local, NULL);
  trace_resume();
}

static bool compute_unwatched(Call *call, bool (*step)(Call *)) {
  const Observer *watching = observer;
  observer = NULL;
  bool ok = step(call);
  if (watching) trace_resume();
  return ok;
}

static bool compose_unintercepted(Call *call) {
  call->frame->interceptor = NULL;
  bool ok = call->op->compose(call);
  call->frame->interceptor = &tracing_interceptor;
  return ok;
}

static bool compute_watched(Call *call, bool inputs_vary) {
  const OpDef *op = call->op;
  if (!wait_for_inputs(call)) return false;
  if (op->runs_functions) return compute_unwatched(call, compose_unintercepted);
  // With no outputs, it has no shapes that could change.
  bool is_skipped = trace->is_dry && inputs_vary;
  if (call->output_count == 0) return is_skipped || compute_unwatched(call, compute_at_once);
  if (op->compose) return op->compose(call);
  if (!op->rule && inputs_vary) stop_at("the shape of the result of %s depends on a tensor's values", recorded_op);
  if (is_skipped) return dry_run_goes_on(call->status) && op->rule(call);
  return (!op->rule || op->rule(call)) && compute_unwatched(call, run_planned_kernel);
}

// Each gets a header of its own, since it may be an input or a cached scalar.
static bool mark_outputs(Call *call, Tensor *const *inputs, int first_local, bool are_numbered) {
  for (int i = 0; i < call->output_count && is_tracing(); i++) {
    Tensor *output = call->out[i];
    bool is_input = false;
    for (int k = 0; k < call->input_count; k++) is_input |= inputs[k] == output;
    if (output->dtype == TF_RESOURCE && call->op->stateful && !call->op->runs_functions)
      trace_stop("it creates a variable");
    Tensor *own = tensor_detach(output, call->status);
    if (!own) return false;
    own->read_only = output->read_only && !is_input;
    release(output);
    call->out[i] = trace_marked(own, are_numbered ? first_local + i : first_local, call->status);
  }
  return true;
}

static _Thread_local bool cuts_gradients;

static bool compute(Call *call) {
  if (observer != &tracing) return dry_run_goes_on(call->status) && wait_for_inputs(call) && compute_at_once(call);
  const OpDef *op = call->op;
  Tensor **inputs = call->in;
  Instruction instruction = {
      DO_OP, cuts_gradients, op, call->attrs, .input_count = call->input_count, call->output_count};
  bool is_whole = trace->depth == 0, inputs_vary = has_effects(&instruction);
  for (int i = 0; i < call->input_count; i++) inputs_vary |= varies(inputs[i]);
  if (is_whole) recorded_op = op;
  trace->depth++;
  bool ok = compute_watched(call, inputs_vary);
  trace->depth--;
  if (!ok || !is_tracing()) return ok;

  trace->function->can_fail |= inputs_vary && op->kernel && call->input_count > 0 && op_can_fail(op, inputs[0]->dtype);
  if (!is_whole) return !inputs_vary || mark_outputs(call, inputs, trace->varying, false);
  int *locals = frame_array(call->frame, call->input_count, sizeof *locals);
  for (int i = 0; locals && i < call->input_count; i++) locals[i] = trace_local_of(inputs[i]);
  if (op == &op_table[OP_DestroyResourceOp]) trace_stop("it destroys a variable");
  trace->variable_writes += op->stateful;
  ok = locals && mark_outputs(call, inputs, trace_emit(instruction, locals, inputs_vary), true);
  trace_resume();
  return ok;
}

bool trace_whole_op(Call *call, bool is_cut_from_gradients) {
  cuts_gradients = is_cut_from_gradients;
  return compute(call);
}

// A composition acts as it runs, so a dry run can have one with state only if it just reads, or is never run.
static bool can_run_dry(const OpDef *op) {
  return !op->stateful || !op->compose || op->output_count == 0 || op->runs_functions || reads_resource(op);
}

static bool is_on_host(const Frame *frame, const Request *request) {
  bool on_host = !frame->device || frame->device == &host_device;
  for (int i = 0; i < request->input_count; i++) on_host &= request->inputs[i]->device == &host_device;
  return on_host;
}

// Python meets these on its way to the right dtypes, and meets them again whatever the values are.
static bool is_refused_for_dtype(const Status *status) {
  return status->cause == PT_CAUSE_DTYPE || status->cause == PT_CAUSE_OVERFLOW;
}

static bool intercept(const Frame *frame, Request *request) {
  if (observer == &tracing && !is_on_host(frame, request)) trace_stop("it uses a device other than CPU:0");
  if (observer == &tracing && trace->is_dry && !can_run_dry(request->op)) stop_at("it uses %s", request->op);
  if (observer != &tracing) return dry_run_goes_on(frame->status) && dispatch_unintercepted(frame, request);
  cuts_gradients = !frame->recording;
  bool ok = dispatch_intercepted(frame, request, request->op->stateful && request->op->output_count == 0);
  if (!ok && observer == &tracing && !is_refused_for_dtype(frame->status)) stop_at("%s fails in it", request->op);
  return ok;
}

const Interceptor tracing_interceptor = {intercept, compute};
