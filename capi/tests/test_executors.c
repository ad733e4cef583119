// Executors, cancellation, user ops and diagnostics, through the public API.
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "eager.h"
#include "runtime/scheduling/mode.h"
#include "runtime/scheduling/thread_settings.h"

static atomic_bool gate_is_open;

static void gate_rule(const PT_UserCall *call, TF_Status *unused) { call->outputs[0] = call->inputs[0]; }

static void gate_kernel(const PT_UserCall *call, TF_Status *unused) {
  while (!gate_is_open) sched_yield();
  *(int64_t *)call->outputs[0].data = *(int64_t *)call->inputs[0].data;
}

static const PT_UserArg x_arg = {"x", TF_INT64};
static const PT_UserOp gate_op = {
    "Gate", &x_arg, &x_arg, .num_inputs = 1, .num_outputs = 1, .shape_rule = gate_rule, .kernel = gate_kernel};

static TFE_TensorHandle *behind_gate(TFE_Context *context, int64_t value) {
  gate_is_open = false;
  TFE_TensorHandle *input = number(value), *output = finish(new_op(context, "Gate", input, NULL));
  CHECK_OK();
  TFE_DeleteTensorHandle(input);
  return output;
}

static void test_registration(void) {
  PT_RegisterOp(&gate_op, status);
  CHECK_OK();
  CHECK(PT_GetUserOp(0) == &gate_op && !PT_GetUserOp(1) && !PT_GetUserOp(-1));
  PT_UserOp op = gate_op;
  op.name = "AddV2";
  PT_RegisterOp(&op, status);
  CHECK_FAILED(TF_ALREADY_EXISTS, "AddV2");
  op.name = "two words";
  PT_RegisterOp(&op, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "not a name");
  op.name = "Other";
  op.outputs = &(PT_UserArg){.name = "y"};
  PT_RegisterOp(&op, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "no input has");
  op.kernel = NULL;
  PT_RegisterOp(&op, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "a kernel");
  PT_RegisterOp(NULL, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "NULL");
}

static void test_failures_are_deferred(void) {
  TFE_Context *context = new_context(1, true);
  TFE_Executor *executor = TFE_ContextGetExecutorForThread(context);
  CHECK(TFE_ExecutorIsAsync(executor));
  TFE_TensorHandle *zero = behind_gate(context, 0), *seven = number(7);
  TFE_TensorHandle *bad = finish(new_op(context, "FloorDiv", seven, zero));
  TFE_TensorHandle *worse = finish(new_op(context, "Neg", bad, NULL)),
                   *fine = finish(new_op(context, "Sub", seven, zero));
  CHECK(TFE_TensorHandleNumDims(worse, status) == 0);
  gate_is_open = true;
  TFE_ExecutorWaitForAllPendingNodes(executor, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "FloorDiv");
  TFE_ExecutorClearError(executor);
  TFE_ContextAsyncWait(context, status);
  CHECK_OK();
  TFE_DeleteContext(context);
  TFE_DeleteExecutor(executor);
  CHECK(!TFE_TensorHandleDevicePointer(bad, status) && take_number(bad) == -1 && take_number(worse) == -1);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "FloorDiv");
  CHECK(take_number(fine) == 7 && take_number(zero) == 0 && take_number(seven) == 7);
}

static void *count_on_own_executor(void *context) {
  status = TF_NewStatus();
  TFE_Executor *before = TFE_ContextGetExecutorForThread(context), *own = TFE_NewExecutor(true, false, 3);
  CHECK(!TFE_ExecutorIsAsync(before));
  TFE_ContextSetExecutorForThread(context, own);
  TFE_DeleteExecutor(own);
  TFE_DeleteExecutor(before);
  TFE_TensorHandle *total = number(0), *one = number(1);
  for (int i = 0; i < 500; i++) {
    TFE_TensorHandle *next =
        finish(i % 2 ? new_op(context, "AddV2", total, one) : new_op(context, "Gate", total, NULL));
    TFE_DeleteTensorHandle(total);
    total = next;
  }
  TFE_DeleteTensorHandle(one);
  TF_DeleteStatus(status);
  return total;
}

static void test_each_thread_chooses(void) {
  TFE_Context *context = new_context(1, false);
  pthread_t threads[8];
  for (int i = 0; i < 8; i++) CHECK(pthread_create(&threads[i], NULL, count_on_own_executor, context) == 0);
  for (int i = 0; i < 8; i++) {
    void *total;
    pthread_join(threads[i], &total);
    CHECK(take_number(finish(new_op(context, "Neg", total, NULL))) == -250 && take_number(total) == 250);
  }
  TFE_DeleteContext(context);
}

static TFE_CancellationManager *manager;

static void note_cancelling(void *count) {
  *(int *)count += TFE_CancellationManagerIsCancelling(manager);
  CHECK(!TFE_CancellationManagerDeregisterCallback(manager, 0));
}

static void test_cancellation(void) {
  TFE_Context *context = new_context(1, true);
  manager = TFE_NewCancellationManager();
  int calls = 0;
  TFE_CancelCallback callback = {note_cancelling, &calls};
  TFE_CancellationToken kept = TFE_CancellationManagerGetToken(manager),
                        removed = TFE_CancellationManagerGetToken(manager);
  CHECK(TFE_CancellationManagerRegisterCallback(manager, kept, &callback, ""));
  CHECK(TFE_CancellationManagerRegisterCallback(manager, removed, &callback, ""));
  CHECK(TFE_CancellationManagerTryDeregisterCallback(manager, removed));

  TFE_TensorHandle *x = behind_gate(context, 5);
  TFE_Op *op = new_op(context, "Neg", x, NULL);
  TFE_OpSetCancellationManager(op, manager, status);
  TFE_TensorHandle *doomed = finish(op);
  CHECK(doomed && !TFE_CancellationManagerIsCancelled(manager));
  TFE_CancellationManagerStartCancel(manager);
  TFE_CancellationManagerStartCancel(manager);
  CHECK(calls == 1 && TFE_CancellationManagerIsCancelled(manager) && !TFE_CancellationManagerIsCancelling(manager));
  CHECK(!TFE_CancellationManagerRegisterCallback(manager, removed, &callback, ""));
  TFE_DeleteCancellationManager(manager);
  CHECK(TFE_CancellationManagerGetToken(manager) == -1);
  gate_is_open = true;
  CHECK(take_number(doomed) == -1);
  CHECK_FAILED(TF_CANCELLED, "Neg");
  CHECK(take_number(x) == 5);
  TFE_DeleteContext(context);
}

static bool interrupt(void) { return true; }

static void test_a_wait_can_be_interrupted(void) {
  TFE_Context *context = new_context(1, true);
  TFE_TensorHandle *x = behind_gate(context, 5);
  PT_SetInterruptHook(interrupt);
  CHECK(!TFE_TensorHandleResolve(x, status));
  CHECK_FAILED(TF_CANCELLED, "interrupted");
  PT_SetInterruptHook(NULL);
  gate_is_open = true;
  CHECK(take_number(x) == 5);
  TFE_DeleteContext(context);
}

static bool is_intercepted(TFE_Context *context) {
  Frame frame;
  PT_Mode *mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  CHECK(frame_open_in_mode(&frame, mode, status));
  Frame eager;
  frame_open_on_thread(&eager, frame.context, NULL, status);
  bool intercepted = frame.interceptor != NULL;
  CHECK(intercepted == (eager.interceptor != NULL));
  frame_close(&eager);
  frame_close(&frame);
  PT_DeleteMode(mode);
  return intercepted;
}

// While the other thread's executor is stuck at the gate.
static void *run_unintercepted(void *context) {
  status = TF_NewStatus();
  TFE_TensorHandle *x = number(2);
  CHECK(!is_intercepted(context) && take_number(finish(new_op(context, "Neg", x, NULL))) == -2 && take_number(x) == 2);
  TF_DeleteStatus(status);
  return NULL;
}

static void test_an_executor_intercepts_its_own_thread_alone(void) {
  TFE_Context *context = new_context(2, false);
  TFE_Executor *executor = TFE_NewExecutor(true, false, 0);
  CHECK(!is_intercepted(context));
  TFE_ContextSetExecutorForThread(context, executor);
  TFE_TensorHandle *queued = behind_gate(context, 5);
  pthread_t thread;
  CHECK(is_intercepted(context));
  CHECK(pthread_create(&thread, NULL, run_unintercepted, context) == 0 && pthread_join(thread, NULL) == 0);
  gate_is_open = true;
  CHECK(take_number(queued) == 5);
  TFE_DeleteExecutor(executor);
  TFE_DeleteContext(context);
}

static TFE_TensorHandle *announced;
static void announce(TFE_TensorHandle *handle) { announced = handle; }

static void test_diagnostics(void) {
  TFE_Context *context = new_context(1, false);
  PT_Profile *profile = PT_StartProfile(status);
  TFE_TensorHandle *x = number(2);
  PT_SetTensorHook(announce);
  TFE_TensorHandle *y = finish(new_op(context, "Neg", x, NULL));
  PT_SetTensorHook(NULL);
  CHECK(take_number(number(1)) == 1 && announced == y);
  int64_t count, dropped;
  const PT_ProfileEvent *events = PT_StopProfile(profile, &count, &dropped, status);
  CHECK(count == 1 && dropped == 0 && strcmp(events->op, "Neg") == 0 && events->bytes == 8);
  PT_DeleteProfile(profile);
  CHECK(take_number(x) == 2 && take_number(y) == -2 && take_number(y) == -1 && PT_StatusHandle(status) == y);
  TFE_DeleteContext(context);
}

int main(void) {
  status = TF_NewStatus();
  test_registration();
  test_diagnostics();
  test_failures_are_deferred();
  test_each_thread_chooses();
  test_an_executor_intercepts_its_own_thread_alone();
  test_cancellation();
  test_a_wait_can_be_interrupted();
  check_nothing_is_left();
  CHECK(!thread_may_queue());  // its executors went with their contexts
  TF_DeleteStatus(status);
  return 0;
}
