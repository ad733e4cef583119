// Python objects that the library holds: hooks, custom gradients, and the values of custom devices.
//
// A gradient function that refers to its own tensor makes a cycle through the graph, where the collector cannot see. So
// the tensor holds the function too. While the function can be reached only through such tensors, it reports the
// library's reference as one to itself, and so the collector frees it with them.
#include "bridge.h"

// It is given to the library once.
typedef struct {
  PyObject ob_base;
  TFE_TensorHandle **holders;  // the tensors that hold it
  _Atomic int holder_count;    // zero until they are all there
} Callback;

static PyTypeObject *callback_type;
static _Atomic Py_ssize_t count_in_library;

static int traverse_callback(Callback *self, visitproc visit, void *arg) {
  Py_VISIT(Py_TYPE((PyObject *)self));
  if (Py_REFCNT(self) > 1 && PT_GradientFunctionIsPrivate(self->holders, self->holder_count, self)) Py_VISIT(self);
  return 0;
}

static void dealloc_callback(Callback *self) {
  PyObject_GC_UnTrack(self);
  PyMem_Free(self->holders);
  free_instance((PyObject *)self);
}

static PyType_Slot slots[] = {{Py_tp_traverse, traverse_callback}, {Py_tp_dealloc, dealloc_callback}, {0}};
static PyType_Spec spec = {"pytensor._bridge.GradientFunctionBase", sizeof(Callback), 0,
                           Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC, slots};

// Begins a call that hands the library a reference to the callback, which `delete_callback` drops.
static bool begin_call_with(LibraryCall *call, Callback *callback, int holder_count) {
  if (callback->holders) return PyErr_Format(PyExc_ValueError, "the gradient function is in use already");
  if (!(callback->holders = new_handle_array(holder_count)) || !begin_call(call)) return false;
  Py_INCREF((PyObject *)callback);
  count_in_library++;
  return true;
}

// The tensors may long outlive their graph, and must not keep what the function refers to.
static void delete_callback(void *callback) {
  if (!Py_IsInitialized()) return;
  PythonSection section = enter_python();
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  PyObject_SetAttrString(callback, "apply", Py_None);
  Py_DECREF((PyObject *)callback);
  count_in_library--;
  PyErr_Restore(type, value, traceback);
  leave_python(section);
}

// A function is private only once those downstream of it have gone, so a chain of them takes a collection apiece.
static _Thread_local bool is_collecting_again;
static _Thread_local Py_ssize_t count_before_collection;

static int collect_again(void *unused) {
  is_collecting_again = true;
  for (Py_ssize_t count = PY_SSIZE_T_MAX; count_in_library > 0 && count_in_library < count;) {
    count = count_in_library;
    PyGC_Collect();
  }
  is_collecting_again = false;
  return 0;
}

static PyObject *collect_chains(PyObject *module, PyObject *args) {
  enum { OLDEST_GENERATION = 2 };
  const char *phase;
  PyObject *info;
  if (!PyArg_ParseTuple(args, "sO!", &phase, &PyDict_Type, &info)) return NULL;
  PyObject *generation = PyDict_GetItemString(info, "generation");
  if (!generation || PyLong_AsLong(generation) != OLDEST_GENERATION || is_collecting_again) Py_RETURN_NONE;
  if (strcmp(phase, "start") == 0) {
    count_before_collection = count_in_library;
  } else if (count_in_library < count_before_collection) {
    Py_AddPendingCall(collect_again, NULL);
  }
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
  if (!apply(arg, grads, num_grads, results, num_results, recorded)) {
    TF_SetStatus(status, TF_UNKNOWN, "a Python function raised an exception");
    defer_exception(section.call);
  }
  leave_python(section);
}

static PyObject *add_hook(PyObject *module, PyObject *args) {
  TFE_TensorHandle *handle;
  Callback *callback;
  LibraryCall call;
  if (!PyArg_ParseTuple(args, "O&O!", read_handle, &handle, callback_type, &callback) ||
      !begin_call_with(&call, callback, 1))
    return NULL;
  uint64_t hook = PT_AddGradientHook(handle, run_callback, callback, delete_callback, call.status);
  callback->holders[0] = handle;
  callback->holder_count = 1;
  return end_call(&call) ? PyLong_FromUnsignedLongLong(hook) : NULL;
}

static PyObject *custom_gradient(PyObject *module, PyObject *args) {
  PyObject *input_list, *output_list, *results = NULL;
  Callback *callback;
  if (!PyArg_ParseTuple(args, "OOO!", &input_list, &output_list, callback_type, &callback)) return NULL;
  int input_count = PyList_Size(input_list), output_count = PyList_Size(output_list);
  TFE_TensorHandle **inputs = handles_in(input_list), **outputs = inputs ? handles_in(output_list) : NULL;
  StateObject *state = outputs ? current_state() : NULL;
  LibraryCall call;
  if (state && begin_call_with(&call, callback, output_count)) {
    PT_CustomGradient(state->mode, inputs, input_count, outputs, callback->holders, output_count, run_callback,
                      callback, delete_callback, call.status);
    results = as_gradients(end_call_with_list(&call, callback->holders, output_count));
    callback->holder_count = output_count;
  }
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
    {"collect_chains", collect_chains, METH_VARARGS, NULL},
    {"hold_object", hold_object, METH_O, NULL},
    {"held_object", held_object, METH_O, NULL},
    {0},
};

bool add_callbacks(PyObject *module) {
  return (callback_type = add_type(module, &spec, NULL)) && PyModule_AddFunctions(module, functions) == 0 &&
         PyModule_AddIntConstant(module, "RELEASE_OBJECT", (intptr_t)release_object) == 0;
}
