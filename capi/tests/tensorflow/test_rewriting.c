// A graph that the session rewrites, on several threads and while allocations fail. tests/libtensorflow has each rule.
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#include "base/threads/thread_count.h"
#include "eager.h"

static TF_Graph *graph;
static TF_Output x, y;

static TF_Tensor *matrix(int64_t rows, int64_t columns, const float *values) {
  TF_Tensor *tensor = TF_AllocateTensor(TF_FLOAT, (int64_t[]){rows, columns}, 2, rows * columns * sizeof *values);
  memcpy(TF_TensorData(tensor), values, TF_TensorByteSize(tensor));
  return tensor;
}

static TF_Output finished(TF_OperationDescription *description) {
  TF_Output output = {TF_FinishOperation(description, status), 0};
  CHECK_OK();
  return output;
}

// Takes over `value`, which is NULL for a placeholder.
static TF_Output source(const char *name, TF_Tensor *value) {
  TF_OperationDescription *description = TF_NewOperation(graph, value ? "Const" : "Placeholder", name);
  TF_SetAttrType(description, "dtype", TF_FLOAT);
  if (value) TF_SetAttrTensor(description, "value", value, status);
  TF_DeleteTensor(value);
  return finished(description);
}

static TF_Output node(const char *type, const char *name, const TF_Output *inputs, int count) {
  TF_OperationDescription *description = TF_NewOperation(graph, type, name);
  for (int i = 0; i < count; i++) TF_AddInput(description, inputs[i]);
  return finished(description);
}

// swish((x @ [[1, 2], [3, 4]]) * [2, -1] + [1, 1])
static void build(void) {
  x = source("x", NULL);
  TF_Output weight = source("weight", matrix(2, 2, (float[]){1, 2, 3, 4}));
  TF_OperationDescription *product = TF_NewOperation(graph, "Einsum", "product");
  TF_AddInputList(product, (TF_Output[]){x, weight}, 2);
  TF_SetAttrString(product, "equation", "ij,jk->ik", 9);
  y = finished(product);
  y = node("Mul", "scaled", (TF_Output[]){y, source("scale", matrix(1, 2, (float[]){2, -1}))}, 2);
  y = node("AddV2", "shifted", (TF_Output[]){y, source("bias", matrix(1, 2, (float[]){1, 1}))}, 2);
  y = node("Mul", "y", (TF_Output[]){y, node("Sigmoid", "gate", &y, 1)}, 2);
}

static TF_Session *new_session(void) {
  TF_SessionOptions *options = TF_NewSessionOptions();
  TF_Session *session = TF_NewSession(graph, options, status);
  CHECK_OK();
  TF_DeleteSessionOptions(options);
  return session;
}

// False if there was no memory.
static bool check_run(TF_Session *session, TF_Tensor *input) {
  TF_Tensor *output;
  TF_SessionRun(session, NULL, &x, &input, 1, &y, &output, 1, NULL, 0, NULL, status);
  if (TF_GetCode(status) == TF_RESOURCE_EXHAUSTED) return false;
  CHECK_OK();
  for (int i = 0; i < TF_TensorElementCount(input); i++) {
    const float *row = (float *)TF_TensorData(input) + i / 2 * 2;
    double z = i % 2 ? 1 - (2 * row[0] + 4 * row[1]) : 1 + 2 * (row[0] + 3 * row[1]);
    CHECK(fabs(((float *)TF_TensorData(output))[i] - z / (1 + exp(-z))) < 1e-4);
  }
  TF_DeleteTensor(output);
  return true;
}

// Of a batch that is large enough to be cut into pieces.
enum { MANY_ROWS = 1 << 16 };

static TF_Tensor *many_rows(void) {
  static float values[2 * MANY_ROWS];
  for (int i = 0; i < COUNT_OF(values); i++) values[i] = i % 101 / 64.0f - 1;
  return matrix(MANY_ROWS, 2, values);
}

static void *run_many(void *session) {
  static atomic_int runs;
  status = TF_NewStatus();
  for (int i = 0; i < 300; i++) {
    TF_Tensor *input = matrix(1 + i % 2, 2, (float[]){runs++ % 16 / 8.0f, -0.5f, 0.25f, 1});
    CHECK(parallel_limit_this_thread(5) == (i ? 5 : 0));
    CHECK(check_run(session, input));
    TF_DeleteTensor(input);
  }
  TF_DeleteStatus(status);
  return NULL;
}

static void test_threads_share_a_session(void) {
  TF_Session *session = new_session();
  pthread_t threads[3];
  for (int i = 0; i < COUNT_OF(threads); i++) CHECK(pthread_create(&threads[i], NULL, run_many, session) == 0);
  for (int i = 0; i < COUNT_OF(threads); i++) pthread_join(threads[i], NULL);
  TF_DeleteSession(session, status);
}

static void test_threads_take_pieces_of_a_batch(void) {
  TF_Session *session = new_session();
  TF_Tensor *input = many_rows();
  parallel_set_threads(3);
  for (int i = 0; i < 12; i++) CHECK(check_run(session, input));
  TF_DeleteTensor(input);
  TF_DeleteSession(session, status);
}

// Takes over the input.
static void test_failing_allocations(TF_Tensor *input) {
#ifdef PT_INSTRUMENTED
  for (int64_t nth = 2, failed = 1; failed; nth++) {
    TF_Session *session = new_session();
    PT_FailAllocations(nth / 2, nth % 2);
    for (int i = 0; i < 3; i++) check_run(session, input);
    failed = PT_FailAllocations(0, false);
    CHECK(check_run(session, input));
    TF_DeleteSession(session, status);
  }
#endif
  TF_DeleteTensor(input);
}

int main(void) {
  status = TF_NewStatus();
  graph = TF_NewGraph();
  build();
  test_threads_share_a_session();
  test_threads_take_pieces_of_a_batch();
  test_failing_allocations(matrix(2, 2, (float[]){0.5f, -0.5f, 0.25f, 1}));
  test_failing_allocations(many_rows());
  TF_DeleteGraph(graph);
  TF_DeleteStatus(status);
  check_nothing_is_left();
}
