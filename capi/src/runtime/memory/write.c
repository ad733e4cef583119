#include "runtime/memory/write.h"

#include <stdlib.h>

#include "base/handle.h"
#include "core/readable.h"
#include "op_functions.h"
#include "runtime/dispatch/batched.h"
#include "runtime/history/recorder.h"
#include "runtime/memory/shared_history.h"
#include "runtime/memory/tensor_handles.h"

static bool is_assignment(const Write *write) { return write->op == &op_table[OP_Overwrite]; }

// Whether each axis steps past all the finer ones. Borrowed memory need not, as in a view of sliding windows.
static bool has_distinct_elements(const Tensor *x) {
  for (int i = 0; !x->dense && i < x->rank; i++) {
    int64_t step = llabs(x->strides[i]), reach = 0;
    for (int j = 0; j < x->rank; j++) {
      if (j != i && llabs(x->strides[j]) <= step) reach += (x->shape[j] - 1) * llabs(x->strides[j]);
    }
    if (x->shape[i] > 1 && step <= reach) return false;
  }
  return true;
}

// Whether the kernel can write over `target`, with nothing to go wrong halfway.
static bool runs_in_place(const Frame *frame, const Write *write, const Tensor *target) {
  if (write->op->updates) return true;
  // A scheduler may queue the op, or place it elsewhere, but only with a result of its own.
  if (!dtype_in(target->dtype, write->op->overwrites) || frame->interceptor || !has_distinct_elements(target))
    return false;
  for (int i = 1; i < write->input_count; i++) {
    const Tensor *operand = write->inputs[i];
    if (!operand->device->interface->host_memory || !tensor_broadcasts_to(operand, target)) return false;
  }
  return true;
}

// Dispatches the op on `current`, the target's value: into its memory, or else giving a result.
static bool dispatch_on(const Frame *frame, Write *write, Tensor *current, Tensor **result) {
  Request request = {write->op, write->attrs, write->inputs, write->input_count, result, result != NULL, !result};
  write->inputs[0] = current;
  bool ok = dispatch(frame, &request);
  write->inputs[0] = NULL;
  return ok;
}

static bool run_in_place(const Frame *frame, Write *write, Tensor *target) {
  Frame unrecorded;
  frame_open_within(&unrecorded, frame);
  unrecorded.recording = NULL;
  unrecorded.device = target->device;
  return dispatch_on(&unrecorded, write, target, NULL);
}

static bool check_result(const Write *write, const Tensor *result, const Tensor *current, Status *status) {
  if (result->dtype != current->dtype || dtype_is_opaque(current->dtype)) {
    return fail_because(status, PT_CAUSE_DTYPE, "cannot write %s values into a %s tensor", dtype_name(result->dtype),
                        dtype_name(current->dtype));
  }
  return (is_assignment(write) ? tensor_broadcasts_to(result, current) : same_shape(result, current)) ||
         invalid(status, "cannot write a value of shape %s into shape %s", SHAPE_OF(result), SHAPE_OF(current));
}

// Whether the op may take the target as another dtype, and so give that.
static bool converts_target(const Write *write) {
  int type = write->op->outputs[0].type_attr;
  return type != NO_ATTR && write->attrs[type].converts;
}

// An assignment has nothing to compute.
Tensor *value_after_write(const Frame *outer, Write *write, Tensor *current) {
  Frame frame;
  frame_open_within(&frame, outer);
  Tensor *value = is_assignment(write) ? retain(write->inputs[1]) : NULL;
  if (!value) dispatch_on(&frame, write, current, &value);
  if (value && UNLIKELY(!value->device->interface->host_memory)) value = make_readable(value, frame.status);
  value = frame_own(&frame, value);
  if (value && value->dtype != current->dtype && converts_target(write)) {
    value = op_Cast(&frame, value, current->dtype, false);
  }
  if (!value || !check_result(write, value, current, frame.status)) {
    value = NULL;
  } else if (is_assignment(write)) {
    value = op_BroadcastTo(&frame, value, frame_shape(&frame, current));
  }
  retain(value);
  frame_close(&frame);
  return value;
}

// Leaves the operands computed, in host memory, and apart from `buffer`: whatever held that during the write would
// count as a snapshot, and force a copy of all of it.
static bool prepare_operands(Write *write, const Buffer *buffer, Status *status) {
  for (int i = 1; i < write->input_count; i++) {
    Tensor *operand = make_readable(retain(write->inputs[i]), status);
    Tensor *apart =
        operand && buffer && buffers_overlap(operand->buffer, buffer) ? tensor_copy(operand, status) : retain(operand);
    release(operand);
    if (!apart) return false;
    release(write->inputs[i]);
    write->inputs[i] = apart;
  }
  return true;
}

bool write_to_variable(Frame *outer, Variable *variable, Write *write) {
  if (UNLIKELY(observer)) return observer->write(outer, NULL, variable, write);
  Frame frame;
  frame_open_within(&frame, outer);
  frame.recording = NULL;
  bool updates = write->op->updates && !is_assignment(write);
  if ((updates && !prepare_operands(write, NULL, frame.status)) || !variable_lock(variable, frame.status)) return false;
  Tensor *current = variable->value, *value = NULL;
  bool in_place = !is_assignment(write) && variable_is_exclusive(variable) && runs_in_place(&frame, write, current);
  bool ok = in_place
                ? run_in_place(&frame, write, current)
                : (value = value_after_write(&frame, write, current)) && variable_store(variable, value, frame.status);
  variable_unlock(variable);
  release(value);
  return ok;
}

// With the lock held. Whoever else holds the variable's memory keeps it, and the variable moves to a copy.
static bool make_exclusive(Variable *variable, Status *status) {
  if (!buffer_wait(variable->value->buffer, status)) return false;
  if (variable_is_exclusive(variable)) return true;
  Tensor *copy = tensor_copy(variable->value, status);
  bool ok = copy && variable_store(variable, copy, status);
  release(copy);
  return ok;
}

static int compare_ids(const void *a, const void *b) {
  uint64_t first = (*(Variable *const *)a)->id, second = (*(Variable *const *)b)->id;
  return (first > second) - (first < second);
}

// Every thread locks in the order of the ids, so that none can deadlock. Leaves those that it has locked, each once,
// at the start of `variables`, and gives their number.
static int lock_for_writing(Variable **variables, int count, Status *status) {
  int ascending = 1, locked = 0;
  while (ascending < count && variables[ascending - 1]->id <= variables[ascending]->id) ascending++;
  if (ascending < count) qsort(variables, count, sizeof *variables, compare_ids);
  for (int i = 0; i < count && status_ok(status); i++) {
    if (locked > 0 && variables[i] == variables[locked - 1]) continue;
    if (variable_lock(variables[i], status)) make_exclusive(variables[locked++] = variables[i], status);
  }
  return locked;
}

bool write_to_variables(Call *call) {
  const OpDef *op = call->op;
  int count = 0;
  for (int i = 0; i < op->input_count && op->inputs[i].dtype == TF_RESOURCE; i++) {
    count += arg_length(&op->inputs[i], call->attrs);
  }
  Variable **variables = frame_array(call->frame, count, sizeof *variables);
  Tensor **inputs = frame_array(call->frame, call->input_count, sizeof *inputs), **resources = call->in;
  for (int i = 0; i < count && status_ok(call->status); i++) variables[i] = variable_of(resources[i], call->status);
  if (!status_ok(call->status)) return false;

  int locked = lock_for_writing(variables, count, call->status);
  bool ok = status_ok(call->status);
  for (int i = 0; ok && i < call->input_count; i++) {
    inputs[i] = i < count ? variable_of(resources[i], NULL)->value : resources[i];
  }
  call->in = inputs;
  ok = ok && op->writing_kernel(call);
  call->in = resources;
  while (locked > 0) variable_unlock(variables[--locked]);
  return ok;
}

// `x[i] += y` ends by assigning the view to itself.
static bool changes_nothing(const Frame *outer, const Write *write, Tensor *current) {
  const Tensor *value = write->inputs[write->input_count - 1];
  bool is_indexed = write->op == &op_table[OP_BasicIndexUpdate] && write->input_count == write->op->input_count;
  if ((!is_indexed && !is_assignment(write)) || !value || value->buffer != current->buffer) return false;
  if (current->read_only || current->buffer->read_only) return false;
  Frame frame;
  frame_open(&frame, outer->context, NULL, NULL, outer->status);
  frame.outermost = write->op;
  const Tensor *part = is_indexed ? op_BasicIndex(&frame, current, write->inputs[1]) : current;
  bool same = part && part->data == value->data && part->dtype == value->dtype && same_shape(part, value) &&
              dims_equal(part->rank, part->strides, value->rank, value->strides);
  frame_close(&frame);
  return same;
}

bool write_to_alias(Frame *outer, Tensor *alias, Write *write) {
  if (UNLIKELY(observer)) return observer->write(outer, alias, NULL, write);
  Frame frame;
  frame_open_within(&frame, outer);
  frame.recording = NULL;
  Status *status = frame.status;
  Tensor *current = tensor_value(alias, status);
  if (current && !runs_in_place(&frame, write, current)) {
    Write assignment = WRITE_OF(Overwrite, value_after_write(&frame, write, current));
    release(current);
    bool ok = assignment.inputs[1] && write_to_alias(&frame, alias, &assignment);
    release(assignment.inputs[1]);
    return ok;
  }
  bool needed = current && !changes_nothing(&frame, write, current) && status_ok(status) &&
                prepare_operands(write, current->buffer, status);
  release(current);
  Tensor *target = needed ? storage_begin_write(alias, status) : NULL;
  if (target) {
    run_in_place(&frame, write, target);
    storage_end_write(alias, target);
  }
  return status_ok(status);
}

// Points the handle at `elements`, or for NULL leaves it those that it has, as the value `identity`.
static bool rebind(const TFE_TensorHandle *handle, const Tensor *elements, const Tensor *identity, Status *status) {
  for (bool done = false; !done;) {
    Tensor *current = handle_acquire(HANDLE_TENSOR, handle, status);
    // Another thread may have made a view meanwhile. Its elements then stay, as in any other data race.
    Tensor *next =
        current ? tensor_clone(elements && current->form == TENSOR_VALUE ? elements : current, status) : NULL;
    if (next) {
      next->read_only = false;
      tensor_take_identity(next, identity);
      done = handle_replace(handle, current, next);
    }
    release(current);
    release(next);
    if (!next) return false;
  }
  return true;
}

// Without views, a tensor can simply become its new value. A function's parameter may have views next time.
static bool is_replaceable(const Tensor *target) {
  if (UNLIKELY(observer) && observer->is_parameter(target)) return false;
  return target->form == TENSOR_VALUE && !target->read_only && !buffer_is_exposed(target->buffer);
}

// That is the better way when it copies nothing, or when a write in place would first have to copy.
static bool is_better_replaced(const Frame *frame, const Write *write, const Tensor *target) {
  if (!is_replaceable(target)) return false;
  return is_assignment(write) || !is_unique(target->buffer) || !runs_in_place(frame, write, target);
}

static bool write_through(Frame *frame, const TFE_TensorHandle *handle, Write *write) {
  Tensor *alias = handle_alias(handle, frame->status);
  bool ok = alias && write_to_alias(frame, alias, write);
  release(alias);
  return ok;
}

// Takes over `value`.
static bool assign_through(Frame *frame, const TFE_TensorHandle *handle, Tensor *value) {
  Write assignment = WRITE_OF(Overwrite, value);
  bool ok = write_through(frame, handle, &assignment);
  release(assignment.inputs[1]);
  return ok;
}

// The same, after which the handle has the history of `value`, and the other aliases of its storage will catch up.
static bool assign_recorded(Frame *frame, const TFE_TensorHandle *handle, Tensor *value) {
  Tensor *identity = frame_own(frame, tensor_clone_as(value, TENSOR_META, NULL, frame->status));
  Tensor *alias = identity ? handle_alias(handle, frame->status) : NULL;
  Tensor *base = alias ? base_after_write(frame, alias, identity) : NULL;
  if (!base) release(value);
  bool ok = base && assign_through(frame, handle, value);
  if (ok) storage_set_base(alias, base);
  release(alias);
  return ok && rebind(handle, NULL, identity, frame->status);
}

// Computes the new value apart from the target. Takes over `target`, which would count as a snapshot during a write.
static bool replace(Frame *frame, const TFE_TensorHandle *handle, Tensor *target, Write *write, bool recorded) {
  Tensor *current = tensor_value(target, frame->status),
         *value = current ? value_after_write(frame, write, current) : NULL;
  release(current);
  bool adopts = value && is_replaceable(target) && value->device == target->device && tensor_can_be_shared(value);
  if (adopts) {
    if (!frame->recording) OBSERVE(hides_gradients);
    rebind(handle, value, recorded ? value : target, frame->status);
    release(value);
  }
  release(target);
  if (!value || adopts) return status_ok(frame->status);
  return (recorded ? assign_recorded : assign_through)(frame, handle, value);
}

static bool is_followed(const Recording *recording, Write *write, Tensor *target) {
  return recording && (recorder_follows_any(recording, &target, 1) ||
                       recorder_follows_any(recording, write->inputs + 1, write->input_count - 1));
}

bool write_to_handle(Frame *outer, const TFE_TensorHandle *handle, Write *write) {
  Status *status = outer->status;
  Tensor *target = handle_tensor(handle, status);
  if (!target) return false;
  if (target->form == TENSOR_VARIABLE) {
    write_to_variable(outer, (Variable *)target->payload, write);
    release(target);
    return status_ok(status);
  }
  bool recorded = is_followed(outer->recording, write, target);
  if (recorded) OBSERVE(followed_write, target);
  if (!check_not_batched(target, "a write in place", status) || !check_in_host_memory(target, status) ||
      !(recorded ? check_recorded_write : check_unrecorded_write)(outer->recording, target, status)) {
    release(target);
    return false;
  }
  Frame frame;
  frame_open_within(&frame, outer);
  if (recorded || is_better_replaced(&frame, write, target)) {
    replace(&frame, handle, target, write, recorded);
  } else {
    release(target);
    write_through(&frame, handle, write);
  }
  frame_close(&frame);
  return status_ok(status);
}
