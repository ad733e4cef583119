// The owner of a PT_Mode. One is made for each `with` block, which is too often for cffi.
#include "bridge.h"
// Python.h comes first.
#include <structmember.h>

typedef struct {
  PyObject ob_base;
  PT_Mode *handle;
} ModeObject;

static void dealloc(ModeObject *self) {
  LibraryCall call;
  enter_library(&call, NULL);
  PT_DeleteMode(self->handle);
  leave_library(&call);
  free_instance((PyObject *)self);
}

static PyObject *new_mode(PyTypeObject *type, PyObject *args, PyObject *keywords) {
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
  ModeObject *self = (ModeObject *)PyType_GenericAlloc(type, 0);
  LibraryCall call;
  if (self && begin_call(&call)) {
    PT_Mode *plain = self->handle = PT_NewMode(context, device, tapes, tape_count, records, call.status);
    if (plain && (executor || manager)) {
      self->handle = PT_NewScheduledMode(plain, executor, manager, call.status);
      PT_DeleteMode(plain);
    }
    if (end_call(&call)) return (PyObject *)self;
  }
  Py_XDECREF((PyObject *)self);
  return NULL;
}

static PyMemberDef members[] = {{"handle", T_ULONGLONG, offsetof(ModeObject, handle), READONLY, NULL}, {0}};

static PyType_Slot slots[] = {{Py_tp_new, new_mode}, {Py_tp_dealloc, dealloc}, {Py_tp_members, members}, {0}};
static PyType_Spec spec = {"pytensor._bridge.Mode", sizeof(ModeObject), 0, 0, slots};

bool add_mode(PyObject *module) { return add_type(module, &spec, NULL); }
