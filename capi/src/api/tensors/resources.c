// What a resource tensor says of the variable behind it.
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/variable.h"
#include "runtime/scheduling/packed.h"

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
