// Tickets: slots whose generations run out, stale leases, and many threads closing what others use.
#include <pthread.h>

#include "base/lease.h"
#include "base/thread_cache.h"
#include "core/budget.h"
#include "eager.h"
#include "random.h"

enum { THREADS = 32, SHARED = 4, INDEX_BITS = 26 };

static uint64_t slot_index(const void *handle) { return (uint64_t)handle % PT_MAX_HANDLES; }

static void test_a_slot_is_retired_before_its_generation_wraps(void) {
  PT_Tape *first = PT_NewTape(false, status);
  PT_DeleteTape(first);
  // Four billion uses later ...
  FreeItem *slot = current_thread_cache->pools[SLOT_POOL].head;
  slot->reserved = slot_index(first) | (uint64_t)(UINT32_MAX - 2) << INDEX_BITS;
  for (int use = 0; use < 5; use++) {
    PT_Tape *tape = PT_NewTape(false, status);
    CHECK((slot_index(tape) == slot_index(first)) == (use < 2));
    CHECK(PT_HandleIsLive(tape) && !PT_HandleIsLive(first));
    PT_DeleteTape(tape);
    CHECK(!PT_HandleIsLive(tape));
  }
}

// Its destructor sets a thread's own variable, so it must run on the thread that made it.
static void test_a_stale_lease_cannot_hold_a_budget_entry(void) {
  Object *stale = object_new(sizeof *stale, NULL, NULL);
  release(stale);
  Object *entry = budget_enter(NULL, NULL);
  CHECK(entry && !object_try_retain(stale));
  release(entry);
}

static void *use_lease(void *handle) {
  Object *lease;
  CHECK(lease_handle(HANDLE_MODE, handle, &lease, NULL));
  release(lease);
  return NULL;
}

static int destroyed;
static void count_destruction(Object *object) { destroyed++; }

static void *new_counted_handle(void) {
  return handle_new(HANDLE_MODE, object_new(sizeof(Object), count_destruction, NULL), NULL);
}

static void test_leases_keep_an_object_only_while_they_are_used(void) {
  void *handle = new_counted_handle();
  for (int i = 0; i < LANES + 1; i++) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, use_lease, handle) == 0 && pthread_join(thread, NULL) == 0);
  }
  Object *lease, *refused;
  CHECK(lease_handle(HANDLE_MODE, handle, &lease, NULL));
  CHECK(!lease_handle(HANDLE_PREPARED_OP, handle, &refused, NULL) && !refused);
  delete_leased_handle(HANDLE_MODE, handle);
  CHECK(!lease_handle(HANDLE_MODE, handle, &refused, NULL) && destroyed == 0);
  release(lease);
  CHECK(destroyed == 1);
}

static void test_handles_that_want_one_place_each_get_their_own_object(void) {
  enum { COUNT = 3 * LEASES_PER_LANE };
  static void *handles[COUNT];
  static Object *leases[COUNT];
  destroyed = 0;
  for (int i = 0; i < COUNT; i++) use_lease(handles[i] = new_counted_handle());
  for (int i = 0; i < COUNT; i++) {
    Object *object = handle_acquire(HANDLE_MODE, handles[i], NULL);
    CHECK(lease_handle(HANDLE_MODE, handles[i], &leases[i], NULL) == object);
    release(object);
  }
  for (int i = 0; i < COUNT; i++) delete_leased_handle(HANDLE_MODE, handles[i]);
  for (int i = 0; i < COUNT; i++) {
    CHECK(destroyed == i);
    release(leases[i]);
  }
}

static void test_new_variables_share_nothing(void) {
  TFE_Context *context = new_context(1, false);
  PT_Mode *mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  PT_PreparedOp *add_to_variable = prepared(context, "AssignAddVariableOp", false);
  TFE_TensorHandle *initial = number(5);
  TFE_TensorHandle *first = PT_NewVariable(mode, initial, status), *second = PT_NewVariable(mode, initial, status);
  run_words(mode, add_to_variable, PT_OPERANDS(PT_TENSOR(first), PT_INT(2)));
  CHECK_OK();
  CHECK(take_number(PT_VariableValueHandle(first, status)) == 7);
  CHECK(take_number(PT_VariableValueHandle(second, status)) == 5 && take_number(initial) == 5);
  CHECK(!PT_NewVariable(mode, initial, status) && PT_StatusCause(status) == PT_CAUSE_CLOSED);
  TFE_DeleteTensorHandle(first), TFE_DeleteTensorHandle(second);
  PT_DeletePreparedOp(add_to_variable), PT_DeleteMode(mode), TFE_DeleteContext(context);
}

// Each shared tensor holds one number in all its elements, whatever is written to it.
static TFE_TensorHandle *_Atomic tensors[SHARED];
static TFE_Context *_Atomic shared_context;
static PT_Mode *_Atomic shared_mode;
static TFE_Op *_Atomic shared_op;
static PT_Mode *steady_mode;
static PT_PreparedOp *add, *add_to, *multiply, *reverse, *increment;
static TFE_TensorHandle *counter, *leaf;
static _Atomic int64_t increments, passes, reads, refusals;

enum { LENGTH = 300 };

static bool succeeded(void) {
  if (TF_GetCode(status) == TF_OK) return true;
  CHECK((TF_GetCode(status) == bad_ticket_code(status) && PT_StatusCause(status) == PT_CAUSE_CLOSED) ||
        !fputs(TF_Message(status), stderr));
  refusals++;
  return false;
}

static void check_uniform(TFE_TensorHandle *handle) {
  int64_t values[LENGTH];
  PT_TensorHandleRead(handle, values, sizeof values, status);
  if (!succeeded()) return;
  CHECK(memcmp(values, values + 1, sizeof values - sizeof *values) == 0);
  reads++;
}

static void check_result(TFE_TensorHandle *result) {
  if (succeeded()) check_uniform(result);
  TFE_DeleteTensorHandle(result);
}

static void replace_tensor(int index, TFE_TensorHandle *replacement) {
  if (succeeded()) TFE_DeleteTensorHandle(atomic_exchange(&tensors[index], replacement));
}

static void replace_context(void) {
  TFE_ContextOptions *options = TFE_NewContextOptions();
  TFE_ContextOptionsSetAsync(options, below(4) == 0);
  PT_ContextOptionsSetMemoryLimit(options, below(2) << 30, status);
  TFE_Context *context = TFE_NewContext(options, status);
  TFE_DeleteContextOptions(options);
  PT_DeleteMode(atomic_exchange(&shared_mode, PT_NewMode(context, NULL, NULL, 0, true, status)));
  TFE_DeleteContext(atomic_exchange(&shared_context, context));
}

// Other threads add inputs to the op too, so any outcome but a crash will do.
static void use_shared_op(TFE_TensorHandle *x) {
  if (below(4) == 0) TFE_DeleteOp(atomic_exchange(&shared_op, TFE_NewOp(shared_context, "Neg", status)));
  if (below(4) == 0) TFE_OpReset(shared_op, "Square", NULL, status);
  TFE_OpAddInput(shared_op, x, status);
  TFE_TensorHandle *result = NULL;
  TFE_Execute(shared_op, &result, &(int){1}, status);
  if (result) check_result(result);
}

static void differentiate(void) {
  TFE_TensorHandle *doubled = RUN(shared_mode, multiply, WORD(leaf), PT_LITERAL_INT, 2);
  if (succeeded()) PT_Backward(steady_mode, doubled, NULL, false, false, status);
  passes += succeeded();
  TFE_DeleteTensorHandle(doubled);
}

static void act(void) {
  int index = below(SHARED);
  TFE_TensorHandle *x = tensors[index], *y = tensors[below(SHARED)];
  switch (below(14)) {
    case 0: TFE_DeleteTensorHandle(x); break;
    case 1:
    case 2: replace_tensor(index, vector(steady_mode, NULL, LENGTH)); break;
    case 3: replace_tensor(index, RUN(shared_mode, reverse, WORD(y), PT_LITERAL_INTS, 1, 0)); break;
    case 4: replace_tensor(index, RUN(shared_mode, add, WORD(y), PT_LITERAL_INT, below(1000))); break;
    case 5: check_result(RUN(shared_mode, add, WORD(x), WORD(y))); break;
    case 6: check_result(TFE_TensorHandleCopySharingTensor(x, status)); break;
    case 7: check_result(PT_TensorHandleSnapshot(x, &(const void *){NULL}, status)); break;
    case 8: PT_Assign(shared_mode, x, y, status), succeeded(); break;
    case 9: RUN(shared_mode, add_to, WORD(x), WORD(y)), succeeded(); break;
    case 10: RUN(shared_mode, increment, WORD(counter), PT_LITERAL_INT, 1), increments += succeeded(); break;
    case 11: differentiate(); break;
    case 12: use_shared_op(x); break;
    default: below(50) ? check_uniform(x) : replace_context(); break;
  }
}

static void *keep_acting(void *seed) {
  status = TF_NewStatus();
  random_state = (uintptr_t)seed;
  for (int i = 0; i < with_effort(5000); i++) act();
  CHECK(current_budget == NULL);
  TF_DeleteStatus(status);
  return NULL;
}

static void test_threads_close_what_others_use(void) {
  TFE_Context *context = new_context(1, false);
  steady_mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  add = prepared(context, "AddV2", false);
  add_to = prepared_update(context, "AddV2");
  multiply = prepared(context, "Mul", false);
  reverse = prepared(context, "ReverseV2", true);
  increment = prepared(context, "AssignAddVariableOp", false);
  counter = new_resource(context, TF_INT64);
  RUN(steady_mode, prepared(context, "AssignVariableOp", false), WORD(counter), PT_LITERAL_INT, 0);
  leaf = PT_NewTensorHandle(steady_mode, TF_DOUBLE, NULL, 0, NULL, 0, status);
  PT_SetStopGradient(leaf, false, status);
  replace_context();

  pthread_t threads[THREADS];
  for (uintptr_t i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, keep_acting, (void *)i) == 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);

  CHECK(reads > 0 && refusals > 0 && increments > 0 && passes > 0);
  CHECK(take_number(PT_VariableValueHandle(counter, status)) == increments);
  double total;
  TFE_TensorHandle *gradient = PT_Grad(leaf, status);
  PT_TensorHandleRead(gradient, &total, sizeof total, status);
  CHECK(total == 2 * passes);

  TFE_TensorHandle *left[] = {gradient, leaf, counter, tensors[0], tensors[1], tensors[2], tensors[3]};
  for (int i = 0; i < COUNT_OF(left); i++) TFE_DeleteTensorHandle(left[i]);
  TFE_DeleteOp(shared_op);
  TFE_DeleteContext(shared_context);
  TFE_DeleteContext(context);
}

int main(void) {
  status = TF_NewStatus();
  test_a_slot_is_retired_before_its_generation_wraps();
  test_a_stale_lease_cannot_hold_a_budget_entry();
  test_leases_keep_an_object_only_while_they_are_used();
  test_handles_that_want_one_place_each_get_their_own_object();
  test_new_variables_share_nothing();
  test_threads_close_what_others_use();
  check_nothing_is_left();
  TF_DeleteStatus(status);
}
