#include "runtime/dispatch/dispatch.h"

#include "core/future.h"
#include "runtime/calls/signature.h"
#include "runtime/dispatch/batched.h"
#include "runtime/history/recorder.h"

__attribute__((always_inline)) inline bool suit_inputs_to_kernel(Call *call) {
  if (call->op->strided) return true;
  int first = 0;
  while (first < call->input_count && call->in[first]->dense) first++;
  if (first == call->input_count) return true;
  Tensor **inputs = frame_array(call->frame, call->input_count, sizeof *inputs);
  for (int i = 0; inputs && i < call->input_count; i++) inputs[i] = frame_readable(call->frame, call->in[i]);
  if (inputs && status_ok(call->status)) call->in = inputs;
  return status_ok(call->status);
}

bool wait_for_inputs(const Call *call) {
  for (int i = 0; i < call->input_count; i++) {
    if (!buffer_wait(call->in[i]->buffer, call->status)) return false;
  }
  return true;
}

inline bool has_nothing_to_fill(const Call *call) {
  for (int i = 0; i < call->output_count; i++) {
    if (!call->out[i] || call->out[i]->size > 0) return false;
  }
  return call->output_count > 0;
}

__attribute__((always_inline)) inline bool run_planned_kernel(Call *call) {
  const OpDef *op = call->op;
  if (op->rule && has_nothing_to_fill(call)) return true;
  return suit_inputs_to_kernel(call) && call->device->interface->run(call);
}

__attribute__((always_inline)) inline bool compute_at_once(Call *call) {
  const OpDef *op = call->op;
  return op->compose ? op->compose(call) : (!op->rule || op->rule(call)) && run_planned_kernel(call);
}

// An op may hand back a tensor that already existed, but each result is a new value.
ALWAYS_INLINE bool separate_outputs(Call *call) {
  for (int i = 0; i < call->output_count; i++) {
    Tensor *output = call->out[i];
    if (LIKELY(is_unique(output))) continue;
    call->out[i] = tensor_detach(output, call->status);
    release(output);
    if (!call->out[i]) return false;
  }
  return true;
}

ALWAYS_INLINE bool compute(Call *call, const Interceptor *interceptor) {
  return interceptor ? interceptor->compute(call) : compute_at_once(call);
}

ALWAYS_INLINE bool run(Call *call, const Interceptor *interceptor, const Recording *recording, bool stays_whole) {
  const OpDef *op = call->op;
  Tensor **inputs = call->in;
  bool followed = recording && !op->constant && recorder_follows_any(recording, inputs, call->input_count);
  if (op->compose && (!op->gradient || op->runs_functions) && !stays_whole &&
      (followed || (op->stateful && !op->constant))) {
    call->frame->recording = recording;
    return op->compose(call);
  }
  if (!compute(call, interceptor)) return false;
  // The frame still holds the outputs that it made, and may hold what a list of types points at.
  bool keep_frame = op->has_lists && followed;
  if (!keep_frame) frame_close(call->frame);
  call->in = inputs;
  return separate_outputs(call) && (!followed || record(recording, call));
}

ALWAYS_INLINE bool run_for_outputs(Call *call, const Interceptor *interceptor, const Recording *recording,
                                   bool stays_whole, Request *request) {
  if (call->output_count > request->output_count) {
    return invalid(call->status, "there are %d outputs, but room for only %d", call->output_count,
                   request->output_count);
  }
  call->out = request->outputs;
  for (int i = 0; i < call->output_count; i++) call->out[i] = NULL;
  if (run(call, interceptor, recording, stays_whole)) {
    request->output_count = call->output_count;
    return true;
  }
  for (int i = 0; i < call->output_count; i++) {
    release(call->out[i]);
    call->out[i] = NULL;
  }
  return false;
}

// With NULL for `interceptor`, the compiler leaves out all that concerns one.
ALWAYS_INLINE bool dispatch_call(const Frame *frame, const Interceptor *interceptor, Request *request,
                                 bool stays_whole) {
  Frame inner;
  Call call;
  call.op = request->op;
  call.frame = &inner;
  call.status = frame->status;
  call.device = interceptor && frame->device ? frame->device : &host_device;
  call.in = call.out = request->inputs;
  call.input_count = request->input_count;
  call.attrs = request->attrs;
  frame_open(&inner, frame->context, call.device, NULL, frame->status);
  inner.interceptor = interceptor;
  inner.outermost = frame->outermost ? frame->outermost : call.op;

  bool ok = check_signature(&call) &&
            (UNLIKELY(request->in_place) ? compute(&call, interceptor)
                                         : run_for_outputs(&call, interceptor, frame->recording, stays_whole, request));
  frame_close(&inner);
  return ok || fail_within(call.status, call.op->name);
}

__attribute__((noinline)) bool dispatch_intercepted(const Frame *frame, Request *request, bool stays_whole) {
  return dispatch_call(frame, frame->interceptor, request, stays_whole);
}

// Whether the call can run here and now, with nothing to place or to wait for.
static inline bool is_plain(const Frame *frame, const Request *request) {
  if (frame->device && frame->device != &host_device) return false;
  for (int i = 0; i < request->input_count; i++) {
    const Tensor *input = request->inputs[i];
    if (input->device != &host_device || tensor_may_be_pending(input)) return false;
  }
  return true;
}

static __attribute__((noinline)) bool hand_over(const Frame *frame, const Interceptor *interceptor, Request *request) {
  return (any_is_batched(request->inputs, request->input_count) ? &batching : interceptor)->dispatch(frame, request);
}

__attribute__((noinline)) bool dispatch_unintercepted(const Frame *frame, Request *request) {
  return LIKELY(is_plain(frame, request)) ? dispatch_call(frame, NULL, request, false)
                                          : hand_over(frame, default_scheduler, request);
}

static inline bool dispatch_unprofiled(const Frame *frame, Request *request) {
  return UNLIKELY(frame->interceptor) ? hand_over(frame, frame->interceptor, request)
                                      : dispatch_unintercepted(frame, request);
}

// The bytes of the outputs that do not lie in an input's memory.
static int64_t new_bytes(const Request *request) {
  int64_t bytes = 0;
  for (int i = 0; i < request->output_count; i++) {
    const Tensor *output = request->outputs[i];
    int j = 0;
    while (j < request->input_count && request->inputs[j]->buffer != output->buffer) j++;
    if (j == request->input_count) bytes += min_i64(tensor_bytes(output), output->buffer->bytes);
  }
  return bytes;
}

static __attribute__((noinline)) bool dispatch_profiled(const Frame *frame, Request *request) {
  uint64_t queued = kernels_queued;
  int64_t start = profile_clock();
  if (!dispatch_unprofiled(frame, request)) return false;
  const Tensor *first = request->output_count ? request->outputs[0] : request->input_count ? request->inputs[0] : NULL;
  profile_add(kernels_queued == queued ? PT_EVENT_OP : PT_EVENT_QUEUEING, request->op->name,
              first ? first->device : &host_device, start, new_bytes(request));
  return true;
}

bool dispatch(const Frame *frame, Request *request) {
  bool is_profiled = UNLIKELY(profile_is_running()) && !frame->outermost;
  return is_profiled ? dispatch_profiled(frame, request) : dispatch_unprofiled(frame, request);
}

bool frame_run(Frame *frame, const OpDef *op, Tensor *const *inputs, int input_count, Attr *attrs, Tensor **outputs,
               int output_count) {
  Request request = {op, attrs, (Tensor **)inputs, input_count, outputs, output_count, false};
  if (!status_ok(frame->status) || !dispatch(frame, &request)) return false;
  for (int i = 0; i < request.output_count; i++) outputs[i] = frame_own(frame, outputs[i]);
  return status_ok(frame->status);
}
