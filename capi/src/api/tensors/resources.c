// New variables, and what a resource tensor says of the variable behind it.
#include "api/tensors/results.h"
#include "ops.h"
#include "ops/training/variables.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/variable.h"
#include "runtime/scheduling/mode.h"
#include "runtime/scheduling/packed.h"

static Tensor *new_variable(Frame *frame, Tensor *initial) {
  if (!frame->device) frame->device = initial->device;
  Ints shape = {.values = initial->shape, .count = initial->rank};
  Tensor *resource = op_VarHandleOp(frame, "", ANONYMOUS_NAME, "", initial->dtype, shape);
  return op_AssignVariableOp(frame, resource, initial, false) ? retain(resource) : NULL;
}

TFE_TensorHandle *PT_NewVariable(const PT_Mode *mode, TFE_TensorHandle *initial, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Tensor *value = frame_open_in_mode(&frame, mode, status) ? frame_own(&frame, handle_value(initial, status)) : NULL;
  Tensor *resource = value ? new_variable(&frame, value) : NULL;
  frame_close(&frame);
  return deliver(resource, &(Delivery){.shares = true}, status);
}

// The frame keeps it alive.
static Variable *variable_behind(Frame *frame, TFE_TensorHandle *handle) {
  Tensor *resource = frame_own(frame, handle_value(handle, frame->status));
  if (resource && is_packed(resource)) {
    resource = frame_own(frame, unpack(resource, packed_first_device(resource), frame->status));
  }
  return resource ? variable_of(resource, frame->status) : NULL;
}

void PT_GetHandleData(TFE_TensorHandle *resource, PT_HandleData *data, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Variable *variable = data || invalid(status, "data is NULL") ? variable_behind(&frame, resource) : NULL;
  if (variable) variable_get_data(variable, data);
  frame_close(&frame);
}

void PT_SetHandleData(TFE_TensorHandle *resource, const PT_HandleData *data, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Variable *variable = data || invalid(status, "data is NULL") ? variable_behind(&frame, resource) : NULL;
  if (variable) variable_set_data(variable, data, status);
  frame_close(&frame);
}
