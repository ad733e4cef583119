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

// Hands NumPy the capsule that it holds.
typedef struct {
  PyObject ob_base;
  PyObject *capsule;
} Offer;

static PyTypeObject *offer_type;

static PyObject *take_offer(Offer *self, PyObject *const *args, Py_ssize_t count, PyObject *names) {
  return Py_NewRef(self->capsule);
}

static void dealloc_offer(Offer *self) {
  Py_XDECREF(self->capsule);
  free_instance((PyObject *)self);
}

static PyMethodDef offer_methods[] = {
    {"__dlpack__", (PyCFunction)(void (*)(void))take_offer, METH_FASTCALL | METH_KEYWORDS, NULL}, {0}};
static PyType_Slot offer_slots[] = {{Py_tp_methods, offer_methods}, {Py_tp_dealloc, dealloc_offer}, {0}};
static PyType_Spec offer_spec = {"pytensor._bridge.Offer", sizeof(Offer), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION,
                                 offer_slots};

// The dtypes that NumPy does not import.
#define FOREIGN_DTYPES                                                                                       \
  (1 << TF_STRING | 1 << TF_BFLOAT16 | 1 << TF_RESOURCE | 1 << TF_VARIANT | 1 << TF_QINT8 | 1 << TF_QUINT8 | \
   1 << TF_QINT16 | 1 << TF_QUINT16 | 1 << TF_QINT32)

static PyObject *lend_array(PyObject *module, PyObject *const *args, Py_ssize_t count) {
  TFE_TensorHandle *handle;
  if (!check_argument_count(count, 3) || !read_handle(args[0], &handle)) return NULL;
  if (FOREIGN_DTYPES >> TFE_TensorHandleDataType(handle) & 1) Py_RETURN_NONE;
  Offer *offer = (Offer *)PyType_GenericAlloc(offer_type, 0);
  bool is_ready = offer && (offer->capsule = export_capsule(module, args, 2));
  PyObject *array = is_ready ? PyObject_CallFunctionObjArgs(args[2], offer, NULL) : NULL;
  Py_XDECREF((PyObject *)offer);
  return array;
}

static PyMethodDef functions[] = {
    FAST_FUNCTION("lend_array", lend_array),
    FAST_FUNCTION("export_capsule", export_capsule),
    {"import_capsule", import_capsule, METH_O, NULL},
    {0},
};

bool add_dlpack(PyObject *module) {
  return (offer_type = add_type(module, &offer_spec, NULL)) && PyModule_AddFunctions(module, functions) == 0;
}
