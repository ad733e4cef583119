// Placement, device memory, custom devices and packed handles, through the public API.
#include <pthread.h>

#include "eager.h"

#define CUSTOM_NAME "/job:localhost/replica:0/task:0/device:CUSTOM:0"

static void *policy_elsewhere(void *context) { return (void *)(intptr_t)TFE_ContextGetDevicePlacementPolicy(context); }

static void test_placement(void) {
  TFE_Context *context = new_context(2, false);
  TFE_TensorHandle *x = number(2), *y = TFE_TensorHandleCopyToDevice(x, context, "CPU:1", status);
  CHECK(strcmp(TFE_TensorHandleBackingDeviceName(y, status), CPU_NAME(1)) == 0);
  CHECK(take_number(finish(new_op(context, "AddV2", x, y))) == 4);
  TFE_ContextSetThreadLocalDevicePlacementPolicy(context, TFE_DEVICE_PLACEMENT_EXPLICIT);
  CHECK(!finish(new_op(context, "AddV2", x, y)));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "placement policy");
  pthread_t thread;
  void *policy;
  CHECK(pthread_create(&thread, NULL, policy_elsewhere, context) == 0 && pthread_join(thread, &policy) == 0);
  CHECK((intptr_t)policy == TFE_DEVICE_PLACEMENT_SILENT);

  TFE_TensorHandle *parts[] = {number(10), y},
                   *packed = TFE_CreatePackedTensorHandle(context, parts, &(int){2}, status);
  CHECK(take_number(parts[0]) == 10);
  CHECK(take_number(finish(new_op(context, "AddV2", packed, x))) == 12);
  CHECK(take_number(finish(new_op(context, "AddV2", packed, y))) == 4);
  CHECK(take_number(packed) == -1 && take_number(x) == 2 && take_number(y) == 2);
  TFE_DeleteContext(context);
}

static void count_call(void *data, size_t length, void *count) { ++*(int *)count; }

static void test_device_memory(void) {
  TFE_Context *context = new_context(2, false);
  int64_t data[] = {1, 2, 3, 4, 5, 6}, dims[] = {2, 3};
  int freed = 0;
  CHECK(
      !TFE_NewTensorHandleFromDeviceMemory(context, "CPU:1", TF_INT64, dims, 2, data, 47, count_call, &freed, status));
  CHECK(
      !TFE_NewTensorHandleFromDeviceMemory(context, "GPU:0", TF_INT64, dims, 2, data, 48, count_call, &freed, status));
  TFE_TensorHandle *x =
      TFE_NewTensorHandleFromDeviceMemory(context, "CPU:1", TF_INT64, dims, 2, data, 48, count_call, &freed, status);
  CHECK(TFE_TensorHandleDevicePointer(x, status) == data && TFE_TensorHandleDeviceMemorySize(x, status) == 48);
  CHECK(strcmp(TFE_TensorHandleDeviceName(x, status), CPU_NAME(1)) == 0);
  TFE_TensorDebugInfo *info = TFE_TensorHandleTensorDebugInfo(x, status);
  data[0] = 9;
  CHECK(take_number(finish(new_op(context, "Neg", x, NULL))) == -9 && freed == 2);
  CHECK(take_number(x) == 9 && freed == 3);
  CHECK(TFE_TensorDebugInfoOnDeviceNumDims(info) == 2 && TFE_TensorDebugInfoOnDeviceDim(info, 1) == 3);
  CHECK(TFE_TensorDebugInfoOnDeviceDim(info, 2) == -1);
  TFE_DeleteTensorDebugInfo(info);
  CHECK(TFE_TensorDebugInfoOnDeviceNumDims(info) == -1);
  TFE_DeleteContext(context);
}

// A device whose tensors wrap a handle on the CPU, and which declines Neg unless it is placed there.
static struct {
  int executed, measured, deleted;
} seen;

static int wrapped_rank(void *inner, TF_Status *s) { return seen.measured++, TFE_TensorHandleNumDims(inner, s); }
static int64_t wrapped_dim(void *inner, int index, TF_Status *s) { return TFE_TensorHandleDim(inner, index, s); }
static void delete_wrapped(void *inner) { TFE_DeleteTensorHandle(inner); }

static TFE_TensorHandle *wrap(TFE_Context *context, TFE_TensorHandle *inner, TF_Status *s) {
  TFE_CustomDeviceTensorHandle methods = {TFE_CUSTOM_DEVICE_VERSION, wrapped_rank, wrapped_dim, delete_wrapped, NULL};
  return TFE_NewCustomDeviceTensorHandle(context, CUSTOM_NAME, TFE_TensorHandleDataType(inner), inner, methods, s);
}

static TFE_TensorHandle *copy_to(TFE_Context *context, TFE_TensorHandle *tensor, TF_Status *s, void *info) {
  return wrap(context, TFE_TensorHandleCopySharingTensor(tensor, s), s);
}

static TFE_TensorHandle *copy_from(TFE_Context *context, TFE_TensorHandle *tensor, const char *to, TF_Status *s,
                                   void *info) {
  return TFE_TensorHandleCopySharingTensor(TFE_TensorHandleDevicePointer(tensor, s), s);
}

static void execute(const TFE_Op *given, int *count, TFE_TensorHandle **outputs, TF_Status *s, void *info) {
  seen.executed++;
  TFE_Context *context = TFE_OpGetContext(given, s);
  TFE_Op *op = TFE_NewOp(context, TFE_OpGetName(given, s), s);
  TFE_OpAddAttrs(op, TFE_OpGetAttrs(given));
  for (int i = 0; i < TFE_OpGetFlatInputCount(given, s); i++) {
    TFE_TensorHandle *input = TFE_OpGetFlatInput(given, i, s), *inner = PT_CustomTensorData(input, delete_wrapped, s);
    TFE_OpAddInput(op, inner ? inner : input, s);
  }
  TFE_Execute(op, outputs, count, s);
  TFE_DeleteOp(op);
  for (int i = 0; TF_GetCode(s) == TF_OK && i < *count; i++) outputs[i] = wrap(context, outputs[i], s);
}

static bool pins(const TFE_Op *op, TF_Status *s) { return strcmp(TFE_OpGetName(op, s), "Neg") != 0; }
static void delete_device(void *info) { seen.deleted++; }

static void test_a_variable_on_it(TFE_Context *context, TFE_TensorHandle *value) {
  TFE_Op *op = TFE_NewOp(context, "VarHandleOp", status);
  TFE_OpSetAttrType(op, "dtype", TF_INT64);
  TFE_OpSetAttrShape(op, "shape", NULL, 0, status);
  TFE_OpSetDevice(op, CUSTOM_NAME, status);
  TFE_TensorHandle *resource = finish(op);
  finish(new_op(context, "AssignVariableOp", resource, value));
  op = new_op(context, "ReadVariableOp", resource, NULL);
  TFE_OpSetAttrType(op, "dtype", TF_INT64);
  CHECK(take_number(finish(op)) == 6);
  TFE_DeleteTensorHandle(resource);
}

static void test_custom_device(bool is_async) {
  memset(&seen, 0, sizeof seen);
  TFE_Context *context = new_context(1, is_async);
  TFE_CustomDevice device = {TFE_CUSTOM_DEVICE_VERSION, copy_to, copy_from, execute, delete_device, NULL, pins};
  TFE_RegisterCustomDevice(context, device, CUSTOM_NAME, NULL, status);
  TFE_RegisterCustomDevice(context, device, CUSTOM_NAME, NULL, status);
  CHECK_FAILED(TF_ALREADY_EXISTS, "CUSTOM:0");
  CHECK(seen.deleted == 1 && TFE_IsCustomDevice(context, CUSTOM_NAME) && !TFE_IsCustomDevice(context, "CPU:0"));

  TFE_TensorHandle *x = number(3), *there = TFE_TensorHandleCopyToDevice(x, context, CUSTOM_NAME, status);
  TFE_TensorHandle *sum = finish(new_op(context, "AddV2", x, there)),
                   *declined = finish(new_op(context, "Neg", sum, NULL));
  CHECK(strcmp(TFE_TensorHandleDeviceName(sum, status), CUSTOM_NAME) == 0);
  CHECK(strcmp(TFE_TensorHandleDeviceName(declined, status), CPU_NAME(0)) == 0 && take_number(declined) == -6);
  CHECK(seen.executed == 1 && seen.measured == 0 && TFE_TensorHandleNumDims(sum, status) == 0 && seen.measured == 1);
  CHECK(!TFE_CreatePackedTensorHandle(context, &sum, &(int){1}, status));
  CHECK_FAILED(TF_UNIMPLEMENTED, "cannot pack");
  test_a_variable_on_it(context, sum);
  CHECK(seen.executed == 4);

  TFE_DeleteContext(context);
  CHECK(take_number(x) == 3 && take_number(there) == 3 && seen.deleted == 1);
  CHECK(take_number(sum) == 6 && seen.deleted == 2);
}

static void drop_mode_and_execute(const TFE_Op *op, int *count, TFE_TensorHandle **outputs, TF_Status *s, void *info) {
  PT_SetThreadMode(NULL, s);
  // Had the dropped mode been freed, this one, which has no tape, would take its memory.
  PT_DeleteMode(PT_NewMode(TFE_OpGetContext(op, s), NULL, NULL, 0, false, s));
  execute(op, count, outputs, s, info);
}

static void test_an_op_keeps_the_mode_that_its_device_drops(void) {
  TFE_Context *context = new_context(1, false);
  TFE_CustomDevice device = {
      TFE_CUSTOM_DEVICE_VERSION, copy_to, copy_from, drop_mode_and_execute, delete_device, NULL, pins};
  TFE_RegisterCustomDevice(context, device, CUSTOM_NAME, NULL, status);
  PT_Tape *tape = PT_NewTape(false, status);
  PT_Mode *plain = PT_NewMode(context, NULL, NULL, 0, false, status),
          *taped = PT_NewMode(context, NULL, &tape, 1, true, status);
  TFE_TensorHandle *x = PT_NewTensorHandle(plain, TF_DOUBLE, NULL, 0, &(double){3}, sizeof(double), status),
                   *grad = NULL;
  PT_TapeWatch(tape, x, status);
  PT_SetThreadMode(taped, status);
  PT_DeleteMode(taped);

  TFE_Op *op = new_op(context, "AddV2", x, x);
  TFE_OpSetDevice(op, CUSTOM_NAME, status);
  TFE_TensorHandle *y = finish(op);
  PT_TapeGradient(plain, tape, &y, NULL, 1, &x, &grad, 1, status);
  CHECK_OK();
  TF_Tensor *host = TFE_TensorHandleResolve(grad, status);
  CHECK(host && *(double *)TF_TensorData(host) == 2);

  TF_DeleteTensor(host);
  TFE_TensorHandle *handles[] = {x, y, grad};
  for (int i = 0; i < COUNT_OF(handles); i++) TFE_DeleteTensorHandle(handles[i]);
  PT_DeleteTape(tape);
  PT_DeleteMode(plain);
  TFE_DeleteContext(context);
}

int main(void) {
  status = TF_NewStatus();
  test_placement();
  test_device_memory();
  test_custom_device(false);
  test_custom_device(true);
  test_an_op_keeps_the_mode_that_its_device_drops();
  check_nothing_is_left();
  TF_DeleteStatus(status);
  return 0;
}
