// Memory stays flat over a long run of mixed ops, some of which fail. The one argument is how many to run.
#include "eager.h"
#include "random.h"

enum { KEPT = 64, MAX_LENGTH = 24, OPS_A_CONTEXT = 1 << 16, ALLOWED_GROWTH = 1 << 20 };

static TFE_Context *context;
static PT_Mode *mode;
static PT_PreparedOp *add, *multiply, *hyperbolic, *sum, *reverse, *tile, *assign_variable;
static TFE_TensorHandle *kept[KEPT], *variable;
static int64_t ops;

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// This needs windows.h.
#include <psapi.h>

static int64_t resident_bytes(void) {
  PROCESS_MEMORY_COUNTERS counters;
  CHECK(GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters));
  return counters.WorkingSetSize;
}
#elif defined(__APPLE__)
#include <mach/mach.h>

static int64_t resident_bytes(void) {
  mach_task_basic_info_data_t task;
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  CHECK(task_info(mach_task_self(), MACH_TASK_BASIC_INFO, (task_info_t)&task, &count) == KERN_SUCCESS);
  return task.resident_size;
}
#else
#include <unistd.h>

static int64_t resident_bytes(void) {
  long pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
  fclose(file);
  return pages * sysconf(_SC_PAGESIZE);
}
#endif

static TFE_TensorHandle *counted(TFE_TensorHandle *result) {
  ops++;
  return result;
}

static void keep(TFE_TensorHandle *result) {
  if (!result) return;
  TFE_TensorHandle **place = &kept[below(KEPT)];
  TFE_DeleteTensorHandle(*place);
  *place = result;
}

static TFE_TensorHandle *new_floats(void) {
  return PT_NewTensorHandle(mode, TF_FLOAT, &(int64_t){below(8) ? 8 : below(MAX_LENGTH)}, 1, NULL, 0, status);
}

static void train(void) {
  TFE_TensorHandle *x = counted(new_floats());
  PT_SetStopGradient(x, false, status);
  TFE_TensorHandle *y = counted(RUN(mode, multiply, WORD(x), WORD(x)));
  PT_Backward(mode, y, NULL, false, false, status);
  keep(counted(PT_Grad(x, status)));
  CHECK_OK();
  TFE_DeleteTensorHandle(x);
  TFE_DeleteTensorHandle(y);
}

static void run_one(void) {
  TFE_TensorHandle *x = kept[below(KEPT)], *y = kept[below(KEPT)];
  switch (below(16)) {
    case 0:
    case 1: keep(counted(new_floats())); break;
    case 2: keep(counted(RUN(mode, hyperbolic, WORD(x)))); break;
    case 3: keep(counted(RUN(mode, reverse, WORD(x), PT_LITERAL_INTS, 1, 0))); break;
    case 4: TFE_DeleteTensorHandle(counted(RUN(mode, sum, WORD(x), PT_LITERAL_INT, 0))); break;
    case 5: keep(counted(finish(new_op(context, "Sub", x, y)))); break;
    case 6: counted(RUN(mode, assign_variable, WORD(variable), WORD(x))); break;
    case 7: PT_Assign(mode, x, y, status), ops++; break;
    case 8: below(4) ? keep(counted(PT_TensorHandleSnapshot(x, &(const void *){NULL}, status))) : train(); break;
    case 9: TFE_DeleteTensorHandle(counted(RUN(mode, tile, WORD(x), PT_LITERAL_INTS, 1, below(256) ? 2 : 1024))); break;
    case 10:
    case 11: keep(counted(RUN(mode, add, WORD(x), WORD(y)))); break;
    default: keep(counted(RUN(mode, multiply, WORD(x), PT_LITERAL_INT, below(300)))); break;
  }
}

static void change_context(void) {
  PT_DeleteMode(mode);
  TFE_DeleteContext(context);
  context = new_context(1, below(16) == 0);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
}

static void run_until(int64_t total) {
  for (; ops < total; change_context()) {
    for (int64_t end = min_i64(ops + OPS_A_CONTEXT, total); ops < end;) run_one();
  }
}

int main(int count, char **arguments) {
  int64_t total = count > 1 ? atoll(arguments[1]) : 200000;
  status = TF_NewStatus();
  change_context();
  add = prepared(context, "AddV2", false);
  multiply = prepared(context, "Mul", false);
  hyperbolic = prepared(context, "Tanh", false);
  sum = prepared(context, "Sum", false);
  reverse = prepared(context, "ReverseV2", true);
  tile = prepared(context, "Tile", false);
  assign_variable = prepared(context, "AssignVariableOp", false);
  variable = new_resource(context, TF_FLOAT);
  for (int i = 0; i < KEPT; i++) kept[i] = new_floats();

  run_until(total / 10);
  int64_t warm = resident_bytes();
  run_until(total);
  int64_t last = resident_bytes();
  printf("%lld KiB resident after %lld ops, and %lld KiB after a tenth of them\n", (long long)last >> 10,
         (long long)ops, (long long)warm >> 10);
#ifndef PT_INSTRUMENTED  // a sanitizer holds freed memory back
  CHECK(last - warm < ALLOWED_GROWTH);
#endif

  for (int i = 0; i < KEPT; i++) TFE_DeleteTensorHandle(kept[i]);
  TFE_DeleteTensorHandle(variable);
  TFE_DeleteContext(context);
  check_nothing_is_left();
  TF_DeleteStatus(status);
}
