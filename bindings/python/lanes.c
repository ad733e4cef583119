// A callable that gives each lane of threads a callable of its own. Without the GIL, threads that share a cache take
// turns at its lock, and at the reference count of each thing in it.
#include "bridge.h"

typedef struct {
  PyObject ob_base;
  PyObject *callables;  // a tuple
} Lanes;

static PyObject *call_in_lane(Lanes *self, PyObject *args, PyObject *kwargs) {
  static _Atomic size_t threads_seen;
  static _Thread_local size_t number;
  if (!number) number = ++threads_seen;
  return PyObject_Call(PyTuple_GetItem(self->callables, number % Py_SIZE(self->callables)), args, kwargs);
}

// It is never freed, and so the collector need not see into it.
static PyObject *new_lanes(PyTypeObject *type, PyObject *callables, PyObject *kwargs) {
  Lanes *self = check_argument_count(Py_SIZE(callables), 1) ? (Lanes *)PyType_GenericAlloc(type, 0) : NULL;
  if (!self) return NULL;
  self->callables = Py_NewRef(callables);
  return keep_for_good((PyObject *)self);
}

static PyType_Slot slots[] = {{Py_tp_new, new_lanes}, {Py_tp_call, call_in_lane}, {0}};
static PyType_Spec spec = {"pytensor._bridge.Lanes", sizeof(Lanes), 0, 0, slots};

bool add_lanes(PyObject *module) { return add_type(module, &spec, NULL); }
