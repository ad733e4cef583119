// Recording functions, and calling them.
#include "base/handle.h"
#include "function/call.h"
#include "function/description.h"
#include "function/recording/tracer.h"
#include "runtime/scheduling/mode.h"

void PT_BeginRecording(const PT_Mode *mode, TFE_TensorHandle *const *arguments, int num_arguments,
                       const PT_RecordingOptions *options, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  if (frame_open_in_mode(&frame, mode, status) &&
      check_array(arguments, num_arguments, PT_MAX_LIST_LENGTH, "arguments", status)) {
    begin_recording(&frame, arguments, num_arguments, options);
  }
  frame_close(&frame);
}

PT_Function *PT_EndRecording(TFE_TensorHandle *const *results, int num_results, TF_Status *status) {
  API_BEGIN(status);
  check_array(results, num_results, PT_MAX_LIST_LENGTH, "results", status);
  return handle_new(HANDLE_FUNCTION, end_recording(results, status_ok(status) ? num_results : 0, status), status);
}

bool PT_IsRecording(void) { return thread_is_recording(); }

void PT_DeleteFunction(PT_Function *function) { handle_delete(HANDLE_FUNCTION, function); }

typedef bool Caller(Frame *, Function *, TFE_TensorHandle *const *, int, TFE_TensorHandle **, int *);

static bool call_with(Caller *caller, const PT_Mode *mode, const PT_Function *handle,
                      TFE_TensorHandle *const *arguments, int count, TFE_TensorHandle **results, int *num_results,
                      Status *status) {
  Frame frame;
  bool ok = frame_open_in_mode(&frame, mode, status) &&
            check_array(arguments, count, PT_MAX_LIST_LENGTH, "arguments", status);
  Function *function = ok ? frame_own(&frame, handle_acquire(HANDLE_FUNCTION, handle, status)) : NULL;
  int result_count = results && num_results ? *num_results : 0;
  ok = function && caller(&frame, function, arguments, count, results, &result_count);
  if (ok && num_results) *num_results = result_count;
  frame_close(&frame);
  return ok;
}

void PT_RunFunction(const PT_Mode *mode, const PT_Function *function, TFE_TensorHandle *const *arguments,
                    int num_arguments, TFE_TensorHandle **results, int *num_results, TF_Status *status) {
  API_BEGIN(status);
  call_with(function_call, mode, function, arguments, num_arguments, results, num_results, status);
}

bool PT_ReplayFunction(const PT_Mode *mode, const PT_Function *function, TFE_TensorHandle *const *arguments,
                       int num_arguments, TFE_TensorHandle **results, int *num_results, TF_Status *status) {
  API_BEGIN(status);
  return call_with(function_replay, mode, function, arguments, num_arguments, results, num_results, status);
}

bool PT_FunctionsAgree(const PT_Function *a, const PT_Function *b, TF_Status *status) {
  API_BEGIN(status);
  Function *first = handle_acquire(HANDLE_FUNCTION, a, status);
  Function *second = first ? handle_acquire(HANDLE_FUNCTION, b, status) : NULL;
  bool agree = second && functions_agree(first, second);
  release(first);
  release(second);
  return agree;
}

void PT_GetFunctionInfo(const PT_Function *handle, PT_FunctionInfo *info, TF_Status *status) {
  API_BEGIN(status);
  Function *function = info || invalid(status, "info is NULL") ? handle_acquire(HANDLE_FUNCTION, handle, status) : NULL;
  if (!function) return;
  *info = (PT_FunctionInfo){.num_arguments = function->argument_count,
                            .num_results = function->results.count,
                            .num_instructions = function->instructions.count,
                            .can_fail = function->can_fail,
                            .returns_followed = function->returns_followed};
  for (const Function *each = function; each; each = each->next) info->num_signatures++;
  release(function);
}

TF_Buffer *PT_DescribeFunction(const PT_Function *handle, TF_Status *status) {
  API_BEGIN(status);
  Function *function = handle_acquire(HANDLE_FUNCTION, handle, status);
  Text text = {.status = status};
  describe_function(&text, function);
  TF_Buffer *buffer = status_ok(status) ? TF_NewBufferFromString(text.data, text.size) : NULL;
  if (status_ok(status) && !buffer) fail_no_memory(status, text.size);
  text_free(&text);
  release(function);
  return buffer;
}
