// The module itself, and what the Python layer registers with it.
#include "bridge.h"

Registered python;

static PyObject **registered_place(PyObject *name) {
#define MATCH(field, ...) \
  if (PyUnicode_CompareWithASCIIString(name, #field) == 0) return &python.field;
  REGISTERED(MATCH)
  BINARY_OPERATORS(MATCH)
  UNARY_OPERATORS(MATCH)
#undef MATCH
  return NULL;
}

// What is registered is never released, so a call can use it without a reference of its own.
static PyObject *register_objects(PyObject *module, PyObject *args, PyObject *objects) {
  PyObject *name, *object;
  for (Py_ssize_t position = 0; objects && PyDict_Next(objects, &position, &name, &object);) {
    PyObject **place = registered_place(name);
    if (!place) return PyErr_Format(PyExc_TypeError, "nothing is registered as %R", name);
    *place = keep_for_good(object);
  }
  Py_RETURN_NONE;
}

PyTypeObject *add_type(PyObject *module, PyType_Spec *spec, PyTypeObject *base) {
  PyTypeObject *type = (PyTypeObject *)PyType_FromSpecWithBases(spec, (PyObject *)base);
  if (type && PyModule_AddType(module, type) < 0) Py_CLEAR(type);
  return type;
}

void free_instance(PyObject *self) {
  PyTypeObject *type = Py_TYPE(self);
  ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
  Py_DECREF(type);
}

bool check_argument_count(Py_ssize_t count, Py_ssize_t least) {
  return count >= least || PyErr_Format(PyExc_TypeError, "expected %zd arguments, got %zd", least, count);
}

static PyObject *keep_object(PyObject *module, PyObject *object) {
  keep_for_good(object);
  Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"keep_for_good", keep_object, METH_O, NULL},
    {"register", (PyCFunction)(void (*)(void))register_objects, METH_VARARGS | METH_KEYWORDS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pytensor._bridge", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__bridge(void) {
  bool (*const parts[])(PyObject *) = {
      add_library_calls, add_tensor_handle, add_tensor_base, add_owners,       add_state,       add_execute,
      add_indexing,      add_gradients,     add_callbacks,   add_dlpack,       add_from_python, add_to_python,
      add_guards,        add_recording,     add_function,    add_control_flow, add_model_calls, add_lanes,
  };
  PyObject *module = PyModule_Create(&definition);
  if (module) declare_no_need_of_gil(module);
  for (size_t i = 0; module && i < sizeof parts / sizeof *parts; i++) {
    if (!parts[i](module)) Py_CLEAR(module);
  }
  return module;
}
