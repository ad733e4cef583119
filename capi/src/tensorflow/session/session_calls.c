// The calls on a session, in both of its forms. Run options and metadata concern tracing and timeouts, and are ignored.
#include "tensorflow/building/import.h"
#include "tensorflow/protobuf/messages.h"
#include "tensorflow/session/session.h"

// Takes over the graph.
static TF_Session *new_session_handle(Graph *graph, const TF_SessionOptions *options, Status *status) {
  Session *session = session_new(graph, options, status);
  release(graph);
  return handle_new(HANDLE_SESSION, session, status);
}

TF_Session *TF_NewSession(TF_Graph *graph, const TF_SessionOptions *options, TF_Status *status) {
  API_BEGIN(status);
  return new_session_handle(handle_acquire(HANDLE_GRAPH, graph, status), options, status);
}

void TF_CloseSession(TF_Session *handle, TF_Status *status) {
  API_BEGIN(status);
  Session *session = handle_acquire(HANDLE_SESSION, handle, status);
  if (session) session_close(session);
  release(session);
}

void TF_DeleteSession(TF_Session *session, TF_Status *status) {
  status_reset(status);
  handle_delete(HANDLE_SESSION, session);
}

void TF_ExtendSession(TF_Session *session, TF_Status *status) {
  status_reset(status);
  release(handle_acquire(HANDLE_SESSION, session, status));
}

TF_DeviceList *TF_SessionListDevices(TF_Session *session, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  bool is_open = frame_open_in_session(&frame, session, status);
  TFE_Context *context = is_open ? handle_new(HANDLE_CONTEXT, retain(frame.context), status) : NULL;
  TF_DeviceList *devices = context ? TFE_ContextListDevices(context, status) : NULL;
  TFE_DeleteContext(context);
  frame_close(&frame);
  return devices;
}

// Runs, if the session is not NULL, and closes the frame. `partial` points at the name of a partial run, or is NULL.
static void run_for_caller(Frame *frame, Session *session, const char **partial, const GraphRun *run,
                           TF_Tensor *const *inputs, TF_Tensor **outputs, int output_count) {
  Tensor **feeds = session ? read_host_tensors(frame, inputs, run->feed_count) : NULL, **results = NULL;
  if (feeds && !partial && run->fetch_count + run->target_count == 0) {
    invalid(frame->status, "Must specify at least one target to fetch or execute.");
  } else if (feeds) {
    results = partial ? partial_run_continue(frame, session, *partial, run, feeds)
                      : session_run(frame, session, run, feeds, NULL);
  }
  give_host_tensors(frame, results, outputs, output_count);
  frame_close(frame);
}

#define OPEN_RUN(resolve, ...)                                                    \
  API_BEGIN(status);                                                              \
  Frame frame;                                                                    \
  GraphRun run;                                                                   \
  Session *opened = frame_open_in_session(&frame, (TF_Session *)session, status); \
  if (opened && !resolve(&frame, opened, __VA_ARGS__, &run)) opened = NULL

void TF_SessionRun(TF_Session *session, const TF_Buffer *run_options, const TF_Output *inputs,
                   TF_Tensor *const *input_values, int num_inputs, const TF_Output *outputs, TF_Tensor **output_values,
                   int num_outputs, const TF_Operation *const *targets, int num_targets, TF_Buffer *run_metadata,
                   TF_Status *status) {
  OPEN_RUN(run_from_handles, inputs, num_inputs, outputs, num_outputs, targets, num_targets);
  run_for_caller(&frame, opened, NULL, &run, input_values, output_values, num_outputs);
}

static void set_up(Frame *frame, Session *session, const GraphRun *run, const char **handle) {
  if (session && !handle) invalid(frame->status, "handle is NULL");
  if (handle) *handle = session ? partial_run_begin(frame, session, run) : NULL;
  frame_close(frame);
}

void TF_SessionPRunSetup(TF_Session *session, const TF_Output *inputs, int num_inputs, const TF_Output *outputs,
                         int num_outputs, const TF_Operation *const *targets, int num_targets, const char **handle,
                         TF_Status *status) {
  OPEN_RUN(run_from_handles, inputs, num_inputs, outputs, num_outputs, targets, num_targets);
  set_up(&frame, opened, &run, handle);
}

void TF_SessionPRun(TF_Session *session, const char *handle, const TF_Output *inputs, TF_Tensor *const *input_values,
                    int num_inputs, const TF_Output *outputs, TF_Tensor **output_values, int num_outputs,
                    const TF_Operation *const *targets, int num_targets, TF_Status *status) {
  OPEN_RUN(run_from_handles, inputs, num_inputs, outputs, num_outputs, targets, num_targets);
  run_for_caller(&frame, opened, &handle, &run, input_values, output_values, num_outputs);
}

// --- The older form ---

TF_DeprecatedSession *TF_NewDeprecatedSession(const TF_SessionOptions *options, TF_Status *status) {
  API_BEGIN(status);
  return (TF_DeprecatedSession *)new_session_handle(graph_new(status), options, status);
}

void TF_CloseDeprecatedSession(TF_DeprecatedSession *session, TF_Status *status) {
  TF_CloseSession((TF_Session *)session, status);
}

void TF_DeleteDeprecatedSession(TF_DeprecatedSession *session, TF_Status *status) {
  TF_DeleteSession((TF_Session *)session, status);
}

TF_DeviceList *TF_DeprecatedSessionListDevices(TF_DeprecatedSession *session, TF_Status *status) {
  return TF_SessionListDevices((TF_Session *)session, status);
}

void TF_ExtendGraph(TF_DeprecatedSession *session, const void *proto, size_t proto_length, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Session *opened = frame_open_in_session(&frame, (TF_Session *)session, status);
  Wire message;
  if (opened && message_open(proto, proto_length, MESSAGE_GRAPH_DEF, &message, status)) {
    lock_acquire(&opened->graph->lock);
    graph_import(opened->graph, message, NULL, NULL, status);
    lock_release(&opened->graph->lock);
  }
  frame_close(&frame);
}

void TF_Run(TF_DeprecatedSession *session, const TF_Buffer *run_options, const char **input_names, TF_Tensor **inputs,
            int num_inputs, const char **output_names, TF_Tensor **outputs, int num_outputs, const char **target_names,
            int num_targets, TF_Buffer *run_metadata, TF_Status *status) {
  OPEN_RUN(run_from_names, input_names, num_inputs, output_names, num_outputs, target_names, num_targets);
  run_for_caller(&frame, opened, NULL, &run, inputs, outputs, num_outputs);
}

void TF_PRunSetup(TF_DeprecatedSession *session, const char **input_names, int num_inputs, const char **output_names,
                  int num_outputs, const char **target_names, int num_targets, const char **handle, TF_Status *status) {
  OPEN_RUN(run_from_names, input_names, num_inputs, output_names, num_outputs, target_names, num_targets);
  set_up(&frame, opened, &run, handle);
}

void TF_PRun(TF_DeprecatedSession *session, const char *handle, const char **input_names, TF_Tensor **inputs,
             int num_inputs, const char **output_names, TF_Tensor **outputs, int num_outputs, const char **target_names,
             int num_targets, TF_Status *status) {
  OPEN_RUN(run_from_names, input_names, num_inputs, output_names, num_outputs, target_names, num_targets);
  run_for_caller(&frame, opened, &handle, &run, inputs, outputs, num_outputs);
}
