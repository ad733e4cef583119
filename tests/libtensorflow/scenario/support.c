// The steps and observations that every topic uses.
#include "scenario.h"

TFE_Context *context;
_Thread_local TF_Status *status;

void require_ok(const char *step) {
  if (TF_GetCode(status) == TF_OK) return;
  fprintf(stderr, "%s failed with code %d: %s\n", step, (int)TF_GetCode(status), TF_Message(status));
  exit(1);
}

TFE_Context *new_context(void) {
  TFE_ContextOptions *options = TFE_NewContextOptions();
  TFE_Context *made = TFE_NewContext(options, status);
  require_ok("TFE_NewContext");
  TFE_DeleteContextOptions(options);
  return made;
}

TFE_Op *new_op(const char *name) {
  TFE_Op *op = TFE_NewOp(context, name, status);
  require_ok("TFE_NewOp");
  return op;
}

void add_input(TFE_Op *op, TFE_TensorHandle *input) {
  TFE_OpAddInput(op, input, status);
  require_ok("TFE_OpAddInput");
}

TFE_Op *new_binary_op(const char *name, TFE_TensorHandle *left, TFE_TensorHandle *right) {
  TFE_Op *op = new_op(name);
  add_input(op, left);
  add_input(op, right);
  return op;
}

TFE_TensorHandle *finish(TFE_Op *op) {
  TFE_TensorHandle *result = NULL;
  int count = 1;
  TFE_Execute(op, &result, &count, status);
  require_ok("TFE_Execute");
  TFE_DeleteOp(op);
  return result;
}

TF_Tensor *resolve(TFE_TensorHandle *handle) {
  TF_Tensor *tensor = TFE_TensorHandleResolve(handle, status);
  require_ok("TFE_TensorHandleResolve");
  return tensor;
}

TFE_TensorHandle *handle_from(TF_Tensor *tensor) {
  TFE_TensorHandle *handle = TFE_NewTensorHandle(tensor, status);
  require_ok("TFE_NewTensorHandle");
  TF_DeleteTensor(tensor);
  return handle;
}

TF_Tensor *matrix_tensor(float first) {
  TF_Tensor *tensor = TF_AllocateTensor(TF_FLOAT, (int64_t[]){2, 2}, 2, 4 * sizeof(float));
  float *values = TF_TensorData(tensor);
  for (int i = 0; i < 4; i++) values[i] = first + (float)i;
  return tensor;
}

TFE_TensorHandle *matrix(float first) { return handle_from(matrix_tensor(first)); }

TFE_TensorHandle *int_vector(const int32_t *values, int count) {
  TF_Tensor *tensor = TF_AllocateTensor(TF_INT32, (int64_t[]){count}, 1, count * sizeof *values);
  memcpy(TF_TensorData(tensor), values, count * sizeof *values);
  return handle_from(tensor);
}

void show_number(const char *label, long long value) { printf("%s: %lld\n", label, value); }

void show_code(const char *label) { printf("%s: code %d\n", label, (int)TF_GetCode(status)); }

static void print_element(const TF_Tensor *tensor, int64_t index) {
  const void *data = TF_TensorData(tensor);
  switch (TF_TensorType(tensor)) {
    case TF_FLOAT: printf(" %.9g", ((const float *)data)[index]); break;
    case TF_INT32: printf(" %d", ((const int32_t *)data)[index]); break;
    case TF_INT64: printf(" %lld", (long long)((const int64_t *)data)[index]); break;
    case TF_STRING: {
      const TF_TString *cell = (const TF_TString *)data + index;
      printf(" '%.*s'", (int)TF_TString_GetSize(cell), TF_TString_GetDataPointer(cell));
      break;
    }
    default: printf(" ?");
  }
}

void show_tensor(const char *label, const TF_Tensor *tensor) {
  printf("%s: dtype %d, shape [", label, (int)TF_TensorType(tensor));
  for (int i = 0; i < TF_NumDims(tensor); i++) printf(i > 0 ? " %lld" : "%lld", (long long)TF_Dim(tensor, i));
  printf("], values");
  for (int64_t i = 0; i < TF_TensorElementCount(tensor); i++) print_element(tensor, i);
  printf("\n");
}

void show_handle(const char *label, TFE_TensorHandle *handle) {
  TF_Tensor *tensor = resolve(handle);
  show_tensor(label, tensor);
  TF_DeleteTensor(tensor);
}

void show_execution(const char *label, TFE_Op *op) {
  TFE_TensorHandle *results[4];
  int count = COUNT(results);
  TFE_Execute(op, results, &count, status);
  if (TF_GetCode(status) != TF_OK || count == 0) {
    show_code(label);
    return;
  }
  for (int i = 0; i < count; i++) {
    show_handle(label, results[i]);
    TFE_DeleteTensorHandle(results[i]);
  }
}

void show_outcome(const char *label, TFE_Op *op) {
  show_execution(label, op);
  TFE_DeleteOp(op);
}
