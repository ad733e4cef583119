// The calls on a session that take and give tensor handles, so that gradients can follow its runs.
#include "api/tensors/results.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"
#include "tensorflow/session/recorded_runs.h"

// As the result of an op: it has a header of its own, and an identity of its own unless gradients follow it.
static Tensor *own_result(const Frame *frame, const Tensor *value) {
  return (frame->recording && (value->node || value->tracked || frame->recording->tape_count)
              ? tensor_clone
              : tensor_detach)(value, frame->status);
}

// Closes the frame first, so that nothing else holds a result that has just been made. `values` is NULL after a
// failure.
static void close_with_handles(Frame *frame, Tensor *const *values, TFE_TensorHandle **handles, int count,
                               bool shares) {
  for (int i = 0; values && i < count; i++)
    handles[i] = status_ok(frame->status) ? (TFE_TensorHandle *)own_result(frame, values[i]) : NULL;
  frame_close(frame);
  if (values) deliver_all(handles, count, &(Delivery){.shares = shares}, frame->status);
}

void PT_SessionRun(const PT_Mode *mode, TF_Session *handle, const char *const *input_names,
                   TFE_TensorHandle *const *inputs, int num_inputs, const char *const *output_names,
                   TFE_TensorHandle **outputs, int num_outputs, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  bool ok = frame_open_in_mode(&frame, mode, status) &&
            check_array(inputs, num_inputs, PT_MAX_LIST_LENGTH, "inputs", status) &&
            check_array(outputs, num_outputs, PT_MAX_LIST_LENGTH, "outputs", status);
  Session *session = ok ? frame_own(&frame, handle_acquire(HANDLE_SESSION, handle, status)) : NULL;
  GraphRun run;
  Tensor **results = NULL;
  if (session && run_from_names(&frame, session, input_names, num_inputs, output_names, num_outputs, NULL, 0, &run)) {
    Tensor **feeds = frame_array(&frame, num_inputs, sizeof *feeds);
    for (int i = 0; status_ok(status) && i < num_inputs; i++)
      feeds[i] = frame_own(&frame, handle_value(inputs[i], status));
    results = record_or_run(&frame, handle, session, &run, feeds);
  }
  close_with_handles(&frame, results, outputs, num_outputs, false);
}

void PT_SessionPrepare(TF_Session *handle, const char *const *input_names, int num_inputs,
                       const char *const *output_names, int num_outputs, const char *const *target_names,
                       int num_targets, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Session *session = frame_open_in_session(&frame, handle, status);
  GraphRun run;
  if (session && run_from_names(&frame, session, input_names, num_inputs, output_names, num_outputs, target_names,
                                num_targets, &run))
    session_prepare(&frame, session, &run, true);
  frame_close(&frame);
}

void PT_SessionResources(TF_Session *handle, const char *const *names, TFE_TensorHandle **resources, int count,
                         TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Session *session = frame_open_in_session(&frame, handle, status);
  GraphRun run;
  Tensor *const *found = NULL;
  if (session && check_array(resources, count, PT_MAX_LIST_LENGTH, "resources", status) &&
      run_from_names(&frame, session, NULL, 0, names, count, NULL, 0, &run)) {
    run.fetches_references = true;
    lock_acquire(&session->graph->lock);
    const Lowered *lowered = frame_own(&frame, lower_run(frame.context, session->graph, &run, false, status));
    lock_release(&session->graph->lock);
    bool are_resources = lowered && lowered->resources.count == count && lowered->function->instructions.count == count;
    if (lowered && !are_resources) invalid(status, "each name must be that of another variable or table");
    if (are_resources) found = lowered->resources.items;
  }
  close_with_handles(&frame, found, resources, count, true);
}
