// Serves a saved function with no Python. It reads float32 arguments from standard input, as text, and prints a line
// with the result for each.
//
//   python spirals.py spirals.ptf
//   cc serve.c -o serve -I <pytensor>/include -L <pytensor>/lib -lpytensor
//   echo 0.5 0.5 | ./serve spirals.ptf
#include <pytensor.h>
#include <stdio.h>
#include <stdlib.h>

static TF_Status *status;

static void require(bool condition, const char *complaint) {
  if (condition) return;
  fprintf(stderr, "%s\n", complaint);
  exit(1);
}

static void check(void) { require(TF_GetCode(status) == TF_OK, TF_Message(status)); }

static float *new_floats(int64_t count) {
  float *values = calloc(count + 1, sizeof *values);
  require(values, "there is no memory");
  return values;
}

// NULL at the end of the input.
static TFE_TensorHandle *read_argument(const PT_Mode *mode, const PT_HandleData *wanted) {
  int64_t count = 1, found = 0;
  for (int i = 0; i < wanted->num_dims; i++) count *= wanted->dims[i];
  float *values = new_floats(count);
  while (found < count && scanf("%f", &values[found]) == 1) found++;
  require(found > 0 ? found == count : feof(stdin), "the input must be numbers, and enough for a whole argument");
  TFE_TensorHandle *argument = NULL;
  if (found > 0) {
    argument =
        PT_NewTensorHandle(mode, TF_FLOAT, wanted->dims, wanted->num_dims, values, count * sizeof *values, status);
    check();
  }
  free(values);
  return argument;
}

static void print_result(TFE_TensorHandle *result) {
  PT_TensorInfo info;
  PT_TensorHandleInfo(result, &info, status), check();
  require(info.dtype == TF_FLOAT, "the function must return float32");
  float *values = new_floats(info.num_elements);
  PT_TensorHandleRead(result, values, info.num_elements * sizeof *values, status), check();
  for (int64_t i = 0; i < info.num_elements; i++) printf(i ? " %.9g" : "%.9g", values[i]);
  printf("\n"), fflush(stdout);
  free(values);
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: serve FILE");
  status = TF_NewStatus();
  require(status, "there is no memory");
  PT_Function *function = PT_LoadFunction(argv[1], status);
  check();

  // This uses the first signature. PT_NextSignature gives the others.
  PT_FunctionInfo info;
  PT_HandleData wanted;
  PT_GetFunctionInfo(function, &info, status), check();
  require(info.num_arguments == 1 && info.num_results == 1, "the function must take one tensor and return one");
  PT_GetFunctionArgument(function, 0, &wanted, status), check();
  require(wanted.dtype == TF_FLOAT, "the function must take float32");

  TFE_ContextOptions *options = TFE_NewContextOptions();
  TFE_Context *context = TFE_NewContext(options, status);
  check();
  TFE_DeleteContextOptions(options);
  PT_Mode *mode = PT_NewMode(context, NULL, NULL, 0, /*record=*/false, status);
  check();

  for (TFE_TensorHandle *argument, *result; (argument = read_argument(mode, &wanted));) {
    PT_RunFunction(mode, function, &argument, 1, &result, &(int){1}, status), check();
    print_result(result);
    TFE_DeleteTensorHandle(result);
    TFE_DeleteTensorHandle(argument);
  }

  PT_DeleteMode(mode);
  TFE_DeleteContext(context);
  PT_DeleteFunction(function);
  TF_DeleteStatus(status);
}
