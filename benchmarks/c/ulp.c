// Measures the worst error of each float32 function in units in the last place (ULP), through the C API.
//
//   cc -O2 -Ipytensor/include benchmarks/c/ulp.c -Lpytensor/lib -Wl,-rpath,pytensor/lib -lpytensor -lm -o ulp
//   ./ulp [stride [op...]]
//
// It tries every stride-th float32 against libm's float64 functions, so a stride of 1 covers them all.
// That takes minutes with glibc's vector libm (add -O3 -march=native -fno-math-errno -DVECTOR_LIBM), and longer
// without. PYTENSOR_ISA=baseline measures the code without fused multiply-add. The exit status is 1 if an error is
// above 3, or if an infinity, a NaN or the sign of a zero is wrong.
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorflow/c/eager/c_api.h"

enum { BLOCK = 8192, ALLOWED_ULP = 3 };

// clang-format off
#define EACH_FROM_LIBM(X)                                                                                   \
  X(Exp, exp) X(Log, log) X(Tanh, tanh) X(Erf, erf) X(Expm1, expm1) X(Log1p, log1p) X(Log2, log2)           \
  X(Log10, log10) X(Asin, asin) X(Acos, acos) X(Atan, atan) X(Sinh, sinh) X(Cosh, cosh) X(Asinh, asinh)     \
  X(Acosh, acosh) X(Atanh, atanh) X(Sin, sin) X(Cos, cos) X(Tan, tan) X(Exp2, exp2)
#define EACH_FUNCTION(X) X(Sigmoid, sigmoid) X(Rsqrt, reciprocal_root) EACH_FROM_LIBM(X)
// clang-format on

#ifdef VECTOR_LIBM
#define DECLARE_VECTOR(op, name) __attribute__((simd("notinbranch"), const)) double name(double);
EACH_FROM_LIBM(DECLARE_VECTOR)
#endif

static double sigmoid(double x) { return 1 / (1 + exp(-x)); }
static double reciprocal_root(double x) { return 1 / sqrt(x); }

#define DEFINE_REFERENCE(op, name)                             \
  static void name##_of_block(const float *x, double *exact) { \
    for (int i = 0; i < BLOCK; i++) exact[i] = name(x[i]);     \
  }
EACH_FUNCTION(DEFINE_REFERENCE)

typedef struct {
  const char *op;
  double (*of_one)(double);
  void (*of_block)(const float *x, double *exact);
} Function;

#define LIST_FUNCTION(op, name) {#op, name, name##_of_block},
static const Function functions[] = {EACH_FUNCTION(LIST_FUNCTION)};

static TF_Status *status;
static TFE_Context *context;

static void check(void) {
  if (TF_GetCode(status) == TF_OK) return;
  fprintf(stderr, "%s\n", TF_Message(status));
  exit(2);
}

static void evaluate(const char *name, const float *x, float *y) {
  TF_Tensor *input = TF_AllocateTensor(TF_FLOAT, &(int64_t){BLOCK}, 1, BLOCK * sizeof *x);
  memcpy(TF_TensorData(input), x, BLOCK * sizeof *x);
  TFE_TensorHandle *operand = TFE_NewTensorHandle(input, status), *result;
  TFE_Op *op = TFE_NewOp(context, name, status);
  TFE_OpAddInput(op, operand, status);
  TFE_Execute(op, &result, &(int){1}, status);
  check();
  TF_Tensor *output = TFE_TensorHandleResolve(result, status);
  check();
  memcpy(y, TF_TensorData(output), BLOCK * sizeof *y);
  TF_DeleteTensor(output);
  TFE_DeleteTensorHandle(result);
  TFE_DeleteOp(op);
  TFE_DeleteTensorHandle(operand);
  TF_DeleteTensor(input);
}

// The spacing of the float32 values around x.
static double unit_at(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  bits &= 0x7ff0000000000000;
  memcpy(&x, &bits, sizeof x);
  return (x > FLT_MIN ? x : FLT_MIN) * FLT_EPSILON;
}

static double error_of(float got, double exact) {
  if (isnan(got) || isnan(exact)) return isnan(got) && isnan(exact) ? 0 : INFINITY;
  if (isinf(got) || isinf(exact) || exact == 0) {
    return got == (float)exact && !signbit(got) == !signbit(exact) ? 0 : INFINITY;
  }
  return fabs(got - exact) / unit_at(exact);
}

// A run of adjacent floats whose ends both overflow, underflow or lie outside the domain, is so throughout.
static void compute_exact(const Function *function, const float *x, uint64_t stride, double *exact) {
  double first = function->of_one(x[0]), last = function->of_one(x[BLOCK - 1]);
  if (stride == 1 && isfinite(x[0]) && (first == last ? !isnormal(first) : isnan(first) && isnan(last))) {
    for (int i = 0; i < BLOCK; i++) exact[i] = first;
  } else {
    function->of_block(x, exact);
  }
}

static double measure(const Function *function, uint64_t stride) {
  static float x[BLOCK], y[BLOCK];
  static double exact[BLOCK];
  double worst = 0;
  float worst_at = 0;
  for (uint64_t bits = 0; bits <= UINT32_MAX;) {
    for (int i = 0; i < BLOCK; i++, bits += stride) memcpy(&x[i], &(uint32_t){(uint32_t)bits}, sizeof *x);
    evaluate(function->op, x, y);
    compute_exact(function, x, stride, exact);
    for (int i = 0; i < BLOCK; i++) {
      double error = error_of(y[i], exact[i]);
      if (error > worst) worst = error, worst_at = x[i];
    }
  }
  printf("%-8s %.2f at %.9g\n", function->op, worst, worst_at);
  fflush(stdout);
  return worst;
}

static bool is_chosen(const char *name, int argc, char **argv) {
  for (int i = 2; i < argc; i++) {
    if (strcmp(name, argv[i]) == 0) return true;
  }
  return argc <= 2;
}

int main(int argc, char **argv) {
  uint64_t stride = argc > 1 && atoll(argv[1]) > 0 ? atoll(argv[1]) : 1021;
  status = TF_NewStatus();
  TFE_ContextOptions *options = TFE_NewContextOptions();
  context = TFE_NewContext(options, status);
  check();
  bool accurate = true;
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    if (is_chosen(functions[i].op, argc, argv)) accurate &= measure(&functions[i], stride) <= ALLOWED_ULP;
  }
  TFE_DeleteContext(context);
  TFE_DeleteContextOptions(options);
  TF_DeleteStatus(status);
  return !accurate;
}
