// The calls that the library leaves out. They are exported because some clients resolve every symbol as they load, and
// each refuses with its reason.
#include "base/handle.h"
#include "runtime/scheduling/context.h"
#include "tensorflow/c/eager/c_api_experimental.h"

#define REFUSE(reason) fail(status, TF_UNIMPLEMENTED, "%s: %s", __func__, reason)

static const char no_clusters[] = "pytensor runs ops in this process, and has no servers or remote devices";
static const char no_plugins[] = "plug-ins are built on TensorFlow's C++ internals, which pytensor does not have";

// --- Clusters ---

TF_Server *TF_NewServer(const void *proto, size_t proto_length, TF_Status *status) {
  REFUSE(no_clusters);
  return NULL;
}

void TF_ServerStart(TF_Server *server, TF_Status *status) { REFUSE(no_clusters); }

void TF_ServerStop(TF_Server *server, TF_Status *status) { REFUSE(no_clusters); }

void TF_ServerJoin(TF_Server *server, TF_Status *status) { REFUSE(no_clusters); }

const char *TF_ServerTarget(TF_Server *server) { return NULL; }

void TF_DeleteServer(TF_Server *server) {}

void TF_Reset(const TF_SessionOptions *options, const char **containers, int num_containers, TF_Status *status) {
  REFUSE(no_clusters);
}

void TFE_ContextSetServerDefWithTimeout(TFE_Context *context, int keep_alive_seconds, const void *proto,
                                        size_t proto_length, int64_t timeout_ms, TF_Status *status,
                                        bool clear_existing_contexts) {
  REFUSE(no_clusters);
}

void TFE_ContextSetServerDefWithTimeoutAndRetries(TFE_Context *context, int keep_alive_seconds, const void *proto,
                                                  size_t proto_length, int64_t timeout_ms, int retries,
                                                  TF_Status *status, bool clear_existing_contexts) {
  REFUSE(no_clusters);
}

void TFE_ContextUpdateServerDef(TFE_Context *context, int keep_alive_seconds, const void *proto, size_t proto_length,
                                TF_Status *status) {
  REFUSE(no_clusters);
}

void TFE_ContextUpdateServerDefWithTimeout(TFE_Context *context, int keep_alive_seconds, const void *proto,
                                           size_t proto_length, int64_t timeout_ms, TF_Status *status) {
  REFUSE(no_clusters);
}

void TFE_InitializeLocalOnlyContext(TFE_Context *context, int keep_alive_seconds, const void *proto,
                                    size_t proto_length, TF_Status *status) {
  REFUSE(no_clusters);
}

bool TFE_ContextCheckAlive(TFE_Context *context, const char *worker_name, TF_Status *status) {
  REFUSE(no_clusters);
  return false;
}

void TFE_InsertConfigKeyValue(TFE_Context *context, const char *key, const char *value, TF_Status *status) {
  REFUSE(no_clusters);
}

void TFE_GetConfigKeyValue(TFE_Context *context, const char *key, int64_t timeout_ms, TF_Buffer *value,
                           TF_Status *status) {
  REFUSE(no_clusters);
}

void TFE_DeleteConfigKeyValue(TFE_Context *context, const char *key, TF_Status *status) { REFUSE(no_clusters); }

void TFE_ReportErrorToCluster(TFE_Context *context, int error_code, const char *error_message, TF_Status *status) {
  REFUSE(no_clusters);
}

void TFE_WaitAtBarrier(TFE_Context *context, const char *barrier_id, int64_t timeout_ms, TF_Status *status) {
  REFUSE(no_clusters);
}

void TFE_GetTaskStates(TFE_Context *context, const TF_Buffer *tasks, void *states, TF_Status *status) {
  REFUSE(no_clusters);
}

void TFE_ContextSetServerDef(TFE_Context *context, int keep_alive_seconds, const void *proto, size_t proto_length,
                             TF_Status *status) {
  REFUSE(no_clusters);
}

// --- Plug-ins ---

TF_Library *TF_LoadLibrary(const char *filename, TF_Status *status) {
  REFUSE(no_plugins);
  return NULL;
}

TF_Buffer TF_GetOpList(TF_Library *library) { return (TF_Buffer){0}; }

void TF_DeleteLibraryHandle(TF_Library *library) {}

void TF_RegisterFilesystemPlugin(const char *filename, TF_Status *status) { REFUSE(no_plugins); }

// --- Other parts of TensorFlow ---

TF_ImportGraphDefResults *TF_GraphImportGraphDefWithResultsNoSerialization(TF_Graph *graph, const TF_Buffer *graph_def,
                                                                           const TF_ImportGraphDefOptions *options,
                                                                           TF_Status *status) {
  REFUSE("pytensor cannot read protobuf's C++ objects: serialize the GraphDef, for TF_GraphImportGraphDefWithResults");
  return NULL;
}

void TF_ApiDefMapPut(TF_ApiDefMap *map, const char *text, size_t text_length, TF_Status *status) {
  REFUSE("pytensor does not read protobuf's text format");
}

void TFE_GetExecutedOpNames(TFE_Context *context, TF_Buffer *buffer, TF_Status *status) {
  REFUSE("only TensorFlow's runtime TFRT keeps those names: use PT_StartProfile");
}

void TFE_ContextSetJitCompileRewrite(TFE_Context *context, unsigned char enable, TF_Status *status) {
  status_reset(status);
  release(handle_acquire(HANDLE_CONTEXT, context, status));
  if (enable) REFUSE("pytensor has no XLA");
}

void TFE_SetLogicalCpuDevices(TFE_Context *handle, int num_cpus, const char *prefix, TF_Status *status) {
  status_reset(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  if (context && num_cpus != context->options.cpu_count)
    REFUSE("a context has its CPUs from the start: give their number to TFE_ContextOptionsSetConfig");
  release(context);
}
