// Prints a determinant that needs OpenBLAS, being complex, using only what libtensorflow has too.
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
  TF_Tensor *matrix = TF_AllocateTensor(TF_COMPLEX128, (int64_t[]){SIDE, SIDE}, 2, sizeof(double[SIDE][SIDE][2]));
  double *elements = TF_TensorData(matrix);
  for (int i = 0; i < SIDE * SIDE; i++) elements[2 * i] = 1 + (i / SIDE == i % SIDE), elements[2 * i + 1] = 0;

  TFE_TensorHandle *determinant;
  TFE_Op *op = TFE_NewOp(context, "MatrixDeterminant", status);
  TFE_OpAddInput(op, TFE_NewTensorHandle(matrix, status), status), check(status);
  TFE_Execute(op, &determinant, &(int){1}, status), check(status);
  printf("%g\n", *(double *)TF_TensorData(TFE_TensorHandleResolve(determinant, status)));
}
