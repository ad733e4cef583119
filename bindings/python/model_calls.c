// The call of a model's signature, with inputs that need no conversion but a copy. pytensor/saved_model/ has the rest.
#include "bridge.h"
// Python.h comes first.
#include <structmember.h>

// The items of the tuple that describes a signature. The first three are addresses.
enum { SESSION, FEEDS, FETCHES, INPUTS, OUTPUT_KEYS };
// Those of each of its inputs. A dimension of -1 is any, and so is an empty shape.
enum { KEY, DTYPE, SHAPE };
enum { MOST_TENSORS = 32 };

static void *address_at(PyObject *signature, int index) { return PyLong_AsVoidPtr(PyTuple_GetItem(signature, index)); }

typedef struct {
  PyObject *value;
  bool is_array;  // or else it is a tensor
  DenseArray array;
} Feed;

static bool has_shape(const int64_t *dims, int rank, PyObject *shape) {
  bool fits = Py_SIZE(shape) == 0 || rank == Py_SIZE(shape);
  for (int i = 0; fits && i < Py_SIZE(shape); i++) {
    int64_t size = PyLong_AsLongLong(PyTuple_GetItem(shape, i));
    fits = size < 0 || size == dims[i];
  }
  return fits;
}

// False, perhaps without an exception, unless its value suits the input. A recording has its own way with arrays.
static bool read_feed(Feed *feed, PyObject *input) {
  PyObject *shape = PyTuple_GetItem(input, SHAPE);
  feed->is_array = (PyObject *)Py_TYPE(feed->value) == python.array_class;
  if (feed->is_array) {
    return !PT_IsRecording() && read_array(feed->value, PyLong_AsLong(PyTuple_GetItem(input, DTYPE)), &feed->array) &&
           has_shape(feed->array.dims, feed->array.rank, shape);
  }
  PT_TensorInfo info;
  return (PyObject *)Py_TYPE(feed->value) == python.tensor_class && read_info(feed->value, &info) &&
         has_shape(info.dims, info.num_dims, shape);
}

// The copy of an array needs no Python object, since it lasts only for the run.
static TFE_TensorHandle *handle_for(const Feed *feed, const PT_Mode *mode, TF_Status *status) {
  const DenseArray *array = &feed->array;
  return feed->is_array
             ? PT_NewTensorHandle(mode, array->dtype, array->dims, array->rank, array->data, array->bytes, status)
             : handle_of(feed->value);
}

// Takes over the handles.
static PyObject *named_results(StateObject *state, PyObject *keys, TFE_TensorHandle **handles) {
  PyObject *results = PyDict_New();
  int taken = 0;
  for (; results && taken < Py_SIZE(keys); taken++) {
    PyObject *tensor = deliver((StateObject *)Py_NewRef((PyObject *)state), new_tensor_object(handles[taken]));
    if (!tensor || PyDict_SetItem(results, PyTuple_GetItem(keys, taken), tensor) < 0) Py_CLEAR(results);
    Py_XDECREF(tensor);
  }
  delete_handles(handles + taken, Py_SIZE(keys) - taken);
  return results;
}

static PyObject *run(PyObject *signature, const Feed *feeds, int count) {
  PyObject *keys = PyTuple_GetItem(signature, OUTPUT_KEYS), *results = NULL;
  TF_Session *session = address_at(signature, SESSION);
  const char *const *inputs = address_at(signature, FEEDS), *const *outputs = address_at(signature, FETCHES);
  int output_count = Py_SIZE(keys);
  TFE_TensorHandle *fed[MOST_TENSORS], *handles[MOST_TENSORS];
  for (int i = 0; i < output_count; i++) handles[i] = NULL;
  StateObject *state = current_state();
  LibraryCall call;
  if (state && begin_call(&call)) {
    int made = 0;
    for (; made < count && TF_GetCode(call.status) == TF_OK; made++)
      fed[made] = handle_for(&feeds[made], state->mode, call.status);
    if (TF_GetCode(call.status) == TF_OK)
      PT_SessionRun(state->mode, session, inputs, fed, count, outputs, handles, output_count, call.status);
    while (made-- > 0) {
      if (feeds[made].is_array) TFE_DeleteTensorHandle(fed[made]);
    }
    results = end_call(&call) ? named_results(state, keys, handles) : delete_handles(handles, output_count);
  }
  Py_XDECREF((PyObject *)state);
  return results;
}

// NULL, perhaps without an exception, if Python has to look at the inputs. `named` may be NULL.
static PyObject *try_call(PyObject *signature, PyObject *positional, PyObject *named) {
  PyObject *inputs = PyTuple_GetItem(signature, INPUTS);
  Py_ssize_t count = Py_SIZE(inputs), held = 0;
  bool is_plain =
      Py_SIZE(positional) + (named ? PyDict_Size(named) : 0) == count && (!Py_SIZE(positional) || count == 1);
  if (!is_plain || count > MOST_TENSORS || Py_SIZE(PyTuple_GetItem(signature, OUTPUT_KEYS)) > MOST_TENSORS) return NULL;
  Feed feeds[MOST_TENSORS];
  for (; is_plain && held < count; held++) {
    PyObject *input = PyTuple_GetItem(inputs, held), *key = PyTuple_GetItem(input, KEY);
    feeds[held].value = Py_SIZE(positional) ? sequence_item(positional, 0) : dict_item(named, key);
    is_plain = feeds[held].value && read_feed(&feeds[held], input);
  }
  PyObject *results = is_plain ? run(signature, feeds, count) : NULL;
  for (Py_ssize_t i = 0; i < held; i++) Py_XDECREF(feeds[i].value);
  return results;
}

typedef struct {
  PyObject ob_base;
  PyObject *description;
} SignatureObject;

static PyObject *call_signature(SignatureObject *self, PyObject *positional, PyObject *named) {
  PyObject *description = member_of(self, &self->description);
  PyObject *results = description ? try_call(description, positional, named) : NULL;
  Py_XDECREF(description);
  if (results || PyErr_Occurred()) return results;
  PyObject *method = PyObject_GetAttrString((PyObject *)self, "_convert_and_run");
  results = method ? PyObject_Call(method, positional, named) : NULL;
  Py_XDECREF(method);
  return results;
}

static void dealloc(SignatureObject *self) {
  Py_XDECREF(self->description);
  free_instance((PyObject *)self);
}

static PyMemberDef members[] = {{"_description", T_OBJECT, offsetof(SignatureObject, description), 0, NULL}, {0}};
static PyType_Slot slots[] = {{Py_tp_call, call_signature}, {Py_tp_members, members}, {Py_tp_dealloc, dealloc}, {0}};
static PyType_Spec spec = {"pytensor._bridge.SignatureBase", sizeof(SignatureObject), 0, Py_TPFLAGS_BASETYPE, slots};

bool add_model_calls(PyObject *module) { return add_type(module, &spec, NULL); }
