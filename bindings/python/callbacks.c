// Python objects that the library holds: hooks, custom gradients, and the values of custom devices.
//
// A gradient function that refers to its own tensor makes a cycle through the graph, where the collector cannot see. So
// the tensor holds the function too, and while the collector runs we lend it our reference to each function that can be
// reached only through such tensors.
#include "bridge.h"

typedef struct {
  PyObject *function;  // NULL while it is lent, and for good if it was collected
  PyObject *weak;
  PyObject *capsule;  // which owns this
  int holder_count;
  TFE_TensorHandle *holders[];  // the tensors that hold the function
} Callback;

// The capsules of those that the library holds.
static PyObject *callbacks;

static void destroy_callback(PyObject *capsule) {
  Callback *callback = PyCapsule_GetPointer(capsule, NULL);
  Py_XDECREF(callback->function);
  Py_XDECREF(callback->weak);
  PyMem_Free(callback);
}

// The caller has one reference to its capsule, and the library another, which `delete_callback` drops.
static Callback *new_callback(PyObject *function, int holder_capacity) {
  Callback *callback = PyMem_Calloc(1, sizeof *callback + holder_capacity * sizeof *callback->holders);
  if (!callback) return (Callback *)PyErr_NoMemory();
  if (!(callback->capsule = PyCapsule_New(callback, NULL, destroy_callback))) {
    PyMem_Free(callback);
    return NULL;
  }
  callback->function = Py_NewRef(function);
  callback->weak = PyWeakref_NewRef(function, NULL);
  if (callback->weak && PySet_Add(callbacks, callback->capsule) == 0) return callback;
  Py_DECREF(callback->capsule);
  return NULL;
}

static void reclaim(Callback *callback) {
  if (callback->function) return;
  callback->function = PyObject_CallNoArgs(callback->weak);
  if (callback->function == Py_None) Py_CLEAR(callback->function);
}

// The tensors may long outlive their graph, and must not keep what the function refers to.
static void delete_callback(void *arg) {
  if (!Py_IsInitialized()) return;
  Callback *callback = arg;
  PythonSection section = enter_python();
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  reclaim(callback);
  if (callback->function) PyObject_SetAttrString(callback->function, "apply", Py_None);
  PySet_Discard(callbacks, callback->capsule);
  PyErr_Restore(type, value, traceback);
  leave_python(section);
}

static void lend(Callback *callback) {
  if (!callback->function || Py_REFCNT(callback->function) == 1) return;
  if (PT_GradientFunctionIsPrivate(callback->holders, callback->holder_count, callback)) Py_CLEAR(callback->function);
}

// A function is private only once those downstream of it have gone, so a chain of them takes a collection apiece.
static _Thread_local bool is_collecting_again;
static _Thread_local Py_ssize_t count_before_collection;

static int collect_again(void *unused) {
  is_collecting_again = true;
  for (Py_ssize_t count = PY_SSIZE_T_MAX; PySet_Size(callbacks) > 0 && PySet_Size(callbacks) < count;) {
    count = PySet_Size(callbacks);
    PyGC_Collect();
  }
  is_collecting_again = false;
  return 0;
}

static PyObject *lend_callbacks(PyObject *module, PyObject *args) {
  enum { OLDEST_GENERATION = 2 };
  const char *phase;
  PyObject *info;
  if (!PyArg_ParseTuple(args, "sO!", &phase, &PyDict_Type, &info)) return NULL;
  PyObject *number = PyDict_GetItemString(info, "generation");
  long generation = number ? PyLong_AsLong(number) : 0;
  if (generation == 0) Py_RETURN_NONE;  // too frequent to pay for
  bool starting = strcmp(phase, "start") == 0;
  PyObject *capsules = PySequence_List(callbacks);
  if (!capsules) return NULL;
  Py_ssize_t count = PyList_Size(capsules);
  for (Py_ssize_t i = 0; i < count; i++)
    (starting ? lend : reclaim)(PyCapsule_GetPointer(PyList_GetItem(capsules, i), NULL));
  Py_DECREF(capsules);
  if (starting) count_before_collection = count;
  if (generation == OLDEST_GENERATION && count < count_before_collection && !is_collecting_again)
    Py_AddPendingCall(collect_again, NULL);
  Py_RETURN_NONE;
}

// New handles to the same tensors, with NULL for NULL. A failure leaves those that were made in `to`.
static bool share_all(TFE_TensorHandle *const *from, TFE_TensorHandle **to, int count) {
  for (int i = 0; i < count; i++) {
    LibraryCall call;
    if (!from[i]) continue;
    if (!begin_call(&call)) return false;
    to[i] = TFE_TensorHandleCopySharingTensor(from[i], call.status);
    if (!end_call(&call)) return false;
  }
  return true;
}

static PyObject *shared_list(TFE_TensorHandle *const *handles, int count) {
  TFE_TensorHandle **shared = new_handle_array(count);
  if (!shared) return NULL;
  PyObject *list = share_all(handles, shared, count) ? new_tensor_list(shared, count) : delete_handles(shared, count);
  PyMem_Free(shared);
  return list;
}

static bool apply(PyObject *function, TFE_TensorHandle *const *grads, int num_grads, TFE_TensorHandle **results,
                  int num_results, bool recorded) {
  PyObject *given = as_gradients(shared_list(grads, num_grads));
  PyObject *returned =
      given ? PyObject_CallFunctionObjArgs(function, given, recorded ? Py_True : Py_False, NULL) : NULL;
  TFE_TensorHandle **handles = returned ? handles_in(returned) : NULL;
  bool ok = handles && share_all(handles, results, Py_MIN(num_results, PyList_Size(returned)));
  PyMem_Free(handles);
  Py_XDECREF(returned);
  Py_XDECREF(given);
  return ok;
}

static void run_callback(void *arg, TFE_TensorHandle *const *grads, int num_grads, TFE_TensorHandle **results,
                         int num_results, bool recorded, TF_Status *status) {
  PythonSection section = enter_python();
  reclaim(arg);
  PyObject *function = Py_XNewRef(((Callback *)arg)->function);
  if (!function) {
    TF_SetStatus(status, TF_FAILED_PRECONDITION, "a gradient function was garbage-collected with its tensor");
  } else if (!apply(function, grads, num_grads, results, num_results, recorded)) {
    TF_SetStatus(status, TF_UNKNOWN, "a Python function raised an exception");
    defer_exception(section.call);
  }
  Py_XDECREF(function);
  leave_python(section);
}

// Begins a call that hands the callback to the library.
static bool begin_call_with(LibraryCall *call, Callback *callback) {
  if (begin_call(call)) return true;
  PySet_Discard(callbacks, callback->capsule);
  return false;
}

static PyObject *add_hook(PyObject *module, PyObject *args) {
  TFE_TensorHandle *handle;
  PyObject *function, *number = NULL;
  Callback *callback =
      PyArg_ParseTuple(args, "O&O", read_handle, &handle, &function) ? new_callback(function, 1) : NULL;
  if (!callback) return NULL;
  LibraryCall call;
  if (begin_call_with(&call, callback)) {
    uint64_t hook = PT_AddGradientHook(handle, run_callback, callback, delete_callback, call.status);
    if (end_call(&call)) number = PyLong_FromUnsignedLongLong(hook);
    callback->holders[callback->holder_count++] = handle;
  }
  Py_DECREF(callback->capsule);
  return number;
}

static PyObject *custom_gradient(PyObject *module, PyObject *args) {
  PyObject *input_list, *output_list, *function, *results = NULL;
  if (!PyArg_ParseTuple(args, "OOO", &input_list, &output_list, &function)) return NULL;
  int input_count = PyList_Size(input_list), output_count = PyList_Size(output_list);
  TFE_TensorHandle **inputs = handles_in(input_list), **outputs = inputs ? handles_in(output_list) : NULL;
  StateObject *state = outputs ? current_state() : NULL;
  Callback *callback = state ? new_callback(function, output_count) : NULL;
  LibraryCall call;
  if (callback && begin_call_with(&call, callback)) {
    PT_CustomGradient(state->mode, inputs, input_count, outputs, callback->holders, output_count, run_callback,
                      callback, delete_callback, call.status);
    results = as_gradients(end_call_with_list(&call, callback->holders, output_count));
    callback->holder_count = output_count;
  }
  if (callback) Py_DECREF(callback->capsule);
  PyMem_Free(inputs);
  PyMem_Free(outputs);
  return state ? deliver(state, results) : NULL;
}

static PyObject *hold_object(PyObject *module, PyObject *object) {
  PyObject *address = PyLong_FromVoidPtr(object);
  if (address) Py_INCREF(object);
  return address;
}

static PyObject *held_object(PyObject *module, PyObject *address) {
  PyObject *object;
  return read_address(address, &object) ? Py_NewRef(object) : NULL;
}

static void release_object(void *object) {
  if (!Py_IsInitialized()) return;
  PythonSection section = enter_python();
  Py_DECREF((PyObject *)object);
  leave_python(section);
}

static PyMethodDef functions[] = {
    {"add_hook", add_hook, METH_VARARGS, NULL},
    {"custom_gradient", custom_gradient, METH_VARARGS, NULL},
    {"lend_callbacks", lend_callbacks, METH_VARARGS, NULL},
    {"hold_object", hold_object, METH_O, NULL},
    {"held_object", held_object, METH_O, NULL},
    {0},
};

bool add_callbacks(PyObject *module) {
  return (callbacks = PySet_New(NULL)) && PyModule_AddFunctions(module, functions) == 0 &&
         PyModule_AddIntConstant(module, "RELEASE_OBJECT", (intptr_t)release_object) == 0;
}
