#include "function/interpreter.h"

#include "base/handle.h"
#include "function/instruction.h"
#include "runtime/memory/tensor_handles.h"

bool interpreter_begin(Interpreter *interpreter, Frame *frame, const Function *function,
                       TFE_TensorHandle *const *parameters) {
  interpreter->function = function;
  void **locals = interpreter->locals = frame_array(frame, function->locals.count, sizeof *locals);
  if (!locals) return false;
  for (int i = 0; i < function->locals.count; i++) locals[i] = retain(function->locals.items[i].constant);
  for (int i = 0; i < function->parameters.count; i++) locals[function->parameters.items[i].local] = parameters[i];
  return true;
}

static void drop_finished(Interpreter *interpreter, const int *operands, int count, int step, bool places) {
  for (int i = 0; i < count; i++) {
    const Local *local = &interpreter->function->locals.items[operands[i]];
    if (local->last_use != step || local->is_place != places) continue;
    drop_local(interpreter->locals[operands[i]], places);
    interpreter->locals[operands[i]] = NULL;
  }
}

// A value in memory that outsiders can write to does not move when it is written, so it would not stay as it was read.
static bool protect_from_writes(void **value, Status *status) {
  Tensor *read = *value;
  if (!buffer_is_exposed(read->buffer)) return true;
  *value = tensor_snapshot(read, status);
  release(read);
  return *value != NULL;
}

// A recording has the copies that eager code made of such memory, but only if it had such memory too.
static bool needs_protection(const Function *function) {
  for (int i = 0; function->traits && i < function->parameters.count; i++) {
    if (function->traits[i].flags & IS_EXPOSED) return false;
  }
  return function->writes;
}

bool interpret(Interpreter *interpreter, Frame *frame, InstructionRunner *run) {
  const Function *function = interpreter->function;
  bool ok = true, protects = needs_protection(function);
  List held;
  list_init(&held);
  for (int step = 0; ok && step < function->instructions.count; step++) {
    const Instruction *instruction = &function->instructions.items[step];
    const int *operands = inputs_of(function, instruction);
    int input_count = instruction->input_count, count = input_count + instruction->output_count;
    while (ok && held.capacity < count) ok = list_grow(&held, frame->status);
    if (!ok) break;
    void **items = held.items;
    for (int i = 0; i < count; i++) {
      void *local = i < input_count ? interpreter->locals[operands[i]] : NULL;
      items[i] = takes_place(instruction->kind, i) ? local : retain(local);
    }
    // First, or a value that is written over would count as a snapshot.
    drop_finished(interpreter, operands, input_count, step, false);
    ok = run(frame, instruction, items, items + input_count);
    if (ok && protects && instruction->kind == DO_READ) ok = protect_from_writes(&items[1], frame->status);
    for (int i = takes_place(instruction->kind, 0); i < input_count; i++) release(items[i]);
    for (int i = input_count; i < count; i++) interpreter->locals[operands[i]] = items[i];
    drop_finished(interpreter, operands, count, step, false);
    drop_finished(interpreter, operands, count, step, true);
  }
  list_clear(&held);
  return ok;
}

bool keep_results(TFE_TensorHandle **results, int count, Status *status) {
  for (int i = 0; !status_ok(status) && i < count; i++) {
    handle_delete(HANDLE_TENSOR, results[i]);
    results[i] = NULL;
  }
  return status_ok(status);
}

static void drop_locals(Interpreter *interpreter) {
  const Function *function = interpreter->function;
  void **locals = interpreter->locals;
  FOR_EACH(parameter, &function->parameters) locals[parameter->local] = NULL;
  for (int i = 0; i < function->locals.count; i++) drop_local(locals[i], function->locals.items[i].is_place);
}

bool interpreter_end_with_values(Interpreter *interpreter, Tensor **results, Status *status) {
  const Function *function = interpreter->function;
  if (!interpreter->locals) return false;
  for (int i = 0; status_ok(status) && i < function->results.count; i++) {
    int local = function->results.items[i].local;
    void *result = interpreter->locals[local];
    results[i] = function->locals.items[local].is_place ? handle_value(result, status) : retain(result);
  }
  drop_locals(interpreter);
  return status_ok(status);
}

bool interpreter_end(Interpreter *interpreter, TFE_TensorHandle **results, Status *status) {
  const Function *function = interpreter->function;
  void **locals = interpreter->locals;
  if (!locals) return false;
  int made = 0;
  for (; status_ok(status) && made < function->results.count; made++) {
    const Result *result = &function->results.items[made];
    bool is_place = function->locals.items[result->local].is_place;
    results[made] =
        result_handle(result, is_place ? locals[result->local] : retain(locals[result->local]), is_place, status);
  }
  drop_locals(interpreter);
  return keep_results(results, made, status);
}
