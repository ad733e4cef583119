// A session's options are those of its context, and a target, which must be this process.
#include "tensorflow/session/options.h"
#include "api/contexts/context_options.h"
#include "base/handle.h"

typedef struct {
  Object object;
  TFE_ContextOptions *context;
  atomic_bool is_remote;
} SessionOptions;

static void destroy_options(Object *object) { TFE_DeleteContextOptions(((SessionOptions *)object)->context); }

TF_SessionOptions *TF_NewSessionOptions(void) {
  SessionOptions *options = object_new_zeroed(sizeof *options, destroy_options, NULL);
  if (options && (options->context = TFE_NewContextOptions())) return handle_new(HANDLE_SESSION_OPTIONS, options, NULL);
  release(options);
  return NULL;
}

void TF_DeleteSessionOptions(TF_SessionOptions *options) { handle_delete(HANDLE_SESSION_OPTIONS, options); }

void TF_SetTarget(TF_SessionOptions *handle, const char *target) {
  SessionOptions *options = handle_acquire(HANDLE_SESSION_OPTIONS, handle, NULL);
  if (options) options->is_remote = target && *target;
  release(options);
}

void TF_SetConfig(TF_SessionOptions *handle, const void *proto, size_t proto_length, TF_Status *status) {
  API_BEGIN(status);
  SessionOptions *options = handle_acquire(HANDLE_SESSION_OPTIONS, handle, status);
  if (options) TFE_ContextOptionsSetConfig(options->context, proto, proto_length, status);
  release(options);
}

Context *context_for_session(const TF_SessionOptions *handle, Status *status) {
  ContextOptions values = DEFAULT_CONTEXT_OPTIONS;
  SessionOptions *options = handle ? handle_acquire(HANDLE_SESSION_OPTIONS, handle, status) : NULL;
  if (options && read_context_options(options->context, &values, status) && options->is_remote)
    fail(status, TF_NOT_FOUND, "No session factory registered for this target: sessions run in this process");
  release(options);
  return status_ok(status) ? context_new(&values, status) : NULL;
}
