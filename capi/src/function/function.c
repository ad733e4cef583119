#include "function/function.h"

#include "base/handle.h"
#include "function/constants.h"

bool instruction_copy_attrs(Instruction *instruction, Status *status) {
  const OpDef *op = instruction->op;
  const Attr *given = instruction->attrs;
  instruction->attrs = NULL;
  void *memory = op ? scratch_array(1, attrs_bytes(op, given), status) : NULL;
  if (memory) instruction->attrs = attrs_copy(op, given, memory);
  return !op || memory;
}

void instruction_free_attrs(Instruction *instruction) {
  if (instruction->attrs) attrs_drop(instruction->op, instruction->attrs);
  scratch_free(instruction->attrs);
  instruction->attrs = NULL;
}

Instruction copy_instruction(DType dtype, Attr attrs[OP_MAX_ATTRS]) {
  const OpDef *cast = &op_table[OP_Cast];
  for (int i = 0; i < cast->attr_count; i++)
    attrs[i] = (Attr){.i = cast->attrs[i].type == TF_ATTR_TYPE ? dtype : 0, .is_set = true};
  return (Instruction){DO_OP, .op = cast, attrs, .input_count = 1, .output_count = 1};
}

static void destroy_function(Object *object) {
  Function *function = (Function *)object;
  for (int i = 0; i < PT_MAX_PLANS; i++) release(function->plans[i]);
  FOR_EACH(local, &function->locals) release(local->constant);
  FOR_EACH(result, &function->results) release(result->layout);
  FOR_EACH(instruction, &function->instructions) instruction_free_attrs(instruction);
  FOR_EACH(parameter, &function->parameters) {
    if (function->owns_captures) handle_delete(HANDLE_TENSOR, parameter->capture);
  }
  traits_free(function->traits, function->parameters.count);
  ARRAY_FREE(&function->locals);
  ARRAY_FREE(&function->parameters);
  ARRAY_FREE(&function->instructions);
  ARRAY_FREE(&function->operands);
  ARRAY_FREE(&function->results);
  release(function->derivatives);
  release(function->next);
  release(function->metadata);
}

Function *function_new(Status *status) { return object_new_zeroed(sizeof(Function), destroy_function, status); }

int function_add_local(Function *function, bool is_place, Status *status) {
  Local *local = ARRAY_APPEND(&function->locals, 1, status);
  if (!local) return NO_LOCAL;
  *local = (Local){.is_place = is_place, .last_use = NEVER};
  return function->locals.count - 1;
}

int function_add_constant(Function *function, Tensor *constant, Status *status) {
  int local = function_add_local(function, false, status);
  if (local == NO_LOCAL) return NO_LOCAL;
  function->locals.items[local].constant = retain(constant);
  buffer_freeze(constant->buffer);
  return local;
}

int function_add_parameter(Function *function, TFE_TensorHandle *capture, Status *status) {
  int local = function_add_local(function, true, status);
  Parameter *parameter = local != NO_LOCAL ? ARRAY_APPEND(&function->parameters, 1, status) : NULL;
  if (!parameter) return NO_LOCAL;
  *parameter = (Parameter){.local = local, .capture = capture, .same_as = function->parameters.count - 1};
  function->argument_count += !capture;
  return local;
}

bool refuse_call_depth(Status *status) {
  return fail(status, TF_RESOURCE_EXHAUSTED, "functions can run one another only %d deep", PT_MAX_CALL_DEPTH);
}

// Whatever walks a function's attributes can then recurse.
static bool note_nesting(Function *function, const Instruction *instruction, Status *status) {
  for (int i = 0; instruction->op && instruction->op->runs_functions && i < instruction->op->attr_count; i++) {
    Functions inner = attr_functions(&instruction->op->attrs[i], &instruction->attrs[i]);
    for (int k = 0; k < inner.count; k++) {
      function->nesting = max_i64(function->nesting, inner.values[k]->nesting + 1);
      function->can_fail |= inner.values[k]->can_fail;
      function->reads_resources |= inner.values[k]->reads_resources;
    }
  }
  return function->nesting <= PT_MAX_CALL_DEPTH || refuse_call_depth(status);
}

int function_add_instruction(Function *function, Instruction instruction, const int *inputs, Status *status) {
  if (function->instructions.count == PT_MAX_INSTRUCTIONS) {
    fail(status, TF_RESOURCE_EXHAUSTED, "a function can have at most %d instructions", PT_MAX_INSTRUCTIONS);
    return NO_LOCAL;
  }
  if (!note_nesting(function, &instruction, status)) return NO_LOCAL;
  int first_output = function->locals.count;
  instruction.first_operand = function->operands.count;
  int *operands = ARRAY_APPEND(&function->operands, instruction.input_count + instruction.output_count, status);
  if (!operands) return NO_LOCAL;
  for (int i = 0; i < instruction.input_count; i++) *operands++ = inputs[i];
  for (int i = 0; i < instruction.output_count; i++) {
    if ((*operands++ = function_add_local(function, gives_place(instruction.kind, i), status)) == NO_LOCAL)
      return NO_LOCAL;
  }
  Instruction *added = ARRAY_APPEND(&function->instructions, 1, status);
  if (added) *added = instruction;
  return added && instruction_copy_attrs(added, status) ? first_output : NO_LOCAL;
}

bool function_add_result(Function *function, Result result, Status *status) {
  Result *added = ARRAY_APPEND(&function->results, 1, status);
  if (added) *added = result;
  if (!added) release(result.layout);
  return added != NULL;
}

void function_finish(Function *function) {
  Local *locals = function->locals.items;
  FOR_EACH(instruction, &function->instructions) {
    const int *operands = inputs_of(function, instruction);
    for (int i = 0; i < instruction->input_count + instruction->output_count; i++) {
      if (!locals[operands[i]].constant) locals[operands[i]].last_use = instruction - function->instructions.items;
    }
    if (instruction->kind != DO_READ && takes_place(instruction->kind, 0)) locals[operands[0]].is_used_as_place = true;
    function->reads_resources |= instruction->op && reads_resource(instruction->op);
    function->writes |=
        instruction->kind == DO_WRITE || instruction->kind == DO_ACCUMULATE || instruction->kind == DO_REFER;
  }
  FOR_EACH(parameter, &function->parameters) {
    locals[parameter->local].last_use = NEVER;
    locals[parameter->local].is_used_as_place |= parameter->same_as != parameter - function->parameters.items;
  }
  FOR_EACH(result, &function->results) locals[result->local].last_use = NEVER;
}

bool declares_shapes(const Function *function) {
  FOR_EACH(result, &function->results) {
    if (!result->layout) return false;
  }
  return function->traits != NULL;
}

static bool same_functions(Functions a, Functions b) {
  bool same = a.count == b.count;
  for (int i = 0; same && i < a.count; i++)
    same = a.values[i] == b.values[i] || functions_agree(a.values[i], b.values[i]);
  return same;
}

static bool same_attr(const AttrDef *def, const Attr *a, const Attr *b) {
  if (!a->is_set || !b->is_set) return a->is_set == b->is_set;
  if (def->type == TF_ATTR_TENSOR) return same_constant(a->tensor, b->tensor);
  if (def->type == TF_ATTR_FUNC) return same_functions(attr_functions(def, a), attr_functions(def, b));
  if (!def->is_list && def->type != TF_ATTR_STRING && def->type != TF_ATTR_SHAPE) return a->i == b->i;
  size_t bytes = attr_payload_bytes(def, a);
  return a->count == b->count && (bytes == 0 || memcmp(a->text, b->text, bytes) == 0);
}

bool same_operation(const Instruction *a, const Instruction *b) {
  bool same = a->kind == b->kind && a->op == b->op && a->input_count == b->input_count &&
              a->output_count == b->output_count && a->cuts_gradients == b->cuts_gradients;
  for (int i = 0; same && a->op && i < a->op->attr_count; i++) {
    same = same_attr(&a->op->attrs[i], &a->attrs[i], &b->attrs[i]);
  }
  return same;
}

static bool same_local(const Local *a, const Local *b) {
  return a->constant && b->constant ? same_constant(a->constant, b->constant) : a->constant == b->constant;
}

static bool same_parameter(const Parameter *a, const Parameter *b) {
  return a->local == b->local && a->capture == b->capture && a->same_as == b->same_as;
}

static bool same_result(const Result *a, const Result *b) {
  return a->local == b->local && a->read_only == b->read_only && a->history == b->history;
}

static bool same_int(const int *a, const int *b) { return *a == *b; }

bool functions_agree(const Function *a, const Function *b) {
#define COMPARE(array, same)                                         \
  if (a->array.count != b->array.count) return false;                \
  for (int i = 0; i < a->array.count; i++) {                         \
    if (!same(&a->array.items[i], &b->array.items[i])) return false; \
  }
  COMPARE(parameters, same_parameter)
  COMPARE(operands, same_int)
  COMPARE(instructions, same_operation)
  COMPARE(locals, same_local)
  COMPARE(results, same_result)
#undef COMPARE
  for (int i = 0; a->traits && b->traits && i < a->parameters.count; i++) {
    if (!same_traits(&a->traits[i], &b->traits[i])) return false;
  }
  return a->records == b->records && a->returns_followed == b->returns_followed;
}
