// The record of a function. Dispatch checks each op when it runs; this checks all that the interpreter and the planner
// take for granted before then.
#include <string.h>

#include "base/handle.h"
#include "function/call.h"
#include "function/constants.h"
#include "function/stored/reader.h"
#include "runtime/calls/attr_list.h"
#include "runtime/calls/signature.h"
#include "runtime/memory/tensor_handles.h"

typedef struct {
  char text[256];
} Name;

// What is not printable cannot be a name, nor be shown in an error.
static Name take_name(Reader *reader) {
  Name name = {{0}};
  int64_t bytes;
  const char *text = take_text(reader, &bytes);
  for (int i = 0; i < min_i64(bytes, sizeof name.text - 1); i++)
    name.text[i] = text[i] >= ' ' && text[i] <= '~' ? text[i] : '?';
  return name;
}

static Tensor *take_constant(Reader *reader) {
  Record *record = take_record(reader, "T");
  if (record && !((Tensor *)record->object)->dense) damaged(reader, "a constant is not dense");
  return record ? record->object : NULL;
}

static int64_t take_item(Reader *reader, TF_AttrType type) {
  if (type == TF_ATTR_TYPE) return take_dtype(reader);
  return type == TF_ATTR_BOOL ? take_between(reader, 0, 1, "a bool") : take_number(reader);
}

static Function *take_function(Reader *reader) {
  Record *record = take_record(reader, "F");
  return record ? record->object : NULL;
}

static Attr take_functions(Reader *reader, Frame *frame) {
  int count = take_count(reader, PT_MAX_LIST_LENGTH, "a count of functions");
  Function **functions = count ? frame_array(frame, count, sizeof *functions) : NULL;
  for (int i = 0; functions && i < count; i++) functions[i] = take_function(reader);
  return (Attr){.functions = functions, .count = count};
}

static Attr take_packed_list(Reader *reader, Frame *frame, TF_AttrType type) {
  Text words = {.status = reader->status};
  for (int count = take_count(reader, PT_MAX_LIST_LENGTH, "the length of a list"); count > 0; count--) {
    int64_t dims[MAX_RANK], bytes = 0;
    const char *text = type == TF_ATTR_STRING ? take_text(reader, &bytes) : NULL;
    if (text) pack_string(&words, text, bytes);
    if (type == TF_ATTR_SHAPE) pack_shape(&words, take_shape(reader, -1, dims), dims);
  }
  Attr list = packed_attr(&words);
  void *kept = words.size ? frame_array(frame, words.size, 1) : NULL;
  list.text = kept ? memcpy(kept, words.data, words.size) : NULL;
  text_free(&words);
  return list;
}

// The frame owns what it points at.
static Attr take_attr_value(Reader *reader, Frame *frame, const AttrDef *def) {
  if (def->type == TF_ATTR_FUNC)
    return def->is_list ? take_functions(reader, frame) : (Attr){.function = take_function(reader)};
  if (attr_is_packed(def)) return take_packed_list(reader, frame, def->type);
  if (def->is_list) {
    int count = take_count(reader, is_stored_as_numbers(def->type) ? PT_MAX_LIST_LENGTH : 0, "the length of a list");
    int64_t *items = count ? frame_array(frame, count, sizeof *items) : NULL;
    for (int i = 0; items && i < count; i++) items[i] = take_item(reader, def->type);
    return (Attr){.ints = items, .count = count};
  }
  if (def->type == TF_ATTR_STRING) {
    int64_t bytes;
    const char *text = take_text(reader, &bytes);
    if (bytes > PT_MAX_LIST_LENGTH) damaged(reader, "attribute %s is too long", def->name);
    char *copy = frame_array(frame, bytes + 1, 1);
    if (text && copy) ((char *)memcpy(copy, text, bytes))[bytes] = '\0';
    return (Attr){.text = copy, .count = bytes};
  }
  if (def->type == TF_ATTR_SHAPE) {
    int64_t *dims = frame_array(frame, MAX_RANK, sizeof *dims);
    return (Attr){.ints = dims, .count = dims ? take_shape(reader, -1, dims) : 0};
  }
  if (def->type == TF_ATTR_TENSOR) return (Attr){.tensor = take_constant(reader)};
  if (!is_stored_as_numbers(def->type)) unknown(reader, "attribute %s", def->name);
  return (Attr){.i = take_item(reader, def->type)};
}

static void take_attr(Reader *reader, Frame *frame, const OpDef *op, Attr *attrs) {
  Name name = take_name(reader);
  int64_t type = take_number(reader), is_list = take_number(reader);
  int index = op_find_attr(op, name.text);
  if (index == NO_ATTR) return (void)unknown(reader, "attribute '%s' of %s", name.text, op->name);
  const AttrDef *def = &op->attrs[index];
  if (type != def->type || is_list != def->is_list)
    damaged(reader, "attribute %s of %s has the wrong type", def->name, op->name);
  attrs[index] = take_attr_value(reader, frame, def);
  attrs[index].is_set = true;
}

static InstructionKind take_kind(Reader *reader) {
  Name name = take_name(reader);
  for (InstructionKind kind = 0; kind < INSTRUCTION_KINDS; kind++) {
    if (strcmp(name.text, instruction_forms[kind].name) == 0) return kind;
  }
  return unknown(reader, "the instruction '%s'", name.text);
}

static const OpDef *take_op(Reader *reader, const InstructionForm *form) {
  Name name = take_name(reader);
  const OpDef *op = form->has_op ? op_find(name.text) : NULL;
  if (form->has_op && !op) unknown(reader, "the op '%s'; or if that is a user's op, register it first", name.text);
  if (op && status_ok(reader->status)) check_storable(op, reader->status);
  return op;
}

static int take_local(Reader *reader, const Function *function) {
  return take_between(reader, 0, function->locals.count - 1, "the number of a local");
}

// A write looks at its operands before dispatch has counted them.
static void check_op(Reader *reader, const Instruction *instruction) {
  const OpDef *op = instruction->op;
  Attr attrs[OP_MAX_ATTRS];
  memcpy(attrs, instruction->attrs, sizeof attrs);
  if (!infer_list_lengths(op, attrs, instruction->input_count, NULL))
    damaged(reader, "%s cannot have %d inputs", op->name, instruction->input_count);
  if (instruction->kind == DO_WRITE && !op_can_write(op)) damaged(reader, "%s cannot run in place", op->name);
  if (instruction->kind == DO_VIEW && op->stateful) damaged(reader, "%s cannot make a view", op->name);
}

static void read_instruction(Reader *reader, Function *function) {
  Status *status = reader->status;
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Attr attrs[OP_MAX_ATTRS] = {0};
  Instruction instruction = {take_kind(reader), .attrs = attrs};
  const InstructionForm *form = &instruction_forms[instruction.kind];
  instruction.cuts_gradients = take_number(reader);
  const OpDef *op = instruction.op = take_op(reader, form);
  int attr_count = take_count(reader, op ? INT32_MAX : 0, "a count of attributes");
  for (int i = 0; status_ok(status) && i < attr_count; i++) take_attr(reader, &frame, op, attrs);

  instruction.input_count = take_count(reader, form->most_inputs, "a count of inputs");
  int *inputs = frame_array(&frame, instruction.input_count, sizeof *inputs);
  for (int i = 0; status_ok(status) && i < instruction.input_count; i++) {
    inputs[i] = take_local(reader, function);
    if (status_ok(status) && function->locals.items[inputs[i]].is_place != takes_place(instruction.kind, i))
      damaged(reader, "an instruction has a place for a value, or a value for a place");
  }
  instruction.output_count = take_count(reader, PT_MAX_LIST_LENGTH, "a count of outputs");
  for (int i = 0; status_ok(status) && i < instruction.output_count; i++) {
    if (take_number(reader) != gives_place(instruction.kind, i)) damaged(reader, "an output is of the wrong kind");
  }
  if (instruction.input_count < form->least_inputs ||
      (form->outputs != ANY_COUNT && instruction.output_count != form->outputs)) {
    damaged(reader, "'%s' cannot have %d inputs and %d outputs", form->name, instruction.input_count,
            instruction.output_count);
  }
  if (op && status_ok(status)) check_op(reader, &instruction);
  if (status_ok(status)) function_add_instruction(function, instruction, inputs, status);
  frame_close(&frame);
}

// It is dense, as most arguments are.
static Tensor *take_layout(Reader *reader) {
  int64_t shape[MAX_RANK], size;
  DType dtype = take_dtype(reader);
  int rank = take_shape(reader, 0, shape);
  if (!shape_size(rank, shape, &size, NULL)) damaged(reader, "a tensor has shape %s", dims_text(rank, shape).text);
  if (!status_ok(reader->status)) return NULL;
  Buffer nothing = {.object.refs = 1, .device = &host_device};
  Tensor *dense = tensor_over(&nothing, NULL, dtype, rank, shape, NULL, reader->status);
  Tensor *layout = dense ? tensor_layout(dense, reader->status) : NULL;
  release(dense);
  return layout;
}

typedef ARRAY(Traits) TraitsArray;

static Parameter *add_parameter(Function *function, TraitsArray *traits, Tensor *capture, Status *status) {
  TFE_TensorHandle *handle = capture ? tensor_handle_new(tensor_clone(capture, status), status) : NULL;
  if (status_ok(status) && ARRAY_APPEND(traits, 1, status) &&
      function_add_parameter(function, handle, status) != NO_LOCAL)
    return &function->parameters.items[function->parameters.count - 1];
  handle_delete(HANDLE_TENSOR, handle);
  return NULL;
}

static void read_parameters(Reader *reader, Function *function, TraitsArray *traits) {
  Status *status = reader->status;
  for (int i = 0, count = take_count(reader, PT_MAX_LIST_LENGTH, "a count of arguments"); i < count; i++) {
    ParameterFlags flags = take_number(reader);
    Parameter *parameter = add_parameter(function, traits, NULL, status);
    if (!parameter) return;
    parameter->gradient_matters = flags & PARAMETER_GRADIENT_MATTERS;
    parameter->same_as = take_between(reader, 0, i, "the argument that another repeats");
    traits->items[i].flags =
        (flags & PARAMETER_IS_RESOURCE ? IS_RESOURCE : 0) | (flags & PARAMETER_ACCUMULATES ? IS_TRACKED : 0);
    if (flags & PARAMETER_HAS_LAYOUT) traits->items[i].layout = take_layout(reader);
  }
  for (int count = take_count(reader, PT_MAX_LIST_LENGTH, "a count of captures"); count > 0; count--) {
    ParameterFlags flags = take_number(reader);
    Record *record = take_record(reader, "C");
    Parameter *parameter = record ? add_parameter(function, traits, record->object, status) : NULL;
    if (!parameter) return;
    parameter->gradient_matters = flags & PARAMETER_GRADIENT_MATTERS;
  }
}

static void read_body(Reader *reader, Function *function) {
  Status *status = reader->status;
  for (int count = take_count(reader, INT32_MAX, "a count of constants"); status_ok(status) && count > 0; count--) {
    Tensor *constant = take_constant(reader);
    if (constant) function_add_constant(function, constant, status);
  }
  for (int count = take_count(reader, PT_MAX_INSTRUCTIONS, "a count of instructions"); status_ok(status) && count > 0;
       count--) {
    read_instruction(reader, function);
  }
  for (int count = take_count(reader, PT_MAX_LIST_LENGTH, "a count of results"); status_ok(status) && count > 0;
       count--) {
    Result result = {.local = take_local(reader, function)};
    result.read_only = take_number(reader);
    result.history = take_between(reader, NO_HISTORY, USES_TAPE_GRADIENT, "a result's history");
    if (take_number(reader)) result.layout = take_layout(reader);
    if (status_ok(status)) function_add_result(function, result, status);
  }
  if (status_ok(status)) function_finish(function);
}

Function *read_function(Reader *reader, RecordKind kind) {
  Status *status = reader->status;
  FunctionFlags flags = take_number(reader);
  Function *function = status_ok(status) ? frame_own(&reader->frame, function_new(status)) : NULL;
  if (!function) return NULL;
  function->owns_captures = true;
  function->records = flags & FUNCTION_RECORDS;
  function->differentiates = flags & FUNCTION_DIFFERENTIATES;
  function->hides_gradients = flags & FUNCTION_HIDES_GRADIENTS;
  function->can_fail = flags & FUNCTION_CAN_FAIL;
  TraitsArray traits = {0};
  ARRAY_APPEND(&traits, 0, status);
  read_parameters(reader, function, &traits);
  read_body(reader, function);
  // An op runs a function on tensors in buffers of any size.
  FOR_EACH(given, &traits) {
    if (given->layout && kind == RECORD_SIGNATURE) given->buffer_bytes = tensor_bytes(given->layout);
  }
  for (int i = function->argument_count; status_ok(status) && i < function->parameters.count; i++) {
    find_traits(function->parameters.items[i].capture, wanted_traits(function, i), &traits.items[i], status);
    traits_drop_elements(&traits.items[i], status);
  }
  if (status_ok(status) && flags & FUNCTION_HAS_TRAITS) {
    function->traits = traits.items;
  } else {
    traits_free(traits.items, traits.count);
  }
  return function;
}
