// Calls that need a graph or a cluster. They are exported because some clients resolve every symbol as they
// load, and each refuses with its reason.
#include "base/status.h"
#include "tensorflow/c/c_api.h"
#include "tensorflow/c/eager/c_api.h"
#include "tensorflow/c/eager/c_api_experimental.h"

// The ABI fixes these signatures, and a refusal reads none of the arguments.
#pragma GCC diagnostic ignored "-Wunused-parameter"

static void refuse_graph(TF_Status *status, const char *call) {
  fail(status, TF_UNIMPLEMENTED, "%s: pytensor runs ops eagerly, and has no graphs, functions, sessions or SavedModels",
       call);
}

// --- Graphs and session options ---

// They hold nothing, so one static object stands for them all, and deleting it any number of times is safe.
static char empty_object;

TF_SessionOptions *TF_NewSessionOptions(void) { return (TF_SessionOptions *)&empty_object; }

void TF_DeleteSessionOptions(TF_SessionOptions *options) {}

void TF_SetConfig(TF_SessionOptions *options, const void *proto, size_t proto_length, TF_Status *status) {
  refuse_graph(status, __func__);
}

// --- Sessions ---

TF_Session *TF_NewSession(TF_Graph *graph, const TF_SessionOptions *options, TF_Status *status) {
  refuse_graph(status, __func__);
  return NULL;
}

TF_Session *TF_LoadSessionFromSavedModel(const TF_SessionOptions *options, const TF_Buffer *run_options,
                                         const char *export_dir, const char *const *tags, int num_tags, TF_Graph *graph,
                                         TF_Buffer *meta_graph_def, TF_Status *status) {
  refuse_graph(status, __func__);
  return NULL;
}

void TF_SessionRun(TF_Session *session, const TF_Buffer *run_options, const TF_Output *inputs,
                   TF_Tensor *const *input_values, int num_inputs, const TF_Output *outputs, TF_Tensor **output_values,
                   int num_outputs, const TF_Operation *const *targets, int num_targets, TF_Buffer *run_metadata,
                   TF_Status *status) {
  // Clients delete the outputs whether or not the run succeeded.
  for (int i = 0; output_values != NULL && i < num_outputs; i++) output_values[i] = NULL;
  refuse_graph(status, __func__);
}

void TF_CloseSession(TF_Session *session, TF_Status *status) { refuse_graph(status, __func__); }

void TF_DeleteSession(TF_Session *session, TF_Status *status) { status_reset(status); }

// --- Functions, and the metadata and steps of their runs ---

void TFE_ContextAddFunction(TFE_Context *context, TF_Function *function, TF_Status *status) {
  refuse_graph(status, __func__);
}

void TFE_ContextAddFunctionDef(TFE_Context *context, const char *proto, size_t proto_length, TF_Status *status) {
  refuse_graph(status, __func__);
}

void TFE_ContextRemoveFunction(TFE_Context *context, const char *name, TF_Status *status) {
  refuse_graph(status, __func__);
}

unsigned char TFE_ContextHasFunction(TFE_Context *context, const char *name) { return 0; }

void TFE_ContextEnableRunMetadata(TFE_Context *context) {}

void TFE_ContextDisableRunMetadata(TFE_Context *context) {}

void TFE_ContextExportRunMetadata(TFE_Context *context, TF_Buffer *buffer, TF_Status *status) {
  refuse_graph(status, __func__);
}

void TFE_ContextStartStep(TFE_Context *context) {}

void TFE_ContextEndStep(TFE_Context *context) {}

void TF_SetTarget(TF_SessionOptions *options, const char *target) {}

void TF_SessionPRunSetup(TF_Session *session, const TF_Output *inputs, int num_inputs, const TF_Output *outputs,
                         int num_outputs, const TF_Operation *const *targets, int num_targets, const char **handle,
                         TF_Status *status) {
  refuse_graph(status, __func__);
}

void TF_SessionPRun(TF_Session *session, const char *handle, const TF_Output *inputs, TF_Tensor *const *input_values,
                    int num_inputs, const TF_Output *outputs, TF_Tensor **output_values, int num_outputs,
                    const TF_Operation *const *targets, int num_targets, TF_Status *status) {
  refuse_graph(status, __func__);
}

void TF_DeletePRunHandle(const char *handle) {}

TF_DeviceList *TF_SessionListDevices(TF_Session *session, TF_Status *status) {
  refuse_graph(status, __func__);
  return NULL;
}

void TF_ExtendSession(TF_Session *session, TF_Status *status) { refuse_graph(status, __func__); }

TF_DeprecatedSession *TF_NewDeprecatedSession(const TF_SessionOptions *options, TF_Status *status) {
  refuse_graph(status, __func__);
  return NULL;
}

void TF_CloseDeprecatedSession(TF_DeprecatedSession *session, TF_Status *status) { refuse_graph(status, __func__); }

void TF_DeleteDeprecatedSession(TF_DeprecatedSession *session, TF_Status *status) { refuse_graph(status, __func__); }

TF_DeviceList *TF_DeprecatedSessionListDevices(TF_DeprecatedSession *session, TF_Status *status) {
  refuse_graph(status, __func__);
  return NULL;
}

void TF_ExtendGraph(TF_DeprecatedSession *session, const void *proto, size_t proto_length, TF_Status *status) {
  refuse_graph(status, __func__);
}

void TF_Run(TF_DeprecatedSession *session, const TF_Buffer *run_options, const char **input_names, TF_Tensor **inputs,
            int num_inputs, const char **output_names, TF_Tensor **outputs, int num_outputs, const char **target_names,
            int num_targets, TF_Buffer *run_metadata, TF_Status *status) {
  refuse_graph(status, __func__);
}

void TF_PRunSetup(TF_DeprecatedSession *session, const char **input_names, int num_inputs, const char **output_names,
                  int num_outputs, const char **target_names, int num_targets, const char **handle, TF_Status *status) {
  refuse_graph(status, __func__);
}

void TF_PRun(TF_DeprecatedSession *session, const char *handle, const char **input_names, TF_Tensor **inputs,
             int num_inputs, const char **output_names, TF_Tensor **outputs, int num_outputs, const char **target_names,
             int num_targets, TF_Status *status) {
  refuse_graph(status, __func__);
}

void TFE_ContextGetFunctionDef(TFE_Context *context, const char *name, TF_Buffer *buffer, TF_Status *status) {
  refuse_graph(status, __func__);
}

TF_Function *TFE_ContextGetFunction(TFE_Context *context, const char *name, TF_Status *status) {
  refuse_graph(status, __func__);
  return NULL;
}

void TFE_ContextGetGraphDebugInfo(TFE_Context *context, const char *name, TF_Buffer *buffer, TF_Status *status) {
  refuse_graph(status, __func__);
}
