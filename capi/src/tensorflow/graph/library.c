#include "tensorflow/graph/library.h"

#include "runtime/calls/op.h"
#include "tensorflow/protobuf/messages.h"
#include "tensorflow/protobuf/writer.h"
#include "tensorflow/registry.h"

static void destroy_function_def(Object *object) {
  release(((FunctionDef *)object)->memory);
  release(((FunctionDef *)object)->name_memory);
}

FunctionDef *function_def_new(Wire message, Status *status) {
  if (!message_check(message, MESSAGE_FUNCTION_DEF, status)) return NULL;
  Wire name = wire_bytes(wire_bytes(message, FUNCTION_DEF_SIGNATURE), OP_DEF_NAME);
  size_t bytes = wire_left(message), name_bytes = wire_left(name);
  if (!name_bytes || memchr(name.at, 0, name_bytes)) {
    invalid(status, "Invalid FunctionDef: it has no proper name");
    return NULL;
  }
  FunctionDef *function = object_new_zeroed(sizeof *function, destroy_function_def, status);
  if (!function || !(function->memory = counted_array(bytes + name_bytes + 1, 1, status))) {
    release(function);
    return NULL;
  }
  char *copy = memcpy(counted_array_items(function->memory), message.at, bytes);
  function->bytes = wire_over(copy, bytes);
  function->signature = wire_bytes(function->bytes, FUNCTION_DEF_SIGNATURE);
  function->name = memcpy(copy + bytes, name.at, name_bytes);
  copy[bytes + name_bytes] = '\0';
  return function;
}

FunctionDef *function_def_with_attr(const FunctionDef *function, Wire name, Wire value, Status *status) {
  Text text = {.status = status};
  Wire rest = function->bytes;
  WireField field;
  for (const uint8_t *start = rest.at; wire_next(&rest, &field, NULL); start = rest.at) {
    bool is_replaced = field.number == FUNCTION_DEF_ATTR && wire_equal(wire_bytes(field.bytes, ENTRY_KEY), name);
    if (!is_replaced) text_append(&text, (const char *)start, rest.at - start);
  }
  put_entry(&text, FUNCTION_DEF_ATTR, name, value);
  FunctionDef *changed = status_ok(status) ? function_def_new(wire_written(&text), status) : NULL;
  text_free(&text);
  if (!changed) return NULL;
  changed->name = function->name;
  changed->name_memory = retain(function->name_memory ? function->name_memory : function->memory);
  return changed;
}

FunctionDef *library_find(const FunctionLibrary *library, Wire name) {
  char *member = library ? name_map_find(&library->by_name, name) : NULL;
  return member ? (FunctionDef *)(member - offsetof(FunctionDef, name)) : NULL;
}

bool library_accepts(const FunctionLibrary *library, const FunctionDef *function, Status *status) {
  const FunctionDef *other = library_find(library, wire_of_text(function->name));
  if (other && !wire_equal(other->bytes, function->bytes)) {
    return invalid(status, "cannot add function '%.200s': a different function has that name", function->name);
  }
  return (!op_find(function->name) && !wire_left(op_signature(function->name))) ||
         invalid(status, "cannot add function '%s': an op has that name", function->name);
}

bool library_add(FunctionLibrary *library, FunctionDef *function, Status *status) {
  if (!library_accepts(library, function, status)) return false;
  if (library_find(library, wire_of_text(function->name))) return true;
  FunctionDef **place = ARRAY_APPEND(&library->functions, 1, status);
  if (!place) return false;
  if (!name_map_add(&library->by_name, &function->name, status)) {
    library->functions.count--;
    return false;
  }
  *place = retain(function);
  return true;
}

bool library_remove(FunctionLibrary *library, const char *name) {
  FunctionDef *function = library_find(library, wire_of_text(name));
  if (!function) return false;
  name_map_remove(&library->by_name, name);
  FunctionDef **place = library->functions.items;
  while (*place != function) place++;
  *place = library->functions.items[--library->functions.count];
  release(function);
  return true;
}

void library_free(FunctionLibrary *library) {
  FOR_EACH(function, &library->functions) release(*function);
  ARRAY_FREE(&library->functions);
  id_map_free(&library->by_name);
}
