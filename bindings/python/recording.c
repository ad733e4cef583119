// Running a body while its ops are recorded and its Python code is watched. Each begins and ends within one call, so no
// interrupt can leave it in force.
#include "function.h"
// Python.h comes first.
#include <structmember.h>

PyTypeObject *recording_type;

static void dealloc(RecordingObject *self) {
  PT_DeleteFunction(self->function);
  free_instance((PyObject *)self);
}

// The callback of a weak reference. A replay under way holds the objects that those refer to.
static PyObject *drop(RecordingObject *self, PyObject *reference) {
  self->is_dropped = true;
  PT_DeleteFunction(self->function);
  Py_RETURN_NONE;
}

static PyMethodDef methods[] = {{"drop", (PyCFunction)drop, METH_O, NULL}, {0}};
static PyMemberDef members[] = {
    {"address", T_ULONGLONG, offsetof(RecordingObject, function), READONLY, NULL},
    {"is_dropped", T_BOOL, offsetof(RecordingObject, is_dropped), READONLY, NULL},
    {0},
};
static PyType_Slot slots[] = {{Py_tp_dealloc, dealloc}, {Py_tp_methods, methods}, {Py_tp_members, members}, {0}};
static PyType_Spec spec = {"pytensor._bridge.Recording", sizeof(RecordingObject), 0, 0, slots};

typedef struct {
  PyObject *type, *value, *traceback;
} Raised;

static Raised set_exception_aside(void) {
  Raised raised;
  PyErr_Fetch(&raised.type, &raised.value, &raised.traceback);
  return raised;
}

static void restore_exception(Raised raised) { PyErr_Restore(raised.type, raised.value, raised.traceback); }

// Appends the code and line of each frame to a list. The library may hold locks, so no Python code may run.
static void note_stack(void *stack) {
  PythonSection section = enter_python();
  Raised raised = set_exception_aside();
  bool collects = ALLOCATION_MAY_COLLECT && PyGC_Disable();
  PyObject *frame = Py_XNewRef((PyObject *)PyEval_GetFrame());
  while (frame && frame != Py_None) {
    PyObject *place =
        Py_BuildValue("Ni", PyFrame_GetCode((PyFrameObject *)frame), PyFrame_GetLineNumber((PyFrameObject *)frame));
    PyObject *caller = place && PyList_Append(stack, place) == 0 ? PyObject_GetAttrString(frame, "f_back") : NULL;
    Py_XDECREF(place);
    Py_DECREF(frame);
    frame = caller;
  }
  Py_XDECREF(frame);
  if (collects) PyGC_Enable();
  restore_exception(raised);
  leave_python(section);
}

static bool begin_recording(PyObject *arguments, PyObject *stack, bool undoes) {
  PT_RecordingOptions options = {
      .borrow_captures = true, .refuse_kept_tensors = true, .undo_writes = undoes, .on_stop = note_stack, .arg = stack};
  TFE_TensorHandle **handles = handles_in(arguments);
  StateObject *state = handles ? current_state() : NULL;
  LibraryCall call;
  bool ok = state && begin_call(&call);
  if (ok) {
    PT_BeginRecording(state->mode, handles, Py_SIZE(arguments), &options, call.status);
    ok = end_call(&call);
  }
  Py_XDECREF((PyObject *)state);
  PyMem_Free(handles);
  return ok;
}

// Ends it whatever else fails. `results` is NULL if an exception is set.
static PyObject *end_recording(PyObject *results) {
  TFE_TensorHandle **handles = results ? handles_in(results) : NULL;
  RecordingObject *recording = handles ? (RecordingObject *)PyType_GenericAlloc(recording_type, 0) : NULL;
  LibraryCall call;
  if (recording && begin_call(&call)) {
    recording->result_count = Py_SIZE(results);
    recording->function = PT_EndRecording(handles, recording->result_count, call.status);
    if (!end_call(&call)) Py_CLEAR(recording);
  } else {
    PT_DeleteFunction(PT_EndRecording(NULL, 0, NULL));
    Py_CLEAR(recording);
  }
  PyMem_Free(handles);
  return (PyObject *)recording;
}

static _Thread_local PyObject *convert_array;

PyObject *recorded_array(PyObject *array, PyObject *tensor) {
  if (!convert_array) return tensor;
  PyObject *given = PyObject_CallFunctionObjArgs(convert_array, array, NULL);
  Py_DECREF(given == Py_None ? given : tensor);
  return given == Py_None ? tensor : given;
}

static PyObject *record(PyObject *module, PyObject *args) {
  PyObject *arguments, *run, *convert, *stack, *outer = convert_array;
  int undoes;
  if (!PyArg_ParseTuple(args, "O!OOO!p", &PyList_Type, &arguments, &run, &convert, &PyList_Type, &stack, &undoes))
    return NULL;
  bool was_recording = PT_IsRecording();
  if (!begin_recording(arguments, stack, undoes)) {
    if (!was_recording && PT_IsRecording()) end_recording(NULL);  // it began, and then a signal's handler raised
    return NULL;
  }
  convert_array = convert == Py_None ? NULL : convert;
  PyObject *results = PyObject_CallNoArgs(run);
  convert_array = outer;
  PyObject *recording = end_recording(results);
  Py_XDECREF(results);
  return recording;
}

static bool install(PyObject *set_hook, PyObject *hook) {
  PyObject *done = PyObject_CallFunctionObjArgs(set_hook, hook, NULL);
  Py_XDECREF(done);
  return done != NULL;
}

static PyObject *call_watched(PyObject *module, PyObject *args) {
  PyObject *get_hook, *set_hook, *hook, *body, *positional, *keywords;
  if (!PyArg_ParseTuple(args, "OOOOO!O!", &get_hook, &set_hook, &hook, &body, &PyTuple_Type, &positional, &PyDict_Type,
                        &keywords))
    return NULL;
  PyObject *former = PyObject_CallNoArgs(get_hook);
  if (!former) return NULL;
  PyObject *result = install(set_hook, hook) ? PyObject_Call(body, positional, keywords) : NULL;
  Raised raised = set_exception_aside();
  // A hook that the body has installed, such as a debugger, stays.
  PyObject *latest = PyObject_CallNoArgs(get_hook);
  if (latest == hook || latest == Py_None) install(set_hook, former);
  restore_exception(raised);
  if (result) result = Py_BuildValue("NO", result, latest == hook ? Py_True : Py_False);
  Py_XDECREF(latest);
  Py_DECREF(former);
  return result;
}

static PyMethodDef functions[] = {
    {"record", record, METH_VARARGS, NULL},
    {"call_watched", call_watched, METH_VARARGS, NULL},
    {0},
};

bool add_recording(PyObject *module) {
  return (recording_type = add_type(module, &spec, NULL)) && PyModule_AddFunctions(module, functions) == 0;
}
