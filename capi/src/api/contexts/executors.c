// Executors, and which one a thread's ops use.
#include "base/handle.h"
#include "runtime/scheduling/context.h"
#include "runtime/scheduling/executor.h"
#include "runtime/scheduling/thread_settings.h"

TFE_Executor *TFE_NewExecutor(bool is_async, bool enable_streaming_enqueue, int in_flight_limit) {
  return handle_new(HANDLE_EXECUTOR, executor_new(is_async, in_flight_limit, NULL), NULL);
}

void TFE_DeleteExecutor(TFE_Executor *executor) { handle_delete(HANDLE_EXECUTOR, executor); }

bool TFE_ExecutorIsAsync(TFE_Executor *handle) {
  Executor *executor = handle_acquire(HANDLE_EXECUTOR, handle, NULL);
  bool is_async = executor && executor->is_async;
  release(executor);
  return is_async;
}

void TFE_ExecutorWaitForAllPendingNodes(TFE_Executor *handle, TF_Status *status) {
  status_reset(status);
  Executor *executor = handle_acquire(HANDLE_EXECUTOR, handle, status);
  if (executor) executor_wait(executor, false, status);
  release(executor);
}

void TFE_ExecutorClearError(TFE_Executor *handle) {
  Executor *executor = handle_acquire(HANDLE_EXECUTOR, handle, NULL);
  if (executor) executor_clear_error(executor);
  release(executor);
}

void TFE_ContextSetExecutorForThread(TFE_Context *context_handle, TFE_Executor *handle) {
  Context *context = handle_acquire(HANDLE_CONTEXT, context_handle, NULL);
  Executor *executor = handle_acquire(HANDLE_EXECUTOR, handle, NULL);
  if (context && executor) context_set_thread_executor(context, executor);
  release(executor);
  release(context);
}

TFE_Executor *TFE_ContextGetExecutorForThread(TFE_Context *handle) {
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, NULL);
  Executor *executor = context ? context_executor(context) : NULL;
  release(context);
  return handle_new(HANDLE_EXECUTOR, executor, NULL);
}

void TFE_ContextAsyncWait(TFE_Context *handle, TF_Status *status) {
  API_BEGIN(status);
  List executors;
  list_init(&executors);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  int count = context && context_list_executors(context, &executors, status) ? executors.count : 0;
  for (int i = 0; i < count; i++) executor_wait(executors.items[i], true, status_ok(status) ? status : NULL);
  list_release(&executors);
  release(context);
}
