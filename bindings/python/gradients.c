// Backward passes, and accumulated gradients.
#include "bridge.h"

static bool read_item(PyObject *item, TFE_TensorHandle **handle) {
  *handle = NULL;
  if (item == Py_None) return true;
  if (!is_tensor(item)) return PyErr_Format(PyExc_TypeError, "gradients need tensors, but one is a %R", Py_TYPE(item));
  if (!(*handle = handle_of(item))) *handle = (TFE_TensorHandle *)-1;  // a closed tensor is not an absent one
  return true;
}

TFE_TensorHandle **handles_in(PyObject *list) {
  Py_ssize_t count = PyList_Size(list);
  TFE_TensorHandle **handles = count < 0 ? NULL : new_handle_array(count);
  for (Py_ssize_t i = 0; handles && i < count; i++) {
    if (read_item(PyList_GetItem(list, i), &handles[i])) continue;
    PyMem_Free(handles);
    return NULL;
  }
  return handles;
}

static bool set_class_if_sparse(PyObject *gradient) {
  if (gradient == Py_None || !PT_SelectedRows(handle_of(gradient), NULL, NULL, NULL)) return true;
  return PyObject_SetAttrString(gradient, "__class__", python.sparse_class) == 0;
}

PyObject *as_gradients(PyObject *list) {
  for (Py_ssize_t i = 0; list && i < PyList_Size(list); i++) {
    if (!set_class_if_sparse(PyList_GetItem(list, i))) Py_CLEAR(list);
  }
  return list;
}

static PyObject *tape_gradient(PyObject *module, PyObject *args) {
  PT_Tape *tape;
  PyObject *target_list, *weight_list, *source_list;
  if (!PyArg_ParseTuple(args, "O&OOO", read_address, &tape, &target_list, &weight_list, &source_list)) return NULL;
  int target_count = PyList_Size(target_list), source_count = PyList_Size(source_list);
  if (PyList_Size(weight_list) != target_count) return PyErr_Format(PyExc_ValueError, "each target needs one weight");
  TFE_TensorHandle **targets = handles_in(target_list);
  TFE_TensorHandle **weights = targets ? handles_in(weight_list) : NULL;
  TFE_TensorHandle **sources = weights ? handles_in(source_list) : NULL;
  TFE_TensorHandle **gradients = sources ? new_handle_array(source_count) : NULL;
  StateObject *state = gradients ? current_state() : NULL;
  PyObject *result = NULL;
  LibraryCall call;
  if (state && begin_call(&call)) {
    PT_TapeGradient(state->mode, tape, targets, weights, target_count, sources, gradients, source_count, call.status);
    result = as_gradients(end_call_with_list(&call, gradients, source_count));
  }
  PyMem_Free(targets);
  PyMem_Free(weights);
  PyMem_Free(sources);
  PyMem_Free(gradients);
  return state ? deliver(state, result) : NULL;
}

static int read_handle_or_none(PyObject *tensor, TFE_TensorHandle **handle) {
  *handle = NULL;
  return tensor == Py_None || read_handle(tensor, handle);
}

static PyObject *backward(PyObject *module, PyObject *args) {
  TFE_TensorHandle *target, *weight;
  int retain_graph, create_graph;
  if (!PyArg_ParseTuple(args, "O&O&pp", read_handle, &target, read_handle_or_none, &weight, &retain_graph,
                        &create_graph))
    return NULL;
  StateObject *state = current_state();
  if (!state) return NULL;
  LibraryCall call;
  if (!begin_call(&call)) return deliver(state, NULL);
  PT_Backward(state->mode, target, weight, retain_graph, create_graph, call.status);
  return deliver(state, end_call_with_tensor(&call, NULL));
}

static PyObject *grad_of(PyObject *module, PyObject *tensor) {
  TFE_TensorHandle *handle;
  LibraryCall call;
  if (!read_handle(tensor, &handle) || !begin_call(&call)) return NULL;
  PyObject *grad = end_call_with_tensor(&call, PT_Grad(handle, call.status));
  if (grad && !set_class_if_sparse(grad)) Py_CLEAR(grad);
  return grad;
}

static bool clear_grad(PyObject *tensor) {
  TFE_TensorHandle *handle;
  LibraryCall call;
  if (!read_item(tensor, &handle) || !begin_call(&call)) return false;
  PT_SetGrad(handle, NULL, call.status);
  return end_call(&call);
}

static PyObject *clear_grads(PyObject *module, PyObject *list) {
  bool ok = PyList_Size(list) >= 0;
  PyObject *tensor;
  for (Py_ssize_t i = 0; ok && (tensor = list_item(list, i)); i++) {
    ok = clear_grad(tensor);
    Py_DECREF(tensor);
  }
  return ok ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef functions[] = {
    {"tape_gradient", tape_gradient, METH_VARARGS, NULL},
    {"backward", backward, METH_VARARGS, NULL},
    {"grad_of", grad_of, METH_O, NULL},
    {"clear_grads", clear_grads, METH_O, NULL},
    {0},
};

bool add_gradients(PyObject *module) { return PyModule_AddFunctions(module, functions) == 0; }
