// A small model, for the tests of functions. These do nothing once `status` has failed, and the tensors that they give
// last until drop_tensors.
#pragma once

#include "eager.h"
#include "system.h"

static TFE_Context *context;
static PT_Mode *mode;
static _Thread_local TFE_TensorHandle *tensors[4096];
static _Thread_local int tensor_count;

static inline bool going(void) { return TF_GetCode(status) == TF_OK; }

static inline TFE_TensorHandle *keep(TFE_TensorHandle *handle) {
  CHECK(tensor_count < COUNT_OF(tensors));
  return tensors[tensor_count++] = handle;
}

static inline void drop_tensors(void) {
  while (tensor_count > 0) TFE_DeleteTensorHandle(tensors[--tensor_count]);
}

#define TRY(call) (going() ? (call) : (void)0)
#define MADE(call) (going() ? keep(call) : NULL)
#define floats(...) float_vector((const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))

static inline TFE_TensorHandle *float_vector(const float *values, int64_t count) {
  return MADE(PT_NewTensorHandle(mode, TF_FLOAT, &count, 1, values, count * sizeof *values, status));
}

// For up to 8 of them.
static inline bool same_floats(TFE_TensorHandle *a, TFE_TensorHandle *b) {
  float values[2][8] = {{0}};
  int64_t count = going() ? TFE_TensorHandleNumElements(a, status) : 0;
  CHECK(count <= 8);
  TRY(PT_TensorHandleRead(a, values[0], count * sizeof(float), status));
  TRY(PT_TensorHandleRead(b, values[1], count * sizeof(float), status));
  return going() && memcmp(values[0], values[1], sizeof values[0]) == 0;
}

// Through TFE_Execute. `b` may be NULL.
static inline TFE_TensorHandle *apply(const char *name, TFE_TensorHandle *a, TFE_TensorHandle *b) {
  TFE_Op *op = going() ? TFE_NewOp(context, name, status) : NULL;
  TRY(TFE_OpAddInput(op, a, status));
  if (b) TRY(TFE_OpAddInput(op, b, status));
  TFE_TensorHandle *result = NULL;
  TRY(TFE_Execute(op, &result, &(int){1}, status));
  TFE_DeleteOp(op);
  return keep(result);
}

// Through PT_Execute.
typedef enum { AS_VIEW, IN_PLACE } Manner;
#define EXECUTE(name, manner, ...) execute_words(name, manner, WORDS(__VA_ARGS__))
static inline TFE_TensorHandle *execute_words(const char *name, Manner manner, const int64_t *words, int count) {
  TFE_Op *op = going() ? TFE_NewOp(context, name, status) : NULL;
  PT_PreparedOp *ready = !going()             ? NULL
                         : manner == IN_PLACE ? PT_PrepareUpdate(op, status)
                                              : PT_PrepareOp(op, true, status);
  TFE_TensorHandle *result = MADE(run_words(mode, ready, words, count));
  PT_DeletePreparedOp(ready);
  TFE_DeleteOp(op);
  return result;
}

static inline TFE_TensorHandle *slice(TFE_TensorHandle *x, int64_t start, int64_t stop, int64_t step) {
  return EXECUTE("BasicIndex", AS_VIEW, WORD(x), PT_LITERAL_INTS, 3, start, stop, step);
}

static inline TFE_TensorHandle *resource_holding(TF_DataType dtype, TFE_TensorHandle *value) {
  TFE_TensorHandle *resource = MADE(new_resource(context, dtype));
  apply("AssignVariableOp", resource, value);
  return resource;
}

typedef struct {
  TFE_TensorHandle *resource, *weights;  // of one variable
  TFE_TensorHandle *totals, *backward;   // the second is a view of four of the first
  TFE_TensorHandle *generator, *labels;
} Model;

static const char LABEL[] = "a label that is too long to lie in its cell";

static inline Model new_model(void) {
  Model model = {.resource = resource_holding(TF_FLOAT, floats(0.5f, -0.25f, 0.125f, 0.1f))};
  model.weights = MADE(PT_VariableValueHandle(model.resource, status));
  TRY(PT_SetStopGradient(model.resource, false, status));
  model.totals = floats(0, 0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f);
  model.backward = slice(model.totals, 7, 0, -2);
  model.generator = resource_holding(TF_INT64, MADE(vector(mode, (int64_t[]){42, 0}, 2)));
  TF_TString label;
  TF_StringInit(&label), TF_StringAssignView(&label, LABEL, strlen(LABEL));
  model.labels = MADE(PT_NewTensorHandle(mode, TF_STRING, (int64_t[]){1}, 1, &label, sizeof label, status));
  return model;
}

enum { STEP_RESULTS = 3 };
typedef void Step(const Model *model, TFE_TensorHandle *x, TFE_TensorHandle *results[STEP_RESULTS]);

static inline void predict(const Model *model, TFE_TensorHandle *x, TFE_TensorHandle *results[STEP_RESULTS]) {
  results[0] = apply("Tanh", apply("AddV2", apply("Mul", x, model->weights), model->backward), NULL);
  results[1] = apply("Square", model->totals, NULL);
  results[2] = apply("Identity", model->labels, NULL);
}

// It draws, takes a gradient, updates a variable, and writes through a view that it makes.
static inline void train(const Model *model, TFE_TensorHandle *x, TFE_TensorHandle *results[STEP_RESULTS]) {
  TFE_TensorHandle *state = apply("NextRandomState", model->generator, NULL), *bounds = floats(0.5f, 1);
  TFE_TensorHandle *noise = EXECUTE("SampleUniform", AS_VIEW, PT_LITERAL_INTS, 1, 4, WORD(state),
                                    WORD(slice(bounds, 0, 1, 1)), WORD(slice(bounds, 1, 2, 1)));
  EXECUTE("Mul", IN_PLACE, WORD(slice(model->totals, 2, 6, 1)), WORD(noise));
  TRY(PT_SetGrad(model->weights, NULL, status));
  predict(model, x, results);
  TFE_TensorHandle *loss = EXECUTE("Sum", AS_VIEW, WORD(apply("Square", results[0], NULL)), PT_LITERAL_INT, 0);
  TRY(PT_Backward(mode, loss, NULL, false, false, status));
  apply("AssignSubVariableOp", model->resource, apply("Mul", MADE(PT_Grad(model->weights, status)), floats(0.1f)));
}

// The step runs once, and gives `results`.
static inline PT_Function *record(const Model *model, Step *step, TFE_TensorHandle *x,
                                  const PT_RecordingOptions *options, TFE_TensorHandle *results[STEP_RESULTS]) {
  TRY(PT_BeginRecording(mode, &x, 1, options, status));
  step(model, x, results);
  if (going()) return PT_EndRecording(results, STEP_RESULTS, status);
  PT_DeleteFunction(PT_EndRecording(NULL, 0, NULL));
  return NULL;
}

static inline void call(const PT_Function *function, TFE_TensorHandle *x, TFE_TensorHandle *results[STEP_RESULTS]) {
  int count = STEP_RESULTS;
  TRY(PT_RunFunction(mode, function, &x, 1, results, &count, status));
  for (int i = 0; going() && i < count; i++) keep(results[i]);
}

// Its model is as new, and only it holds that.
static inline PT_Function *recorded_trainer(void) {
  Model model = new_model();
  TFE_TensorHandle *results[STEP_RESULTS];
  PT_Function *function =
      record(&model, train, floats(1, 2, 3, 4), &(PT_RecordingOptions){.undo_writes = true}, results);
  CHECK_OK();
  drop_tensors();
  return function;
}

// Whether the function does next what the step does next to `twin`.
static inline bool keeps_up(const PT_Function *function, const Model *twin, Step *step, TFE_TensorHandle *x) {
  TFE_TensorHandle *expected[STEP_RESULTS], *results[STEP_RESULTS];
  step(twin, x, expected);
  call(function, x, results);
  CHECK_OK();
  TF_Tensor *labels = TFE_TensorHandleResolve(results[2], status);
  const TF_TString *label = TF_TensorData(labels);
  bool same = TF_StringGetSize(label) == strlen(LABEL) && !memcmp(TF_StringGetDataPointer(label), LABEL, strlen(LABEL));
  TF_DeleteTensor(labels);
  return same && same_floats(results[0], expected[0]) && same_floats(results[1], expected[1]);
}

static inline TFE_TensorHandle *wavy_matrix(int64_t rows, int64_t columns) {
  float *elements = malloc(rows * columns * sizeof *elements);
  for (int i = 0; i < rows * columns; i++) elements[i] = (float)(i % 101 - 50) / (float)(3 + i % 7);
  TFE_TensorHandle *matrix = MADE(PT_NewTensorHandle(mode, TF_FLOAT, (int64_t[]){rows, columns}, 2, elements,
                                                     rows * columns * sizeof(float), status));
  free(elements);
  return matrix;
}

static inline PT_Function *recorded_product(TFE_TensorHandle *x, TFE_TensorHandle *weight, TFE_TensorHandle **product) {
  TRY(PT_BeginRecording(mode, &x, 1, NULL, status));
  *product = apply("MatMul", x, weight);
  if (going()) return PT_EndRecording(product, 1, status);
  PT_DeleteFunction(PT_EndRecording(NULL, 0, NULL));
  return NULL;
}

static inline bool gives_matrix(const PT_Function *function, TFE_TensorHandle *x, TFE_TensorHandle *expected) {
  TFE_TensorHandle *results[STEP_RESULTS];
  call(function, x, results);
  size_t bytes = going() ? TFE_TensorHandleNumElements(expected, status) * sizeof(float) : 0;
  char *elements = malloc(2 * bytes);
  TRY(PT_TensorHandleRead(results[0], elements, bytes, status));
  TRY(PT_TensorHandleRead(expected, elements + bytes, bytes, status));
  bool same = going() && memcmp(elements, elements + bytes, bytes) == 0;
  free(elements);
  return same;
}

static inline bool is_described_with(const PT_Function *function, const char *words) {
  TF_Buffer *text = PT_DescribeFunction(function, status);
  CHECK_OK();
  bool found = memmem(text->data, text->length, words, strlen(words));
  TF_DeleteBuffer(text);
  return found;
}

// The caller removes the file.
static inline const char *scratch_path(void) {
  static char path[PATH_BYTES];
  return *path ? path : new_temporary_path(path);
}

static inline void forgive(void) { TF_SetStatus(status, TF_OK, ""); }

static inline void open_context(void) {
  status = TF_NewStatus();
  context = new_context(1, false);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
}

static inline void close_context(void) {
  drop_tensors();
  PT_DeleteMode(mode);
  TFE_DeleteContext(context);
  TF_DeleteStatus(status);
  check_nothing_is_left();
}
