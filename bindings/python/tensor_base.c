// The base of Tensor: what describes it, and slots that try an op and otherwise leave the work to Python.
#include "bridge.h"

PyTypeObject *tensor_base_type;

bool read_info(PyObject *tensor, PT_TensorInfo *info) {
  LibraryCall call;
  if (!begin_call(&call)) return false;
  PT_TensorHandleInfo(handle_of(tensor), info, call.status);
  return end_call(&call);
}

static PyObject *get_dtype(PyObject *self, void *unused) {
  PT_TensorInfo info;
  PyObject *code = read_info(self, &info) ? PyLong_FromLong(info.dtype) : NULL;
  PyObject *dtype = code ? PyObject_GetItem(python.dtypes, code) : NULL;
  Py_XDECREF(code);
  return dtype;
}

static PyObject *get_ndim(PyObject *self, void *unused) {
  PT_TensorInfo info;
  return read_info(self, &info) ? PyLong_FromLong(info.num_dims) : NULL;
}

static PyObject *get_shape(PyObject *self, void *unused) {
  PT_TensorInfo info;
  PyObject *shape = read_info(self, &info) ? PyTuple_New(info.num_dims) : NULL;
  for (int i = 0; shape && i < info.num_dims; i++) {
    PyObject *dim = info.dims[i] < 0 ? Py_NewRef(Py_None) : PyLong_FromLongLong(info.dims[i]);
    if (!dim || PyTuple_SetItem(shape, i, dim) < 0) Py_CLEAR(shape);
  }
  return shape;
}

static PyObject *get_device(PyObject *self, void *unused) {
  LibraryCall call;
  if (!begin_call(&call)) return NULL;
  const char *name = TFE_TensorHandleDeviceName(handle_of(self), call.status);
  return end_call(&call) ? PyUnicode_DecodeUTF8(name, strlen(name), "replace") : NULL;
}

static PyObject *get_is_followed(PyObject *self, void *unused) {
  PT_TensorInfo info;
  return read_info(self, &info) ? PyBool_FromLong(!info.stop_gradient) : NULL;
}

// A proxy overrides these.
static PyObject *shape_name, *dtype_name;

static Py_ssize_t length(PyObject *self) {
  PyObject *shape = PyObject_GetAttr(self, shape_name);
  if (!shape) return -1;
  Py_ssize_t rank = PyTuple_Size(shape);
  if (rank == 0) PyErr_SetString(PyExc_TypeError, "a 0-d tensor has no length, and cannot be iterated over");
  Py_ssize_t size = rank > 0 ? PyNumber_AsSsize_t(PyTuple_GetItem(shape, 0), PyExc_OverflowError) : -1;
  Py_DECREF(shape);
  return size;
}

static PyObject *operate(PyObject *op, PyObject *left, PyObject *right) {
  return run_op(op, (PyObject *[]){left, right}, 2, python.operate_otherwise);
}

#define BINARY_FUNCTIONS(name, slot)                                                              \
  static PyObject *binary_##name(PyObject *x, PyObject *y) { return operate(python.name, x, y); } \
  static PyObject *in_place_##name(PyObject *x, PyObject *y) { return run_update(python.name, x, y); }
#define UNARY_FUNCTION(name, slot) \
  static PyObject *unary_##name(PyObject *x) { return run_op(python.name, &x, 1, python.execute_otherwise); }
BINARY_OPERATORS(BINARY_FUNCTIONS)
UNARY_OPERATORS(UNARY_FUNCTION)

static PyObject *power(PyObject *x, PyObject *y, PyObject *modulus) {
  return modulus == Py_None ? operate(python.pow, x, y) : Py_NewRef(Py_NotImplemented);
}

static PyObject *in_place_power(PyObject *x, PyObject *y, PyObject *modulus) { return run_update(python.pow, x, y); }

static PyObject *compare(PyObject *x, PyObject *y, int comparison) {
  PyObject *ops[] = {[Py_LT] = python.lt, [Py_LE] = python.le, [Py_EQ] = python.eq,
                     [Py_NE] = python.ne, [Py_GT] = python.gt, [Py_GE] = python.ge};
  return operate(ops[comparison], x, y);
}

// A method that runs an op on integers, which are in a tuple or given one by one. Anything else goes to
// `otherwise(self, args, **kwargs)`.
static PyObject *run_on_integers(PyObject *op, PyObject *otherwise, PyObject *self, PyObject *args, PyObject *kwargs) {
  PyObject *first = !kwargs && Py_SIZE(args) > 0 ? PyTuple_GetItem(args, 0) : Py_None;
  PyObject *integers = PyLong_CheckExact(first) ? args : PyTuple_CheckExact(first) && Py_SIZE(args) == 1 ? first : NULL;
  if (integers) return run_op(op, (PyObject *[]){self, integers}, 2, python.execute_otherwise);
  PyObject *arguments = PyTuple_Pack(2, self, args);
  PyObject *result = arguments ? PyObject_Call(otherwise, arguments, kwargs) : NULL;
  Py_XDECREF(arguments);
  return result;
}

static PyObject *reshape(PyObject *self, PyObject *args, PyObject *kwargs) {
  return run_on_integers(python.reshape, python.reshape_otherwise, self, args, kwargs);
}

static PyObject *transpose(PyObject *self, PyObject *args, PyObject *kwargs) {
  return run_on_integers(python.transpose, python.transpose_otherwise, self, args, kwargs);
}

#define METHOD(name, parameters, doc)                                      \
  {#name, (PyCFunction)(void (*)(void))name, METH_VARARGS | METH_KEYWORDS, \
   #name "($self, /, " parameters ")\n--\n\n" doc}

static PyMethodDef methods[] = {
    METHOD(reshape, "*shape, copy=None", "``pt.reshape``. The dimensions may be given one by one."),
    METHOD(transpose, "*axes", "``pt.transpose``. The axes may be given one by one."),
    {0},
};

static PyGetSetDef properties[] = {
    {"dtype", get_dtype, NULL, "The type of the elements.", NULL},
    {"ndim", get_ndim, NULL, "The number of dimensions.", NULL},
    {"shape", get_shape, NULL, "The size of each dimension.", NULL},
    {"device", get_device, NULL, "The full name of its device.", NULL},
    {"_is_followed", get_is_followed, NULL, NULL, NULL},
    {0},
};

#define BINARY_SLOTS(name, slot) {Py_nb_##slot, binary_##name}, {Py_nb_inplace_##slot, in_place_##name},
#define UNARY_SLOT(name, slot) {Py_nb_##slot, unary_##name},

static PyType_Slot slots[] = {
    {Py_tp_getset, properties},
    {Py_tp_methods, methods},
    {Py_tp_richcompare, compare},
    {Py_tp_iter, tensor_iterate},
    {Py_mp_subscript, tensor_subscript},
    {Py_mp_ass_subscript, tensor_assign_subscript},
    {Py_sq_item, tensor_item},
    {Py_sq_length, length},
    {Py_nb_power, power},
    {Py_nb_inplace_power, in_place_power},
    BINARY_OPERATORS(BINARY_SLOTS) UNARY_OPERATORS(UNARY_SLOT){0},
};
static PyType_Spec spec = {"pytensor._bridge.TensorBase", sizeof(TensorObject), 0, Py_TPFLAGS_BASETYPE, slots};

static PyObject *type_of_operand(PyObject *operand) {
  if (is_tensor(operand)) return PyObject_GetAttr(operand, dtype_name);
  int overflowed = 0;
  if (PyLong_CheckExact(operand)) PyLong_AsLongLongAndOverflow(operand, &overflowed);
  return Py_NewRef((PyObject *)(overflowed ? &PyBaseObject_Type : Py_TYPE(operand)));
}

static PyObject *operand_types(PyObject *module, PyObject *operands) {
  Py_ssize_t count = PyTuple_Size(operands);
  PyObject *types = count < 0 ? NULL : PyTuple_New(count);
  for (Py_ssize_t i = 0; types && i < count; i++) {
    PyObject *type = type_of_operand(PyTuple_GetItem(operands, i));
    if (!type || PyTuple_SetItem(types, i, type) < 0) Py_CLEAR(types);
  }
  return types;
}

static PyMethodDef functions[] = {{"operand_types", operand_types, METH_O, NULL}, {0}};

bool add_tensor_base(PyObject *module) {
  return (shape_name = PyUnicode_InternFromString("shape")) && (dtype_name = PyUnicode_InternFromString("dtype")) &&
         PyModule_AddFunctions(module, functions) == 0 &&
         (tensor_base_type = add_type(module, &spec, tensor_handle_type));
}
