// Fails each allocation of the calls that make things, once and then persistently. A call works or reports
// TF_RESOURCE_EXHAUSTED, nothing leaks, and what the caller has lent comes back exactly once.
#include <dirent.h>
#include <unistd.h>

#include "functions.h"
#include "tensorflow/c/eager/dlpack.h"

#ifdef PT_INSTRUMENTED
static int loans;
static _Alignas(64) int64_t numbers[1024] = {7, 8, 9, 10};
static const int64_t *const four = (const int64_t[]){4};

static void *lend(void) {
  loans++;
  return numbers;
}

static void give_back(void *data, size_t bytes, void *arg) { loans--; }

static bool ok(void) {
  CHECK(TF_GetCode(status) == TF_OK || TF_GetCode(status) == TF_RESOURCE_EXHAUSTED ||
        !fputs(TF_Message(status), stderr));
  return TF_GetCode(status) == TF_OK;
}

// Takes over the result of the last call, which should hold the first four numbers.
static void check_numbers(TFE_TensorHandle *handle) {
  CHECK(ok() == (handle != NULL));
  TF_Tensor *host = handle ? TFE_TensorHandleResolve(handle, status) : NULL;
  CHECK(ok() ? memcmp(TF_TensorData(host), numbers, 4 * sizeof *numbers) == 0 : !host);
  TF_DeleteTensor(host);
  TFE_DeleteTensorHandle(handle);
}

static void check_host(TF_Tensor *host) {
  if (host) check_numbers(TFE_NewTensorHandle(host, status));
  TF_DeleteTensor(host);
}

static void make_tensors(void) {
  check_host(TF_NewTensor(TF_INT64, four, 1, lend(), 32, give_back, NULL));
  TF_DeleteTensor(TF_NewTensor(TF_INT64, four, 1, (int64_t *)lend() + 1, 32, give_back, NULL));
  TF_DeleteTensor(TF_AllocateTensor(TF_INT64, four, 1, 1 << 20));
  check_numbers(vector(mode, numbers, 1024));
  check_numbers(PT_BorrowTensorHandle(TF_INT64, four, (int64_t[]){1}, 1, lend(), true, give_back, NULL, status));
  check_numbers(
      TFE_NewTensorHandleFromDeviceMemory(context, "CPU:1", TF_INT64, four, 1, lend(), 32, give_back, NULL, status));
}

static void make_strings(void) {
  TF_TString texts[2];
  for (int i = 0; i < 2; i++) TF_StringInit(&texts[i]), TF_StringAssignView(&texts[i], (char *)numbers, 100);
  TFE_TensorHandle *handle = PT_NewTensorHandle(mode, TF_STRING, (int64_t[]){2}, 1, texts, sizeof texts, status);
  TF_Tensor *host = ok() ? TFE_TensorHandleResolve(handle, status) : NULL;
  if (ok()) CHECK(TF_StringGetSize((TF_TString *)TF_TensorData(host) + 1) == 100);
  TF_DeleteTensor(host);
  TFE_DeleteTensorHandle(handle);
}

static void copy_and_describe(void) {
  TFE_TensorHandle *x = vector(mode, numbers, 4);
  if (!ok()) return;
  check_numbers(TFE_TensorHandleCopySharingTensor(x, status));
  check_numbers(TFE_TensorHandleCopyToDevice(x, context, "CPU:1", status));
  check_numbers(PT_TensorHandleSnapshot(x, &(const void *){NULL}, status));
  TFE_DeleteTensorDebugInfo(TFE_TensorHandleTensorDebugInfo(x, status)), ok();
  TFE_DeleteTensorHandle(TFE_CreatePackedTensorHandle(context, &x, &(int){1}, status)), ok();
  CHECK(!TFE_TensorHandleDevicePointer(x, status) == !ok());
  free(TFE_GetDLDevice(x, status)), ok();
  TFE_DeleteTensorHandle(x);
}

static void exchange_through_dlpack(void) {
  TFE_TensorHandle *x = vector(mode, numbers, 4);
  if (!ok()) return;
  for (PT_Lending lending = PT_LEND_SHARED; lending <= PT_LEND_READ_ONLY; lending++) {
    void *lent = PT_HandleToDLPackVersioned(x, lending, status);
    TFE_TensorHandle *back = ok() ? PT_HandleFromDLPackVersioned(lent, status) : NULL;
    if (!back) PT_CallDLPackVersionedDeleter(lent);
    check_numbers(back);
  }
  void *lent = TFE_HandleToDLPack(x, status);
  TFE_TensorHandle *back = ok() ? TFE_HandleFromDLPack(lent, status, context) : NULL;
  if (!back) TFE_CallDLManagedTensorDeleter(lent);
  check_numbers(back);
  TFE_DeleteTensorHandle(x);
}

static void make_settings(void) {
  TFE_ContextOptions *options = TFE_NewContextOptions();
  if (!options) return;
  PT_ContextOptionsSetCounts(options, 20, 1, status);
  PT_ContextOptionsSetMemoryLimit(options, 1 << 20, status);
  TFE_Context *made = TFE_NewContext(options, status);
  if (ok()) TF_DeleteDeviceList(TFE_ContextListDevices(made, status)), ok();
  TFE_ContextSetThreadLocalDevicePlacementPolicy(made, TFE_DEVICE_PLACEMENT_EXPLICIT);
  TFE_DeleteExecutor(TFE_ContextGetExecutorForThread(made));
  TFE_DeleteContext(made);
  TFE_DeleteContextOptions(options);
  TFE_DeleteCancellationManager(TFE_NewCancellationManager());
  PT_DeleteMode(PT_NewScheduledMode(mode, NULL, NULL, status)), ok();
  PT_DeleteProfile(PT_StartProfile(status)), ok();
  PT_DeleteTape(PT_NewTape(true, status)), ok();
}

// An attribute that could not be stored must fail the op, and not be left at its default.
static void build_ops(void) {
  TFE_TensorHandle *x = PT_NewTensorHandle(mode, TF_INT64, (int64_t[]){1, 4, 1}, 3, numbers, 32, status), *inputs[20];
  TFE_Op *op = ok() ? TFE_NewOp(context, "IdentityN", status) : NULL;
  for (int i = 0; i < COUNT_OF(inputs); i++) inputs[i] = x;
  if (ok()) TFE_OpAddInputList(op, inputs, COUNT_OF(inputs), status);
  if (ok()) TFE_OpGetFlatInput(op, COUNT_OF(inputs) - 1, status);
  if (ok()) TFE_Execute(op, inputs, &(int){COUNT_OF(inputs)}, status);
  for (int i = 0; ok() && i < COUNT_OF(inputs); i++) TFE_DeleteTensorHandle(inputs[i]);
  if (ok()) TFE_OpReset(op, "Squeeze", "CPU:1", status);
  TFE_OpSetAttrIntList(op, "squeeze_dims", (int64_t[]){0}, 1);
  if (ok()) PT_DeletePreparedOp(PT_PrepareOp(op, true, status));
  if (ok()) TFE_OpAddInput(op, x, status);
  TFE_TensorHandle *result = ok() ? finish(op) : NULL;
  CHECK(!result || TFE_TensorHandleNumDims(result, NULL) == 2);
  check_numbers(result);
  TFE_DeleteOp(op);
  TFE_DeleteTensorHandle(x);
}

// Each takes a new executor, so that its thread has to be started.
static void queue_ops(void) {
  static PT_PreparedOp *tile;
  if (!tile) tile = prepared(context, "Tile", false);
  TFE_Executor *executor = TFE_NewExecutor(true, false, 2);
  if (!executor) return;
  PT_Mode *queueing = PT_NewScheduledMode(mode, executor, NULL, status);
  TFE_TensorHandle *x = ok() ? vector(mode, numbers, 1024) : NULL;
  for (int i = 0; i < 4 && ok(); i++) {
    TFE_TensorHandle *longer = RUN(queueing, tile, WORD(x), PT_LITERAL_INTS, 1, 3);
    TFE_DeleteTensorHandle(x);
    x = longer;
  }
  check_numbers(x);
  TFE_ExecutorWaitForAllPendingNodes(executor, status), ok();
  PT_DeleteMode(queueing);
  TFE_DeleteExecutor(executor);
}

// The second run of each function is by its plan. A run that works must give what the recorded calls gave.
static void record_and_run(void) {
  forgive();
  Model model = new_model();
  TFE_TensorHandle *x = floats(1, 2, 3, 4), *recorded[STEP_RESULTS];
  PT_Function *function = record(&model, train, x, &(PT_RecordingOptions){.undo_writes = true}, recorded);
  for (int run = 0; run < 2 && ok(); run++) {
    TFE_TensorHandle *results[STEP_RESULTS];
    call(function, x, results);
    CHECK(run > 0 || !ok() || same_floats(results[0], recorded[0]) || !ok());
  }
  if (ok()) TF_DeleteBuffer(PT_DescribeFunction(function, status)), ok();
  PT_DeleteFunction(function);
  drop_tensors();
}

// Its weight is packed in the second run, and a run without room for that does without.
static void multiply_by_packed_weight(void) {
  forgive();
  TFE_TensorHandle *x = wavy_matrix(100, 130), *weight = wavy_matrix(130, 120), *expected;
  PT_Function *function = recorded_product(x, weight, &expected);
  for (int run = 0; ok() && run < 3; run++) CHECK(gives_matrix(function, x, expected) || !ok());
  PT_DeleteFunction(function);
  drop_tensors();
}

static PT_Function *trainer;

static void save_function(void) {
  PT_SaveFunction(&trainer, 1, &(TF_Buffer){.data = "notes", .length = 5}, scratch_path(), status), ok();
}

static void load_function(void) {
  PT_Function *function = PT_LoadFunction(scratch_path(), status);
  if (ok()) TF_DeleteBuffer(PT_FunctionMetadata(function, status));
  TFE_TensorHandle *results[STEP_RESULTS];
  call(function, floats(1, 2, 3, 4), results), ok();
  PT_DeleteFunction(function);
  drop_tensors();
}

#ifdef __SANITIZE_THREAD__
#define SANITIZER_THREADS 1
#else
#define SANITIZER_THREADS 0
#endif

// An executor's thread holds it until the thread has been idle for a while.
static int64_t settled_allocations(void) {
  for (DIR *threads; (threads = opendir("/proc/self/task"));) {
    int entries = 0;
    while (readdir(threads)) entries++;
    closedir(threads);
    if (entries <= 3 + SANITIZER_THREADS) break;  // with "." and ".."
    usleep(10000);
  }
  TFE_ContextClearCaches(context);
  return PT_LiveAllocations();
}

static void fail_each_allocation(void (*scenario)(void)) {
  scenario();
  CHECK_OK();
  int64_t live = settled_allocations();
  for (int persistent = 0; persistent < 2; persistent++) {
    for (int64_t nth = 1, failures = 1; failures; nth++) {
      PT_FailAllocations(nth, persistent);
      scenario();
      failures = PT_FailAllocations(0, false);
      CHECK(loans == 0 && (failures || nth > 1));
    }
  }
  CHECK(settled_allocations() == live);
}

int main(void) {
  status = TF_NewStatus();
  alarm(120);
  PT_SetNumThreads(1, status);
  context = new_context(2, false);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  trainer = recorded_trainer();
  void (*scenarios[])(void) = {
      make_tensors,   make_strings,  copy_and_describe, exchange_through_dlpack,  make_settings, build_ops, queue_ops,
      record_and_run, save_function, load_function,     multiply_by_packed_weight};
  for (int i = 0; i < COUNT_OF(scenarios); i++) fail_each_allocation(scenarios[i]);
  PT_DeleteFunction(trainer);
  unlink(scratch_path());
  TFE_DeleteContext(context);
  check_nothing_is_left();
  TF_DeleteStatus(status);
}
#else
int main(void) { return 77; /* skipped */ }
#endif
