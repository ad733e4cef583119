// Crossing between Python and the library: the GIL, statuses, exceptions and signals.
#include "bridge.h"
// Python.h comes before the system's headers.
#include <pthread.h>

#define PER_THREAD static _Thread_local

// NULL while this module lets Python run, since a finalizer may then call the library in some other way.
PER_THREAD LibraryCall *current_call;
PER_THREAD TF_Status *spare_status;
static pthread_key_t spare_status_key;  // for its destructor

static void give_up_gil(void) {
  LibraryCall *call = current_call;
  if (!call || !call->holds_gil) return;
  call->holds_gil = false;
  call->released = PyEval_SaveThread();
}

void enter_library(LibraryCall *call, TF_Status *status) {
  *call = (LibraryCall){.status = status, .holds_gil = true, .outer = current_call};
  current_call = call;
}

void leave_library(LibraryCall *call) {
  if (call->released) PyEval_RestoreThread(call->released);
  current_call = call->outer;
}

static bool raise_object(PyObject *exception) {
  if (exception)
    PyErr_Restore(Py_NewRef((PyObject *)Py_TYPE(exception)), exception, PyException_GetTraceback(exception));
  return false;
}

static __attribute__((cold)) bool raise_error(TF_Code code, PT_Cause cause, const char *message, const void *handle) {
  PyObject *error = PyObject_CallFunction(python.error_for, "iiyK", code, cause, message, (unsigned long long)handle);
  if (error) PyErr_SetObject((PyObject *)Py_TYPE(error), error);
  Py_XDECREF(error);
  return false;
}

static bool check_status(const TF_Status *status) {
  TF_Code code = TF_GetCode(status);
  return code == TF_OK || raise_error(code, PT_StatusCause(status), TF_Message(status), PT_StatusHandle(status));
}

static void delete_spare_status(void *unused) {
  TF_DeleteStatus(spare_status);
  spare_status = NULL;
}

// A call has a status to itself, since calls nest through callbacks.
bool begin_call(LibraryCall *call) {
  TF_Status *status = spare_status;
  spare_status = NULL;
  if (!status) {
    pthread_setspecific(spare_status_key, &spare_status);
    status = TF_NewStatus();
    if (!status) return raise_error(TF_RESOURCE_EXHAUSTED, PT_CAUSE_NONE, "there is no memory for a status", NULL);
  }
  enter_library(call, status);
  return true;
}

static __attribute__((cold)) bool raise_failure(LibraryCall *call) {
  call->raised ? raise_object(call->raised) : check_status(call->status);
  TF_SetStatus(call->status, TF_OK, "");
  return false;
}

bool end_call(LibraryCall *call) {
  leave_library(call);
  bool ok = (!call->raised && TF_GetCode(call->status) == TF_OK) || raise_failure(call);
  if (spare_status) TF_DeleteStatus(spare_status);
  spare_status = call->status;
  return ok;
}

void delete_handle(TFE_TensorHandle *handle) {
  LibraryCall call;
  enter_library(&call, NULL);
  TFE_DeleteTensorHandle(handle);
  leave_library(&call);
}

PythonSection enter_python(void) {
  PythonSection section = {PyGILState_Ensure(), current_call};
  current_call = NULL;
  return section;
}

void leave_python(PythonSection section) {
  current_call = section.call;
  PyGILState_Release(section.gil);
}

void defer_exception(LibraryCall *call) {
  if (!call || call->raised) return PyErr_WriteUnraisable(NULL);
  PyObject *type, *traceback;
  PyErr_Fetch(&type, &call->raised, &traceback);
  PyErr_NormalizeException(&type, &call->raised, &traceback);
  if (traceback) PyException_SetTraceback(call->raised, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
}

// Only the main thread handles signals, so no other takes the GIL to look for them.
static _Atomic unsigned long main_thread;

static bool signal_handler_raised(void) {
  LibraryCall *call = current_call;
  if (!call || !call->status || PyThread_get_thread_ident() != main_thread) return false;
  if (!call->raised) {
    PythonSection section = enter_python();
    if (PyErr_CheckSignals() < 0) defer_exception(call);
    leave_python(section);
  }
  return call->raised != NULL;
}

// Windows has no fork.
__attribute__((unused)) static void become_main_thread(void) { main_thread = PyThread_get_thread_ident(); }

static bool find_main_thread(void) {
  PyObject *threading = PyImport_ImportModule("threading");
  PyObject *thread = threading ? PyObject_CallMethod(threading, "main_thread", NULL) : NULL;
  PyObject *ident = thread ? PyObject_GetAttrString(thread, "ident") : NULL;
  if (ident) main_thread = PyLong_AsUnsignedLong(ident);
  Py_XDECREF(ident);
  Py_XDECREF(thread);
  Py_XDECREF(threading);
  return !PyErr_Occurred();
}

static PyObject *call_with_status(PyObject *function, PyObject *const *args, Py_ssize_t count, TF_Status *status) {
  PyObject *pointer = PyObject_CallFunction(python.status_pointer, "K", (unsigned long long)status);
  PyObject *arguments = pointer ? PyTuple_New(count + 1) : NULL;
  for (Py_ssize_t i = 0; arguments && i <= count; i++)
    PyTuple_SetItem(arguments, i, Py_NewRef(i < count ? args[i] : pointer));
  PyObject *result = arguments ? PyObject_CallObject(function, arguments) : NULL;
  Py_XDECREF(arguments);
  Py_XDECREF(pointer);
  return result;
}

static PyObject *call_cffi(PyObject *module, PyObject *const *args, Py_ssize_t count) {
  LibraryCall call;
  if (!check_argument_count(count, 1) || !begin_call(&call)) return NULL;
  call.holds_gil = false;  // cffi gives it up, and so Python's API may be used here
  PyObject *result = call_with_status(args[0], args + 1, count - 1, call.status);
  if (!result) TF_SetStatus(call.status, TF_OK, "");
  if (!end_call(&call)) Py_CLEAR(result);
  return result;
}

static PyObject *check(PyObject *module, PyObject *address) {
  TF_Status *status;
  return read_address(address, &status) && check_status(status) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *raise_later(PyObject *module, PyObject *exception) {
  if (current_call && !current_call->raised) current_call->raised = Py_NewRef(exception);
  Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    FAST_FUNCTION("call", call_cffi),
    {"check_status", check, METH_O, NULL},
    {"raise_later", raise_later, METH_O, NULL},
    {0},
};

bool add_library_calls(PyObject *module) {
  if (pthread_key_create(&spare_status_key, delete_spare_status) || pthread_atfork(NULL, NULL, become_main_thread))
    return PyErr_NoMemory();
  PT_SetBlockingHook(give_up_gil);
  PT_SetInterruptHook(signal_handler_raised);
  return find_main_thread() && PyModule_AddFunctions(module, functions) == 0;
}
