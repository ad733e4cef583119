// Gradients through the C API alone: of sum(x * x), and again with a custom gradient that flips the sign.
//
//   cc gradient.c -I <pytensor>/include -L <pytensor>/lib -lpytensor
#include <pytensor.h>
#include <stdio.h>
#include <stdlib.h>

static TF_Status *status;
static TFE_Context *context;

static void check(void) {
  if (TF_GetCode(status) == TF_OK) return;
  fprintf(stderr, "%s\n", TF_Message(status));
  exit(1);
}

// Runs an op on one tensor or two, as any client of libtensorflow does.
static TFE_TensorHandle *run(const char *name, TFE_TensorHandle *x, TFE_TensorHandle *y, TF_Status *outcome) {
  TFE_TensorHandle *result = NULL;
  TFE_Op *op = TFE_NewOp(context, name, outcome);
  if (op) TFE_OpAddInput(op, x, outcome);
  if (y && TF_GetCode(outcome) == TF_OK) TFE_OpAddInput(op, y, outcome);
  if (TF_GetCode(outcome) == TF_OK) TFE_Execute(op, &result, &(int){1}, outcome);
  TFE_DeleteOp(op);
  return result;
}

static void flip(void *arg, TFE_TensorHandle *const *grads, int num_grads, TFE_TensorHandle **results, int num_results,
                 bool recorded, TF_Status *outcome) {
  (void)arg, (void)num_grads, (void)num_results, (void)recorded;
  results[0] = run("Neg", grads[0], NULL, outcome);
}

static void print_gradient(const PT_Mode *mode, PT_Tape *tape, TFE_TensorHandle *y, TFE_TensorHandle *x) {
  TFE_TensorHandle *gradient;
  float values[3];
  PT_TapeGradient(mode, tape, &y, NULL, 1, &x, &gradient, 1, status), check();
  PT_TensorHandleRead(gradient, values, sizeof values, status), check();
  printf("%g %g %g\n", values[0], values[1], values[2]);
  TFE_DeleteTensorHandle(gradient);
}

int main(void) {
  status = TF_NewStatus();
  TFE_ContextOptions *options = TFE_NewContextOptions();
  context = TFE_NewContext(options, status), check();
  TFE_DeleteContextOptions(options);

  // A mode says which tapes record. From here on, TFE_Execute on this thread obeys it.
  PT_Tape *tape = PT_NewTape(/*persistent=*/true, status);
  check();
  PT_Mode *mode = PT_NewMode(context, NULL, &tape, 1, /*record=*/true, status);
  check();
  PT_SetThreadMode(mode, status), check();

  const float values[] = {1, 2, 3};
  TFE_TensorHandle *x, *squares, *flipped;
  x = PT_NewTensorHandle(mode, TF_FLOAT, (int64_t[]){3}, 1, values, sizeof values, status), check();
  PT_TapeWatch(tape, x, status), check();
  squares = run("Mul", x, x, status), check();
  PT_CustomGradient(mode, &squares, 1, &squares, &flipped, 1, flip, NULL, NULL, status), check();

  print_gradient(mode, tape, squares, x);  // 2 4 6
  print_gradient(mode, tape, flipped, x);  // -2 -4 -6

  PT_SetThreadMode(NULL, status), check();
  TFE_DeleteTensorHandle(flipped);
  TFE_DeleteTensorHandle(squares);
  TFE_DeleteTensorHandle(x);
  PT_DeleteMode(mode);
  PT_DeleteTape(tape);
  TFE_DeleteContext(context);
  TF_DeleteStatus(status);
}
