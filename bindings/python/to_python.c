// Elements as Python objects. The rarer dtypes give None, and are left to NumPy.
#include "bridge.h"

// The element at `*cursor`, which moves on to the next.
static inline PyObject *take_element(TF_DataType dtype, const char **cursor) {
#define TAKE(Type) (*(Type *)memcpy(&(Type){0}, (*cursor += sizeof(Type)) - sizeof(Type), sizeof(Type)))
  switch (dtype) {
    case TF_FLOAT: return PyFloat_FromDouble(TAKE(float));
    case TF_DOUBLE: return PyFloat_FromDouble(TAKE(double));
    case TF_BOOL: return PyBool_FromLong(TAKE(uint8_t));
    case TF_INT8: return PyLong_FromLong(TAKE(int8_t));
    case TF_INT16: return PyLong_FromLong(TAKE(int16_t));
    case TF_INT32: return PyLong_FromLong(TAKE(int32_t));
    case TF_INT64: return PyLong_FromLongLong(TAKE(int64_t));
    case TF_UINT8: return PyLong_FromLong(TAKE(uint8_t));
    case TF_STRING: {
      const TF_TString *cell = (const TF_TString *)*cursor;
      *cursor += sizeof *cell;
      return PyBytes_FromStringAndSize(TF_TString_GetDataPointer(cell), TF_TString_GetSize(cell));
    }
    default: return NULL;
  }
#undef TAKE
}

// The dtypes of take_element.
#define COMMON_DTYPES                                                                                             \
  (1 << TF_FLOAT | 1 << TF_DOUBLE | 1 << TF_BOOL | 1 << TF_INT8 | 1 << TF_INT16 | 1 << TF_INT32 | 1 << TF_INT64 | \
   1 << TF_UINT8 | 1 << TF_STRING)

static PyObject *take_list(TF_DataType dtype, const int64_t *dims, int rank, const char **cursor) {
  PyObject *list = PyList_New(dims[0]);
  for (int64_t i = 0; list && i < dims[0]; i++) {
    PyObject *item = rank == 1 ? take_element(dtype, cursor) : take_list(dtype, dims + 1, rank - 1, cursor);
    if (!item || PyList_SetItem(list, i, item) < 0) Py_CLEAR(list);
  }
  return list;
}

typedef enum { AS_ITEM, AS_NESTED_LISTS, AS_FLAT_LIST } Nesting;

static bool is_readable(const PT_TensorInfo *info, Nesting nesting) {
  return COMMON_DTYPES >> info->dtype & 1 && (nesting != AS_ITEM || info->num_elements == 1);
}

static PyObject *take_all(const PT_TensorInfo *info, Nesting nesting, const char *cursor) {
  if (!is_readable(info, nesting)) Py_RETURN_NONE;
  if (nesting == AS_FLAT_LIST) return take_list(info->dtype, &info->num_elements, 1, &cursor);
  if (nesting == AS_ITEM || info->num_dims == 0) return take_element(info->dtype, &cursor);
  return take_list(info->dtype, info->dims, info->num_dims, &cursor);
}

static PyObject *read_elements(PyObject *tensor, Nesting nesting) {
  TFE_TensorHandle *handle, *snapshot = NULL;
  PT_TensorInfo info;
  if (!read_handle(tensor, &handle) || !read_info(tensor, &info)) return NULL;
  if (!is_readable(&info, nesting)) Py_RETURN_NONE;
  LibraryCall call;
  if (!begin_call(&call)) return NULL;
  int64_t few[32];
  const void *data = few;
  if (info.num_elements >= 0 && info.num_elements <= 32 && info.dtype != TF_STRING) {
    PT_TensorHandleRead(handle, few, info.num_elements * TF_DataTypeSize(info.dtype), call.status);
  } else if ((snapshot = PT_TensorHandleSnapshot(handle, &data, call.status))) {
    PT_TensorHandleInfo(snapshot, &info, call.status);  // a variable may have changed shape
  }
  PyObject *result = end_call(&call) ? take_all(&info, nesting, data) : NULL;
  if (snapshot) delete_handle(snapshot);
  return result;
}

static PyObject *read_item(PyObject *module, PyObject *tensor) { return read_elements(tensor, AS_ITEM); }

static PyObject *read_lists(PyObject *module, PyObject *tensor) { return read_elements(tensor, AS_NESTED_LISTS); }

static PyObject *read_flat(PyObject *module, PyObject *tensor) { return read_elements(tensor, AS_FLAT_LIST); }

static PyMethodDef functions[] = {
    {"read_item", read_item, METH_O, NULL},
    {"read_lists", read_lists, METH_O, NULL},
    {"read_flat", read_flat, METH_O, NULL},
    {0},
};

bool add_to_python(PyObject *module) { return PyModule_AddFunctions(module, functions) == 0; }
