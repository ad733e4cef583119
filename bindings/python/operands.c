// Python's values as the operands of PT_Execute.
#include "bridge.h"

static bool grow(Operands *operands, Py_ssize_t capacity) {
  int64_t *words = capacity <= INT32_MAX ? PyMem_New(int64_t, capacity) : NULL;
  if (!words) return PyErr_NoMemory();
  memcpy(words, operands->words, operands->count * sizeof *words);
  operands_free(operands);
  operands->words = words;
  operands->capacity = capacity;
  return true;
}

// Room for more words.
static inline int64_t *append(Operands *operands, Py_ssize_t count) {
  Py_ssize_t total = operands->count + count;
  if (total > operands->capacity && !grow(operands, 2 * total)) return NULL;
  operands->count = total;
  return operands->words + total - count;
}

static int64_t *append_vector(Operands *operands, Py_ssize_t length) {
  int64_t *words = append(operands, 2 + length);
  if (!words) return NULL;
  words[0] = PT_LITERAL_INTS;
  words[1] = length;
  return words + 2;
}

static bool read_int(PyObject *number, int64_t *word) {
  if (!PyLong_CheckExact(number) && !PyIndex_Check(number)) return false;
  int overflowed;
  *word = PyLong_AsLongLongAndOverflow(number, &overflowed);
  if (*word != -1 || !PyErr_Occurred()) return !overflowed;
  if (PyErr_ExceptionMatches(PyExc_TypeError)) PyErr_Clear();  // as from an array that is no index
  return false;
}

static bool push_tuple(Operands *operands, PyObject *tuple) {
  int64_t *words = append_vector(operands, Py_SIZE(tuple));
  for (Py_ssize_t i = 0; words && i < Py_SIZE(tuple); i++) {
    if (!read_int(PyTuple_GetItem(tuple, i), &words[i])) return false;
  }
  return words != NULL;
}

static bool push_number(Operands *operands, PyObject *number) {
  int64_t *words = append(operands, 2);
  if (!words) return false;
  words[0] = PyLong_CheckExact(number) ? PT_LITERAL_INT : PT_LITERAL_DOUBLE_BITS;
  if (PyLong_CheckExact(number)) return read_int(number, &words[1]);
  words[1] = pt_word_of_double(PyFloat_AsDouble(number));
  return true;
}

bool push_operand(Operands *operands, PyObject *operand) {
  if (PyFloat_CheckExact(operand) || PyLong_CheckExact(operand)) return push_number(operands, operand);
  if (PyTuple_CheckExact(operand)) return push_tuple(operands, operand);
  int64_t *word = is_tensor(operand) && !((TensorObject *)operand)->is_proxy ? append(operands, 1) : NULL;
  if (word) *word = (intptr_t)handle_of(operand);
  return word != NULL;
}

// The three words of the spec for one item of a key: a slice's bounds and step, or else an index, a kind and zero.
static bool read_key_item(PyObject *item, int64_t words[3]) {
  enum { INTEGER, NEW_AXIS, ELLIPSIS };
  Py_ssize_t start = 0, stop, step = 0;
  if (PyLong_CheckExact(item)) {
    start = PyNumber_AsSsize_t(item, NULL);  // which clamps
    stop = INTEGER;
  } else if (item == Py_None || item == Py_Ellipsis) {
    stop = item == Py_None ? NEW_AXIS : ELLIPSIS;
  } else if (!PySlice_Check(item) || PySlice_Unpack(item, &start, &stop, &step) < 0) {
    return false;
  }
  words[0] = start, words[1] = stop, words[2] = step;
  return true;
}

bool push_key(Operands *operands, PyObject *key, bool *by_integers) {
  bool is_tuple = !PyLong_CheckExact(key) && PyTuple_Check(key);
  Py_ssize_t count = is_tuple ? Py_SIZE(key) : 1;
  int64_t *words = append_vector(operands, 3 * count);
  *by_integers = count > 0;
  for (Py_ssize_t i = 0; words && i < count; i++) {
    PyObject *item = is_tuple ? PyTuple_GetItem(key, i) : key;
    if (!read_key_item(item, words + 3 * i)) return false;
    *by_integers &= PyLong_CheckExact(item);
  }
  return words != NULL;
}
