// DLPack's capsules. A consumer renames the one that it takes over, and the destructor frees any other.
#include "tensorflow/c/eager/dlpack.h"
#include "bridge.h"

static const char *const unused_names[] = {"dltensor", "dltensor_versioned"};
static const char *const used_names[] = {"used_dltensor", "used_dltensor_versioned"};
static void (*const deleters[])(void *) = {TFE_CallDLManagedTensorDeleter, PT_CallDLPackVersionedDeleter};

// The managed tensor of a capsule that nobody has taken over, or NULL.
static void *unused_contents(PyObject *capsule, bool *versioned) {
  *versioned = PyCapsule_IsValid(capsule, unused_names[true]);
  const char *name = unused_names[*versioned];
  return PyCapsule_IsValid(capsule, name) ? PyCapsule_GetPointer(capsule, name) : NULL;
}

static void destroy_capsule(PyObject *capsule) {
  bool versioned;
  void *managed = unused_contents(capsule, &versioned);
  if (managed) deleters[versioned](managed);
}

static PyObject *export_capsule(PyObject *module, PyObject *const *args, Py_ssize_t count) {
  TFE_TensorHandle *handle;
  if (!check_argument_count(count, 2) || !read_handle(args[0], &handle)) return NULL;
  bool versioned = args[1] != Py_None;
  PT_Lending lending = versioned ? PyLong_AsLong(args[1]) : 0;
  LibraryCall call;
  if (PyErr_Occurred() || !begin_call(&call)) return NULL;
  void *managed =
      versioned ? PT_HandleToDLPackVersioned(handle, lending, call.status) : TFE_HandleToDLPack(handle, call.status);
  PyObject *capsule = end_call(&call) ? PyCapsule_New(managed, unused_names[versioned], destroy_capsule) : NULL;
  if (managed && !capsule) deleters[versioned](managed);
  return capsule;
}

// Of several threads, only one gets the contents.
static void *take_contents(PyObject *capsule, bool *versioned) {
  void *managed;
  BEGIN_EXCLUSIVE(capsule);
  if ((managed = unused_contents(capsule, versioned))) PyCapsule_SetName(capsule, used_names[*versioned]);
  END_EXCLUSIVE();
  return managed;
}

static PyObject *import_capsule(PyObject *module, PyObject *capsule) {
  StateObject *state = current_state();
  if (!state) return NULL;
  bool versioned;
  void *managed = take_contents(capsule, &versioned);
  if (!managed) return deliver(state, Py_NewRef(Py_None));
  LibraryCall call;
  TFE_TensorHandle *handle = NULL;
  PyObject *tensor = NULL;
  if (begin_call(&call)) {
    handle = versioned ? PT_HandleFromDLPackVersioned(managed, call.status)
                       : TFE_HandleFromDLPack(managed, call.status, NULL);
    tensor = end_call_with_tensor(&call, handle);
  }
  if (!handle) PyCapsule_SetName(capsule, unused_names[versioned]);
  return deliver(state, tensor);
}

static PyMethodDef functions[] = {
    FAST_FUNCTION("export_capsule", export_capsule),
    {"import_capsule", import_capsule, METH_O, NULL},
    {0},
};

bool add_dlpack(PyObject *module) { return PyModule_AddFunctions(module, functions) == 0; }
