// What a context holds and who may use it: devices, variables and threads.
#include <pthread.h>

#include "scenario.h"

// Takes the result of the last call, and deletes it.
static void show_placement(const char *call, const char *spelling, TFE_TensorHandle *handle) {
  require_ok(call);
  printf("%s on '%s': %s, backed by %s\n", call, spelling, TFE_TensorHandleDeviceName(handle, status),
         TFE_TensorHandleBackingDeviceName(handle, status));
  TFE_DeleteTensorHandle(handle);
}

static void show_copy(TFE_TensorHandle *input, const char *spelling) {
  show_placement("a copy", spelling, TFE_TensorHandleCopyToDevice(input, context, spelling, status));
}

static void show_op(TFE_TensorHandle *input, const char *spelling) {
  TFE_Op *op = new_binary_op("AddV2", input, input);
  TFE_OpSetDevice(op, spelling, status);
  require_ok("TFE_OpSetDevice");
  show_placement("an op", spelling, finish(op));
}

void devices(void) {
  TF_DeviceList *list = TFE_ContextListDevices(context, status);
  printf("first: %s, type %s\n", TF_DeviceListName(list, 0, status), TF_DeviceListType(list, 0, status));
  show_number("a name past the end is NULL", TF_DeviceListName(list, TF_DeviceListCount(list), status) == NULL);
  show_code("a name past the end");
  TF_DeleteDeviceList(list);
  show_number("default policy", TFE_ContextGetDevicePlacementPolicy(context));

  show_placement("a new handle", "", matrix(1));
  TFE_TensorHandle *input = matrix(1);
  const char *spellings[] = {"", "/device:CPU:0", "/job:localhost/replica:0/task:0/device:CPU:0"};
  for (int i = 0; i < COUNT(spellings); i++) {
    show_op(input, spellings[i]);
    show_copy(input, spellings[i]);
  }
  // TensorFlow takes each of these in only one of the two calls.
  show_op(input, "/cpu:0");
  show_op(input, "/CPU:0");
  show_copy(input, "CPU:0");

  show_number("a copy to a missing device is NULL",
              TFE_TensorHandleCopyToDevice(input, context, "CPU:7", status) == NULL);
  show_code("a copy to a missing device");
  TFE_DeleteTensorHandle(input);
}

static const char ANONYMOUS[] = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

static TFE_TensorHandle *new_variable(const char *shared_name) {
  TFE_Op *op = new_op("VarHandleOp");
  TFE_OpSetAttrType(op, "dtype", TF_FLOAT);
  TFE_OpSetAttrShape(op, "shape", (int64_t[]){2, 2}, 2, status);
  TFE_OpSetAttrString(op, "container", "", 0);
  TFE_OpSetAttrString(op, "shared_name", shared_name, strlen(shared_name));
  return finish(op);
}

static void assign(TFE_TensorHandle *variable, float first) {
  TFE_TensorHandle *value = matrix(first);
  show_outcome("  assign", new_binary_op("AssignVariableOp", variable, value));
  TFE_DeleteTensorHandle(value);
}

static TFE_Op *new_read(TFE_TensorHandle *variable) {
  TFE_Op *op = new_op("ReadVariableOp");
  TFE_OpSetAttrType(op, "dtype", TF_FLOAT);
  add_input(op, variable);
  return op;
}

static void show_two_variables(const char *first_name, const char *second_name) {
  printf("named '%s' and '%s'\n", first_name, second_name);
  TFE_TensorHandle *first = new_variable(first_name), *second = new_variable(second_name);
  assign(first, 1);
  assign(second, 10);
  show_outcome("  the first", new_read(first));
  show_outcome("  the second", new_read(second));
  TFE_DeleteTensorHandle(first);
  TFE_DeleteTensorHandle(second);
}

void variables(void) {
  show_two_variables("weights", "weights");
  show_two_variables("left", "right");
  show_two_variables("", "");
  show_two_variables(ANONYMOUS, ANONYMOUS);

  TFE_TensorHandle *variable = new_variable("weights");
  show_outcome("a named one outlives its handles", new_read(variable));
  TFE_TensorHandle *earlier = finish(new_read(variable));
  assign(variable, 100);
  show_handle("an earlier read", earlier);
  TFE_DeleteTensorHandle(earlier);

  TF_Tensor *resolved = resolve(variable);
  printf("resolved: dtype %d, rank %d\n", (int)TF_TensorType(resolved), TF_NumDims(resolved));
  TF_DeleteTensor(resolved);
  TFE_DeleteTensorHandle(variable);

  variable = new_variable("never assigned");
  show_outcome("a read before any assignment", new_read(variable));
  TFE_DeleteTensorHandle(variable);
}

enum { THREADS = 32, ADDITIONS = 100 };

typedef struct {
  pthread_t thread;
  TFE_TensorHandle *total;
  TFE_TensorHandle *step;  // One handle, which every thread reads.
} Worker;

static void *add_repeatedly(void *arg) {
  Worker *worker = arg;
  status = TF_NewStatus();
  for (int i = 0; i < ADDITIONS; i++) {
    TFE_TensorHandle *next = finish(new_binary_op("AddV2", worker->total, worker->step));
    TFE_DeleteTensorHandle(worker->total);
    worker->total = next;
  }
  TF_DeleteStatus(status);
  return NULL;
}

void threads(void) {
  TFE_TensorHandle *step = matrix(1);
  Worker workers[THREADS];
  for (int i = 0; i < THREADS; i++) {
    workers[i] = (Worker){.total = matrix((float)i), .step = step};
    if (pthread_create(&workers[i].thread, NULL, add_repeatedly, &workers[i]) != 0) abort();
  }
  for (int i = 0; i < THREADS; i++) {
    pthread_join(workers[i].thread, NULL);
    show_handle("total", workers[i].total);
    TFE_DeleteTensorHandle(workers[i].total);
  }
  TFE_DeleteTensorHandle(step);
}
