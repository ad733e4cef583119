// Guards: the Python values that a recording depends on, as a flat program. Each guard fetches one value from that of
// an earlier guard and tests it, so the program needs no reference to what it reaches.
#include "function.h"

// These two are repeated in pytensor/_function/_guards.py.
typedef enum {
  FETCH_ROOT,       // the key itself
  FETCH_CALL_PART,  // the body, its positional arguments or its keywords
  FETCH_PARENT,
  FETCH_ITEM,     // of a dict
  FETCH_INDEX,    // of a list or a tuple
  FETCH_ENTRIES,  // a dict's keys and values in turn, as a tuple
  FETCH_ATTRIBUTE,
  FETCH_DICT,  // of an instance or a class
  FETCH_TYPE,
  FETCH_RESULT,  // of calling the key with the parent
} Fetch;

typedef enum {
  EXPECT_PRESENT,
  EXPECT_ABSENT,
  EXPECT_EQUAL,  // to the operand, and of its type
  EXPECT_TYPE,
  EXPECT_ADDRESS,
  EXPECT_LENGTH,
  EXPECT_SAME,      // as the value of an earlier guard
  EXPECT_CAPTURE,   // a tensor with this handle, or a closed one for zero
  EXPECT_ARGUMENT,  // any object of the operand's type, to be passed at this position
} Expect;

typedef struct {
  Fetch fetch;
  Expect expect;
  Py_ssize_t parent, index;
  unsigned long long number;
  PyObject *key, *operand;  // borrowed from the source
} Guard;

struct GuardsObject {
  PyObject ob_base;
  PyObject *source;
  RecordingObject *recording;
  Guard *items;
  Py_ssize_t count, argument_count, tensor_count;
};

static PyObject *no_keywords;

static PyObject *entries_of(PyObject *dict) {
  Py_ssize_t size = PyDict_Size(dict), count = 0;
  PyObject *entries = size < 0 ? NULL : PyTuple_New(2 * size), *key, *value;
  for (Py_ssize_t position = 0; entries && count < 2 * size && dict_next(dict, &position, &key, &value);) {
    PyTuple_SetItem(entries, count++, key);
    PyTuple_SetItem(entries, count++, value);
  }
  if (count < 2 * size) Py_CLEAR(entries);  // a finalizer or another thread has changed the dict
  return entries;
}

static inline PyObject *fetch(const Guard *guard, PyObject *const *call, PyObject *const *values) {
  if (guard->fetch == FETCH_ROOT) return Py_NewRef(guard->key);
  if (guard->fetch == FETCH_CALL_PART) return Py_NewRef(call[guard->index]);
  PyObject *parent = values[guard->parent];
  switch (guard->fetch) {
    case FETCH_ITEM: return dict_item(parent, guard->key);
    case FETCH_INDEX: return sequence_item(parent, guard->index);
    case FETCH_ENTRIES: return entries_of(parent);
    case FETCH_ATTRIBUTE: return PyObject_GetAttr(parent, guard->key);
    case FETCH_DICT: return PyObject_GenericGetDict(parent, NULL);
    case FETCH_TYPE: return Py_NewRef((PyObject *)Py_TYPE(parent));
    case FETCH_RESULT: return PyObject_CallFunctionObjArgs(guard->key, parent, NULL);
    default: return Py_NewRef(parent);
  }
}

static bool is_equal(PyObject *a, PyObject *b) {
  if (a == b || Py_TYPE(a) != Py_TYPE(b)) return a == b;
  if (!PyFloat_CheckExact(a)) return PyObject_RichCompareBool(a, b, Py_EQ) > 0;
  return memcmp(&(double){PyFloat_AsDouble(a)}, &(double){PyFloat_AsDouble(b)}, sizeof(double)) == 0;
}

static uintptr_t live_handle(PyObject *tensor) {
  TFE_TensorHandle *handle = handle_of(tensor);
  return PT_HandleIsLive(handle) ? (uintptr_t)handle : 0;
}

static inline bool is_expected(const Guard *guard, PyObject *value, Found *found) {
  if (!value) return guard->expect == EXPECT_ABSENT;
  switch (guard->expect) {
    case EXPECT_PRESENT: return true;
    case EXPECT_EQUAL: return is_equal(value, guard->operand);
    case EXPECT_ADDRESS: return (uintptr_t)value == guard->number;
    case EXPECT_LENGTH: return (size_t)(PyDict_Check(value) ? PyDict_Size(value) : Py_SIZE(value)) == guard->number;
    case EXPECT_SAME: return value == found->values[guard->number];
    case EXPECT_CAPTURE: return (PyObject *)Py_TYPE(value) == guard->operand && live_handle(value) == guard->number;
    case EXPECT_ARGUMENT: found->arguments[guard->number] = value; __attribute__((fallthrough));
    case EXPECT_TYPE: return (PyObject *)Py_TYPE(value) == guard->operand;
    default: return false;
  }
}

static bool is_tensor_guard(const Guard *guard) {
  return guard->expect == EXPECT_CAPTURE || guard->expect == EXPECT_ARGUMENT;
}

// Code can tell whether two tensors are one object. Gives the first guard that finds one again, or the count.
static Py_ssize_t first_repeat(const GuardsObject *guards, PyObject *const *values, PyObject **table, size_t size) {
  memset(table, 0, size * sizeof *table);
  for (Py_ssize_t i = 0; i < guards->count; i++) {
    if (!is_tensor_guard(&guards->items[i])) continue;
    size_t slot = ((uintptr_t)values[i] * 0x9E3779B97F4A7C15u >> 32) * size >> 32;
    for (; table[slot]; slot = slot + 1 == size ? 0 : slot + 1) {
      if (table[slot] == values[i]) return i;
    }
    table[slot] = values[i];
  }
  return guards->count;
}

static void drop_values_from(Found *found, Py_ssize_t first) {
  while (found->count > first) Py_XDECREF(found->values[--found->count]);
}

bool guards_hold(const GuardsObject *guards, PyObject *body, PyObject *args, PyObject *kwargs, Py_ssize_t spare,
                 Found *found) {
  Py_ssize_t table_size = guards->argument_count > 0 && guards->tensor_count > 1 ? 2 * guards->tensor_count : 0;
  size_t room = guards->count + spare + guards->argument_count + table_size;
  found->count = 0;
  found->values = room <= Py_ARRAY_LENGTH(found->inline_values) ? found->inline_values : PyMem_New(PyObject *, room);
  if (!found->values) return PyErr_NoMemory();
  found->arguments = found->values + guards->count + spare;
  found->argument_count = guards->argument_count;
  PyObject *call[] = {body, args, kwargs ? kwargs : no_keywords};
  for (const Guard *guard = guards->items; found->count < guards->count; guard++) {
    PyObject *value = fetch(guard, call, found->values);
    if (!value && PyErr_Occurred()) {
      if (!PyErr_ExceptionMatches(PyExc_Exception) || PyErr_ExceptionMatches(PyExc_MemoryError)) return false;
      PyErr_Clear();  // as from an empty slot or cell
    }
    if (!is_expected(guard, value, found)) {
      Py_XDECREF(value);
      return false;
    }
    found->values[found->count++] = value;
  }
  if (table_size > 0)
    drop_values_from(found, first_repeat(guards, found->values, found->arguments + found->argument_count, table_size));
  return found->count == guards->count && !guards->recording->is_dropped;
}

void found_free(Found *found) {
  drop_values_from(found, 0);
  if (found->values != found->inline_values) PyMem_Free(found->values);
}

static PyObject *check(GuardsObject *self, PyObject *const *call, Py_ssize_t count) {
  if (!check_argument_count(count, 3)) return NULL;
  Found found;
  bool holds = guards_hold(self, call[0], call[1], call[2], 0, &found);
  PyObject *result = PyErr_Occurred() ? NULL : holds ? PyList_New(found.count) : PyLong_FromSsize_t(found.count);
  for (Py_ssize_t i = 0; result && holds && i < found.count; i++)
    PyList_SetItem(result, i, Py_NewRef(found.values[i] ? found.values[i] : Py_None));
  found_free(&found);
  return result;
}

static bool read_guard(PyObject *source, Guard *guard) {
  PyObject *label;
  if (!PyArg_ParseTuple(source, "(inOO)iOK", &guard->fetch, &guard->parent, &guard->key, &label, &guard->expect,
                        &guard->operand, &guard->number))
    return false;
  if (guard->fetch == FETCH_INDEX || guard->fetch == FETCH_CALL_PART) guard->index = PyLong_AsSsize_t(guard->key);
  return !PyErr_Occurred();
}

static PyObject *new_guards(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
  PyObject *source, *recording;
  if (!PyArg_ParseTuple(args, "O!O!", &PyTuple_Type, &source, recording_type, &recording)) return NULL;
  GuardsObject *self = (GuardsObject *)PyType_GenericAlloc(type, 0);
  if (!self) return NULL;
  self->source = Py_NewRef(source);
  self->recording = (RecordingObject *)Py_NewRef(recording);
  bool ok = (self->items = PyMem_Calloc(Py_SIZE(source), sizeof *self->items)) || PyErr_NoMemory();
  for (; ok && self->count < Py_SIZE(source); self->count++) {
    Guard *guard = &self->items[self->count];
    ok = read_guard(PyTuple_GetItem(source, self->count), guard);
    self->argument_count += guard->expect == EXPECT_ARGUMENT;
    self->tensor_count += is_tensor_guard(guard);
  }
  if (!ok) Py_CLEAR(self);
  return (PyObject *)self;
}

static int traverse(GuardsObject *self, visitproc visit, void *arg) {
  Py_VISIT(Py_TYPE((PyObject *)self));
  Py_VISIT(self->source);
  return 0;
}

static void dealloc(GuardsObject *self) {
  PyObject_GC_UnTrack(self);
  Py_DECREF(self->source);
  Py_DECREF(self->recording);
  PyMem_Free(self->items);
  free_instance((PyObject *)self);
}

static PyMethodDef methods[] = {FAST_FUNCTION("check", check), {0}};

static PyType_Slot slots[] = {
    {Py_tp_new, new_guards}, {Py_tp_methods, methods}, {Py_tp_traverse, traverse}, {Py_tp_dealloc, dealloc}, {0}};
static PyType_Spec spec = {"pytensor._bridge.Guards", sizeof(GuardsObject), 0, Py_TPFLAGS_HAVE_GC, slots};

static PyObject *instance_dict(PyObject *module, PyObject *instance) { return PyObject_GenericGetDict(instance, NULL); }

static PyMethodDef functions[] = {{"instance_dict", instance_dict, METH_O, NULL}, {0}};

bool add_guards(PyObject *module) {
  return (no_keywords = PyDict_New()) && keep_for_good(no_keywords) && add_type(module, &spec, NULL) &&
         PyModule_AddFunctions(module, functions) == 0;
}
