#include "runtime/scheduling/placement.h"

#include "core/readable.h"
#include "op_functions.h"
#include "runtime/history/recorder.h"
#include "runtime/scheduling/context.h"
#include "runtime/scheduling/packed.h"
#include "runtime/scheduling/thread_settings.h"

static bool check_policy(const Frame *frame, const OpDef *op, const Device *device, Tensor *const *inputs, int count) {
  for (int i = 0; i < count; i++) {
    const Tensor *input = inputs[i];
    if (input->device == device || input->dtype == TF_RESOURCE || op->any_device >> min_i64(i, 31) & 1) continue;
    Policy policy = context_policy(frame->context);
    if (policy == TFE_DEVICE_PLACEMENT_SILENT || policy == TFE_DEVICE_PLACEMENT_WARN) return true;
    if (policy == TFE_DEVICE_PLACEMENT_SILENT_FOR_INT32 && input->dtype == TF_INT32) continue;
    return invalid(frame->status,
                   "input %d is on %s, but the op runs on %s, and the placement policy forbids a silent copy", i,
                   device_short_name(input->device), device_short_name(device));
  }
  return true;
}

// The device of the first input that is not packed, or else that of the first one's first component.
static const Device *device_of_inputs(Tensor *const *inputs, int count) {
  for (int i = 0; i < count; i++) {
    if (!is_packed(inputs[i])) return inputs[i]->device;
  }
  return count > 0 ? packed_first_device(inputs[0]) : &host_device;
}

// Replaces each input with the new reference that `replace` gives.
static Tensor **map_inputs(Frame *frame, Tensor *const *inputs, int count, const Device *device,
                           Tensor *(*replace)(Tensor *, const Device *, Status *)) {
  Tensor **replaced = frame_array(frame, count, sizeof *replaced);
  for (int i = 0; replaced && i < count; i++) {
    if (!(replaced[i] = frame_own(frame, replace(inputs[i], device, frame->status)))) return NULL;
  }
  return replaced;
}

static Tensor *described(Tensor *tensor, const Device *unused, Status *status) {
  return tensor_described(tensor, status);
}

// Custom inputs draw the op to their device, unless it is placed on another custom one.
static bool follow_custom_inputs(Frame *frame, const OpDef *op, int count, Placement *placement) {
  bool is_settled = op->compose == device_copy || (frame->device && device_is_custom(frame->device));
  for (int i = 0; i < count; i++) {
    const Tensor *input = placement->inputs[i];
    if (!device_is_custom(input->device)) continue;
    placement->stays_whole |= input->dtype == TF_RESOURCE;
    if (is_settled) continue;
    if (device_is_custom(placement->device) && placement->device != input->device) {
      return invalid(frame->status, "the inputs are on two custom devices, %s and %s: copy them to one",
                     device_short_name(placement->device), device_short_name(input->device));
    }
    placement->device = input->device;
  }
  // The library reads the shapes of the tensors that it makes for itself, and of those that gradients follow.
  placement->needs_shapes =
      !frame->obeys_policy || (frame->recording && recorder_follows_any(frame->recording, placement->inputs, count));
  if (!placement->needs_shapes && (!op->stateful || op->constant || placement->stays_whole)) return true;
  return (placement->inputs = map_inputs(frame, placement->inputs, count, NULL, described));
}

bool place(Frame *frame, const OpDef *op, Tensor **inputs, int count, Placement *placement) {
  *placement = (Placement){frame->device ? frame->device : device_of_inputs(inputs, count), inputs, false, false};
  bool on_host = placement->device->interface->host_memory;
  for (int i = 0; on_host && i < count; i++) on_host = inputs[i]->device->interface->host_memory;
  if (!on_host) {
    if (!(placement->inputs = map_inputs(frame, inputs, count, placement->device, unpack))) return false;
    if (!follow_custom_inputs(frame, op, count, placement)) return false;
  }
  if (!frame->obeys_policy || op->compose == device_copy || device_is_custom(placement->device)) return true;
  return check_policy(frame, op, placement->device, placement->inputs, count);
}

static bool describe_outputs(Call *call) {
  for (int i = 0; i < call->output_count; i++) {
    Tensor *output = call->out[i];
    call->out[i] = tensor_described(output, call->status);
    release(output);
    if (!call->out[i]) return false;
  }
  return true;
}

bool offer_to_custom_device(Call *call, const Device *requested, bool needs_shapes, bool *done) {
  const Device *custom = call->device;
  if (!device_is_custom(custom)) return true;
  if (call->op->compose == device_copy) {
    *done = true;
    return device_copy(call) && (!needs_shapes || describe_outputs(call));
  }
  *done = requested == custom || custom->interface->claims(call, requested);
  if (*done) return custom->interface->run(call) && (!needs_shapes || describe_outputs(call));
  call->device = call->frame->device = device_for_elements(requested);
  return status_ok(call->status) &&
         (call->in = map_inputs(call->frame, call->in, call->input_count, call->device, tensor_fetch));
}

void label_output(Tensor *output, const Device *device) {
  if (output->device == device || !device->interface->host_memory) return;
  if (output->device->interface->host_memory && is_unique(output)) output->device = device;
}

bool device_copy(Call *call) {
  const Device *device = call->device;
  Tensor *x = call->in[0];
  if (x->buffer->device != device && device_is_custom(x->device)) {
    if (!(x = frame_own(call->frame, tensor_fetch(x, device_for_elements(device), call->status)))) return false;
  }
  if (x->buffer->device == device) return call_return(call, 0, frame_own(call->frame, tensor_detach(x, call->status)));
  if (device_is_custom(device)) return (call->out[0] = device->interface->send(device, x, call->status));
  // A resource names its variable from any device.
  if (dtype_is_opaque(x->dtype)) return call_return(call, 0, x);
  return call_output(call, 0, x->rank, x->shape) && device->interface->copy(call->out[0], x, call->status);
}
