// The object that holds a tensor's handle. It owns a result before any Python code sees it, and none runs as it is
// freed, so an interrupt can neither leak a handle nor be lost in a finalizer.
#include "bridge.h"
// Python.h comes first.
#include <structmember.h>

PyTypeObject *tensor_handle_type;

int read_address(PyObject *number, void *pointer) {
  void *address = PyLong_AsVoidPtr(number);
  memcpy(pointer, &address, sizeof address);
  return address || !PyErr_Occurred();
}

int read_handle(PyObject *tensor, void *handle) {
  if (!is_tensor(tensor) || ((TensorObject *)tensor)->is_proxy) {
    PyErr_Format(PyExc_TypeError, "expected one native tensor, but got a %R", Py_TYPE(tensor));
    return false;
  }
  *(TFE_TensorHandle **)handle = handle_of(tensor);
  return true;
}

TFE_TensorHandle **new_handle_array(Py_ssize_t count) {
  TFE_TensorHandle **handles = PyMem_Calloc(count, sizeof *handles);
  if (!handles) PyErr_NoMemory();
  return handles;
}

PyObject *new_tensor_object(TFE_TensorHandle *handle) {
  if (!handle) Py_RETURN_NONE;
  TensorObject *tensor = (TensorObject *)PyType_GenericAlloc((PyTypeObject *)python.tensor_class, 0);
  if (!tensor) {
    delete_handle(handle);
    return NULL;
  }
  tensor->handle = handle;
  tensor->owns = true;
  return (PyObject *)tensor;
}

PyObject *delete_handles(TFE_TensorHandle *const *handles, int count) {
  for (int i = 0; i < count; i++) delete_handle(handles[i]);
  return NULL;
}

PyObject *new_tensor_list(TFE_TensorHandle *const *handles, int count) {
  PyObject *list = PyList_New(count);
  int taken = 0;
  for (; list && taken < count; taken++) {
    PyObject *tensor = new_tensor_object(handles[taken]);
    if (!tensor || PyList_SetItem(list, taken, tensor) < 0) Py_CLEAR(list);
  }
  return list ? list : delete_handles(handles + taken, count - taken);
}

PyObject *end_call_with_tensor(LibraryCall *call, TFE_TensorHandle *handle) {
  return end_call(call) ? new_tensor_object(handle) : delete_handles(&handle, 1);
}

PyObject *end_call_with_list(LibraryCall *call, TFE_TensorHandle *const *handles, int count) {
  return end_call(call) ? new_tensor_list(handles, count) : delete_handles(handles, count);
}

static void hold(TensorObject *self, TFE_TensorHandle *handle, bool owns) {
  TFE_TensorHandle *former;
  BEGIN_EXCLUSIVE(self);
  former = self->owns && self->handle != handle ? self->handle : NULL;
  __atomic_store_n(&self->handle, handle, __ATOMIC_RELAXED);
  self->owns = owns;
  END_EXCLUSIVE();
  if (former) delete_handle(former);
}

static void dealloc(TensorObject *self) {
  if (self->owns && self->handle) delete_handle(self->handle);
  free_instance((PyObject *)self);
}

static PyObject *hold_address(PyObject *self, PyObject *args) {
  TFE_TensorHandle *handle;
  int owns;
  if (!PyArg_ParseTuple(args, "O&p", read_address, &handle, &owns)) return NULL;
  hold((TensorObject *)self, handle, owns);
  Py_RETURN_NONE;
}

// No other thread has `other` yet.
static PyObject *take_handle(PyObject *self, PyObject *other) {
  TFE_TensorHandle *handle;
  if (!read_handle(other, &handle)) return NULL;
  bool owns = ((TensorObject *)other)->owns;
  ((TensorObject *)other)->owns = false;
  hold((TensorObject *)self, handle, owns);
  Py_RETURN_NONE;
}

// An owner keeps the stale handle, by which an error can say where it was closed.
static PyObject *release_handle(TensorObject *self, PyObject *unused) {
  TFE_TensorHandle *owned;
  BEGIN_EXCLUSIVE(self);
  owned = self->owns ? self->handle : NULL;
  __atomic_store_n(&self->handle, owned, __ATOMIC_RELAXED);
  END_EXCLUSIVE();
  delete_handle(owned);
  Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"_hold", hold_address, METH_VARARGS, NULL},
    {"_take_handle", take_handle, METH_O, NULL},
    {"_release_handle", (PyCFunction)release_handle, METH_NOARGS, NULL},
    {0},
};

static PyMemberDef members[] = {
    {"_handle", T_ULONGLONG, offsetof(TensorObject, handle), READONLY, NULL},
    {"_is_proxy", T_BOOL, offsetof(TensorObject, is_proxy), 0, NULL},
    {"_by_integers", T_BOOL, offsetof(TensorObject, by_integers), 0, NULL},
    {0},
};

static PyType_Slot slots[] = {{Py_tp_dealloc, dealloc}, {Py_tp_methods, methods}, {Py_tp_members, members}, {0}};
static PyType_Spec spec = {"pytensor._bridge.TensorHandle", sizeof(TensorObject), 0, Py_TPFLAGS_BASETYPE, slots};

static PyObject *adopt(PyObject *module, PyObject *const *args, Py_ssize_t count) {
  TFE_TensorHandle **handles;
  if (!check_argument_count(count, 2) || !read_address(args[0], &handles)) return NULL;
  long length = PyLong_AsLong(args[1]);
  return length < 0 ? NULL : new_tensor_list(handles, length);
}

static PyObject *check_is_tensor(PyObject *module, PyObject *object) { return PyBool_FromLong(is_tensor(object)); }

// NULL if there is none.
static PyObject *proxy_within(PyObject *value, int depth) {
  if (!PyList_CheckExact(value) && !PyTuple_CheckExact(value))
    return is_tensor(value) && ((TensorObject *)value)->is_proxy ? Py_NewRef(value) : NULL;
  PyObject *proxy = NULL, *item;
  for (Py_ssize_t i = 0; depth > 0 && !proxy && (item = sequence_item(value, i)); i++) {
    proxy = proxy_within(item, depth - 1);
    Py_DECREF(item);
  }
  return proxy;
}

static PyObject *find_proxy(PyObject *module, PyObject *arguments) {
  PyObject *proxy = proxy_within(arguments, 2);
  return proxy ? proxy : Py_NewRef(Py_None);
}

static PyObject *is_live(PyObject *module, PyObject *address) {
  void *handle;
  return read_address(address, &handle) ? PyBool_FromLong(PT_HandleIsLive(handle)) : NULL;
}

static PyObject *delete_tensor(PyObject *module, PyObject *address) {
  TFE_TensorHandle *handle;
  if (!read_address(address, &handle)) return NULL;
  delete_handle(handle);
  Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    FAST_FUNCTION("adopt", adopt),
    {"is_tensor", check_is_tensor, METH_O, NULL},
    {"find_proxy", find_proxy, METH_O, NULL},
    {"is_live", is_live, METH_O, NULL},
    {"delete_tensor", delete_tensor, METH_O, NULL},
    {0},
};

bool add_tensor_handle(PyObject *module) {
  return (tensor_handle_type = add_type(module, &spec, NULL)) && PyModule_AddFunctions(module, functions) == 0;
}
