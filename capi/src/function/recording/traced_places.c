// What the tracer makes of handles, aliases, variables and writes.
#include "function/recording/trace.h"
#include "runtime/history/node.h"
#include "runtime/memory/tensor_handles.h"

static TracedPlace *place_at(int place) { return &trace->places.items[place]; }

static int add_place(TracedPlace place) {
  TracedPlace *added = is_tracing() ? ARRAY_APPEND(&trace->places, 1, &trace->status) : NULL;
  if (!added) return -1;
  *added = place;
  if (place.source < 0) added->root = trace->places.count - 1;
  return trace->places.count - 1;
}

// Any two tensors from outside may share memory next time.
static int *writes_to(int place) {
  TracedPlace *root = place_at(place_at(place)->root);
  return root->is_variable ? &trace->variable_writes : root->is_outer ? &trace->outer_writes : &root->writes;
}

static int parameter_place(const Tensor *tensor) {
  int place = trace_find(&trace->by_header, (uintptr_t)tensor);
  return place >= 0 && place_at(place)->header == tensor ? place : -1;
}

bool trace_is_parameter(const Tensor *tensor) { return parameter_place(tensor) >= 0; }

int trace_place_of(const Tensor *tensor) {
  int place = parameter_place(tensor);
  return place >= 0 || tensor->form != TENSOR_ALIAS ? place : mark_number(&trace->marks, tensor);
}

int trace_add_outer_place(int local, Tensor *alias) {
  int place = add_place((TracedPlace){local, .source = -1, .value = NO_LOCAL, .is_outer = true, .parameter = -1});
  if (alias && place >= 0) set_mark(&trace->marks, alias, place);
  return place;
}

// A tensor's variable, leaf and header are looked up right after its handle is, so the latest handle is the right one.
static void note_use(int place, Tensor *tensor) {
  TracedPlace *traced = place_at(place);
  Variable *variable = tensor->form == TENSOR_VARIABLE ? (Variable *)tensor->payload : NULL;
  if (!variable && tensor->dtype == TF_RESOURCE) {
    Tensor *resource = tensor_value(tensor, NULL);
    variable = resource ? variable_of(resource, NULL) : NULL;
    release(resource);
  }
  traced->is_variable = tensor->form == TENSOR_VARIABLE;
  if (variable) trace_remember(&trace->by_variable, (uintptr_t)variable, place);
  if (variable || tensor->tracked) trace_remember(&trace->by_leaf, variable ? variable->id : tensor->id, place);
  if (traced->header == tensor) return;
  release(traced->header);
  traced->header = retain(tensor);
  trace_remember(&trace->by_header, (uintptr_t)tensor, place);
}

static void check_recordable(unsigned flags) {
  if (flags & IS_ELSEWHERE) trace_stop("it uses a device other than CPU:0");
  if (flags & IS_SPARSE) trace_stop("it uses a sparse tensor that it did not make");
  if (flags & HAS_HISTORY && trace->function->records) {
    trace_stop("it uses the result of an earlier op, which gradients follow: detach() that, or call it under no_grad");
  }
}

void trace_add_parameter(const TFE_TensorHandle *handle, Tensor *tensor, bool is_capture) {
  Function *function = trace->function;
  int local = function_add_parameter(function, is_capture ? (TFE_TensorHandle *)handle : NULL, &trace->status);
  Traits *traits = is_tracing() ? ARRAY_APPEND(&trace->traits, 1, &trace->status) : NULL;
  if (!traits || !find_traits(handle, OPTIONAL_TRAITS, traits, &trace->status) ||
      !traits_drop_elements(traits, &trace->status))
    return;
  int place = trace_find(&trace->by_handle, (uintptr_t)handle);
  if (place >= 0) {
    function->parameters.items[function->parameters.count - 1].same_as = place_at(place)->parameter;
  } else if ((place = trace_add_outer_place(local, NULL)) >= 0) {
    place_at(place)->parameter = function->parameters.count - 1;
    place_at(place)->handle = handle;
    trace_remember(&trace->by_handle, (uintptr_t)handle, place);
    note_use(place, tensor);
    check_recordable(traits->flags);
    if (trace->options.undo_writes && is_tracing()) undo_log_add(&trace->undo_log, handle, &trace->status);
  }
}

enum { MADE_HERE = INT32_MAX - 1 };

void trace_handle_made(const TFE_TensorHandle *handle) {
  TFE_TensorHandle **made = ARRAY_APPEND(&trace->made, 1, &trace->status);
  if (made) *made = (TFE_TensorHandle *)handle;
  trace_remember(&trace->by_handle, (uintptr_t)handle, MADE_HERE);
  trace_resume();
}

// A dry run may view or write to what it captures, which makes that an alias. The enclosing recording has to see this.
static void make_alias_outside(const TFE_TensorHandle *handle) {
  Trace *inner = trace;
  trace = inner->outer;
  trace_resume();
  release(handle_alias(handle, &inner->status));
  if (!is_tracing()) inner->outer_observer = NULL;
  trace = inner;
}

void trace_handle_used(const TFE_TensorHandle *handle, Tensor *tensor) {
  int place = trace_find(&trace->by_handle, (uintptr_t)handle);
  if (place == MADE_HERE) return;
  if (place < 0 && trace->outer_observer == &tracing && tensor->form == TENSOR_VALUE) make_alias_outside(handle);
  observer = NULL;
  place < 0 ? trace_add_parameter(handle, tensor, true) : note_use(place, tensor);
  trace_resume();
}

void trace_alias_made(Tensor *alias, const Tensor *source, const Tensor *value) {
  if (trace->depth > 0) return;
  int source_place = trace_place_of(source ? source : value), place = source_place;
  if (source ? value != NULL : source_place < 0) {
    if (source && source_place < 0) return trace_stop("it views a tensor that was not recorded");
    int first = trace_local_of(value);
    TracedPlace made = {NO_LOCAL, .source = source_place, .first_value = first, .value = first, .parameter = -1};
    if (source && is_tracing()) {
      made.root = place_at(source_place)->root;
      made.source_value = place_at(source_place)->value;
      made.read_at = *writes_to(source_place);
    }
    place = add_place(made);
  }
  alias->mark = 0;
  if (place >= 0) set_mark(&trace->marks, alias, place);
  trace_resume();
}

// Repeats, on a place, the ops that led from its value `start` to the value `view`.
static int view_local(int place, int start, int view) {
  if (view == start || !is_tracing()) return trace_place_local(place);
  int made_by = trace->values.items[view].made_by;
  Instruction instruction =
      made_by >= 0 ? trace->function->instructions.items[made_by] : (Instruction){.kind = DO_READ};
  if (instruction.kind != DO_OP || instruction.input_count == 0) {
    fail(&trace->status, TF_FAILED_PRECONDITION, "it views a tensor in a way that no op describes");
    return 0;
  }
  int *inputs = scratch_array(instruction.input_count, sizeof *inputs, &trace->status);
  if (!inputs) return 0;
  memcpy(inputs, inputs_of(trace->function, &instruction), instruction.input_count * sizeof *inputs);
  int position = view - outputs_of(trace->function, &instruction)[0];
  inputs[0] = view_local(place, start, inputs[0]);
  instruction.kind = DO_VIEW;
  int first = trace_emit(instruction, inputs, true);
  scratch_free(inputs);
  return is_tracing() ? first + position : 0;
}

int trace_place_local(int place) {
  // From the root outward, so that a long chain of views needs no stack.
  while (is_tracing() && place_at(place)->local == NO_LOCAL) {
    int next = place;
    while (place_at(next)->source >= 0 && place_at(place_at(next)->source)->local == NO_LOCAL)
      next = place_at(next)->source;
    TracedPlace traced = *place_at(next);
    place_at(next)->local = traced.source >= 0
                                ? view_local(traced.source, traced.source_value, traced.first_value)
                                : trace_emit((Instruction){DO_HOLD, .input_count = 1, 1}, &traced.first_value, true);
  }
  return is_tracing() ? place_at(place)->local : 0;
}

static Tensor *read_place(int place, Tensor *value, Status *status) {
  if (trace->depth > 0) return trace_marked(value, trace->varying, status);
  if (place < 0) {
    trace_stop("it reads a tensor that was not recorded");
  } else if (place_at(place)->value == NO_LOCAL || place_at(place)->read_at != *writes_to(place)) {
    int local = trace_emit((Instruction){DO_READ, .input_count = 1, 1}, (int[]){trace_place_local(place)}, true);
    place_at(place)->value = local;
    place_at(place)->read_at = *writes_to(place);
  }
  trace_resume();
  return is_tracing() ? trace_marked(value, place_at(place)->value, status) : value;
}

Tensor *trace_tensor_read(const Tensor *tensor, Tensor *value, Status *status) {
  int place = trace_place_of(tensor);
  return tensor->form == TENSOR_VALUE && place < 0 ? value : read_place(place, value, status);
}

Tensor *trace_variable_read(const Variable *variable, Tensor *value, Status *status) {
  int place = trace_find(&trace->by_variable, (uintptr_t)variable);
  if (place < 0 || trace->depth > 0 || place_at(place)->is_variable) return read_place(place, value, status);
  int resource = trace_emit((Instruction){DO_READ, .input_count = 1, 1}, &place_at(place)->local, true);
  Attr attrs[OP_MAX_ATTRS] = {{.i = value->dtype, .is_set = true}};
  Instruction read = {DO_OP, .op = &op_table[OP_ReadVariableOp], attrs, .input_count = 1, 1};
  int local = trace_emit(read, &resource, true);
  trace_resume();
  return trace_marked(value, local, status);
}

static void note_write(int place) {
  ++*writes_to(place);
  int parameter = place_at(place_at(place)->root)->parameter;
  if (trace->is_dry && parameter >= 0) trace->function->parameters.items[parameter].is_written = true;
}

void trace_reference_made(Tensor *reference, const Tensor *alias) {
  int place = trace_place_of(alias);
  if (place < 0) return trace_stop("it writes to a tensor that was not recorded");
  int local = trace_emit((Instruction){DO_REFER, .input_count = 1, 1}, (int[]){trace_place_local(place)}, true);
  trace_marked(reference, local, NULL);
  note_write(place);
  trace_resume();
}

// Meets the errors that the write would for its dtypes and shapes.
static bool check_write(Frame *frame, Tensor *alias, Variable *variable, Write *write) {
  if (!is_tracing()) trace_stop("a write fails in it");
  if (!dry_run_goes_on(frame->status)) return false;
  trace->depth++;
  trace_resume();
  frame->interceptor = observer->interceptor;
  frame->recording = NULL;
  Tensor *current =
      frame_own(frame, alias ? tensor_value(alias, frame->status) : variable_read(variable, frame->status));
  bool ok = current && frame_own(frame, value_after_write(frame, write, current));
  trace->depth--;
  return ok;
}

void trace_followed_write(const Tensor *target) {
  int place = trace_place_of(target);
  if (place >= 0 && place_at(place_at(place)->root)->is_outer) {
    trace_stop("it writes what gradients follow into a tensor that it did not make");
  }
}

bool trace_write(Frame *outer, Tensor *alias, Variable *variable, Write *write) {
  int place = alias ? trace_place_of(alias) : trace_find(&trace->by_variable, (uintptr_t)variable);
  bool is_recorded = trace->depth == 0;
  if (is_recorded && place < 0) trace_stop("it writes to a tensor that was not recorded");
  Frame frame;
  observer = NULL;
  frame_open_within(&frame, outer);
  frame.interceptor = NULL;
  int *inputs = frame_array(&frame, write->input_count, sizeof *inputs);
  is_recorded &= inputs && is_tracing();
  for (int i = 0; is_recorded && i < write->input_count; i++) {
    inputs[i] = i == 0 ? trace_place_local(place) : trace_local_of(write->inputs[i]);
  }
  bool ok = inputs && (trace->is_dry ? check_write(&frame, alias, variable, write)
                       : alias       ? write_to_alias(&frame, alias, write)
                                     : write_to_variable(&frame, variable, write));
  if (ok && is_recorded) {
    trace_emit((Instruction){DO_WRITE, !outer->recording, write->op, write->attrs, .input_count = write->input_count},
               inputs, true);
    trace->function->can_fail |= op_can_fail(write->op, alias ? alias->dtype : variable->dtype);
    note_write(place);
  }
  frame_close(&frame);
  if (!ok && frame.status->cause != PT_CAUSE_DTYPE) trace_stop("a write fails in it");
  trace_resume();
  return ok;
}
