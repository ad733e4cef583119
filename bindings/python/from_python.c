// Tensors from memory, from strings, and from the commonest sources: nested Python numbers and dense NumPy arrays.
#include "bridge.h"

static PyObject *new_tensor(TF_DataType dtype, const int64_t *dims, int rank, const void *data, size_t bytes) {
  StateObject *state = current_state();
  if (!state) return NULL;
  LibraryCall call;
  if (!begin_call(&call)) return deliver(state, NULL);
  TFE_TensorHandle *handle = PT_NewTensorHandle(state->mode, dtype, dims, rank, data, bytes, call.status);
  return deliver(state, end_call_with_tensor(&call, handle));
}

enum { HAS_BOOL = 1, HAS_INT = 2, HAS_FLOAT = 4, HAS_OTHER = 8 };

static inline Py_ssize_t row_length(PyObject *row) {
  return PyList_CheckExact(row) || PyTuple_CheckExact(row) ? Py_SIZE(row) : -1;
}

static inline int leaf_kind(PyObject *leaf) {
  return PyFloat_CheckExact(leaf)  ? HAS_FLOAT
         : PyLong_CheckExact(leaf) ? HAS_INT
         : PyBool_Check(leaf)      ? HAS_BOOL
                                   : HAS_OTHER;
}

// False if the number does not fit.
static inline bool put_number(PyObject *number, TF_DataType dtype, char **cursor) {
#define PUT(Type, value) (((Type *)(*cursor += sizeof(Type)))[-1] = (value))
  int overflowed = 0;
  if (PyFloat_CheckExact(number)) {
    double real = PyFloat_AsDouble(number);
    dtype == TF_FLOAT ? PUT(float, real) : PUT(double, real);
    return true;
  }
  int64_t integer = PyLong_AsLongLongAndOverflow(number, &overflowed);
  if (dtype == TF_INT64) PUT(int64_t, integer);
  if (dtype == TF_INT32) overflowed |= PUT(int32_t, integer) != integer;
  if (dtype == TF_FLOAT) PUT(float, integer);
  if (dtype == TF_DOUBLE) PUT(double, integer);
  if (dtype == TF_BOOL) PUT(bool, integer);
  return !overflowed;
#undef PUT
}

static int kinds_held_by(TF_DataType dtype) {
  if (dtype == TF_FLOAT || dtype == TF_DOUBLE) return HAS_BOOL | HAS_INT | HAS_FLOAT;
  return dtype == TF_INT64 || dtype == TF_INT32 ? HAS_BOOL | HAS_INT : dtype == TF_BOOL ? HAS_BOOL : 0;
}

// Zero, or else the kind of the leaf, if `dtype` cannot hold it.
static inline int put_leaf(PyObject *leaf, TF_DataType dtype, char **cursor) {
  int misfit = leaf_kind(leaf) & ~kinds_held_by(dtype);
  return misfit ? misfit : put_number(leaf, dtype, cursor) ? 0 : HAS_OTHER;
}

// The same for the first such leaf under `value`. Nesting that departs from `dims` counts as HAS_OTHER.
static int put_numbers(PyObject *value, const int64_t *dims, int rank, TF_DataType dtype, char **cursor) {
  if (rank == 0) return put_leaf(value, dtype, cursor);
  int misfit = row_length(value) == dims[0] ? 0 : HAS_OTHER;
  for (int64_t i = 0; !misfit && i < dims[0]; i++) {
    PyObject *item = sequence_item(value, i);
    if (!item) return HAS_OTHER;
    misfit = rank == 1 ? put_leaf(item, dtype, cursor) : put_numbers(item, dims + 1, rank - 1, dtype, cursor);
    Py_DECREF(item);
  }
  return misfit;
}

static PyObject *code_name, *dtype_name;

// Zero, with an exception, for what is no DType.
static TF_DataType code_of(PyObject *dtype) {
  PyObject *code = dtype ? PyObject_GetAttr(dtype, code_name) : NULL;
  TF_DataType value = code ? PyLong_AsLong(code) : 0;
  Py_XDECREF(code);
  return value;
}

static TF_DataType default_dtype(int kind) {
  if (kind != HAS_FLOAT) return kind == HAS_INT ? TF_INT64 : TF_BOOL;
  PyObject *dtype = dict_item(python.default_dtypes, (PyObject *)&PyFloat_Type);
  TF_DataType code = code_of(dtype);
  Py_XDECREF(dtype);
  return code;
}

// The lengths of the first row at each depth, and the kind of the leaf below them. Gives the rank.
static int follow_first_items(PyObject *value, int64_t *dims, int *kind) {
  int rank = 0;
  Py_INCREF(value);
  for (PyObject *first; rank < PT_MAX_RANK && (dims[rank] = row_length(value)) > 0 && (first = sequence_item(value, 0));
       rank++) {
    Py_DECREF(value);
    value = first;
  }
  *kind = leaf_kind(value);
  Py_DECREF(value);
  return rank;
}

// Unless a dtype is wanted, it tries that of the first leaf, and starts again at each leaf of a wider kind.
static PyObject *from_numbers(PyObject *value, TF_DataType wanted) {
  int64_t dims[PT_MAX_RANK], count = 1, few[64];
  int kind, rank = follow_first_items(value, dims, &kind);
  for (int i = 0; i < rank; i++) {
    if (__builtin_mul_overflow(count, dims[i], &count) || count > PT_MAX_ELEMENTS) Py_RETURN_NONE;
  }
  char *data = count <= 64 ? (char *)few : malloc(count * sizeof *few), *cursor;
  if (!data) Py_RETURN_NONE;
  TF_DataType dtype;
  int misfit = kind;
  do {
    kind = misfit, cursor = data;
    dtype = wanted ? wanted : default_dtype(kind);
    misfit = put_numbers(value, dims, rank, dtype, &cursor);
  } while (!wanted && misfit > kind && misfit != HAS_OTHER);
  PyObject *result = misfit ? Py_NewRef(Py_None) : new_tensor(dtype, dims, rank, data, cursor - data);
  if (data != (char *)few) free(data);
  return result;
}

// NumPy's array interface, since the stable ABI has no buffer protocol before Python 3.11.
typedef struct {
  int two, rank;
  char kind;
  int item_size, flags;
  Py_intptr_t *shape, *strides;
  void *data;
} ArrayInterface;

enum { C_CONTIGUOUS = 0x1, NOT_SWAPPED = 0x200 };
static PyObject *array_struct_name;

// Zero for any other kind. NumPy's bools need a conversion, since any nonzero byte is true.
static TF_DataType dtype_of(const ArrayInterface *array) {
  static const struct {
    char kind, size;
    TF_DataType dtype;
  } dtypes[] = {
      {'f', 4, TF_FLOAT},  {'f', 8, TF_DOUBLE},    {'i', 8, TF_INT64},       {'i', 4, TF_INT32},  {'u', 1, TF_UINT8},
      {'f', 2, TF_HALF},   {'i', 2, TF_INT16},     {'i', 1, TF_INT8},        {'u', 2, TF_UINT16}, {'u', 4, TF_UINT32},
      {'u', 8, TF_UINT64}, {'c', 8, TF_COMPLEX64}, {'c', 16, TF_COMPLEX128},
  };
  for (size_t i = 0; i < sizeof dtypes / sizeof *dtypes; i++) {
    if (dtypes[i].kind == array->kind && dtypes[i].size == array->item_size) return dtypes[i].dtype;
  }
  return 0;
}

static bool describe_array(const ArrayInterface *array, TF_DataType wanted, DenseArray *dense) {
  dense->dtype = dtype_of(array), dense->rank = array->rank, dense->data = array->data, dense->bytes = array->item_size;
  bool is_dense = array->flags & C_CONTIGUOUS && array->flags & NOT_SWAPPED;
  if (!dense->dtype || (wanted && wanted != dense->dtype) || !is_dense || array->rank > PT_MAX_RANK) return false;
  for (int i = 0; i < array->rank; i++) dense->bytes *= dense->dims[i] = array->shape[i];
  return true;
}

bool read_array(PyObject *array, TF_DataType dtype, DenseArray *dense) {
  PyObject *capsule = PyObject_GetAttr(array, array_struct_name);
  const ArrayInterface *interface = capsule ? PyCapsule_GetPointer(capsule, NULL) : NULL;
  bool suits = interface && describe_array(interface, dtype, dense);
  Py_XDECREF(capsule);
  return suits;
}

PyObject *from_array(PyObject *array, TF_DataType dtype) {
  DenseArray dense;
  if (!read_array(array, dtype, &dense)) return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
  PyObject *result = new_tensor(dense.dtype, dense.dims, dense.rank, dense.data, dense.bytes);
  return result ? recorded_array(array, result) : NULL;
}

// None where Python has to convert it. A `dtype` of zero leaves the choice to the value.
static PyObject *try_to_convert(PyObject *value, TF_DataType dtype, bool copies) {
  if ((PyObject *)Py_TYPE(value) == python.array_class) return from_array(value, dtype);
  if (row_length(value) >= 0 || leaf_kind(value) != HAS_OTHER) return from_numbers(value, dtype);
  bool is_ready = !copies && is_tensor(value) && (!dtype || TFE_TensorHandleDataType(handle_of(value)) == dtype);
  return Py_NewRef(is_ready ? value : Py_None);
}

static PyObject *convert_or_none(PyObject *module, PyObject *args) {
  PyObject *value;
  int dtype;
  return PyArg_ParseTuple(args, "Oi", &value, &dtype) ? try_to_convert(value, dtype, true) : NULL;
}

static PyObject *forward(PyObject *function, PyObject *const *args, Py_ssize_t count, PyObject *names) {
  PyObject *positional = PyTuple_New(count), *named = positional && names ? PyDict_New() : NULL;
  bool ok = positional && (named || !names);
  for (Py_ssize_t i = 0; ok && i < count; i++) PyTuple_SetItem(positional, i, Py_NewRef(args[i]));
  for (Py_ssize_t i = 0; ok && names && i < Py_SIZE(names); i++)
    ok = PyDict_SetItem(named, PyTuple_GetItem(names, i), args[count + i]) == 0;
  PyObject *result = ok ? PyObject_Call(function, positional, named) : NULL;
  Py_XDECREF(positional);
  Py_XDECREF(named);
  return result;
}

// `asarray` or `array`. It tries a call that gives just a value, and perhaps a dtype.
static PyObject *convert(PyObject *const *args, Py_ssize_t count, PyObject *names, bool copies) {
  Py_ssize_t total = count + (names ? Py_SIZE(names) : 0);
  PyObject *dtype = total == 2 ? args[1] : Py_None;
  bool is_simple = count > 0 && total <= 2 && (total == count || PyTuple_GetItem(names, 0) == dtype_name) &&
                   (dtype == Py_None || (PyObject *)Py_TYPE(dtype) == python.dtype_class);
  if (is_simple) {
    PyObject *tensor = try_to_convert(args[0], dtype == Py_None ? 0 : code_of(dtype), copies);
    if (tensor != Py_None) return tensor;
    Py_DECREF(tensor);
  }
  return forward(copies ? python.array : python.asarray, args, count, names);
}

static PyObject *asarray(PyObject *module, PyObject *const *args, Py_ssize_t count, PyObject *names) {
  return convert(args, count, names, false);
}

static PyObject *array(PyObject *module, PyObject *const *args, Py_ssize_t count, PyObject *names) {
  return convert(args, count, names, true);
}

static PyObject *new_converter(PyObject *module, PyObject *args) {
  static PyMethodDef converters[] = {
      {"asarray", (PyCFunction)(void (*)(void))asarray, METH_FASTCALL | METH_KEYWORDS, NULL},
      {"array", (PyCFunction)(void (*)(void))array, METH_FASTCALL | METH_KEYWORDS, NULL},
  };
  const char *name, *doc;
  PyObject *module_name;
  if (!PyArg_ParseTuple(args, "ssO", &name, &doc, &module_name)) return NULL;
  PyMethodDef *converter = &converters[strcmp(name, "array") == 0];
  if (!(converter->ml_doc = strdup(doc))) return PyErr_NoMemory();
  PyObject *function = PyCFunction_NewEx(converter, module, module_name);
  return function ? keep_for_good(function) : NULL;
}

// The library refuses a rank above its limit, so the dimensions beyond that are not read.
typedef struct {
  int64_t dims[PT_MAX_RANK];
  int rank;
} Shape;

static int read_shape(PyObject *tuple, Shape *shape) {
  shape->rank = PyTuple_Size(tuple);
  for (int i = 0; i < shape->rank && i < PT_MAX_RANK && !PyErr_Occurred(); i++)
    shape->dims[i] = PyLong_AsLongLong(PyTuple_GetItem(tuple, i));
  return !PyErr_Occurred();
}

static int read_memory(PyObject *source, void **data) {
  if (!PyBytes_Check(source)) return read_address(source, data);
  *data = PyBytes_AsString(source);
  return true;
}

static PyObject *from_memory(PyObject *module, PyObject *args) {
  int dtype;
  Shape shape;
  void *data;
  Py_ssize_t bytes;
  if (!PyArg_ParseTuple(args, "iO&O&n", &dtype, read_shape, &shape, read_memory, &data, &bytes)) return NULL;
  return new_tensor(dtype, shape.dims, shape.rank, data, bytes);
}

static PyObject *from_strings(PyObject *module, PyObject *args) {
  Shape shape;
  PyObject *tuple;
  if (!PyArg_ParseTuple(args, "O&O!", read_shape, &shape, &PyTuple_Type, &tuple)) return NULL;
  Py_ssize_t count = PyTuple_Size(tuple), size;
  TF_TString *views = malloc((count + 1) * sizeof *views);
  if (!views) return PyErr_NoMemory();
  bool ok = true;
  for (Py_ssize_t i = 0; ok && i < count; i++) {
    PyObject *item = PyTuple_GetItem(tuple, i);
    char *bytes;
    ok = PyUnicode_Check(item) ? (bytes = (char *)PyUnicode_AsUTF8AndSize(item, &size)) != NULL
                               : PyBytes_AsStringAndSize(item, &bytes, &size) == 0;
    TF_TString_Init(&views[i]);
    if (ok) TF_TString_AssignView(&views[i], bytes, size);
  }
  PyObject *result = ok ? new_tensor(TF_STRING, shape.dims, shape.rank, views, count * sizeof *views) : NULL;
  free(views);
  return result;
}

static PyMethodDef functions[] = {
    {"try_to_convert", convert_or_none, METH_VARARGS, NULL},
    {"new_converter", new_converter, METH_VARARGS, NULL},
    {"from_memory", from_memory, METH_VARARGS, NULL},
    {"from_strings", from_strings, METH_VARARGS, NULL},
    {0},
};

bool add_from_python(PyObject *module) {
  return (array_struct_name = PyUnicode_InternFromString("__array_struct__")) &&
         (code_name = PyUnicode_InternFromString("code")) && (dtype_name = PyUnicode_InternFromString("dtype")) &&
         PyModule_AddFunctions(module, functions) == 0;
}
