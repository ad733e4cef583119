// Trains a small network to give sin(x), saves it as a function, and loads it again. serve.c can serve the same file.
//
//   cc train.c -o train -I <pytensor>/include -L <pytensor>/lib -lpytensor -lm
//   ./train sine.ptf
#include <math.h>
#include <pytensor.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 64, WIDTH = 16, PARAMETERS = 3, STEPS = 3000, MOST_TEMPORARIES = 16 };

static TF_Status *status;
static TFE_Context *context;
static PT_PreparedOp *matmul, *add, *hyperbolic_tangent, *squared_difference, *mean, *descend;
// Updates take a variable's resource, and other ops its value.
static TFE_TensorHandle *resources[PARAMETERS], *values[PARAMETERS];
static TFE_TensorHandle *temporaries[MOST_TEMPORARIES];
static int temporary_count;

static void require(bool condition, const char *complaint) {
  if (condition) return;
  fprintf(stderr, "%s\n", complaint);
  exit(1);
}

static void check(void) { require(TF_GetCode(status) == TF_OK, TF_Message(status)); }

// Checks the call that made the tensor, which then lasts until `delete_temporaries`.
static TFE_TensorHandle *temporary(TFE_TensorHandle *tensor) {
  check();
  require(temporary_count < MOST_TEMPORARIES, "there are too many temporaries");
  return temporaries[temporary_count++] = tensor;
}

static void delete_temporaries(void) {
  while (temporary_count > 0) TFE_DeleteTensorHandle(temporaries[--temporary_count]);
}

static TFE_TensorHandle *matrix(int rows, int columns, const float *elements) {
  const size_t bytes = sizeof *elements * rows * columns;
  return temporary(PT_NewTensorHandle(NULL, TF_FLOAT, (int64_t[]){rows, columns}, 2, elements, bytes, status));
}

static float number_in(TFE_TensorHandle *tensor) {
  float number;
  PT_TensorHandleRead(tensor, &number, sizeof number, status), check();
  return number;
}

// `flag` names an attribute to turn on, or is NULL.
static PT_PreparedOp *prepare(const char *name, const char *flag) {
  TFE_Op *op = TFE_NewOp(context, name, status);
  check();
  if (flag) TFE_OpSetAttrBool(op, flag, true);
  PT_PreparedOp *prepared = PT_PrepareOp(op, /*as_view=*/false, status);
  check();
  TFE_DeleteOp(op);
  return prepared;
}

static TFE_TensorHandle *run(const PT_Mode *mode, const PT_PreparedOp *op, const int64_t *words, int word_count) {
  TFE_TensorHandle *result = NULL;
  PT_Execute(mode, op, words, word_count, &result, &(int){1}, status);
  return temporary(result);
}

static void make_parameters(const PT_Mode *mode) {
  float slopes[WIDTH], offsets[WIDTH], zeros[WIDTH] = {0};
  for (int i = 0; i < WIDTH; i++) slopes[i] = 1, offsets[i] = 6.0f * i / (WIDTH - 1) - 3;
  TFE_TensorHandle *initial[] = {matrix(1, WIDTH, slopes), matrix(1, WIDTH, offsets), matrix(WIDTH, 1, zeros)};
  for (int i = 0; i < PARAMETERS; i++) {
    resources[i] = PT_NewVariable(mode, initial[i], status), check();
    values[i] = PT_VariableValueHandle(resources[i], status), check();
  }
}

static TFE_TensorHandle *predict(const PT_Mode *mode, TFE_TensorHandle *x) {
  x = run(mode, matmul, PT_OPERANDS(PT_TENSOR(x), PT_TENSOR(values[0])));
  x = run(mode, add, PT_OPERANDS(PT_TENSOR(x), PT_TENSOR(values[1])));
  x = run(mode, hyperbolic_tangent, PT_OPERANDS(PT_TENSOR(x)));
  return run(mode, matmul, PT_OPERANDS(PT_TENSOR(x), PT_TENSOR(values[2])));
}

// Gives the loss before the step.
static float train_step(const PT_Mode *plain, const float *xs, const float *ys) {
  PT_Tape *tape = PT_NewTape(/*persistent=*/false, status);
  check();
  for (int i = 0; i < PARAMETERS; i++) PT_TapeWatch(tape, resources[i], status), check();
  PT_Mode *taped = PT_NewMode(context, NULL, &tape, 1, /*record=*/true, status);
  check();

  TFE_TensorHandle *predicted = predict(taped, matrix(POINTS, 1, xs)), *wanted = matrix(POINTS, 1, ys);
  TFE_TensorHandle *errors = run(taped, squared_difference, PT_OPERANDS(PT_TENSOR(predicted), PT_TENSOR(wanted)));
  TFE_TensorHandle *loss = run(taped, mean, PT_OPERANDS(PT_TENSOR(errors))), *gradients[PARAMETERS];
  PT_TapeGradient(plain, tape, &loss, NULL, 1, resources, gradients, PARAMETERS, status), check();
  for (int i = 0; i < PARAMETERS; i++) {
    PT_Execute(plain, descend, PT_OPERANDS(PT_TENSOR(resources[i]), PT_FLOAT(0.05), PT_TENSOR(gradients[i])), NULL,
               &(int){0}, status);
    check();
    TFE_DeleteTensorHandle(gradients[i]);
  }

  const float result = number_in(loss);
  delete_temporaries();
  PT_DeleteMode(taped);
  PT_DeleteTape(tape);
  return result;
}

// The recording captures the variables, so the file holds their values.
static void save(const PT_Mode *mode, const char *path) {
  TFE_TensorHandle *example = matrix(1, 1, &(float){0});
  PT_BeginRecording(mode, &example, 1, NULL, status), check();
  TFE_TensorHandle *result = predict(mode, example);
  PT_Function *function = PT_EndRecording(&result, 1, status);
  check();
  PT_SaveFunction(&function, 1, NULL, path, status), check();
  PT_DeleteFunction(function);
}

static float load_and_call(const PT_Mode *mode, const char *path, float x) {
  PT_Function *function = PT_LoadFunction(path, status);
  check();
  TFE_TensorHandle *argument = matrix(1, 1, &x), *result = NULL;
  PT_RunFunction(mode, function, &argument, 1, &result, &(int){1}, status);
  PT_DeleteFunction(function);
  return number_in(temporary(result));
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: train FILE");
  status = TF_NewStatus();
  require(status, "there is no memory");
  TFE_ContextOptions *options = TFE_NewContextOptions();
  context = TFE_NewContext(options, status), check();
  TFE_DeleteContextOptions(options);
  PT_Mode *mode = PT_NewMode(context, NULL, NULL, 0, /*record=*/false, status);
  check();
  matmul = prepare("MatMul", NULL);
  add = prepare("AddV2", NULL);
  hyperbolic_tangent = prepare("Tanh", NULL);
  squared_difference = prepare("SquaredDifference", NULL);
  mean = prepare("ReduceMean", "all_axes");
  descend = prepare("ResourceApplyGradientDescent", NULL);
  make_parameters(mode);

  float xs[POINTS], ys[POINTS];
  for (int i = 0; i < POINTS; i++) xs[i] = 6.0f * i / (POINTS - 1) - 3, ys[i] = sinf(xs[i]);
  for (int step = 0; step <= STEPS; step++) {
    const float loss = train_step(mode, xs, ys);
    if (step % 1000 == 0) printf("step %d: loss %.5f\n", step, loss);
  }
  save(mode, argv[1]);
  const float trained = number_in(predict(mode, matrix(1, 1, &(float){1})));
  printf("sin(1) is %.6f; trained %.6f; loaded %.6f\n", sin(1), trained, load_and_call(mode, argv[1], 1));

  delete_temporaries();
  for (int i = 0; i < PARAMETERS; i++) TFE_DeleteTensorHandle(resources[i]), TFE_DeleteTensorHandle(values[i]);
  PT_PreparedOp *ops[] = {matmul, add, hyperbolic_tangent, squared_difference, mean, descend};
  for (size_t i = 0; i < sizeof ops / sizeof ops[0]; i++) PT_DeletePreparedOp(ops[i]);
  PT_DeleteMode(mode);
  TFE_DeleteContext(context);
  TF_DeleteStatus(status);
}
