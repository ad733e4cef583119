// An op's attributes.
#include <stdio.h>
#include <string.h>

#include "api/execution/op_builder.h"
#include "api/tensors/host_tensor.h"
#include "base/memory.h"
#include "runtime/calls/attr_list.h"
#include "runtime/calls/frame.h"
#include "runtime/scheduling/named_functions.h"

enum { MAX_ATTR_LENGTH = 1 << 24 };

static bool check_kind(const AttrDef *def, TF_AttrType type, bool is_list, const Attr *value, Status *status) {
  // An empty list has no kind on the wire.
  if (def->is_list != is_list || (def->type != type && !(is_list && value->count == 0))) {
    return invalid(status, "attribute %s must be a%s %s, not a%s %s", def->name, def->is_list ? " list of" : "",
                   attr_kind_name(def->type), is_list ? " list of" : "", attr_kind_name(type));
  }
  return true;
}

bool builder_set(OpBuilder *builder, const char *name, TF_AttrType type, bool is_list, Attr value, Status *status) {
  int index = op_find_attr(builder->def, name);
  if (index == NO_ATTR || builder->attrs[index].is_set) return true;
  const AttrDef *def = &builder->def->attrs[index];
  if (!check_kind(def, type, is_list, &value, status)) return false;
  value.is_set = true;
  Functions functions = attr_functions(def, &value);
  for (int i = 0; i < functions.count; i++) {
    if (!functions.values[i]) return fail(status, TF_NOT_FOUND, "attribute %s names no function", def->name);
    if (!list_push(&builder->payloads, functions.values[i], status)) return false;
    retain(functions.values[i]);
  }

  size_t bytes = attr_payload_bytes(def, &value);
  if (bytes) {
    char *copy = builder_array(builder, bytes, 1, status);
    if (!copy) return false;
    if (type == TF_ATTR_STRING && !is_list) copy[--bytes] = '\0';
    if (bytes) memcpy(copy, value.text, bytes);
    value.text = copy;
  } else if (type == TF_ATTR_TENSOR && !is_list) {
    if (!list_push(&builder->payloads, value.tensor, status)) return false;
    retain(value.tensor);
  }
  builder->attrs[index] = value;
  return true;
}

void op_set_attr(const TFE_Op *op, const char *name, TF_AttrType type, bool is_list, Attr value, Status *status) {
  OpBuilder *builder = status_ok(status) ? builder_open(op, status) : NULL;
  if (builder && !builder_set(builder, name, type, is_list, value, status)) fail_within(status, builder->def->name);
  builder_close(builder);
}

static void defer_refusal(OpBuilder *builder, const Status *status) {
  if (builder->refusal) return;
  builder->refusal = builder_array(builder, 1, sizeof *status, NULL);
  if (builder->refusal) *builder->refusal = *status;
  builder->out_of_memory |= !builder->refusal;
}

// For the setters that have no status. `earlier` is NULL, or what went wrong in preparing the value.
static void set_deferring(TFE_Op *op, const char *name, TF_AttrType type, bool is_list, Attr value,
                          const Status *earlier) {
  OpBuilder *builder = builder_open(op, NULL);
  Status status;
  if (builder && earlier && !status_ok(earlier)) {
    defer_refusal(builder, earlier);
  } else if (builder && !builder_set(builder, name, type, is_list, value, &status)) {
    defer_refusal(builder, &status);
  }
  builder_close(builder);
}

void TFE_OpSetAttrString(TFE_Op *op, const char *attr_name, const void *value, size_t length) {
  Status status;
  status_reset(&status);
  check_array(value, length > MAX_ATTR_LENGTH ? -1 : (int64_t)length, MAX_ATTR_LENGTH, attr_name, &status);
  set_deferring(op, attr_name, TF_ATTR_STRING, false, (Attr){.text = value, .count = length}, &status);
}

void TFE_OpSetAttrInt(TFE_Op *op, const char *attr_name, int64_t value) {
  set_deferring(op, attr_name, TF_ATTR_INT, false, (Attr){.i = value}, NULL);
}

void PT_OpSetAttrDouble(TFE_Op *op, const char *attr_name, double value) {
  set_deferring(op, attr_name, TF_ATTR_FLOAT, false, (Attr){.f = value}, NULL);
}

void TFE_OpSetAttrFloat(TFE_Op *op, const char *attr_name, float value) { PT_OpSetAttrDouble(op, attr_name, value); }

void TFE_OpSetAttrBool(TFE_Op *op, const char *attr_name, unsigned char value) {
  set_deferring(op, attr_name, TF_ATTR_BOOL, false, (Attr){.i = value != 0}, NULL);
}

void TFE_OpSetAttrType(TFE_Op *op, const char *attr_name, TF_DataType value) {
  set_deferring(op, attr_name, TF_ATTR_TYPE, false, (Attr){.i = value}, NULL);
}

void TFE_OpSetAttrTensor(TFE_Op *op, const char *attr_name, TF_Tensor *tensor, TF_Status *status) {
  API_BEGIN(status);
  Tensor *shared = host_tensor_value(tensor, status);
  Tensor *copy = shared ? tensor_snapshot(shared, status) : NULL;
  op_set_attr(op, attr_name, TF_ATTR_TENSOR, false, (Attr){.tensor = copy}, status);
  release(copy);
  release(shared);
}

void TFE_OpSetAttrShape(TFE_Op *op, const char *attr_name, const int64_t *dims, int num_dims, TF_Status *status) {
  API_BEGIN(status);
  if (num_dims >= 0) check_array(dims, num_dims, MAX_RANK, attr_name, status);
  op_set_attr(op, attr_name, TF_ATTR_SHAPE, false, (Attr){.ints = dims, .count = num_dims < 0 ? -1 : num_dims}, status);
}

// Every list is kept as eight-byte items.
static void set_list(TFE_Op *op, const char *name, TF_AttrType type, const void *values, int count) {
  Status status;
  status_reset(&status);
  union {
    int64_t i;
    double f;
  } *items = check_array(values, count, MAX_ATTR_LENGTH, name, &status) ? scratch_array(count, 8, &status) : NULL;
  for (int i = 0; items && i < count; i++) {
    switch (type) {
      case TF_ATTR_INT: items[i].i = ((const int64_t *)values)[i]; break;
      case TF_ATTR_FLOAT: items[i].f = ((const float *)values)[i]; break;
      case TF_ATTR_BOOL: items[i].i = ((const unsigned char *)values)[i] != 0; break;
      case TF_ATTR_TYPE: items[i].i = ((const TF_DataType *)values)[i]; break;
      default: items[i].i = 0; break;  // no op takes a list of these
    }
  }
  set_deferring(op, name, type, true, (Attr){.ints = (int64_t *)items, .count = count}, &status);
  scratch_free(items);
}

void TFE_OpSetAttrIntList(TFE_Op *op, const char *attr_name, const int64_t *values, int num_values) {
  set_list(op, attr_name, TF_ATTR_INT, values, num_values);
}

void TFE_OpSetAttrFloatList(TFE_Op *op, const char *attr_name, const float *values, int num_values) {
  set_list(op, attr_name, TF_ATTR_FLOAT, values, num_values);
}

void TFE_OpSetAttrBoolList(TFE_Op *op, const char *attr_name, const unsigned char *values, int num_values) {
  set_list(op, attr_name, TF_ATTR_BOOL, values, num_values);
}

void TFE_OpSetAttrTypeList(TFE_Op *op, const char *attr_name, const TF_DataType *values, int num_values) {
  set_list(op, attr_name, TF_ATTR_TYPE, values, num_values);
}

void TFE_OpSetAttrStringList(TFE_Op *op, const char *attr_name, const void *const *values, const size_t *lengths,
                             int num_values) {
  Status status;
  status_reset(&status);
  Text words = {.status = &status};
  if (check_array(values, num_values, MAX_ATTR_LENGTH, attr_name, &status)) {
    check_array(lengths, num_values, MAX_ATTR_LENGTH, attr_name, &status);
  }
  for (int i = 0; status_ok(&status) && i < num_values; i++) {
    check_array(values[i], (int64_t)lengths[i], MAX_ATTR_LENGTH, attr_name, &status);
    pack_string(&words, values[i], lengths[i]);
  }
  set_deferring(op, attr_name, TF_ATTR_STRING, true, packed_attr(&words), &status);
  text_free(&words);
}

void TFE_OpSetAttrShapeList(TFE_Op *op, const char *attr_name, const int64_t **dims, const int *num_dims,
                            int num_values, TF_Status *status) {
  API_BEGIN(status);
  Text words = {.status = status};
  if (check_array(dims, num_values, MAX_ATTR_LENGTH, attr_name, status)) {
    check_array(num_dims, num_values, MAX_ATTR_LENGTH, attr_name, status);
  }
  for (int i = 0; status_ok(status) && i < num_values; i++) {
    if (num_dims[i] >= 0) check_array(dims[i], num_dims[i], MAX_RANK, attr_name, status);
    pack_shape(&words, num_dims[i], dims[i]);
  }
  op_set_attr(op, attr_name, TF_ATTR_SHAPE, true, packed_attr(&words), status);
  text_free(&words);
}

// One of the op's context, which the frame owns. NULL if there is none of that name.
static struct Function *find_function(Frame *frame, const TFE_Op *op, const char *name) {
  const OpBuilder *builder =
      status_ok(frame->status) ? frame_own(frame, handle_acquire(HANDLE_OP, op, frame->status)) : NULL;
  const NamedFunction *named =
      builder ? frame_own(frame, context_function(builder->context, name, frame->status)) : NULL;
  return named ? named->function : NULL;
}

void TFE_OpSetAttrFunctionName(TFE_Op *op, const char *attr_name, const char *name, size_t length) {
  Status status = {0};
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, &status);
  char *ended = check_array(name, (int64_t)length, MAX_ATTR_LENGTH, attr_name, &status)
                    ? frame_array(&frame, length + 1, 1)
                    : NULL;
  if (ended) snprintf(ended, length + 1, "%.*s", (int)length, length ? name : "");
  set_deferring(op, attr_name, TF_ATTR_FUNC, false, (Attr){.function = find_function(&frame, op, ended)}, &status);
  frame_close(&frame);
}

void TFE_OpSetAttrFunction(TFE_Op *op, const char *attr_name, const TFE_Op *value) {
  const char *name = TFE_OpGetName(value, NULL);
  TFE_OpSetAttrFunctionName(op, attr_name, name, name ? strlen(name) : 0);
}

void TFE_OpSetAttrFunctionList(TFE_Op *op, const char *attr_name, const TFE_Op **values, int num_values) {
  Status status = {0};
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, &status);
  bool ok = check_array(values, num_values, MAX_ATTR_LENGTH, attr_name, &status);
  struct Function **functions = ok ? frame_array(&frame, num_values, sizeof *functions) : NULL;
  for (int i = 0; functions && i < num_values; i++)
    functions[i] = find_function(&frame, op, TFE_OpGetName(values[i], NULL));
  set_deferring(op, attr_name, TF_ATTR_FUNC, true, (Attr){.functions = functions, .count = num_values}, &status);
  frame_close(&frame);
}

void PT_OpSetAttrFunctions(TFE_Op *op, const char *attr_name, const PT_Function *const *functions, int num_functions,
                           TF_Status *status) {
  API_BEGIN(status);
  unsigned char is_list = false;
  if (check_array(functions, num_functions, MAX_ATTR_LENGTH, "functions", status))
    TFE_OpGetAttrType(op, attr_name, &is_list, status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  struct Function **values = frame_array(&frame, num_functions, sizeof *values);
  for (int i = 0; status_ok(status) && i < num_functions; i++) {
    values[i] = frame_own(&frame, handle_acquire(HANDLE_FUNCTION, functions[i], status));
  }
  is_list |= num_functions != 1;
  if (status_ok(status)) {
    Attr value = is_list ? (Attr){.functions = values, .count = num_functions} : (Attr){.function = values[0]};
    op_set_attr(op, attr_name, TF_ATTR_FUNC, is_list, value, status);
  }
  frame_close(&frame);
}

// The attributes go by their op's ticket.
const TFE_OpAttrs *TFE_OpGetAttrs(const TFE_Op *op) { return TFE_OpGetName(op, NULL) ? (const TFE_OpAttrs *)op : NULL; }

void TFE_OpAddAttrs(TFE_Op *op, const TFE_OpAttrs *attrs) {
  OpBuilder *source = builder_open((const TFE_Op *)attrs, NULL);
  if (!source) return;
  Attr values[OP_MAX_ATTRS];
  memcpy(values, source->attrs, source->def->attr_count * sizeof *values);
  builder_close(retain(source));
  for (int i = 0; i < source->def->attr_count; i++) {
    const AttrDef *def = &source->def->attrs[i];
    if (values[i].is_set) set_deferring(op, def->name, def->type, def->is_list, values[i], NULL);
  }
  release(source);
}

static TF_AttrType attr_type(const OpDef *def, const char *name, unsigned char *is_list, Status *status) {
  int index = def ? op_find_attr(def, name) : NO_ATTR;
  if (def && index == NO_ATTR) invalid(status, "%s has no attribute named '%.200s'", def->name, name ? name : "");
  if (is_list) *is_list = index != NO_ATTR && def->attrs[index].is_list;
  return index == NO_ATTR ? TF_ATTR_INT : def->attrs[index].type;
}

TF_AttrType TFE_OpGetAttrType(TFE_Op *op, const char *attr_name, unsigned char *is_list, TF_Status *status) {
  status_reset(status);
  OpBuilder *builder = handle_acquire(HANDLE_OP, op, status);
  TF_AttrType type = attr_type(builder ? builder->def : NULL, attr_name, is_list, status);
  release(builder);
  return type;
}

TF_AttrType TFE_OpNameGetAttrType(TFE_Context *handle, const char *op_name, const char *attr_name,
                                  unsigned char *is_list, TF_Status *status) {
  status_reset(status);
  Context *context = handle_acquire(HANDLE_CONTEXT, handle, status);
  TF_AttrType type = attr_type(context ? find_op(op_name, status) : NULL, attr_name, is_list, status);
  release(context);
  return type;
}
