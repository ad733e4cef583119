#include "function/recording/undo.h"

#include "autograd/accumulate.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/write.h"

static Tensor *gradient_of(const Tensor *value, Status *status) {
  Accumulator *accumulator = node_accumulator(value->node, value->id);
  Tensor *held = accumulator ? accumulator_read(value->node, accumulator) : NULL;
  Tensor *current = held && held->form == TENSOR_ALIAS ? tensor_value(held, status) : retain(held);
  // A gradient keeps its identity as it grows, and setting it to itself does nothing.
  Tensor *gradient = current ? tensor_detach(current, status) : NULL;
  release(current);
  release(held);
  return gradient;
}

// The variable that a handle names in either way, or NULL.
static Variable *variable_behind(Frame *frame, const TFE_TensorHandle *handle) {
  Tensor *tensor = frame_own(frame, handle_tensor(handle, frame->status));
  if (!tensor || tensor->form == TENSOR_VARIABLE) return tensor ? (Variable *)tensor->payload : NULL;
  Tensor *value = frame_own(frame, tensor_value(tensor, frame->status));
  return value ? variable_of(value, NULL) : NULL;
}

// NULL for a variable that has none.
static Tensor *current_value(Frame *frame, const TFE_TensorHandle *handle, Variable *variable) {
  if (!status_ok(frame->status)) return NULL;
  return frame_own(frame, variable ? variable_read(variable, NULL) : handle_value(handle, frame->status));
}

// Holding a value makes a write move to a copy, so nothing is copied until then.
void undo_log_add(UndoLog *log, const TFE_TensorHandle *handle, Status *status) {
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Tensor *value = current_value(&frame, handle, variable_behind(&frame, handle));
  EarlierState *state = value ? ARRAY_APPEND(log, 1, status) : NULL;
  if (state) {
    bool can_change_in_place = buffer_is_exposed(value->buffer) && !value->buffer->read_only && !value->read_only;
    *state = (EarlierState){handle, can_change_in_place ? tensor_copy(value, status) : retain(value),
                            gradient_of(value, status)};
  }
  frame_close(&frame);
}

static void restore(Frame *frame, const EarlierState *state) {
  Variable *variable = variable_behind(frame, state->handle);
  Tensor *now = current_value(frame, state->handle, variable);
  if (!now) return;
  Tensor *gradient = frame_own(frame, gradient_of(now, frame->status));
  bool has_same_gradient =
      gradient == state->gradient || (gradient && state->gradient && gradient->payload == state->gradient->payload);
  if (!has_same_gradient && !set_gradient(frame, now, state->gradient)) return;
  if (now->data == state->value->data || now->read_only) return;
  if (variable) return (void)variable_assign(variable, state->value, false, frame->status);
  Write write = WRITE_OF(Overwrite, retain(state->value));
  write_to_handle(frame, state->handle, &write);
  release(write.inputs[1]);
}

// Backward, since a tensor may have been written through an alias before it was first used.
void undo_log_restore(const UndoLog *log, Status *status) {
  for (int i = log->count - 1; status_ok(status) && i >= 0; i--) {
    Frame frame;
    frame_open(&frame, NULL, NULL, NULL, status);
    restore(&frame, &log->items[i]);
    frame_close(&frame);
  }
}

void undo_log_free(UndoLog *log) {
  FOR_EACH(state, log) release(state->value), release(state->gradient);
  ARRAY_FREE(log);
}
