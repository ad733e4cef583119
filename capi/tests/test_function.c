// Recording functions and running them, through the public API.
#include <pthread.h>

#include "functions.h"

static const PT_RecordingOptions UNDONE = {.undo_writes = true};
static const PT_RecordingOptions BORROWING = {.borrow_captures = true};

static bool replays(const PT_Function *function, TFE_TensorHandle *x, TFE_TensorHandle *results[STEP_RESULTS]) {
  bool replayed = PT_ReplayFunction(mode, function, &x, 1, results, &(int){STEP_RESULTS}, status);
  CHECK_OK();
  for (int i = 0; replayed && i < STEP_RESULTS; i++) keep(results[i]);
  return replayed;
}

static void test_a_training_step_does_what_its_calls_do(void) {
  Model model = new_model(), twin = new_model();
  TFE_TensorHandle *results[STEP_RESULTS], *expected[STEP_RESULTS], *x = floats(1, 2, 3, 4);
  PT_Function *function = record(&model, train, x, NULL, results);
  train(&twin, x, expected);
  CHECK(same_floats(results[0], expected[0]) && !PT_IsRecording());
  for (int i = 0; i < 3; i++) CHECK(keeps_up(function, &twin, train, floats(i, -1, 0.5f, 2)));
  CHECK(is_described_with(function, "A plan of"));
  train(&twin, x, expected);
  CHECK(replays(function, x, results) && same_floats(results[0], expected[0]));
  CHECK(same_floats(model.weights, twin.weights) && same_floats(model.totals, twin.totals));
  CHECK(same_floats(keep(PT_Grad(model.weights, status)), keep(PT_Grad(twin.weights, status))));
  CHECK(!same_floats(model.weights, new_model().weights));
  PT_DeleteFunction(function);
}

static void test_a_recording_can_be_undone(void) {
  Model model = new_model(), fresh = new_model();
  TFE_TensorHandle *results[STEP_RESULTS], *x = floats(1, 2, 3, 4);
  PT_Function *function = record(&model, train, x, &UNDONE, results);
  CHECK(same_floats(model.weights, fresh.weights) && same_floats(model.totals, fresh.totals));
  CHECK(same_floats(model.backward, fresh.backward) && !PT_Grad(model.weights, status));
  CHECK(keeps_up(function, &fresh, train, x));
  PT_DeleteFunction(function);
}

static void test_other_signatures_are_refused(void) {
  PT_Function *function = recorded_trainer();
  TFE_TensorHandle *results[STEP_RESULTS], *x = floats(1, 2, 3, 4), *longer = floats(1, 2, 3, 4, 5, 6, 7, 8);
  TFE_TensorHandle *strided = slice(longer, 0, 8, 2);
  Model twin = new_model();
  CHECK(!replays(function, longer, results) && !replays(function, strided, results));
  call(function, longer, results);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "takes (float32[4]), but was given (float32[8])");
  call(function, keep(vector(mode, (int64_t[]){1, 2, 3, 4}, 4)), results);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "was given (int64[4])");
  PT_RunFunction(mode, function, (TFE_TensorHandle *[]){x, x}, 2, results, &(int){STEP_RESULTS}, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "was given (float32[4], float32[4])");
  PT_RunFunction(mode, function, &x, 1, results, &(int){2}, status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "room for only 2");
  forgive();
  // None of that has changed the model, and another layout will do.
  for (int i = 0; i < 2; i++) CHECK(keeps_up(function, &twin, train, strided));
  PT_DeleteFunction(function);
}

static void test_captures_are_owned_or_borrowed(void) {
  Model model = new_model(), twin = new_model();
  TFE_TensorHandle *results[STEP_RESULTS], *x = floats(1, 2, 3, 4);
  PT_Function *owner = record(&model, train, x, &UNDONE, results);
  PT_Function *borrower = record(&model, train, x, &BORROWING, results);
  CHECK(replays(borrower, x, results));
  for (int i = 0; i < 2; i++) train(&twin, x, results);
  TFE_DeleteTensorHandle(model.totals);
  CHECK(!replays(borrower, x, results));
  call(borrower, x, results);
  CHECK_FAILED(TF_FAILED_PRECONDITION, "");
  PT_SaveFunction(&borrower, 1, NULL, "never-written", status);
  CHECK_FAILED(TF_FAILED_PRECONDITION, "a tensor that the function captures");
  forgive();
  CHECK(keeps_up(owner, &twin, train, x));
  PT_DeleteFunction(owner), PT_DeleteFunction(borrower);
}

static void test_deleted_handles_and_contexts(void) {
  TFE_Context *lasting = context;
  PT_Mode *lasting_mode = mode;
  context = new_context(1, false);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  PT_Function *function = recorded_trainer();
  TFE_TensorHandle *results[STEP_RESULTS], *x = floats(1, 2, 3, 4), *gone = floats(1, 2, 3, 4);
  TFE_DeleteContext(context), PT_DeleteMode(mode);
  call(function, x, results);
  CHECK_FAILED(TF_FAILED_PRECONDITION, "");
  context = lasting, mode = lasting_mode;
  forgive();
  Model twin = new_model();
  CHECK(keeps_up(function, &twin, train, x));

  TFE_DeleteTensorHandle(gone);
  call(function, gone, results);
  CHECK(PT_StatusHandle(status) == gone);
  PT_BeginRecording(mode, &gone, 1, NULL, status);
  CHECK(PT_StatusHandle(status) == gone && !PT_IsRecording());
  PT_BeginRecording(mode, &x, 1, NULL, status);
  CHECK(!PT_EndRecording(&gone, 1, status) && !going() && !PT_IsRecording());
  PT_DeleteFunction(function), PT_DeleteFunction(function);
  forgive();
  call(function, x, results);
  CHECK(PT_StatusHandle(status) == function);
}

static void count_stop(void *stops) { ++*(int *)stops; }

static void test_reading_values_stops_a_recording(void) {
  int stops = 0;
  TFE_TensorHandle *x = floats(1, 2);
  PT_BeginRecording(mode, &x, 1, &(PT_RecordingOptions){.on_stop = count_stop, .arg = &stops}, status);
  TFE_TensorHandle *y = apply("Neg", x, NULL);
  CHECK(stops == 0 && same_floats(y, floats(-1, -2)) && stops == 1);
  CHECK(!PT_EndRecording(&y, 1, status));
  CHECK_FAILED(TF_FAILED_PRECONDITION, "it reads a tensor's values");
  CHECK(!PT_EndRecording(NULL, 0, status));
  CHECK_FAILED(TF_FAILED_PRECONDITION, "not recording");
}

static void *record_and_leave(void *model) {
  status = TF_NewStatus();
  TFE_TensorHandle *results[STEP_RESULTS], *x = floats(1, 2, 3, 4);
  for (int nested = 0; nested < 2; nested++) {
    PT_BeginRecording(mode, &x, 1, &UNDONE, status);
    train(model, x, results);
  }
  CHECK(going() && PT_IsRecording());
  drop_tensors();
  TF_DeleteStatus(status);
  return NULL;
}

static void test_a_thread_may_end_while_recording(void) {
  Model model = new_model();
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, record_and_leave, &model) == 0 && pthread_join(thread, NULL) == 0);
  CHECK(!PT_IsRecording());
}

enum { THREADS = 32, CALLS = 20 };
static Barrier start = BARRIER_OF(THREADS);
static Model shared_model;

// The layouts are more than there can be plans for.
static void *call_often(void *function) {
  static _Atomic int started;
  int index = started++, step = index % (PT_MAX_PLANS + 2) + 1;
  status = TF_NewStatus();
  float values[64];
  for (int i = 0; i < COUNT_OF(values); i++) values[i] = (index + i) / 64.0f;
  TFE_TensorHandle *x = slice(float_vector(values, COUNT_OF(values)), 0, 4 * step, step);
  barrier_wait(&start);
  for (int i = 0; i < CALLS; i++) CHECK(keeps_up(function, &shared_model, predict, x));
  is_described_with(function, "");
  drop_tensors();
  TF_DeleteStatus(status);
  return NULL;
}

static void test_threads_plan_and_run_one_function(void) {
  shared_model = new_model();
  PT_SetStopGradient(shared_model.resource, true, status);
  TFE_TensorHandle *results[STEP_RESULTS];
  PT_Function *function = record(&shared_model, predict, floats(1, 2, 3, 4), NULL, results);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, call_often, function) == 0);
  for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
  CHECK(is_described_with(function, "A plan of"));
  PT_DeleteFunction(function);
}

int main(void) {
  void (*tests[])(void) = {test_a_training_step_does_what_its_calls_do, test_a_recording_can_be_undone,
                           test_other_signatures_are_refused,           test_captures_are_owned_or_borrowed,
                           test_deleted_handles_and_contexts,           test_reading_values_stops_a_recording,
                           test_a_thread_may_end_while_recording,       test_threads_plan_and_run_one_function};
  for (int i = 0; i < COUNT_OF(tests); i++) {
    open_context();
    tests[i]();
    close_context();
  }
}
