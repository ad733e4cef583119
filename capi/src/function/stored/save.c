// Writes functions: their instructions, and before those, all that they refer to.
#include "function/stored/writer.h"
#include "runtime/calls/attr_list.h"

#include "function/stored/stored.h"

static int flag_if(bool condition, int flag) { return condition ? flag : 0; }

static void put_name(Text *body, const char *name) { put_text(body, name, strlen(name)); }

static int write_function(Writer *writer, RecordKind kind, const Function *function);

static int write_inner_function(Writer *writer, const Function *function) {
  int record = find_record(&writer->by_address, (uintptr_t)function);
  if (record != NO_RECORD) return record;
  return remember_record(writer, &writer->by_address, (uintptr_t)function,
                         write_function(writer, RECORD_FUNCTION, function));
}

static void put_layout(Text *body, const Tensor *layout) {
  put_number(body, layout->dtype);
  put_numbers(body, layout->shape, layout->rank);
}

static void put_packed_list(Text *body, TF_AttrType type, Attr list) {
  Text items = {.status = body->status};
  int count = 0;
  const char *data;
  size_t bytes;
  Shape shape;
  for (; type == TF_ATTR_STRING && unpack_string(&list, &data, &bytes); count++) put_text(&items, data, bytes);
  for (; type == TF_ATTR_SHAPE && unpack_shape(&list, &shape); count++) put_numbers(&items, shape.dims, shape.rank);
  put_number(body, count);
  text_append(body, items.data, items.size);
  text_free(&items);
}

static void put_attr(Writer *writer, Text *body, const OpDef *op, const AttrDef *def, const Attr *attr) {
  put_name(body, def->name);
  put_number(body, def->type);
  put_number(body, def->is_list);
  if (def->type == TF_ATTR_FUNC) {
    Functions inner = attr_functions(def, attr);
    if (def->is_list) put_number(body, inner.count);
    for (int i = 0; i < inner.count; i++) put_number(body, write_inner_function(writer, inner.values[i]));
  } else if (attr_is_packed(def)) {
    put_packed_list(body, def->type, *attr);
  } else if (def->is_list ? is_stored_as_numbers(def->type) || attr->count == 0 : def->type == TF_ATTR_SHAPE) {
    put_numbers(body, attr->ints, attr->count);
  } else if (!def->is_list && is_stored_as_numbers(def->type)) {
    put_number(body, attr->i);
  } else if (!def->is_list && def->type == TF_ATTR_STRING) {
    put_text(body, attr->text, attr->count);
  } else if (!def->is_list && def->type == TF_ATTR_TENSOR) {
    put_number(body, write_constant(writer, attr->tensor));
  } else if (status_ok(writer->status)) {
    fail(writer->status, TF_UNIMPLEMENTED, "attribute %s of %s cannot be stored", def->name, op->name);
  }
}

// A function's locals, by their numbers in the file.
typedef struct {
  int *numbers, count;
} Locals;

static void put_instruction(Writer *writer, Text *body, const Function *function, const Instruction *instruction,
                            Locals *locals) {
  const OpDef *op = instruction->op;
  put_name(body, instruction_forms[instruction->kind].name);
  put_number(body, instruction->cuts_gradients);
  put_name(body, op ? op->name : "");
  if (op && status_ok(writer->status)) check_storable(op, writer->status);
  int attr_count = op ? op->attr_count : 0, set_count = 0;
  for (int i = 0; i < attr_count; i++) set_count += instruction->attrs[i].is_set;
  put_number(body, set_count);
  for (int i = 0; i < attr_count; i++) {
    if (instruction->attrs[i].is_set) put_attr(writer, body, op, &op->attrs[i], &instruction->attrs[i]);
  }
  put_number(body, instruction->input_count);
  for (int i = 0; i < instruction->input_count; i++)
    put_number(body, locals->numbers[inputs_of(function, instruction)[i]]);
  put_number(body, instruction->output_count);
  for (int i = 0; i < instruction->output_count; i++) {
    put_number(body, gives_place(instruction->kind, i));
    locals->numbers[outputs_of(function, instruction)[i]] = locals->count++;
  }
}

static void put_argument(Text *body, const Function *function, int index) {
  const Parameter *parameter = &function->parameters.items[index];
  Traits traits = function->traits ? function->traits[index] : (Traits){0};
  put_number(body, flag_if(traits.layout, PARAMETER_HAS_LAYOUT) |
                       flag_if(traits.flags & IS_RESOURCE, PARAMETER_IS_RESOURCE) |
                       flag_if(traits.flags & IS_TRACKED && function->differentiates, PARAMETER_ACCUMULATES) |
                       flag_if(parameter->gradient_matters, PARAMETER_GRADIENT_MATTERS));
  put_number(body, parameter->same_as);
  if (traits.layout) put_layout(body, traits.layout);
}

static void put_inputs(Writer *writer, Text *body, const Function *function, Locals *locals) {
  put_number(body, function->argument_count);
  for (int i = 0; i < function->argument_count; i++) put_argument(body, function, i);
  put_number(body, function->parameters.count - function->argument_count);
  FOR_EACH(parameter, &function->parameters) {
    locals->numbers[parameter->local] = locals->count++;
    if (!parameter->capture) continue;
    put_number(body, flag_if(parameter->gradient_matters, PARAMETER_GRADIENT_MATTERS));
    put_number(body, find_record(&writer->by_address, (uintptr_t)parameter->capture));
  }
  int constant_count = 0;
  FOR_EACH(local, &function->locals) constant_count += local->constant != NULL;
  put_number(body, constant_count);
  FOR_EACH(local, &function->locals) {
    if (!local->constant) continue;
    locals->numbers[local - function->locals.items] = locals->count++;
    put_number(body, write_constant(writer, local->constant));
  }
}

static int write_function(Writer *writer, RecordKind kind, const Function *function) {
  Locals locals = {frame_array(&writer->frame, function->locals.count, sizeof(int)), 0};
  if (!locals.numbers) return NO_RECORD;
  Text body = {.status = writer->status};
  put_number(&body, flag_if(function->traits, FUNCTION_HAS_TRAITS) | flag_if(function->records, FUNCTION_RECORDS) |
                        flag_if(function->differentiates, FUNCTION_DIFFERENTIATES) |
                        flag_if(function->hides_gradients, FUNCTION_HIDES_GRADIENTS) |
                        flag_if(function->can_fail, FUNCTION_CAN_FAIL));
  put_inputs(writer, &body, function, &locals);
  put_number(&body, function->instructions.count);
  FOR_EACH(instruction, &function->instructions) put_instruction(writer, &body, function, instruction, &locals);
  put_number(&body, function->results.count);
  FOR_EACH(result, &function->results) {
    put_number(&body, locals.numbers[result->local]);
    put_number(&body, result->read_only);
    // With no backward pass of its own, it is loaded with weights that no gradient follows.
    put_number(&body, function->differentiates ? result->history : NO_HISTORY);
    put_number(&body, result->layout != NULL);
    if (result->layout) put_layout(&body, result->layout);
  }
  return write_record(writer, kind, &body);
}

static void find_captures(Writer *writer, const Function *function) {
  if (!status_ok(writer->status) || id_map_find(&writer->by_address, (uintptr_t)function)) return;
  remember_record(writer, &writer->by_address, (uintptr_t)function, NO_RECORD);
  FOR_EACH(parameter, &function->parameters) {
    bool is_wanted = parameter->capture && status_ok(writer->status);
    TFE_TensorHandle **capture = is_wanted ? ARRAY_APPEND(&writer->captures, 1, writer->status) : NULL;
    if (capture) *capture = parameter->capture;
  }
  FOR_EACH(instruction, &function->instructions) {
    InstructionKind kind = instruction->kind;
    writer->keeps_gradients |= kind == DO_GRADIENT || kind == DO_SET_GRADIENT || kind == DO_ACCUMULATE;
    for (int i = 0; instruction->op && i < instruction->op->attr_count; i++) {
      Functions inner = attr_functions(&instruction->op->attrs[i], &instruction->attrs[i]);
      for (int k = 0; k < inner.count; k++) find_captures(writer, inner.values[k]);
    }
  }
}

bool save_functions(Function *const *functions, int count, const void *metadata, size_t metadata_bytes,
                    const char *path, Status *status) {
  Writer writer = {.status = status, .text = {.status = status}};
  frame_open(&writer.frame, NULL, NULL, NULL, status);
  ARRAY(const Function *) signatures = {0};
  for (int i = 0; i < count; i++) {
    for (const Function *function = functions[i]; function && status_ok(status); function = function->next) {
      const Function **signature = ARRAY_APPEND(&signatures, 1, status);
      if (signature) find_captures(&writer, *signature = function);
    }
  }
  if (status_ok(status) && (signatures.count == 0 || signatures.count > PT_MAX_SIGNATURES)) {
    invalid(status, "a file holds from 1 to %d signatures, not %d", PT_MAX_SIGNATURES, signatures.count);
  }
  if (metadata_bytes) write_raw_record(&writer, RECORD_METADATA, 0, metadata, metadata_bytes);
  write_captures(&writer);
  FOR_EACH(signature, &signatures) write_function(&writer, RECORD_SIGNATURE, *signature);
  bool ok = write_file(&writer, path);
  ARRAY_FREE(&signatures);
  ARRAY_FREE(&writer.insertions);
  ARRAY_FREE(&writer.captures);
  id_map_free(&writer.by_address);
  id_map_free(&writer.by_value);
  text_free(&writer.text);
  frame_close(&writer.frame);
  return ok;
}
