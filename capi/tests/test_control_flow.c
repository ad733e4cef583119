// The ops that run functions, on functions that hold for any shapes, as imported ones do.
#include <math.h>

#include "autograd/walk.h"
#include "eager.h"
#include "function/control/callee.h"
#include "ops.h"

static Frame frame;
static Function *building;

static void begin(void) { CHECK((building = frame_own(&frame, function_new(status)))); }

static int emit(Instruction instruction, const int *inputs) {
  int first = function_add_instruction(building, instruction, inputs, status);
  CHECK_OK();
  return first;
}

static int argument(void) {
  int place = function_add_parameter(building, NULL, status);
  return emit((Instruction){DO_READ, .input_count = 1, 1}, &place);
}

static int constant(Tensor *value) { return function_add_constant(building, value, status); }

#define LOCALS(...) (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__}))
#define APPLY(name, ...) apply(OP_##name, (Attr[OP_MAX_ATTRS]){0}, 1, LOCALS(__VA_ARGS__))

static int apply(OpName name, Attr *attrs, int output_count, const int *inputs, int input_count) {
  return emit((Instruction){DO_OP, .op = &op_table[name], attrs, .input_count = input_count, output_count}, inputs);
}

static Function *end(const int *results, int count) {
  for (int i = 0; i < count; i++) CHECK(function_add_result(building, (Result){.local = results[i]}, status));
  function_finish(building);
  return building;
}

static Tensor *real(double value) { return frame_scalar(&frame, TF_DOUBLE, value); }
static double value_of(const Tensor *tensor) { return *(double *)tensor->data; }

static Function *times(double factor) {
  begin();
  int x = argument();
  return end(LOCALS(APPLY(Mul, x, constant(real(factor)))));
}

static double branch_on(Tensor *condition) {
  Tensor *output;
  CHECK(op_If(&frame, condition, (Tensor *[]){real(1)}, 1, INTS(TF_DOUBLE), times(2), times(3), &output));
  return value_of(output);
}

static void test_branches(void) {
  CHECK(branch_on(frame_scalar(&frame, TF_BOOL, 1)) == 2 && branch_on(frame_scalar(&frame, TF_BOOL, 0)) == 3);
  CHECK(branch_on(real(NAN)) == 2 && branch_on(real(-0.0)) == 3 && branch_on(frame_int(&frame, 256)) == 2);
  CHECK(branch_on(frame_scalar(&frame, TF_STRING, 0)) == 3);
  CHECK(branch_on(frame_ints(&frame, &(int64_t){0}, 1)) == 2 && branch_on(frame_ints(&frame, NULL, 0)) == 3);
  Functions branches = {(Function *[]){times(2), times(3), times(4)}, 3};
  for (int index = -1; index < 5; index++) {
    Tensor *output, *chosen = frame_scalar(&frame, TF_INT32, index);
    CHECK(op_Case(&frame, chosen, (Tensor *[]){real(1)}, 1, INTS(TF_DOUBLE), branches, &output));
    CHECK(value_of(output) == (index == 0 ? 2 : index == 1 ? 3 : 4));
  }
}

// Over the state (n, x): it goes on until n is zero.
static Function *countdown(void) {
  begin();
  int n = argument();
  argument();
  return end(LOCALS(n));
}

static Function *step_with(OpName name) {
  begin();
  int n = argument(), x = argument();
  int next = name == OP_ConcatV2 ? APPLY(ConcatV2, x, x, constant(frame_int(&frame, 0))) : APPLY(Mul, x, x);
  return end(LOCALS(APPLY(Sub, n, constant(frame_int(&frame, 1))), next));
}

// The enclosing function may not keep a plan for the shapes of its first run.
static void test_state_that_grows(void) {
  Attr attrs[OP_MAX_ATTRS] = {[1] = {.function = countdown(), .is_set = true},
                              [2] = {.function = step_with(OP_ConcatV2), .is_set = true}};
  begin();
  int n = argument(), x = argument();
  Function *outer = end(LOCALS(APPLY(Neg, apply(OP_While, attrs, 2, LOCALS(n, x)) + 1)));
  for (int turns = 0; turns < 12; turns++) {
    Tensor *result, *arguments[] = {frame_int(&frame, turns), frame_ints(&frame, &(int64_t){7}, 1)};
    CHECK(function_apply(&frame, outer, arguments, 2, &result));
    CHECK(result->size == 1 << turns && ((int64_t *)result->data)[result->size - 1] == -7);
  }
}

static void test_gradient_of_loop(void) {
  Function *test = countdown(), *body = step_with(OP_Mul);
  for (int turns = 0; turns < 4; turns++) {
    Tape *tape = frame_own(&frame, tape_new(false, status));
    Tensor *x = real(2), *state[2], *plain[2], *gradient, *inputs[] = {frame_int(&frame, turns), x};
    CHECK(op_While(&frame, inputs, 2, test, body, 1, plain));
    CHECK(tape_watch(tape, x->id, status));
    frame.recording = &(Recording){.tape_count = 1, {tape}};
    CHECK(op_While(&frame, inputs, 2, test, body, 1, state));
    frame.recording = NULL;
    GradientRequest request = {tape, .target_count = 1, 1, &state[1], (Tensor *[]){NULL}, &x, &gradient};
    CHECK(differentiate(&frame, &request));
    double power = 1 << turns;
    CHECK(value_of(plain[1]) == pow(2, power) && value_of(gradient) == power * pow(2, power - 1));
  }
}

static void test_mistakes(void) {
  Tensor *outputs[2];
  CHECK(!op_PartitionedCall(&frame, NULL, 0, INTS(TF_DOUBLE), times(2), "", "", "", outputs));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "takes 1 arguments, not 0");
  status_reset(status);
  CHECK(!op_PartitionedCall(&frame, (Tensor *[]){real(1)}, 1, INTS(TF_FLOAT), times(2), "", "", "", outputs));
  CHECK_FAILED(TF_INVALID_ARGUMENT, "result 0 has dtype float64, but must be float32");
  status_reset(status);
}

static void test_depth(void) {
  Function *inner = times(2);
  for (int depth = 2; depth <= PT_MAX_CALL_DEPTH + 1; depth++) {
    Attr attrs[OP_MAX_ATTRS] = {[1] = {.ints = &(int64_t){TF_DOUBLE}, 1, true}, [2] = {.function = inner, 0, true}};
    begin();
    int x = argument();
    inner = end(LOCALS(apply(OP_PartitionedCall, attrs, 1, LOCALS(x))));
    Tensor *result;
    bool ok = function_apply(&frame, inner, (Tensor *[]){real(4)}, 1, &result);
    CHECK(depth <= PT_MAX_CALL_DEPTH ? ok && value_of(result) == 8 : !ok);
  }
  CHECK(TF_GetCode(status) == TF_RESOURCE_EXHAUSTED);
  status_reset(status);
}

int main(void) {
  status = TF_NewStatus();
  frame_open(&frame, NULL, NULL, NULL, status);
  test_branches();
  test_state_that_grows();
  test_gradient_of_loop();
  test_mistakes();
  test_depth();
  frame_close(&frame);
  TF_DeleteStatus(status);
  check_nothing_is_left();
}
