// The call of a pt.function. It replays a recording whose guards hold, or runs the body, and leaves to Python only the
// calls that are to be recorded.
#include "function.h"
// Python.h comes first.
#include <structmember.h>

typedef struct {
  PyObject ob_base;
  PyObject *body;
  PyObject *replays;  // by signature: tuples of (guards, recording, template of the result, ...)
  PyObject *waits;    // by signature: the count of runs from which it may be recorded
  Count replay_count, run_count;
  Count first_wait;    // for a new signature
  Count paused_until;  // a count of calls
} FunctionObject;

enum { MOST_WAITS = 1024 };

static PyObject *records_name, *tapes_name, *hooks_name, *learn_name;

// A template is the index of a value, or (constant,), or (maker, templates), in which None makes a tuple.
static PyObject *build(PyObject *template, PyObject *const *values) {
  if (PyLong_CheckExact(template)) return Py_NewRef(values[PyLong_AsSsize_t(template)]);
  PyObject *first = PyTuple_GetItem(template, 0);
  if (Py_SIZE(template) == 1) return Py_NewRef(first);
  PyObject *parts = PyTuple_GetItem(template, 1), *items = PyTuple_New(Py_SIZE(parts));
  for (Py_ssize_t i = 0; items && i < Py_SIZE(parts); i++) {
    PyObject *item = build(PyTuple_GetItem(parts, i), values);
    if (!item || PyTuple_SetItem(items, i, item) < 0) Py_CLEAR(items);
  }
  if (!items || first == Py_None) return items;
  PyObject *made = PyObject_CallFunctionObjArgs(first, items, NULL);
  Py_DECREF(items);
  return made;
}

// A tensor that is made for an array is left in `converted`, a list that starts as NULL. False, perhaps without an
// exception, if one cannot be made.
static bool read_arguments(const Found *found, TFE_TensorHandle **handles, PyObject **converted) {
  for (Py_ssize_t i = 0; i < found->argument_count; i++) {
    PyObject *tensor = found->arguments[i];
    if (!is_tensor(tensor)) {
      tensor = *converted || (*converted = PyList_New(0)) ? from_array(tensor, 0) : NULL;
      bool is_held = tensor && tensor != Py_None && PyList_Append(*converted, tensor) == 0;
      Py_XDECREF(tensor);
      if (!is_held) return false;
    }
    handles[i] = handle_of(tensor);
  }
  return true;
}

// Adds the results to the values. `handles` has the arguments, and then room for the results.
static bool run_recording(const RecordingObject *recording, StateObject *state, Found *found,
                          TFE_TensorHandle **handles) {
  TFE_TensorHandle **results = handles + found->argument_count;
  int count = recording->result_count, taken = 0;
  LibraryCall call;
  if (!begin_call(&call)) return false;
  bool replayed =
      PT_ReplayFunction(state->mode, recording->function, handles, found->argument_count, results, &count, call.status);
  bool ok = end_call(&call) && replayed;
  while (ok && taken < count) {
    PyObject *tensor = deliver((StateObject *)Py_NewRef((PyObject *)state), new_tensor_object(results[taken++]));
    ok = (found->values[found->count++] = tensor) != NULL;
  }
  if (replayed) delete_handles(results + taken, count - taken);
  return ok;
}

// NULL, without an exception, if it does not suit the call.
static PyObject *try_replay(FunctionObject *self, PyObject *replay, StateObject *state, PyObject *args,
                            PyObject *kwargs) {
  const GuardsObject *guards = (GuardsObject *)PyTuple_GetItem(replay, 0);
  const RecordingObject *recording = (RecordingObject *)PyTuple_GetItem(replay, 1);
  PyObject *result = NULL;
  Found found;
  if (guards_hold(guards, self->body, args, kwargs, recording->result_count, &found)) {
    size_t count = found.argument_count + recording->result_count;
    TFE_TensorHandle *few[8] = {0}, **handles = count <= Py_ARRAY_LENGTH(few) ? few : new_handle_array(count);
    PyObject *converted = NULL;
    if (handles && read_arguments(&found, handles, &converted) && run_recording(recording, state, &found, handles))
      result = build(PyTuple_GetItem(replay, 2), found.values);
    Py_XDECREF(converted);
    if (handles != few) PyMem_Free(handles);
  }
  found_free(&found);
  return result;
}

static PyObject *try_replays(FunctionObject *self, PyObject *signature, StateObject *state, PyObject *args,
                             PyObject *kwargs) {
  PyObject *replays = dict_item(self->replays, signature), *result = NULL;
  for (Py_ssize_t i = 0; replays && i < Py_SIZE(replays) && !result && !PyErr_Occurred(); i++)
    result = try_replay(self, PyTuple_GetItem(replays, i), state, args, kwargs);
  Py_XDECREF(replays);
  if (result) self->replay_count++;
  return result;
}

static bool has_waited(FunctionObject *self, PyObject *signature) {
  if (self->run_count + self->replay_count < self->paused_until) return false;
  PyObject *until = dict_item(self->waits, signature);
  if (until) {
    bool is_due = self->run_count >= PyLong_AsLongLong(until);
    Py_DECREF(until);
    return is_due;
  }
  if (self->first_wait == 0) return true;
  if (PyDict_Size(self->waits) >= MOST_WAITS) PyDict_Clear(self->waits);
  until = PyLong_FromLongLong(self->run_count + self->first_wait);
  if (until) PyDict_SetItem(self->waits, signature, until);
  Py_XDECREF(until);
  return false;
}

// 1 or 0, or -1 with an exception.
static int is_on(StateObject *state, PyObject *name) {
  PyObject *setting = PyObject_GetAttr((PyObject *)state, name);
  int truth = setting ? PyObject_IsTrue(setting) : -1;
  Py_XDECREF(setting);
  return truth;
}

// NULL, without an exception, for a call that only the body can serve: a hook is to be told of every tensor.
static PyObject *signature_of(StateObject *state, PyObject *args, PyObject *kwargs) {
  PyObject *observer = member_of(state, &state->observer);
  Py_XDECREF(observer);
  if (observer && is_on(state, hooks_name)) return NULL;
  int records = is_on(state, records_name), has_tapes = records > 0 ? is_on(state, tapes_name) : 0;
  uint64_t hash = records + has_tapes;
  if (records < 0 || has_tapes < 0 || !hash_signature(args, kwargs, &hash)) return NULL;
  return PyLong_FromUnsignedLongLong(hash >> 4);
}

static PyObject *call_function(FunctionObject *self, PyObject *args, PyObject *kwargs) {
  if (!self->body) return PyErr_Format(PyExc_TypeError, "the function has no body");
  // Within a recording, its ops become part of that.
  if (PT_IsRecording()) return PyObject_Call(self->body, args, kwargs);
  StateObject *state = current_state();
  if (!state) return NULL;
  PyObject *signature = signature_of(state, args, kwargs);
  PyObject *result = signature ? try_replays(self, signature, state, args, kwargs) : NULL;
  Py_DECREF(state);
  if (!result && !PyErr_Occurred()) {
    self->run_count++;
    if (signature && has_waited(self, signature)) {
      result = PyObject_CallMethodObjArgs((PyObject *)self, learn_name, signature, args, kwargs, NULL);
    } else if (!PyErr_Occurred()) {
      result = PyObject_Call(self->body, args, kwargs);
    }
  }
  Py_XDECREF(signature);
  return result;
}

static int init(FunctionObject *self, PyObject *args, PyObject *kwargs) {
  PyObject *body;
  if (!PyArg_ParseTuple(args, "O", &body)) return -1;
  BEGIN_EXCLUSIVE(self);
  if (self->replays) {
    PyErr_SetString(PyExc_TypeError, "the function has a body already");
  } else if ((self->replays = PyDict_New()) && (self->waits = PyDict_New())) {
    __atomic_store_n(&self->body, Py_NewRef(body), __ATOMIC_RELEASE);
  }
  END_EXCLUSIVE();
  return PyErr_Occurred() ? -1 : 0;
}

static int traverse(FunctionObject *self, visitproc visit, void *arg) {
  Py_VISIT(Py_TYPE((PyObject *)self));
  Py_VISIT(self->body);
  Py_VISIT(self->replays);
  Py_VISIT(self->waits);
  return 0;
}

static int clear(FunctionObject *self) {
  Py_CLEAR(self->body);
  Py_CLEAR(self->replays);
  Py_CLEAR(self->waits);
  return 0;
}

static void dealloc(FunctionObject *self) {
  PyObject_GC_UnTrack(self);
  clear(self);
  free_instance((PyObject *)self);
}

static PyMemberDef members[] = {
    {"_body", T_OBJECT, offsetof(FunctionObject, body), READONLY, NULL},
    {"_replays", T_OBJECT, offsetof(FunctionObject, replays), READONLY, NULL},
    {"_waits", T_OBJECT, offsetof(FunctionObject, waits), READONLY, NULL},
    {"_replay_count", T_LONGLONG, offsetof(FunctionObject, replay_count), READONLY, NULL},
    {"_run_count", T_LONGLONG, offsetof(FunctionObject, run_count), READONLY, NULL},
    {"_first_wait", T_LONGLONG, offsetof(FunctionObject, first_wait), 0, NULL},
    {"_paused_until", T_LONGLONG, offsetof(FunctionObject, paused_until), 0, NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_init, init},
    {Py_tp_call, call_function},
    {Py_tp_members, members},
    {Py_tp_traverse, traverse},
    {Py_tp_clear, clear},
    {Py_tp_dealloc, dealloc},
    {0},
};
static PyType_Spec spec = {"pytensor._bridge.FunctionBase", sizeof(FunctionObject), 0,
                           Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC, slots};

bool add_function(PyObject *module) {
  return (records_name = PyUnicode_InternFromString("records")) && (tapes_name = PyUnicode_InternFromString("tapes")) &&
         (hooks_name = PyUnicode_InternFromString("hooks")) && (learn_name = PyUnicode_InternFromString("_learn")) &&
         add_type(module, &spec, NULL);
}
