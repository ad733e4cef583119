// The hash by which a call finds the recordings that may suit it.
#include "function.h"

// Arguments that differ only beyond this many values share a hash, so a long list costs little.
enum { MOST_VALUES_HASHED = 128 };

typedef struct {
  uint64_t hash;
  int values_left;
} Hasher;

static void mix(Hasher *hasher, uint64_t word) {
  hasher->hash = (hasher->hash ^ word) * 0x9E3779B97F4A7C15u;
  hasher->hash ^= hasher->hash >> 32;
}

static bool mix_tensor(Hasher *hasher, PyObject *tensor) {
  PT_TensorInfo info;
  if (((TensorObject *)tensor)->is_proxy) return true;
  if (!read_info(tensor, &info)) {
    if (!PyErr_ExceptionMatches(PyExc_Exception)) return false;
    PyErr_Clear();  // the body reports it, if it uses the tensor
    return true;
  }
  mix(hasher,
      info.dtype << 2 | info.stop_gradient << 1 | (info.num_dims == 0 && ((TensorObject *)tensor)->by_integers));
  for (int i = 0; i < info.num_dims; i++) mix(hasher, info.dims[i]);
  return true;
}

static bool mix_hash_of(Hasher *hasher, PyObject *value) {
  Py_hash_t hash = value ? PyObject_Hash(value) : -1;
  mix(hasher, hash);
  return hash != -1;
}

static bool compares_by_identity(PyTypeObject *type) {
  return PyType_GetSlot(type, Py_tp_richcompare) == PyType_GetSlot(&PyBaseObject_Type, Py_tp_richcompare);
}

static bool mix_value(Hasher *hasher, PyObject *value);

static bool mix_sequence(Hasher *hasher, PyObject *sequence) {
  mix(hasher, Py_SIZE(sequence));
  bool ok = true;
  PyObject *item;
  for (Py_ssize_t i = 0; ok && hasher->values_left > 0 && (item = sequence_item(sequence, i)); i++) {
    ok = mix_value(hasher, item);
    Py_DECREF(item);
  }
  return ok;
}

static bool mix_dict(Hasher *hasher, PyObject *dict) {
  bool ok = true;
  PyObject *key, *item;
  for (Py_ssize_t position = 0; ok && hasher->values_left > 0 && dict_next(dict, &position, &key, &item);) {
    ok = (!PyUnicode_CheckExact(key) || mix_hash_of(hasher, key)) && mix_value(hasher, item);
    Py_DECREF(key);
    Py_DECREF(item);
  }
  return ok;
}

static bool mix_value(Hasher *hasher, PyObject *value) {
  PyTypeObject *type = Py_TYPE(value);
  hasher->values_left--;
  mix(hasher, (uintptr_t)type);
  if (is_tensor(value)) return mix_tensor(hasher, value);
  if (type == &PyLong_Type || type == &PyBool_Type || type == &PyUnicode_Type) return mix_hash_of(hasher, value);
  if (PyTuple_Check(value) || PyList_Check(value)) return mix_sequence(hasher, value);
  if (PyDict_Check(value)) return mix_dict(hasher, value);
  if ((PyObject *)type == python.array_class) {
    PyObject *shape = PyObject_GetAttrString(value, "shape");
    bool ok = mix_hash_of(hasher, shape);
    Py_XDECREF(shape);
    return ok;
  }
  uint64_t word = compares_by_identity(type) ? (uintptr_t)value : 0;
  if (PyFloat_Check(value)) memcpy(&word, &(double){PyFloat_AsDouble(value)}, sizeof word);
  mix(hasher, word);
  return true;
}

bool hash_signature(PyObject *args, PyObject *kwargs, uint64_t *hash) {
  Hasher hasher = {*hash, MOST_VALUES_HASHED};
  bool ok = mix_sequence(&hasher, args) && (!kwargs || mix_dict(&hasher, kwargs));
  *hash = hasher.hash;
  return ok;
}
