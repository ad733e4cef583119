// The library of a context. Its functions run as ops, and can be the attributes of If, While and the calls.
#include "runtime/scheduling/named_functions.h"
#include "tensorflow/protobuf/messages.h"
#include "tensorflow/protobuf/writer.h"
#include "tensorflow/session/session.h"

typedef struct {
  FunctionSource source;
  Lock lock;
  FunctionLibrary library;
  IdMap lowered;  // from the address of a FunctionDef to a NamedFunction, or NULL
} ContextLibrary;

static void forget_lowered(ContextLibrary *functions) {
  for (int64_t i = 0; i < functions->lowered.capacity; i++) {
    if (functions->lowered.entries[i].key) release(functions->lowered.entries[i].value);
  }
  id_map_free(&functions->lowered);
  functions->lowered = (IdMap){0};
}

static void destroy_library(Object *object) {
  forget_lowered((ContextLibrary *)object);
  library_free(&((ContextLibrary *)object)->library);
}

static void destroy_named(Object *object) {
  NamedFunction *named = (NamedFunction *)object;
  release(named->function);
  release(named->memory);
}

static NamedFunction *lower_named(Context *context, const FunctionLibrary *library, const char *name, Status *status) {
  NamedFunction *named = object_new_zeroed(sizeof *named, destroy_named, status);
  const Observer *watching = observer;
  observer = NULL;
  Frame frame;
  frame_open(&frame, context, NULL, NULL, status);
  Ints dtypes = {0};
  if (named) named->function = retain(lower_function(&frame, library, wire_of_text(name), (CallAttrs){0}, &dtypes));
  size_t bytes = dtypes.count * sizeof *dtypes.values;
  if (status_ok(status) && (named->memory = counted_array(bytes + strlen(name) + 1, 1, status))) {
    char *memory = counted_array_items(named->memory);
    named->dtypes = (Ints){memcpy(memory, dtypes.values, bytes), dtypes.count};
    named->name = strcpy(memory + bytes, name);
  }
  frame_close(&frame);
  observer = watching;
  if (status_ok(status)) return named;
  release(named);
  return NULL;
}

static NamedFunction *find_function(Context *context, const char *name, Status *status) {
  ContextLibrary *functions = (ContextLibrary *)context->functions;
  lock_acquire(&functions->lock);
  const FunctionDef *definition = library_find(&functions->library, wire_of_text(name));
  void **known = definition ? id_map_insert(&functions->lowered, (uintptr_t)definition, status) : NULL;
  if (known && !*known) *known = lower_named(context, &functions->library, name, status);
  NamedFunction *named = known ? retain(*known) : NULL;
  lock_release(&functions->lock);
  return named;
}

// The context's library, locked, or NULL.
static ContextLibrary *open_library(TFE_Context *handle, Status *status) {
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  if (!context) return NULL;
  ContextLibrary *fresh = context->functions ? NULL : object_new_zeroed(sizeof *fresh, destroy_library, status);
  if (fresh) fresh->source.find = find_function;
  if (fresh && !atomic_compare_exchange_strong(&context->functions, &(FunctionSource *){NULL}, &fresh->source))
    release(fresh);
  ContextLibrary *functions = retain(context->functions);
  release(context);
  if (functions) lock_acquire(&functions->lock);
  return functions;
}

static void close_library(ContextLibrary *functions) {
  if (functions) lock_release(&functions->lock);
  release(functions);
}

// Takes over the definition.
static void add_function(TFE_Context *context, FunctionDef *definition, Status *status) {
  ContextLibrary *functions = definition ? open_library(context, status) : NULL;
  if (functions) library_add(&functions->library, definition, status);
  close_library(functions);
  release(definition);
}

void TFE_ContextAddFunction(TFE_Context *context, TF_Function *function, TF_Status *status) {
  API_BEGIN(status);
  add_function(context, handle_acquire(HANDLE_FUNCTION_DEF, function, status), status);
}

void TFE_ContextAddFunctionDef(TFE_Context *context, const char *proto, size_t proto_length, TF_Status *status) {
  API_BEGIN(status);
  Wire message;
  if (message_open(proto, proto_length, MESSAGE_FUNCTION_DEF, &message, status))
    add_function(context, function_def_new(message, status), status);
}

void TFE_ContextRemoveFunction(TFE_Context *context, const char *name, TF_Status *status) {
  API_BEGIN(status);
  ContextLibrary *functions = open_library(context, status);
  // Any of the others may have it inlined.
  if (functions) forget_lowered(functions);
  if (functions && !(name && library_remove(&functions->library, name)))
    invalid(status, "there is no function named '%.200s' to remove", name ? name : "");
  close_library(functions);
}

unsigned char TFE_ContextHasFunction(TFE_Context *context, const char *name) {
  ContextLibrary *functions = open_library(context, NULL);
  bool is_there = functions && library_find(&functions->library, wire_of_text(name));
  close_library(functions);
  return is_there;
}

// A reference.
static FunctionDef *find_definition(TFE_Context *context, const char *name, Status *status) {
  ContextLibrary *functions = open_library(context, status);
  FunctionDef *definition = functions ? retain(library_find(&functions->library, wire_of_text(name))) : NULL;
  if (functions && !definition) fail(status, TF_NOT_FOUND, "there is no function named '%.200s'", name ? name : "");
  close_library(functions);
  return definition;
}

TF_Function *TFE_ContextGetFunction(TFE_Context *context, const char *name, TF_Status *status) {
  API_BEGIN(status);
  return handle_new(HANDLE_FUNCTION_DEF, find_definition(context, name, status), status);
}

void TFE_ContextGetFunctionDef(TFE_Context *context, const char *name, TF_Buffer *buffer, TF_Status *status) {
  API_BEGIN(status);
  FunctionDef *definition = find_definition(context, name, status);
  if (definition) fill_buffer(buffer, definition->bytes, status);
  release(definition);
}

// No stack traces, and no statistics of runs, are kept. So those messages are empty, and steps need no bounds.

void TFE_ContextGetGraphDebugInfo(TFE_Context *context, const char *name, TF_Buffer *buffer, TF_Status *status) {
  API_BEGIN(status);
  FunctionDef *definition = find_definition(context, name, status);
  if (definition) fill_buffer(buffer, (Wire){0}, status);
  release(definition);
}

void TFE_ContextExportRunMetadata(TFE_Context *handle, TF_Buffer *buffer, TF_Status *status) {
  API_BEGIN(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  if (context) fill_buffer(buffer, (Wire){0}, status);
  release(context);
}

void TFE_ContextEnableRunMetadata(TFE_Context *context) {}
void TFE_ContextDisableRunMetadata(TFE_Context *context) {}
void TFE_ContextStartStep(TFE_Context *context) {}
void TFE_ContextEndStep(TFE_Context *context) {}
