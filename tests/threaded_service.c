// A service, written from the manual alone. Threads answer requests with one loaded model, whose last layer is replaced
// while they do. Each answer must be that of one whole version, and a bad request must harm no other.
#include <math.h>
#include <pthread.h>
#include <pytensor.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS = 16, HIDDEN = 64, OUTPUTS = 4, WORKERS = 4, REQUESTS = 500 };

static float first[INPUTS][HIDDEN], last[2][HIDDEN][OUTPUTS];
static TFE_TensorHandle *first_layer, *last_layer;
static PT_Mode *mode;
static PT_PreparedOp *matmul, *relu;
static atomic_int answered, refused, working = WORKERS;

static void check(TF_Status *status) {
  if (TF_GetCode(status) == TF_OK) return;
  fprintf(stderr, "%s\n", TF_Message(status));
  exit(1);
}

static PT_PreparedOp *prepare(TFE_Op *op, TF_Status *status) {
  check(status);
  PT_PreparedOp *prepared = PT_PrepareOp(op, /*as_view=*/false, status);
  check(status);
  TFE_DeleteOp(op);
  return prepared;
}

// Deletes `x`, which is NULL if an earlier step failed.
static TFE_TensorHandle *apply(PT_PreparedOp *op, TFE_TensorHandle *x, TFE_TensorHandle *weights, TF_Status *status) {
  TFE_TensorHandle *y = NULL;
  if (x) PT_Execute(mode, op, (int64_t[]){(int64_t)x, (int64_t)weights}, weights ? 2 : 1, &y, &(int){1}, status);
  TFE_DeleteTensorHandle(x);
  return y;
}

static bool predict(const float *request, int length, float *answer, TF_Status *status) {
  TFE_TensorHandle *x =
      PT_NewTensorHandle(mode, TF_FLOAT, (int64_t[]){1, length}, 2, request, length * sizeof(float), status);
  x = apply(matmul, apply(relu, apply(matmul, x, first_layer, status), NULL, status), last_layer, status);
  if (x) PT_TensorHandleRead(x, answer, OUTPUTS * sizeof(float), status);
  TFE_DeleteTensorHandle(x);
  return TF_GetCode(status) == TF_OK;
}

static bool is_answer_of(int version, const float *request, const float *answer) {
  float expected[OUTPUTS] = {0};  // exact, since every value is a small integer
  for (int h = 0; h < HIDDEN; h++) {
    float sum = 0;
    for (int i = 0; i < INPUTS; i++) sum += request[i] * first[i][h];
    for (int o = 0; o < OUTPUTS; o++) expected[o] += fmaxf(sum, 0) * last[version][h][o];
  }
  for (int o = 0; o < OUTPUTS; o++)
    if (answer[o] != expected[o]) return false;
  return true;
}

static void fill(float *values, int count, unsigned seed) {
  for (int i = 0; i < count; i++) values[i] = (int)((seed = seed * 1664525 + 1013904223) >> 16) % 7 - 3;
}

static void *serve(void *worker) {
  TF_Status *status = TF_NewStatus();
  float request[INPUTS], answer[OUTPUTS];
  for (int i = 0; i < REQUESTS; i++) {
    fill(request, INPUTS, (uintptr_t)worker * REQUESTS + i);
    if (predict(request, i % 10 ? INPUTS : INPUTS - 1, answer, status)) {
      answered += is_answer_of(0, request, answer) || is_answer_of(1, request, answer);
    } else {
      refused += strstr(TF_Message(status), "MatMul") && strstr(TF_Message(status), "15");
    }
  }
  TF_DeleteStatus(status);
  working--;
  return NULL;
}

static void publish(int version, PT_PreparedOp *assign, TFE_TensorHandle *resource, TF_Status *status) {
  TFE_TensorHandle *value =
      PT_NewTensorHandle(mode, TF_FLOAT, (int64_t[]){HIDDEN, OUTPUTS}, 2, last[version], sizeof last[0], status);
  check(status);
  PT_Execute(mode, assign, (int64_t[]){(int64_t)resource, (int64_t)value}, 2, NULL, &(int){0}, status), check(status);
  TFE_DeleteTensorHandle(value);
}

static TFE_TensorHandle *new_variable(TFE_Context *context, TF_Status *status) {
  TFE_TensorHandle *resource = NULL;
  TFE_Op *op = TFE_NewOp(context, "VarHandleOp", status);
  TFE_OpSetAttrType(op, "dtype", TF_FLOAT);
  TFE_OpSetAttrShape(op, "shape", (int64_t[]){HIDDEN, OUTPUTS}, 2, status), check(status);
  TFE_OpSetAttrString(op, "shared_name", "last", 4);
  TFE_Execute(op, &resource, &(int){1}, status), check(status);
  TFE_DeleteOp(op);
  return resource;
}

int main(void) {
  fill((float *)first, INPUTS * HIDDEN, 1), fill((float *)last, 2 * HIDDEN * OUTPUTS, 2);
  TF_Status *status = TF_NewStatus();
  PT_SetNumThreads(1, status), check(status);
  TFE_ContextOptions *options = TFE_NewContextOptions();
  TFE_Context *context = TFE_NewContext(options, status);
  mode = PT_NewMode(context, /*device=*/NULL, NULL, 0, /*record=*/false, status), check(status);
  matmul = prepare(TFE_NewOp(context, "MatMul", status), status);
  relu = prepare(TFE_NewOp(context, "Relu", status), status);
  PT_PreparedOp *assign = prepare(TFE_NewOp(context, "AssignVariableOp", status), status);

  first_layer = PT_BorrowTensorHandle(TF_FLOAT, (int64_t[]){INPUTS, HIDDEN}, NULL, 2, first, true, NULL, NULL, status);
  check(status);
  TFE_TensorHandle *resource = new_variable(context, status);
  publish(0, assign, resource, status);
  last_layer = PT_VariableValueHandle(resource, status), check(status);

  pthread_t workers[WORKERS];
  for (uintptr_t i = 0; i < WORKERS; i++)
    if (pthread_create(&workers[i], NULL, serve, (void *)i)) return 1;
  for (int version = 1; working; version = !version) publish(version, assign, resource, status);
  for (int i = 0; i < WORKERS; i++) pthread_join(workers[i], NULL);

  TFE_DeleteTensorHandle(first_layer), TFE_DeleteTensorHandle(last_layer), TFE_DeleteTensorHandle(resource);
  PT_DeletePreparedOp(matmul), PT_DeletePreparedOp(relu), PT_DeletePreparedOp(assign), PT_DeleteMode(mode);
  TFE_DeleteContext(context), TFE_DeleteContextOptions(options), TF_DeleteStatus(status);
  PT_MemoryStats stats;
  PT_GetMemoryStats(&stats);
  printf("%d answered, %d refused, %d handles\n", answered, refused, (int)stats.live_handles);
}
