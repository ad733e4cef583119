#include "tensorflow/building/dry_run.h"

#include "base/memory.h"
#include "runtime/dispatch/dispatch.h"

// The memory is real, for the few rules that write to it, but large blocks stay untouched.
enum { MAX_UNKNOWN_BYTES = 1 << 30 };

static bool refuse_reading(Status *status) {
  return fail(status, TF_FAILED_PRECONDITION, "the value is not known yet");
}

static void *allocate(const Device *device, size_t bytes) {
  return bytes <= MAX_UNKNOWN_BYTES ? memory_alloc(bytes) : NULL;
}

static void deallocate(const Device *device, void *data, size_t bytes) { memory_free(data, bytes); }

static bool copy(Tensor *to, const Tensor *from, Status *status) {
  return !is_known_tensor(to) || refuse_reading(status);
}

static Tensor *fetch(const Tensor *tensor, const Device *to, Status *status) {
  refuse_reading(status);
  return NULL;
}

static const DeviceInterface unknown_interface = {
    .type = "UNKNOWN", .allocate = allocate, .deallocate = deallocate, .copy = copy, .fetch = fetch};
static const Device unknown_device = {.interface = &unknown_interface, .name = DEVICE_NAME_PREFIX "UNKNOWN:0"};

Tensor *unknown_tensor(Frame *frame, DType dtype, const Shape *shape) {
  if (!status_ok(frame->status)) return NULL;
  return frame_own(frame, tensor_new(&unknown_device, dtype, shape->rank, shape->dims, frame->status));
}

// A view of a view that is not dense would be fetched first.
static bool compose(Call *call) {
  if (!call->op->compose(call)) return false;
  for (int i = 0; i < call->output_count; i++) {
    Tensor *output = call->out[i];
    if (output->dense || output->device != &unknown_device) continue;
    call->out[i] = tensor_new(&unknown_device, output->dtype, output->rank, output->shape, call->status);
    release(output);
  }
  return status_ok(call->status);
}

static bool compute(Call *call) {
  const OpDef *op = call->op;
  bool are_known = !op->stateful;
  for (int i = 0; i < call->input_count; i++)
    are_known &= is_known_tensor(call->in[i]) && tensor_bytes(call->in[i]) <= KNOWN_VALUE_BYTES;
  if (op->is_users || op->runs_functions || (op->stateful && !op->rule)) return refuse_reading(call->status);
  if (op->compose) return compose(call);
  if (!op->rule) return are_known ? compute_at_once(call) : refuse_reading(call->status);

  call->device = &unknown_device;
  if (!op->rule(call)) return false;
  for (int i = 0; i < call->output_count; i++) {
    if (!call->out[i] && !are_known) return refuse_reading(call->status);
    are_known &= !call->out[i] || tensor_bytes(call->out[i]) <= KNOWN_VALUE_BYTES;
  }
  for (int i = 0; i < call->output_count; i++) {
    Tensor *output = call->out[i];
    if (!are_known && !is_known_tensor(output)) continue;
    // A rule may hand on an input for its kernel to change.
    call->out[i] =
        are_known ? NULL : tensor_new(&unknown_device, output->dtype, output->rank, output->shape, call->status);
    release(output);
  }
  call->device = &host_device;
  return are_known ? compute_at_once(call) : status_ok(call->status);
}

static bool intercept(const Frame *frame, Request *request) { return dispatch_intercepted(frame, request, true); }

bool dry_run(Frame *frame, const OpDef *op, Tensor *const *inputs, int input_count, const Attr *attrs, Tensor **outputs,
             int output_count) {
  static const Interceptor interceptor = {intercept, compute};
  Attr scratch[OP_MAX_ATTRS];
  memcpy(scratch, attrs, op->attr_count * sizeof *attrs);
  frame->interceptor = &interceptor;
  frame->outermost = op;  // so that a profile passes over it
  return frame_run(frame, op, inputs, input_count, scratch, outputs, output_count);
}
