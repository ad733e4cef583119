// Saving functions and loading them, and what a caller needs to know of one that it has loaded.
#include <stdio.h>
#include <string.h>

#include "base/blocking.h"
#include "base/handle.h"
#include "function/stored/stored.h"

static bool begin_with_file(const char *path, const char *reason, Status *status) {
  OBSERVE(stop, reason);
  before_blocking();
  return path || invalid(status, "path is NULL");
}

static void name_the_file(Status *status, const char *verb, const char *path) {
  char prefix[STATUS_MESSAGE_BYTES / 2];
  snprintf(prefix, sizeof prefix, "cannot %s %s", verb, path);
  fail_within(status, prefix);
}

void PT_SaveFunction(PT_Function *const *handles, int num_functions, const TF_Buffer *metadata, const char *path,
                     TF_Status *status) {
  API_BEGIN(status);
  TF_Buffer extra = metadata ? *metadata : (TF_Buffer){0};
  if (!check_array(handles, num_functions, PT_MAX_SIGNATURES, "functions", status) ||
      !check_array(extra.data, extra.length, INT64_MAX, "metadata", status) ||
      !begin_with_file(path, "it saves a function", status))
    return;
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Function **functions = frame_array(&frame, num_functions, sizeof *functions);
  for (int i = 0; status_ok(status) && i < num_functions; i++) {
    functions[i] = frame_own(&frame, handle_acquire(HANDLE_FUNCTION, handles[i], status));
  }
  if (status_ok(status) && !save_functions(functions, num_functions, extra.data, extra.length, path, status)) {
    name_the_file(status, "save", path);
  }
  frame_close(&frame);
}

PT_Function *PT_LoadFunction(const char *path, TF_Status *status) {
  API_BEGIN(status);
  if (!begin_with_file(path, "it loads a function", status)) return NULL;
  Function *function = load_function(path, status);
  if (!function) name_the_file(status, "load", path);
  return handle_new(HANDLE_FUNCTION, function, status);
}

PT_Function *PT_LoadFunctionFromMemory(const void *data, size_t bytes, TF_Status *status) {
  API_BEGIN(status);
  if (!check_array(data, bytes, INT64_MAX, "data", status) || !begin_with_file("", "it loads a function", status))
    return NULL;
  Function *function = load_function_from_memory(data, bytes, status);
  if (!function) name_the_file(status, "load", "the data");
  return handle_new(HANDLE_FUNCTION, function, status);
}

TF_Buffer *PT_FunctionMetadata(const PT_Function *handle, TF_Status *status) {
  API_BEGIN(status);
  Function *function = handle_acquire(HANDLE_FUNCTION, handle, status);
  if (!function) return NULL;
  const Buffer *metadata = function->metadata ? function->metadata : &(Buffer){.bytes = 0};
  TF_Buffer *copy = TF_NewBufferFromString(metadata->data, metadata->bytes);
  if (!copy) fail_no_memory(status, metadata->bytes);
  release(function);
  return copy;
}

PT_Function *PT_NextSignature(const PT_Function *handle, TF_Status *status) {
  API_BEGIN(status);
  Function *function = handle_acquire(HANDLE_FUNCTION, handle, status),
           *next = function ? retain(function->next) : NULL;
  release(function);
  return handle_new(HANDLE_FUNCTION, next, status);
}

void PT_GetFunctionArgument(const PT_Function *handle, int index, PT_HandleData *data, TF_Status *status) {
  API_BEGIN(status);
  Function *function = data || invalid(status, "data is NULL") ? handle_acquire(HANDLE_FUNCTION, handle, status) : NULL;
  if (function && (index < 0 || index >= function->argument_count)) {
    fail(status, TF_OUT_OF_RANGE, "the function has %d arguments, and so none at %d", function->argument_count, index);
  } else if (function) {
    Traits traits = function->traits ? function->traits[index] : (Traits){0};
    *data = (PT_HandleData){.num_dims = traits.layout ? traits.layout->rank : -1};
    data->dtype = traits.flags & IS_RESOURCE ? TF_RESOURCE : traits.layout ? traits.layout->dtype : 0;
    for (int i = 0; i < data->num_dims; i++) data->dims[i] = traits.layout->shape[i];
  }
  release(function);
}
