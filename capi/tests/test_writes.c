// What a write through TF_TensorData must leave alone.
#include <pthread.h>
#include <stdatomic.h>

#include "api/tensors/dlpack_abi.h"
#include "eager.h"
#include "system.h"

static TFE_Context *context;
static PT_Mode *mode;

// A matrix of ones that a kernel made, so that nothing outside holds its memory.
static TFE_TensorHandle *new_matrix(void) {
  static const int64_t dims[] = {2, 2}, values[] = {-1, -1, -1, -1};
  TFE_TensorHandle *given = PT_NewTensorHandle(mode, TF_INT64, dims, 2, values, sizeof values, status);
  TFE_TensorHandle *matrix = finish(new_op(context, "Neg", given, NULL));
  TFE_DeleteTensorHandle(given);
  return matrix;
}

static void overwrite_first(TFE_TensorHandle *x) {
  TF_Tensor *host = TFE_TensorHandleResolve(x, status);
  CHECK_OK();
  *(int64_t *)TF_TensorData(host) = 7;
  TF_DeleteTensor(host);
}

static void test_a_cast_of_a_view_keeps_its_values(void) {
  TFE_TensorHandle *x = new_matrix(), *order = vector(mode, (int64_t[]){1, 0}, 2);
  PT_PreparedOp *transpose = prepared(context, "Transpose", true);
  TFE_Op *op = TFE_NewOp(context, "Cast", status);
  TFE_OpSetAttrType(op, "DstT", TF_INT64);
  PT_PreparedOp *cast = PT_PrepareOp(op, false, status);
  TFE_TensorHandle *view = RUN(mode, transpose, WORD(x), WORD(order)), *y = RUN(mode, cast, WORD(view));
  CHECK_OK();
  overwrite_first(x);
  CHECK(take_number(y) == 1 && take_number(view) == 7 && take_number(x) == 7);
  TFE_DeleteOp(op);
  PT_DeletePreparedOp(cast);
  PT_DeletePreparedOp(transpose);
  TFE_DeleteTensorHandle(order);
}

enum { RACES = 2000 };
static TFE_TensorHandle *contested;
static TF_Tensor *resolved;
static Barrier barrier = BARRIER_OF(2);
static atomic_int arrivals;

// Closer together than a barrier lets threads go.
static void start_together(int race) {
  barrier_wait(&barrier);
  arrivals++;
  for (int spins = 0; spins < 100000 && arrivals < 2 * (race + 1);) spins++;
}

static void *resolve_each(void *unused) {
  status = TF_NewStatus();
  for (int race = 0; race < RACES; race++) {
    start_together(race);
    resolved = TFE_TensorHandleResolve(contested, status);
    CHECK_OK();
    barrier_wait(&barrier);
  }
  TF_DeleteStatus(status);
  return NULL;
}

static void test_a_snapshot_that_races_with_resolve_never_changes(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, resolve_each, NULL) == 0);
  for (int race = 0; race < RACES; race++) {
    contested = new_matrix();
    start_together(race);
    DLManagedTensorVersioned *snapshot = PT_HandleToDLPackVersioned(contested, PT_LEND_SNAPSHOT, status);
    CHECK_OK();
    barrier_wait(&barrier);
    *(int64_t *)TF_TensorData(resolved) = 7;
    CHECK(*(int64_t *)((char *)snapshot->dl_tensor.data + snapshot->dl_tensor.byte_offset) == 1);
    CHECK(take_number(contested) == 7);
    snapshot->deleter(snapshot);
    TF_DeleteTensor(resolved);
  }
  CHECK(pthread_join(thread, NULL) == 0);
}

int main(void) {
  status = TF_NewStatus();
  context = new_context(1, false);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  test_a_cast_of_a_view_keeps_its_values();
  test_a_snapshot_that_races_with_resolve_never_changes();
  PT_DeleteMode(mode);
  TFE_DeleteContext(context);
  check_nothing_is_left();
  TF_DeleteStatus(status);
  return 0;
}
