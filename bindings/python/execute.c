// Running ops. Every op that Python runs goes through `try_op`.
#include "bridge.h"
// Python.h comes first.
#include <structmember.h>

static PyTypeObject *op_type;

static bool is_curable(const TF_Status *status, Cures cures) {
  if (cures == CURES_ARGUMENTS) return TF_GetCode(status) == TF_INVALID_ARGUMENT;
  PT_Cause cause = PT_StatusCause(status);
  return cures == CURES_DTYPES && (cause == PT_CAUSE_DTYPE || cause == PT_CAUSE_OVERFLOW);
}

// `results` starts full of NULLs.
static PyObject *execute_into(const PT_Mode *mode, const OpObject *op, const Operands *operands,
                              TFE_TensorHandle **results, int result_count, Cures cures) {
  LibraryCall call;
  if (!begin_call(&call)) return NULL;
  int wanted = abs(result_count), made = wanted;
  PT_Execute(mode, op->handle, operands->words, operands->count, results, &made, call.status);
  if (TF_GetCode(call.status) != TF_OK) {
    if (is_curable(call.status, cures)) TF_SetStatus(call.status, TF_OK, "");
    end_call(&call);
    return NULL;
  }
  if (made < wanted) TF_SetStatus(call.status, TF_INVALID_ARGUMENT, "the op has fewer results than were asked for");
  return result_count == ONE_RESULT ? end_call_with_tensor(&call, *results) : end_call_with_list(&call, results, made);
}

PyObject *try_op(PyObject *op, const Operands *operands, int result_count, Cures cures) {
  TFE_TensorHandle *one = NULL, **results = result_count <= 1 ? &one : new_handle_array(result_count);
  if (!results) return NULL;
  StateObject *state = current_state();
  PyObject *result =
      state ? deliver(state, execute_into(state->mode, (OpObject *)op, operands, results, result_count, cures)) : NULL;
  if (results != &one) PyMem_Free(results);
  return result;
}

// `try_op` for Python's values. `*were_read` tells a curable failure from operands that could not be tried.
static PyObject *try_values(PyObject *op, PyObject *const *values, Py_ssize_t count, int result_count, Cures cures,
                            bool *were_read) {
  Operands operands;
  operands_init(&operands);
  *were_read = true;
  for (Py_ssize_t i = 0; *were_read && i < count; i++) *were_read = push_operand(&operands, values[i]);
  PyObject *result = *were_read ? try_op(op, &operands, result_count, cures) : NULL;
  operands_free(&operands);
  return result;
}

// `function(op, *operands)`
static PyObject *call_with_op(PyObject *function, PyObject *op, PyObject *const *operands, Py_ssize_t count) {
  PyObject *arguments = PyTuple_New(1 + count);
  if (!arguments) return NULL;
  for (Py_ssize_t i = 0; i <= count; i++) PyTuple_SetItem(arguments, i, Py_NewRef(i == 0 ? op : operands[i - 1]));
  PyObject *result = PyObject_CallObject(function, arguments);
  Py_DECREF(arguments);
  return result;
}

PyObject *run_op(PyObject *op, PyObject *const *operands, Py_ssize_t count, PyObject *otherwise) {
  PyObject *adapt = ((OpObject *)op)->adapt;
  bool were_read;
  PyObject *result = try_values(op, operands, count, ONE_RESULT, adapt ? CURES_DTYPES : CURES_NOTHING, &were_read);
  return result || PyErr_Occurred() ? result : call_with_op(were_read ? adapt : otherwise, op, operands, count);
}

PyObject *run_update(PyObject *op, PyObject *target, PyObject *operand) {
  PyObject *update = ((OpObject *)op)->update, *operands[] = {target, operand};
  bool were_read;
  PyObject *no_results = update ? try_values(update, operands, 2, 0, CURES_DTYPES, &were_read) : NULL;
  if (!no_results) return PyErr_Occurred() ? NULL : call_with_op(python.update_otherwise, op, operands, 2);
  Py_DECREF(no_results);
  return Py_NewRef(target);
}

static bool check_op(PyObject *op) {
  return PyObject_TypeCheck(op, op_type) || PyErr_Format(PyExc_TypeError, "expected an Op, but got %R", op);
}

static PyObject *execute(PyObject *module, PyObject *const *args, Py_ssize_t count) {
  if (!check_argument_count(count, 1) || !check_op(args[0])) return NULL;
  return run_op(args[0], args + 1, count - 1, python.execute_otherwise);
}

static PyObject *unary(PyObject *module, PyObject *const *args, Py_ssize_t count) {
  if (!check_argument_count(count, 2)) return NULL;
  return is_tensor(args[1]) ? execute(module, args, 2) : call_with_op(python.unary_otherwise, args[0], args + 1, 1);
}

static PyObject *binary(PyObject *module, PyObject *const *args, Py_ssize_t count) {
  if (!check_argument_count(count, 3)) return NULL;
  bool has_tensor = is_tensor(args[1]) || is_tensor(args[2]);
  return has_tensor ? execute(module, args, 3) : call_with_op(python.execute_otherwise, args[0], args + 1, 2);
}

static PyObject *execute_many(PyObject *module, PyObject *const *args, Py_ssize_t count) {
  if (!check_argument_count(count, 2) || !check_op(args[0])) return NULL;
  Py_ssize_t result_count = PyNumber_AsSsize_t(args[1], NULL);
  if (result_count < 0 || result_count > PT_MAX_LIST_LENGTH)
    return PyErr_Occurred() ? NULL : PyErr_Format(PyExc_ValueError, "an op cannot have %S results", args[1]);
  bool were_read;
  PyObject *results = try_values(args[0], args + 2, count - 2, result_count, CURES_NOTHING, &were_read);
  if (results || PyErr_Occurred()) return results;
  return call_with_op(python.execute_many_otherwise, args[0], args + 1, count - 1);
}

static PyObject *assign(PyObject *module, PyObject *args) {
  TFE_TensorHandle *target, *value;
  StateObject *state =
      PyArg_ParseTuple(args, "O&O&", read_handle, &target, read_handle, &value) ? current_state() : NULL;
  if (!state) return NULL;
  LibraryCall call;
  if (!begin_call(&call)) return deliver(state, NULL);
  PT_Assign(state->mode, target, value, call.status);
  return deliver(state, end_call_with_tensor(&call, NULL));
}

static PyMethodDef functions[] = {
    FAST_FUNCTION("execute", execute),      FAST_FUNCTION("unary", unary),
    FAST_FUNCTION("binary", binary),        FAST_FUNCTION("execute_many", execute_many),
    {"assign", assign, METH_VARARGS, NULL}, {0},
};

// An op is prepared once, and then only read.
static PyObject *prepare(OpObject *self, PyObject *args) {
  TFE_Op *builder;
  int view, in_place;
  PyObject *adapt, *update;
  if (!PyArg_ParseTuple(args, "O&ppOO", read_address, &builder, &view, &in_place, &adapt, &update)) return NULL;
  if (self->handle) return PyErr_Format(PyExc_ValueError, "the op is already prepared");
  LibraryCall call;
  if ((update != Py_None && !check_op(update)) || !begin_call(&call)) return NULL;
  self->handle = in_place ? PT_PrepareUpdate(builder, call.status) : PT_PrepareOp(builder, view, call.status);
  if (!end_call(&call)) return NULL;
  self->adapt = adapt == Py_None ? NULL : Py_NewRef(adapt);
  self->update = update == Py_None ? NULL : Py_NewRef(update);
  share_among_threads((PyObject *)self);
  Py_RETURN_NONE;
}

static void dealloc_op(OpObject *self) {
  PT_DeletePreparedOp(self->handle);
  Py_XDECREF(self->adapt);
  Py_XDECREF(self->update);
  free_instance((PyObject *)self);
}

static PyMethodDef op_methods[] = {{"_prepare", (PyCFunction)prepare, METH_VARARGS, NULL}, {0}};

static PyMemberDef op_members[] = {
    {"adapt", T_OBJECT, offsetof(OpObject, adapt), READONLY, NULL},
    {"update", T_OBJECT, offsetof(OpObject, update), READONLY, NULL},
    {0},
};

static PyType_Slot op_slots[] = {
    {Py_tp_methods, op_methods}, {Py_tp_members, op_members}, {Py_tp_dealloc, dealloc_op}, {0}};
static PyType_Spec op_spec = {"pytensor._bridge.PreparedOp", sizeof(OpObject), 0, Py_TPFLAGS_BASETYPE, op_slots};

bool add_execute(PyObject *module) {
  return (op_type = add_type(module, &op_spec, NULL)) && PyModule_AddFunctions(module, functions) == 0;
}
