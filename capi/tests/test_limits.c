// Each limit in pytensor.h can be reached, and the step past it is refused at once and in words that name it.
#include <stdatomic.h>

#include "eager.h"
#include "system.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

static TFE_Context *context;
static PT_Mode *mode;

static TFE_TensorHandle *zeros(const int64_t *dims, int rank) {
  return PT_NewTensorHandle(mode, TF_UINT8, dims, rank, NULL, 0, status);
}

static void test_rank(void) {
  int64_t ones[PT_MAX_RANK + 1];
  for (int i = 0; i < COUNT_OF(ones); i++) ones[i] = 1;
  TFE_TensorHandle *deepest = zeros(ones, PT_MAX_RANK);
  CHECK_OK();
  CHECK(!zeros(ones, PT_MAX_RANK + 1));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "32");
  CHECK(!RUN(mode, prepared(context, "ExpandDims", false), WORD(deepest), PT_LITERAL_INT, 0));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "32");
  TFE_DeleteTensorHandle(deepest);
}

static void test_elements(void) {
  TFE_TensorHandle *widest = zeros((int64_t[]){0, PT_MAX_ELEMENTS}, 2);
  CHECK_OK();
  TFE_DeleteTensorHandle(widest);
  CHECK(!zeros((int64_t[]){0, PT_MAX_ELEMENTS + 1}, 2));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "2^56");
  CHECK(!zeros((int64_t[]){INT64_MAX, INT64_MAX}, 2));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "2^56");
  CHECK(!zeros((int64_t[]){PT_MAX_ELEMENTS}, 1));
  CHECK_FAILED(TF_RESOURCE_EXHAUSTED, "cannot allocate 72057594037927936 bytes");
}

static void test_list_length(void) {
  TFE_TensorHandle *one = number(1);
  TFE_Op *op = TFE_NewOp(context, "AddN", status);
  TFE_OpAddInputList(op, &one, PT_MAX_LIST_LENGTH + 1, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "16777216");
  TFE_DeleteOp(op);
  op = new_op(context, "Unpack", one, NULL);
  TFE_OpSetAttrInt(op, "num", PT_MAX_LIST_LENGTH + 1);
  CHECK(!finish(op));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "16777216");
  TFE_DeleteTensorHandle(one);
}

static void test_devices_and_tapes(void) {
  TFE_DeleteContext(new_context(PT_MAX_CPU_DEVICES, false));
  TFE_ContextOptions *options = TFE_NewContextOptions();
  PT_ContextOptionsSetCounts(options, PT_MAX_CPU_DEVICES + 1, 0, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "256");
  TFE_DeleteContextOptions(options);

  PT_Tape *tapes[PT_MAX_TAPES + 1];
  for (int i = 0; i < COUNT_OF(tapes); i++) tapes[i] = PT_NewTape(false, status);
  PT_DeleteMode(PT_NewMode(context, NULL, tapes, PT_MAX_TAPES, true, status));
  CHECK_OK();
  CHECK(!PT_NewMode(context, NULL, tapes, PT_MAX_TAPES + 1, true, status));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "16");
  for (int i = 0; i < COUNT_OF(tapes); i++) PT_DeleteTape(tapes[i]);
}

static atomic_bool gate_is_open;
static void scalar_rule(const PT_UserCall *call, TF_Status *status) {}
static void wait_at_gate(const PT_UserCall *call, TF_Status *status) {
  while (!gate_is_open) usleep(1000);
}
static bool give_up(void) { return true; }

static void test_user_ops(void) {
  static const PT_UserArg output = {"y", TF_FLOAT};
  static PT_UserOp ops[PT_MAX_USER_OPS + 1];
  static char names[COUNT_OF(ops)][16];
  for (int i = 0; i < COUNT_OF(ops); i++) {
    sprintf(names[i], "Gate%d", i);
    ops[i] = (PT_UserOp){
        .name = names[i], .outputs = &output, .num_outputs = 1, .shape_rule = scalar_rule, .kernel = wait_at_gate};
    PT_RegisterOp(&ops[i], status);
    if (i < PT_MAX_USER_OPS) CHECK_OK();
  }
  CHECK_FAILED(TF_RESOURCE_EXHAUSTED, "1024");
}

// A full queue makes the caller wait, which the hook turns into an error.
static void test_queue_length(void) {
  TFE_Context *queueing = new_context(1, true);
  PT_SetInterruptHook(give_up);
  int queued = 0;
  for (TFE_TensorHandle *result; (result = finish(TFE_NewOp(queueing, "Gate0", status))); queued++) {
    TFE_DeleteTensorHandle(result);
  }
  CHECK(queued == PT_DEFAULT_QUEUE_LENGTH && TF_GetCode(status) == TF_CANCELLED);
  PT_SetInterruptHook(NULL);
  gate_is_open = true;
  TFE_ContextAsyncWait(queueing, status);
  CHECK_OK();
  TFE_DeleteContext(queueing);
}

#ifndef PT_INSTRUMENTED  // a sanitizer needs far more address space
// The handles all name one executor, so only their slots take memory. They stay open.
static void test_live_handles(void) {
  TFE_Executor *last = NULL;
  int64_t made = 0;
  for (TFE_Executor *next; (next = TFE_ContextGetExecutorForThread(context)); made++) last = next;
  CHECK(made > PT_MAX_HANDLES - 1000 && made < PT_MAX_HANDLES);
  CHECK(!zeros(NULL, 0));
  CHECK_FAILED(TF_RESOURCE_EXHAUSTED, "67108864");
  TFE_DeleteExecutor(last);
  CHECK(zeros(NULL, 0));
}
#endif

int main(void) {
  limit_seconds(120);
#if defined(__linux__) && !defined(PT_INSTRUMENTED)
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){2u << 30, 2u << 30}) == 0);
#endif
  status = TF_NewStatus();
  context = new_context(1, false);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  test_rank();
  test_elements();
  test_list_length();
  test_devices_and_tapes();
  test_user_ops();
  test_queue_length();
#ifndef PT_INSTRUMENTED
  test_live_handles();
#endif
  TF_DeleteStatus(status);
}
