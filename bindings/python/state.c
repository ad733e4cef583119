// The part of a state that each op reads, and the `with` blocks that change the state. No Python code runs between a
// block's taking effect and its body, or between its body and its ending, so no interrupt can leave it in force.
#include "bridge.h"
// Python.h comes first.
#include <structmember.h>

static PyTypeObject *state_type;
static PyObject *applied_to_name, *begin_name, *end_name, *set_name, *reset_name;

static StateObject *as_state(PyObject *object) {
  if (!object || PyType_IsSubtype(Py_TYPE(object), state_type)) return (StateObject *)object;
  Py_DECREF(object);
  return (StateObject *)PyErr_Format(PyExc_TypeError, "expected a State");
}

// Only `enter` sets the variable, so what it holds needs no check.
StateObject *current_state(void) { return (StateObject *)PyObject_CallNoArgs(python.current_state); }

static bool observe(PyObject *observer, PyObject *result) {
  if (result == Py_None) return true;
  if (!PyList_CheckExact(result)) {
    PyObject *returned = PyObject_CallFunctionObjArgs(observer, result, NULL);
    Py_XDECREF(returned);
    return returned != NULL;
  }
  for (Py_ssize_t i = 0; i < PyList_Size(result); i++) {
    if (!observe(observer, PyList_GetItem(result, i))) return false;
  }
  return true;
}

PyObject *deliver(StateObject *state, PyObject *result) {
  PyObject *observer = result ? member_of(state, &state->observer) : NULL;
  if (observer && !observe(observer, result)) Py_CLEAR(result);
  Py_XDECREF(observer);
  Py_DECREF(state);
  return result;
}

static PyObject *get_held_mode(StateObject *self, void *unused) {
  PyObject *owner = member_of(self, &self->held_mode);
  return owner ? owner : Py_NewRef(Py_None);
}

// Another thread may have read the former mode, and be about to use it.
static int set_held_mode(StateObject *self, PyObject *owner, void *unused) {
  PT_Mode *mode = owned_handle(owner);
  if (!mode) return -1;
  PyObject *former;
  BEGIN_EXCLUSIVE(self);
  former = self->held_mode;
  __atomic_store_n(&self->held_mode, Py_NewRef(owner), __ATOMIC_RELEASE);
  atomic_store_explicit(&self->mode, mode, memory_order_release);
  END_EXCLUSIVE();
  if (former) release_after_readers(former);
  return 0;
}

static int traverse_state(StateObject *self, visitproc visit, void *arg) {
  Py_VISIT(Py_TYPE((PyObject *)self));
  Py_VISIT(self->observer);
  Py_VISIT(self->block);
  Py_VISIT(self->token);
  return 0;
}

static int clear_state(StateObject *self) {
  Py_CLEAR(self->observer);
  Py_CLEAR(self->block);
  Py_CLEAR(self->token);
  return 0;
}

static void dealloc_state(PyObject *self) {
  PyObject_GC_UnTrack(self);
  clear_state((StateObject *)self);
  Py_XDECREF(((StateObject *)self)->held_mode);
  free_instance(self);
}

static PyMemberDef state_members[] = {
    {"mode", T_ULONGLONG, offsetof(StateObject, mode), READONLY, NULL},
    {"observer", T_OBJECT, offsetof(StateObject, observer), 0, NULL},
    {"block", T_OBJECT, offsetof(StateObject, block), 0, NULL},
    {"token", T_OBJECT, offsetof(StateObject, token), 0, NULL},
    {0},
};

static PyGetSetDef state_properties[] = {{"_held_mode", (getter)get_held_mode, (setter)set_held_mode, NULL, NULL}, {0}};

static PyType_Slot state_slots[] = {
    {Py_tp_getset, state_properties}, {Py_tp_members, state_members}, {Py_tp_traverse, traverse_state},
    {Py_tp_clear, clear_state},       {Py_tp_dealloc, dealloc_state}, {0},
};
static PyType_Spec state_spec = {"pytensor._bridge.StateBase", sizeof(StateObject), 0,
                                 Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC, state_slots};

typedef struct {
  PyObject ob_base;
  PT_Tape *tape;  // which is open for as long as the block is
} BlockObject;

static void set_tape_open(PyObject *block, bool open) {
  PT_Tape *tape = ((BlockObject *)block)->tape;
  if (tape) PT_TapeSetOpen(tape, open);
}

// `argument` may be NULL.
static PyObject *call_method(PyObject *self, PyObject *name, void *argument) {
  return PyObject_CallMethodObjArgs(self, name, argument, NULL);
}

// Other threads can find a state once it is among the open ones.
static bool put_in_force(PyObject *block, StateObject *state) {
  state->block = Py_NewRef(block);
  if (PyDict_SetItem(python.open_states, (PyObject *)state, Py_None) < 0) return false;
  PyObject *token = call_method(python.state_variable, set_name, state);
  set_member(state, &state->token, token);
  if (!token) PyDict_DelItem(python.open_states, (PyObject *)state);
  return token != NULL;
}

static PyObject *enter(PyObject *self, PyObject *unused) {
  StateObject *outer = current_state();
  PyObject *target = outer ? call_method(self, begin_name, NULL) : NULL;
  StateObject *state = target ? as_state(call_method(self, applied_to_name, outer)) : NULL;
  if (!state || !put_in_force(self, state)) Py_CLEAR(target);
  if (target) set_tape_open(self, true);
  Py_XDECREF((PyObject *)state);
  Py_XDECREF((PyObject *)outer);
  return target;
}

// False if the state is not the block's, if this task only inherited it from the one that entered the block, or if
// memory ran out. The block can still be left out of turn.
static bool restore_outer(PyObject *block, StateObject *state) {
  PyObject *own_block = member_of(state, &state->block);
  PyObject *token = own_block == block ? member_of(state, &state->token) : NULL;
  PyObject *done = token ? call_method(python.state_variable, reset_name, token) : NULL;
  if (done) set_member(state, &state->token, NULL);
  bool is_restored = done && PyDict_DelItem(python.open_states, (PyObject *)state) == 0;
  if (!is_restored) PyErr_Clear();
  Py_XDECREF(done);
  Py_XDECREF(token);
  Py_XDECREF(own_block);
  return is_restored;
}

static PyObject *leave(PyObject *self, PyObject *const *exception, Py_ssize_t count) {
  set_tape_open(self, false);
  StateObject *state = current_state();
  if (!state) return NULL;
  bool in_turn = restore_outer(self, state);
  Py_DECREF(state);
  if (!in_turn) {
    PyObject *done = PyObject_CallMethod(self, "_leave_out_of_turn", NULL);
    if (!done) return NULL;
    Py_DECREF(done);
  }
  return call_method(self, end_name, NULL);
}

static PyObject *begin(PyObject *self, PyObject *unused) { return Py_NewRef(self); }

static PyObject *end(PyObject *self, PyObject *unused) { Py_RETURN_NONE; }

static PyMethodDef block_methods[] = {
    {"__enter__", enter, METH_NOARGS, NULL},
    FAST_FUNCTION("__exit__", leave),
    {"_begin", begin, METH_NOARGS, NULL},
    {"_end", end, METH_NOARGS, NULL},
    {0},
};

static PyMemberDef block_members[] = {{"_tape", T_ULONGLONG, offsetof(BlockObject, tape), 0, NULL}, {0}};

static PyType_Slot block_slots[] = {{Py_tp_methods, block_methods}, {Py_tp_members, block_members}, {0}};
static PyType_Spec block_spec = {"pytensor._bridge.BlockBase", sizeof(BlockObject), 0, Py_TPFLAGS_BASETYPE,
                                 block_slots};

#ifdef Py_GIL_DISABLED
// This Python starts a thread in a copy of its creator's context. A pool's worker would then stay for good in the
// blocks that were open when it was first needed. So the thread's own context, which is the first that it enters, is
// reset.
static int start_thread_afresh(PyContextEvent event, PyObject *context) {
  static _Thread_local bool has_started;
  if (has_started) return 0;
  has_started = true;
  PyFrameObject *frame = PyEval_GetFrame();
  PyCodeObject *code = frame ? PyFrame_GetCode(frame) : NULL;
  bool is_own = code && python.default_state && PyUnicode_EqualToUTF8(code->co_qualname, "Thread._bootstrap_inner");
  Py_XDECREF(code);
  if (is_own) Py_XDECREF(PyContextVar_Set(python.state_variable, python.default_state));
  return PyErr_Occurred() ? -1 : 0;
}
#endif

bool add_state(PyObject *module) {
#ifdef Py_GIL_DISABLED
  if (PyContext_AddWatcher(start_thread_afresh) < 0) return false;
#endif
  return (applied_to_name = PyUnicode_InternFromString("_applied_to")) &&
         (begin_name = PyUnicode_InternFromString("_begin")) && (end_name = PyUnicode_InternFromString("_end")) &&
         (set_name = PyUnicode_InternFromString("set")) && (reset_name = PyUnicode_InternFromString("reset")) &&
         (state_type = add_type(module, &state_spec, NULL)) && add_type(module, &block_spec, NULL);
}
