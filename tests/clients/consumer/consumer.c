// Prints the largest singular value of a matrix, which needs OpenBLAS, using only what libtensorflow has too.
#include <stdio.h>
#include <stdlib.h>

#include "tensorflow/c/eager/c_api.h"

enum { SIDE = 100 };

static void check(TF_Status *status) {
  if (TF_GetCode(status) == TF_OK) return;
  fprintf(stderr, "%s\n", TF_Message(status));
  exit(1);
}

int main(void) {
  TF_Status *status = TF_NewStatus();
  TFE_Context *context = TFE_NewContext(TFE_NewContextOptions(), status);
  TF_Tensor *matrix = TF_AllocateTensor(TF_DOUBLE, (int64_t[]){SIDE, SIDE}, 2, sizeof(double[SIDE][SIDE]));
  double *elements = TF_TensorData(matrix);
  for (int i = 0; i < SIDE * SIDE; i++) elements[i] = 1 + (i / SIDE == i % SIDE);

  TFE_TensorHandle *factors[3];
  TFE_Op *op = TFE_NewOp(context, "Svd", status);
  TFE_OpAddInput(op, TFE_NewTensorHandle(matrix, status), status), check(status);
  TFE_Execute(op, factors, &(int){3}, status), check(status);
  printf("%g\n", *(double *)TF_TensorData(TFE_TensorHandleResolve(factors[0], status)));
}
