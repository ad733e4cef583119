// Dry runs, and the branches and loops that are made from them. A dry run begins and ends within one call, so no
// interrupt can leave it in force. Its function is held by a capsule.
#include "bridge.h"

static const char capsule_name[] = "pytensor.dry_run";

static void delete_function(PyObject *capsule) { PT_DeleteFunction(PyCapsule_GetPointer(capsule, capsule_name)); }

static int to_function(PyObject *capsule, void *function) {
  *(PT_Function **)function = capsule == Py_None ? NULL : PyCapsule_GetPointer(capsule, capsule_name);
  return !PyErr_Occurred();
}

// Takes over the handles, even on failure.
static PyObject *list_of(TFE_TensorHandle **handles, Py_ssize_t count) {
  PyObject *list = PyErr_Occurred() ? NULL : PyList_New(count);
  Py_ssize_t taken = 0;
  while (list && taken < count) {
    PyObject *tensor = new_tensor_object(handles[taken++]);
    if (!tensor || PyList_SetItem(list, taken - 1, tensor) < 0) Py_CLEAR(list);
  }
  delete_handles(handles + taken, count - taken);
  return list;
}

static TFE_TensorHandle **room_for(Py_ssize_t count) {
  TFE_TensorHandle **handles = PyMem_Calloc(count + 1, sizeof *handles);
  return handles ? handles : (void *)PyErr_NoMemory();
}

// Gives the placeholders. It may have begun even if it fails.
static PyObject *begin(PyObject *examples, int stack_count, bool *has_begun) {
  TFE_TensorHandle **handles = handles_in(examples), **placeholders = handles ? room_for(Py_SIZE(examples)) : NULL;
  StateObject *state = placeholders ? current_state() : NULL;
  PyObject *list = NULL;
  LibraryCall call;
  if (state && begin_call(&call)) {
    PT_BeginDryRun(state->mode, handles, Py_SIZE(examples), stack_count, placeholders, call.status);
    *has_begun = TF_GetCode(call.status) == TF_OK;
    end_call(&call);
    list = list_of(placeholders, Py_SIZE(examples));
  }
  Py_XDECREF((PyObject *)state);
  PyMem_Free(placeholders);
  PyMem_Free(handles);
  return list;
}

// `results` is NULL if an exception is set.
static PyObject *end(PyObject *results, int carried) {
  TFE_TensorHandle **handles = results ? handles_in(results) : NULL;
  LibraryCall call;
  bool can_call = handles && begin_call(&call);
  PT_Function *function =
      PT_EndDryRun(handles, can_call ? Py_SIZE(results) : 0, carried, can_call ? call.status : NULL);
  PyObject *capsule = can_call && end_call(&call) ? PyCapsule_New(function, capsule_name, delete_function) : NULL;
  if (!capsule) PT_DeleteFunction(function);
  PyMem_Free(handles);
  return capsule;
}

static PyObject *dry_run(PyObject *module, PyObject *args) {
  PyObject *run, *examples;
  int stack_count, carried;
  if (!PyArg_ParseTuple(args, "OO!ii", &run, &PyList_Type, &examples, &stack_count, &carried)) return NULL;
  bool has_begun = false;
  PyObject *placeholders = begin(examples, stack_count, &has_begun);
  PyObject *results = placeholders ? PyObject_CallFunctionObjArgs(run, placeholders, NULL) : NULL;
  PyObject *capsule = has_begun ? end(results, carried) : NULL;
  Py_XDECREF(results);
  Py_XDECREF(placeholders);
  return capsule;
}

typedef struct {
  PT_Function *functions[2];
  PyObject *tensors;
  int result_count;
  int carried;  // this and the rest are for a loop
  long long length;
  int reverse;
} Attempt;

static PyObject *make_attempt(Attempt *attempt, bool is_loop) {
  int count = attempt->result_count;
  PT_Function **functions = attempt->functions;
  TFE_TensorHandle **handles = handles_in(attempt->tensors), **results = handles ? room_for(count) : NULL;
  StateObject *state = results ? current_state() : NULL;
  PyObject *list = NULL;
  LibraryCall call;
  if (state && begin_call(&call)) {
    TFE_TensorHandle *condition = Py_SIZE(attempt->tensors) ? handles[0] : NULL;
    bool ran = is_loop ? PT_TryLoop(state->mode, functions[0], functions[1], handles, Py_SIZE(attempt->tensors),
                                    attempt->carried, attempt->length, attempt->reverse, results, &count, call.status)
                       : PT_TryIf(state->mode, condition, functions[0], functions[1], results, &count, call.status);
    bool ok = end_call(&call);
    list = ran  ? deliver((StateObject *)Py_NewRef((PyObject *)state), list_of(results, count))
           : ok ? Py_NewRef(Py_None)
                : NULL;
  }
  Py_XDECREF((PyObject *)state);
  PyMem_Free(results);
  PyMem_Free(handles);
  return list;
}

static PyObject *try_if(PyObject *module, PyObject *args) {
  Attempt attempt = {.carried = 0};
  bool ok = PyArg_ParseTuple(args, "O&O&O!i", to_function, &attempt.functions[0], to_function, &attempt.functions[1],
                             &PyList_Type, &attempt.tensors, &attempt.result_count);
  return ok ? make_attempt(&attempt, false) : NULL;
}

static PyObject *try_loop(PyObject *module, PyObject *args) {
  Attempt attempt;
  bool ok = PyArg_ParseTuple(args, "O&O&O!iiLp", to_function, &attempt.functions[0], to_function, &attempt.functions[1],
                             &PyList_Type, &attempt.tensors, &attempt.result_count, &attempt.carried, &attempt.length,
                             &attempt.reverse);
  return ok ? make_attempt(&attempt, true) : NULL;
}

static PyMethodDef functions[] = {
    {"dry_run", dry_run, METH_VARARGS, NULL},
    {"try_if", try_if, METH_VARARGS, NULL},
    {"try_loop", try_loop, METH_VARARGS, NULL},
    {0},
};

bool add_control_flow(PyObject *module) { return PyModule_AddFunctions(module, functions) == 0; }
