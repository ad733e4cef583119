// Indexing by ints, slices, Nones and ellipses, and iteration. Any other key goes to Python.
#include "bridge.h"
// Python.h comes first.
#include <stdatomic.h>

// What precedes the words of a literal vector.
enum { VECTOR_HEADER = 2, WORDS_PER_ITEM = 3 };

static PyObject *index_by(PyObject *self, const int64_t *spec, int item_count, bool by_integers) {
  StateObject *state = current_state();
  if (!state) return NULL;
  LibraryCall call;
  if (!begin_call(&call)) return deliver(state, NULL);
  PyObject *result = end_call_with_tensor(&call, PT_Index(state->mode, handle_of(self), spec, item_count, call.status));
  if (result) ((TensorObject *)result)->by_integers = by_integers;
  return deliver(state, result);
}

PyObject *tensor_subscript(PyObject *self, PyObject *key) {
  Operands spec;
  operands_init(&spec);
  bool by_integers, is_basic = !((TensorObject *)self)->is_proxy && push_key(&spec, key, &by_integers);
  int item_count = (spec.count - VECTOR_HEADER) / WORDS_PER_ITEM;
  PyObject *result = is_basic ? index_by(self, spec.words + VECTOR_HEADER, item_count, by_integers) : NULL;
  operands_free(&spec);
  if (result || PyErr_Occurred()) return result;
  return PyObject_CallFunctionObjArgs(python.get_item_otherwise, self, key, NULL);
}

PyObject *tensor_item(PyObject *self, Py_ssize_t index) {
  if (((TensorObject *)self)->is_proxy) return PyObject_CallFunction(python.get_item_otherwise, "On", self, index);
  return index_by(self, (int64_t[WORDS_PER_ITEM]){index}, 1, true);
}

// A write to a copied element would be lost without a word.
static bool check_is_no_copy(PyObject *self) {
  PT_TensorInfo info;
  if (!((TensorObject *)self)->by_integers || ((TensorObject *)self)->is_proxy) return true;
  if (!read_info(self, &info)) return false;
  return info.num_dims > 0 ||
         PyErr_Format(PyExc_TypeError,
                      "an integer for every axis gives a copy of the element, so a write to it would be lost: assign "
                      "to x[i, j], or take the view x[i, j, ...]");
}

int tensor_assign_subscript(PyObject *self, PyObject *key, PyObject *value) {
  if (!value) PyErr_SetString(PyExc_TypeError, "a tensor's elements cannot be deleted");
  if (!value || !check_is_no_copy(self)) return -1;
  Operands operands;
  operands_init(&operands);
  bool by_integers;
  bool is_basic =
      push_operand(&operands, self) && push_key(&operands, key, &by_integers) && push_operand(&operands, value);
  PyObject *done = is_basic ? try_op(python.setitem, &operands, 0, CURES_ARGUMENTS) : NULL;
  operands_free(&operands);
  if (!done && !PyErr_Occurred())
    done = PyObject_CallFunctionObjArgs(python.set_item_otherwise, self, key, value, NULL);
  Py_XDECREF(done);
  return done ? 0 : -1;
}

typedef struct {
  PyObject ob_base;
  PyObject *tensor;
  Py_ssize_t length;
  _Atomic Py_ssize_t position;
} Iterator;

static PyTypeObject *iterator_type;

PyObject *tensor_iterate(PyObject *self) {
  Py_ssize_t length = PyObject_Size(self);
  Iterator *iterator = length < 0 ? NULL : (Iterator *)PyType_GenericAlloc(iterator_type, 0);
  if (!iterator) return NULL;
  iterator->tensor = Py_NewRef(self);
  iterator->length = length;
  return (PyObject *)iterator;
}

static PyObject *next_item(Iterator *self) {
  Py_ssize_t position = atomic_fetch_add_explicit(&self->position, 1, memory_order_relaxed);
  return position < self->length ? tensor_item(self->tensor, position) : NULL;
}

static int traverse_iterator(Iterator *self, visitproc visit, void *arg) {
  Py_VISIT(Py_TYPE((PyObject *)self));
  Py_VISIT(self->tensor);
  return 0;
}

static void dealloc_iterator(Iterator *self) {
  PyObject_GC_UnTrack(self);
  Py_DECREF(self->tensor);
  free_instance((PyObject *)self);
}

static PyType_Slot iterator_slots[] = {
    {Py_tp_iter, PyObject_SelfIter},
    {Py_tp_iternext, next_item},
    {Py_tp_traverse, traverse_iterator},
    {Py_tp_dealloc, dealloc_iterator},
    {0},
};
static PyType_Spec iterator_spec = {"pytensor._bridge.TensorIterator", sizeof(Iterator), 0,
                                    Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION, iterator_slots};

static PyObject *index_spec(PyObject *module, PyObject *key) {
  Operands operands;
  operands_init(&operands);
  bool by_integers;
  PyObject *spec = push_key(&operands, key, &by_integers) ? PyTuple_New(operands.count - VECTOR_HEADER) : NULL;
  for (Py_ssize_t i = VECTOR_HEADER; spec && i < operands.count; i++) {
    PyObject *word = PyLong_FromLongLong(operands.words[i]);
    if (!word || PyTuple_SetItem(spec, i - VECTOR_HEADER, word) < 0) Py_CLEAR(spec);
  }
  operands_free(&operands);
  return spec || PyErr_Occurred() ? spec : Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {{"index_spec", index_spec, METH_O, NULL}, {0}};

bool add_indexing(PyObject *module) {
  return (iterator_type = add_type(module, &iterator_spec, NULL)) && PyModule_AddFunctions(module, functions) == 0;
}
