// The call of a model's signature, with inputs that need no conversion but a copy. pytensor/saved_model/ has the rest.
#include "bridge.h"

// The items of the tuple that describes a signature. The first three are addresses.
enum { SESSION, FEEDS, FETCHES, INPUTS, OUTPUT_KEYS };
// Those of each of its inputs. A dimension of -1 is any, and so is an empty shape.
enum { KEY, DTYPE, SHAPE };
enum { MOST_TENSORS = 32 };

static void *address_at(PyObject *signature, int index) { return PyLong_AsVoidPtr(PyTuple_GetItem(signature, index)); }

static bool has_shape(PyObject *tensor, PyObject *shape) {
  PT_TensorInfo info;
  if (Py_SIZE(shape) == 0) return true;
  bool fits = read_info(tensor, &info) && info.num_dims == Py_SIZE(shape);
  for (int i = 0; fits && i < info.num_dims; i++) {
    int64_t size = PyLong_AsLongLong(PyTuple_GetItem(shape, i));
    fits = size < 0 || size == info.dims[i];
  }
  return fits;
}

// NULL, perhaps without an exception, unless it suits the input.
static PyObject *as_feed(PyObject *value, PyObject *input) {
  PyObject *type = value ? (PyObject *)Py_TYPE(value) : NULL;
  PyObject *tensor = type == python.tensor_class  ? Py_NewRef(value)
                     : type == python.array_class ? from_array(value, PyLong_AsLong(PyTuple_GetItem(input, DTYPE)))
                                                  : NULL;
  if (tensor && (tensor == Py_None || !has_shape(tensor, PyTuple_GetItem(input, SHAPE)))) Py_CLEAR(tensor);
  return tensor;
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

static PyObject *run(PyObject *signature, TFE_TensorHandle *const *feeds, int count) {
  PyObject *keys = PyTuple_GetItem(signature, OUTPUT_KEYS), *results = NULL;
  TF_Session *session = address_at(signature, SESSION);
  const char *const *inputs = address_at(signature, FEEDS), *const *outputs = address_at(signature, FETCHES);
  int output_count = Py_SIZE(keys);
  TFE_TensorHandle *handles[MOST_TENSORS];
  for (int i = 0; i < output_count; i++) handles[i] = NULL;
  StateObject *state = current_state();
  LibraryCall call;
  if (state && begin_call(&call)) {
    PT_SessionRun(state->mode, session, inputs, feeds, count, outputs, handles, output_count, call.status);
    results = end_call(&call) ? named_results(state, keys, handles) : delete_handles(handles, output_count);
  }
  Py_XDECREF((PyObject *)state);
  return results;
}

// Takes the signature, and the tuple and the dict of a call, which nothing else has.
static PyObject *try_signature(PyObject *module, PyObject *const *args, Py_ssize_t argument_count) {
  if (!check_argument_count(argument_count, 3)) return NULL;
  PyObject *signature = args[0], *positional = args[1], *named = args[2], *inputs = PyTuple_GetItem(signature, INPUTS);
  Py_ssize_t count = Py_SIZE(inputs), held = 0;
  bool is_plain = Py_SIZE(positional) + PyDict_Size(named) == count && (Py_SIZE(positional) == 0 || count == 1);
  if (!is_plain || count > MOST_TENSORS || Py_SIZE(PyTuple_GetItem(signature, OUTPUT_KEYS)) > MOST_TENSORS)
    Py_RETURN_NONE;
  PyObject *tensors[MOST_TENSORS];
  TFE_TensorHandle *feeds[MOST_TENSORS];
  for (; held < count; held++) {
    PyObject *input = PyTuple_GetItem(inputs, held), *key = PyTuple_GetItem(input, KEY);
    PyObject *value = Py_SIZE(positional) ? PyTuple_GetItem(positional, 0) : PyDict_GetItemWithError(named, key);
    if (!(tensors[held] = as_feed(value, input))) break;
    feeds[held] = handle_of(tensors[held]);
  }
  PyObject *results = held == count ? run(signature, feeds, count) : PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
  for (Py_ssize_t i = 0; i < held; i++) Py_DECREF(tensors[i]);
  return results;
}

static PyMethodDef functions[] = {FAST_FUNCTION("try_signature", try_signature), {0}};

bool add_model_calls(PyObject *module) { return PyModule_AddFunctions(module, functions) == 0; }
