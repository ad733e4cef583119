// The extension module pytensor._bridge: the calls that are made for every op. pytensor/_bridge.pyi describes it.
//
// A function that fails gives NULL or false with an exception set, as in Python's C API. The module's own state is
// per thread, or is written only while the package is imported. It does not rely on the GIL: see free_threading.h.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "free_threading.h"
#include "pytensor.h"

// ---- module.c ----

// Each operator's name, and its slot without the prefix.
#define BINARY_OPERATORS(X)  \
  X(add, add)                \
  X(sub, subtract)           \
  X(mul, multiply)           \
  X(truediv, true_divide)    \
  X(floordiv, floor_divide)  \
  X(mod, remainder)          \
  X(matmul, matrix_multiply) \
  X(and_, and)               \
  X(or_, or)                 \
  X(xor, xor)                \
  X(lshift, lshift)          \
  X(rshift, rshift)
#define UNARY_OPERATORS(X) X(neg, negative) X(pos, positive) X(invert, invert) X(abs, absolute)

// What the Python layer gives to `register`.
// clang-format off
#define REGISTERED(X)                                                                   \
  X(tensor_class) X(sparse_class) X(dtype_class) X(array_class)                         \
  X(dtypes) X(default_dtypes) X(asarray) X(array)                                       \
  X(error_for) X(status_pointer)                                                        \
  X(current_state) X(state_variable) X(default_state) X(open_states)                    \
  X(execute_otherwise) X(execute_many_otherwise) X(unary_otherwise)                     \
  X(operate_otherwise) X(update_otherwise) X(get_item_otherwise) X(set_item_otherwise)  \
  X(reshape) X(reshape_otherwise) X(transpose) X(transpose_otherwise)                   \
  X(setitem) X(pow) X(lt) X(le) X(eq) X(ne) X(gt) X(ge)
// clang-format on

typedef struct {
#define FIELD(name, ...) PyObject *name;
  REGISTERED(FIELD) BINARY_OPERATORS(FIELD) UNARY_OPERATORS(FIELD)
#undef FIELD
} Registered;
extern Registered python;

// Makes a type and adds it to the module, which keeps it. `base` may be NULL.
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec, PyTypeObject *base);
// The end of a tp_dealloc.
void free_instance(PyObject *self);
bool check_argument_count(Py_ssize_t count, Py_ssize_t least);

#define FAST_FUNCTION(name, function) {name, (PyCFunction)(void (*)(void))function, METH_FASTCALL, NULL}

// ---- library_call.c ----

// A call into the library. It keeps the GIL until the library announces large work or a wait, so Python's API must not
// be used between its beginning and its end. Where there is no GIL, giving it up lets the garbage collector run.
typedef struct LibraryCall {
  TF_Status *status;
  bool holds_gil;
  PyThreadState *released;  // once it has given the GIL up
  PyObject *raised;         // by a callback or a signal handler that the library ran
  struct LibraryCall *outer;
} LibraryCall;

bool begin_call(LibraryCall *call);
// Raises what `raised` or the status holds.
bool end_call(LibraryCall *call);
// The same around a deletion, which cannot fail and has a NULL status.
void enter_library(LibraryCall *call, TF_Status *status);
void leave_library(LibraryCall *call);
void delete_handle(TFE_TensorHandle *handle);

// Python code that the library runs, on any thread.
typedef struct {
  PyGILState_STATE gil;
  LibraryCall *call;  // NULL unless this module called the library
} PythonSection;

PythonSection enter_python(void);
void leave_python(PythonSection section);
// Clears the exception that is set, and leaves it for the end of the call to raise.
void defer_exception(LibraryCall *call);

bool add_library_calls(PyObject *module);

// ---- tensor_handle.c ----

typedef struct {
  PyObject ob_base;
  TFE_TensorHandle *handle;
  bool owns;
  bool is_proxy;     // it has no handle, and its class runs its ops
  bool by_integers;  // it came of indexing by integers alone, so it is a copy if it has no axes
} TensorObject;

extern PyTypeObject *tensor_handle_type, *tensor_base_type;

static inline bool is_tensor(PyObject *object) {
  return (PyObject *)Py_TYPE(object) == python.tensor_class || PyType_IsSubtype(Py_TYPE(object), tensor_base_type);
}

// Another thread may close or replace it at once, which is harmless: the library checks each use of a handle.
static inline TFE_TensorHandle *handle_of(PyObject *tensor) {
  return __atomic_load_n(&((TensorObject *)tensor)->handle, __ATOMIC_RELAXED);
}

// A converter for "O&", from a tensor that is no proxy to its TFE_TensorHandle*.
int read_handle(PyObject *tensor, void *handle);
// A converter for "O&", from an int to a pointer.
int read_address(PyObject *number, void *pointer);
// NULLs, to be freed with PyMem_Free.
TFE_TensorHandle **new_handle_array(Py_ssize_t count);
// Gives NULL, for a failure to return.
PyObject *delete_handles(TFE_TensorHandle *const *handles, int count);
// A Tensor that owns the handle, or None for NULL. These take over the handles even if they fail.
PyObject *new_tensor_object(TFE_TensorHandle *handle);
PyObject *new_tensor_list(TFE_TensorHandle *const *handles, int count);
// Ends a call that has made handles, which are NULL if it failed.
PyObject *end_call_with_tensor(LibraryCall *call, TFE_TensorHandle *handle);
PyObject *end_call_with_list(LibraryCall *call, TFE_TensorHandle *const *handles, int count);

bool add_tensor_handle(PyObject *module);

// ---- state.c ----

typedef struct {
  PyObject ob_base;
  PT_Mode *_Atomic mode;
  PyObject *held_mode;  // its owner
  PyObject *observer, *block, *token;
} StateObject;

// A new reference to the state of this thread or task.
StateObject *current_state(void);
// Tells the state's observer of a new tensor, or of each in a list, and passes it on. Takes over the references to
// both, and accepts NULL for the result.
PyObject *deliver(StateObject *state, PyObject *result);

bool add_state(PyObject *module);

// ---- owners.c ----

// NULL, with an exception, for what is no Owner.
void *owned_handle(PyObject *owner);

bool add_owners(PyObject *module);

// ---- control_flow.c ----

bool add_control_flow(PyObject *module);

// ---- operands.c ----

// The words of PT_Execute.
typedef struct {
  int64_t *words;
  Py_ssize_t count, capacity;
  int64_t inline_words[64];
} Operands;

static inline void operands_init(Operands *operands) {
  operands->words = operands->inline_words;
  operands->count = 0;
  operands->capacity = Py_ARRAY_LENGTH(operands->inline_words);
}

static inline void operands_free(Operands *operands) {
  if (operands->words != operands->inline_words) PyMem_Free(operands->words);
}

// These give false, without an exception, for what the library cannot read as it is.
// A tensor, an int, a float or a tuple of ints.
bool push_operand(Operands *operands, PyObject *operand);
// BasicIndex's spec for a key of ints, slices, Nones and ellipses.
bool push_key(Operands *operands, PyObject *key, bool *by_integers);

// ---- execute.c ----

typedef struct OpObject {
  PyObject ob_base;
  PT_PreparedOp *handle;
  PyObject *adapt, *update;
} OpObject;

enum { ONE_RESULT = -1 };
// The failures that Python may be able to cure.
typedef enum { CURES_NOTHING, CURES_DTYPES, CURES_ARGUMENTS } Cures;

// Runs an op in the current state, for a tensor or a list of `result_count`. A curable failure gives NULL without an
// exception, at far less cost.
PyObject *try_op(PyObject *op, const Operands *operands, int result_count, Cures cures);
// An op with one result. What cannot be read goes to `otherwise(op, *operands)`, and unsuitable dtypes to `op.adapt`.
PyObject *run_op(PyObject *op, PyObject *const *operands, Py_ssize_t count, PyObject *otherwise);
// Runs `op.update` if it can, or else `update_otherwise`. Gives the target.
PyObject *run_update(PyObject *op, PyObject *target, PyObject *operand);

bool add_execute(PyObject *module);

// ---- indexing.c ----

PyObject *tensor_subscript(PyObject *self, PyObject *key);
PyObject *tensor_item(PyObject *self, Py_ssize_t index);
int tensor_assign_subscript(PyObject *self, PyObject *key, PyObject *value);
PyObject *tensor_iterate(PyObject *self);

bool add_indexing(PyObject *module);

// ---- tensor_base.c ----

bool read_info(PyObject *tensor, PT_TensorInfo *info);

bool add_tensor_base(PyObject *module);

// ---- gradients.c ----

// The handles of a list of tensors and Nones, which give NULL. No other thread may have the list. To be freed with
// PyMem_Free.
TFE_TensorHandle **handles_in(PyObject *list);
// Gives each sparse tensor of a new list its class. Takes over the list, and accepts NULL.
PyObject *as_gradients(PyObject *list);

bool add_gradients(PyObject *module);

// ---- from_python.c ----

typedef struct {
  TF_DataType dtype;
  int rank;
  int64_t dims[PT_MAX_RANK];
  const void *data;  // lasts as long as the array
  size_t bytes;
} DenseArray;

// False, seldom with an exception, unless the NumPy array is dense, and of the dtype if that is not zero.
bool read_array(PyObject *array, TF_DataType dtype, DenseArray *dense);
// A copy of such an array, or else None.
PyObject *from_array(PyObject *array, TF_DataType dtype);

// ---- recording.c ----

// Takes over a tensor that was made from the array. Gives it back, unless the array is an argument of this thread's
// recording, which has a tensor of its own for it.
PyObject *recorded_array(PyObject *array, PyObject *tensor);

// ---- The rest only add to the module ----

bool add_callbacks(PyObject *module);
bool add_dlpack(PyObject *module);
bool add_from_python(PyObject *module);
bool add_function(PyObject *module);
bool add_guards(PyObject *module);
bool add_lanes(PyObject *module);
bool add_model_calls(PyObject *module);
bool add_recording(PyObject *module);
bool add_to_python(PyObject *module);
