// Modes and tapes. They are made for each `with` block, which is too often for cffi.
#include "bridge.h"
// Python.h comes first.
#include <structmember.h>

typedef struct {
  PyObject ob_base;
  void *handle;
  void (*deleter)(void *handle);
} Owner;

static PyTypeObject *owner_type;

static void dealloc(Owner *self) {
  LibraryCall call;
  enter_library(&call, NULL);
  self->deleter(self->handle);
  leave_library(&call);
  free_instance((PyObject *)self);
}

void *owned_handle(PyObject *owner) {
  if (owner && Py_IS_TYPE(owner, owner_type)) return ((Owner *)owner)->handle;
  return PyErr_Format(PyExc_TypeError, "expected an Owner");
}

// Begins a call that makes a handle, whose owner exists first.
static Owner *begin_call_for_owner(LibraryCall *call, void (*deleter)(void *)) {
  Owner *owner = (Owner *)PyType_GenericAlloc(owner_type, 0);
  if (owner) owner->deleter = deleter;
  if (owner && !begin_call(call)) Py_CLEAR(owner);
  return owner;
}

static PyObject *end_call_with_owner(LibraryCall *call, Owner *owner) {
  if (!end_call(call)) Py_CLEAR(owner);
  return (PyObject *)owner;
}

static void delete_mode(void *mode) { PT_DeleteMode(mode); }

static void delete_tape(void *tape) { PT_DeleteTape(tape); }

static PyObject *new_mode(PyObject *module, PyObject *args) {
  TFE_Context *context;
  TFE_Executor *executor;
  TFE_CancellationManager *manager;
  const char *device;
  PyObject *tape_list;
  int records;
  if (!PyArg_ParseTuple(args, "O&sO!pO&O&", read_address, &context, &device, &PyList_Type, &tape_list, &records,
                        read_address, &executor, read_address, &manager))
    return NULL;
  PT_Tape *tapes[PT_MAX_TAPES];  // the library refuses more
  int tape_count = PyList_Size(tape_list);
  for (int i = 0; i < tape_count && i < PT_MAX_TAPES; i++) {
    if (!read_address(PyList_GetItem(tape_list, i), &tapes[i])) return NULL;
  }
  LibraryCall call;
  Owner *owner = begin_call_for_owner(&call, delete_mode);
  if (!owner) return NULL;
  PT_Mode *plain = owner->handle = PT_NewMode(context, device, tapes, tape_count, records, call.status);
  if (plain && (executor || manager)) {
    owner->handle = PT_NewScheduledMode(plain, executor, manager, call.status);
    PT_DeleteMode(plain);
  }
  return end_call_with_owner(&call, owner);
}

static PyObject *new_tape(PyObject *module, PyObject *persistent) {
  LibraryCall call;
  Owner *owner = begin_call_for_owner(&call, delete_tape);
  if (!owner) return NULL;
  owner->handle = PT_NewTape(persistent == Py_True, call.status);
  return end_call_with_owner(&call, owner);
}

static PyMemberDef members[] = {{"handle", T_ULONGLONG, offsetof(Owner, handle), READONLY, NULL}, {0}};

static PyType_Slot slots[] = {{Py_tp_dealloc, dealloc}, {Py_tp_members, members}, {0}};
static PyType_Spec spec = {"pytensor._bridge.Owner", sizeof(Owner), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};

static PyMethodDef functions[] = {
    {"new_mode", new_mode, METH_VARARGS, NULL}, {"new_tape", new_tape, METH_O, NULL}, {0}};

bool add_owners(PyObject *module) {
  return (owner_type = add_type(module, &spec, NULL)) && PyModule_AddFunctions(module, functions) == 0;
}
