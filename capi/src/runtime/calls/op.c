#include "runtime/calls/op.h"

#include <string.h>

#include "base/lock.h"
#include "base/object.h"

enum { INDEX_SLOTS = 2048 };
_Static_assert(2 * OP_COUNT <= INDEX_SLOTS, "the name index must stay half empty");

// Open addressing: an op's position plus one, or zero.
static uint16_t name_index[INDEX_SLOTS];

static uint16_t *probe(const char *name) {
  uint32_t hash = 0;
  for (const char *c = name; *c; c++) hash = hash * 33 + (unsigned char)*c;
  uint16_t *slot = &name_index[hash % INDEX_SLOTS];
  while (*slot && strcmp(op_table[*slot - 1].name, name) != 0) slot = &name_index[++hash % INDEX_SLOTS];
  return slot;
}

__attribute__((constructor)) static void index_names(void) {
  for (int i = 0; i < OP_COUNT; i++) *probe(op_table[i].name) = i + 1;
}

static const OpDef *_Atomic registered[PT_MAX_USER_OPS];

const OpDef *op_registered(int index) { return index >= 0 && index < PT_MAX_USER_OPS ? registered[index] : NULL; }

static const OpDef *find_registered(const char *name) {
  const OpDef *op;
  for (int i = 0; (op = op_registered(i)) && strcmp(op->name, name) != 0;) i++;
  return op;
}

bool op_register(const OpDef *op, Status *status) {
  static Lock lock;
  static int count;
  lock_acquire(&lock);
  bool ok = (!op_find(op->name) || fail(status, TF_ALREADY_EXISTS, "there is an op of that name")) &&
            (count < PT_MAX_USER_OPS || fail(status, TF_RESOURCE_EXHAUSTED, "the limit is %d user ops", count));
  if (ok) registered[count++] = op;
  lock_release(&lock);
  return ok;
}

const OpDef *op_find(const char *name) {
  uint16_t entry = *probe(name);
  return entry ? &op_table[entry - 1] : find_registered(name);
}

const char *attr_kind_name(TF_AttrType type) {
  static const char *const names[] = {
      [TF_ATTR_STRING] = "string", [TF_ATTR_INT] = "int",       [TF_ATTR_FLOAT] = "float",
      [TF_ATTR_BOOL] = "bool",     [TF_ATTR_TYPE] = "type",     [TF_ATTR_SHAPE] = "shape",
      [TF_ATTR_TENSOR] = "tensor", [TF_ATTR_FUNC] = "function", [TF_ATTR_PLACEHOLDER] = "placeholder",
  };
  return names[type];
}

int op_find_attr(const OpDef *op, const char *name) {
  for (int i = 0; name && i < op->attr_count; i++) {
    if (strcmp(op->attrs[i].name, name) == 0) return i;
  }
  return NO_ATTR;
}

size_t attr_payload_bytes(const AttrDef *def, const Attr *attr) {
  if (!attr->is_set) return 0;
  if (def->type == TF_ATTR_STRING && !def->is_list) return (size_t)attr->count + 1;
  return (def->is_list || def->type == TF_ATTR_SHAPE) && attr->count > 0 ? attr->count * sizeof(int64_t) : 0;
}

static size_t padded(size_t bytes) { return (bytes + 7) & ~(size_t)7; }

size_t attrs_bytes(const OpDef *op, const Attr *attrs) {
  size_t bytes = op->attr_count * sizeof(Attr);
  for (int i = 0; i < op->attr_count; i++) bytes += padded(attr_payload_bytes(&op->attrs[i], &attrs[i]));
  return bytes;
}

Attr *attrs_copy(const OpDef *op, const Attr *attrs, void *memory) {
  Attr *copy = memory;
  char *payload = (char *)(copy + op->attr_count);
  for (int i = 0; i < op->attr_count; i++) {
    copy[i] = attrs[i];
    size_t bytes = attr_payload_bytes(&op->attrs[i], &attrs[i]);
    if (bytes) copy[i].text = memcpy(payload, attrs[i].text, bytes);
    payload += padded(bytes);
    if (op->attrs[i].type == TF_ATTR_TENSOR && attrs[i].is_set) retain(attrs[i].tensor);
    Functions functions = attr_functions(&op->attrs[i], &attrs[i]);
    for (int k = 0; k < functions.count; k++) retain(functions.values[k]);
  }
  return copy;
}

void attrs_drop(const OpDef *op, Attr *attrs) {
  for (int i = 0; i < op->attr_count; i++) {
    if (op->attrs[i].type == TF_ATTR_TENSOR && attrs[i].is_set) release(attrs[i].tensor);
    Functions functions = attr_functions(&op->attrs[i], &attrs[i]);
    for (int k = 0; k < functions.count; k++) release(functions.values[k]);
  }
}

int arg_at(const ArgDef *args, const Attr *attrs, int index, int *offset) {
  int arg = 0;
  for (; index >= arg_length(&args[arg], attrs); arg++) index -= arg_length(&args[arg], attrs);
  if (offset) *offset = index;
  return arg;
}
