// Loads the library that its argument names at run time, as the bindings of other languages do, and squares a number.
#include <pytensor.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#define LOAD(path) LoadLibraryExA(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
#define FIND GetProcAddress
#else
#include <dlfcn.h>
#define LOAD(path) dlopen(path, RTLD_NOW)
#define FIND dlsym
#endif

#define CALL(name, ...) ((__typeof__(&name))(void *)FIND(library, #name))(__VA_ARGS__)
#define CHECK()                                        \
  if (CALL(TF_GetCode, status) != TF_OK) {             \
    fprintf(stderr, "%s\n", CALL(TF_Message, status)); \
    return 1;                                          \
  }

int main(int argc, char **argv) {
  void *library = argc == 2 ? LOAD(argv[1]) : NULL;
  if (!library) return fputs("the library was not loaded\n", stderr), 1;
  TF_Status *status = CALL(TF_NewStatus, );
  TFE_Context *context = CALL(TFE_NewContext, CALL(TFE_NewContextOptions, ), status);
  CHECK();
  TF_Tensor *number = CALL(TF_AllocateTensor, TF_FLOAT, NULL, 0, sizeof(float));
  *(float *)CALL(TF_TensorData, number) = 12;
  TFE_TensorHandle *x = CALL(TFE_NewTensorHandle, number, status), *y;
  CHECK();
  TFE_Op *op = CALL(TFE_NewOp, context, "Square", status);
  CHECK();
  CALL(TFE_OpAddInput, op, x, status);
  CHECK();
  CALL(TFE_Execute, op, &y, &(int){1}, status);
  CHECK();
  TF_Tensor *square = CALL(TFE_TensorHandleResolve, y, status);
  CHECK();
  return *(float *)CALL(TF_TensorData, square) != 144;
}
