// Ops that a program registers, behind the same definition as the built-in ones.
#include <ctype.h>
#include <stdlib.h>

#include "api/execution/op_builder.h"
#include "base/blocking.h"
#include "base/memory.h"
#include "runtime/history/backward.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"

// The type attribute, if there is one, follows the user's own.
typedef struct {
  OpDef def;
  const PT_UserOp *user;
  ArgDef inputs[OP_MAX_ARGS], outputs[OP_MAX_ARGS];
  AttrDef attrs[OP_MAX_ATTRS];
  Attr defaults[OP_MAX_ATTRS];
  uint32_t saves[OP_MAX_ARGS];
} UserOp;

static const PT_UserOp *user_of(const OpDef *op) { return ((const UserOp *)op)->user; }

static void show_attrs(const OpDef *op, const Attr *attrs, PT_Attr *shown) {
  for (int i = 0; i < user_of(op)->num_attrs; i++) shown[i] = public_attr(&op->attrs[i], &attrs[i]);
}

static PT_Operand show_operand(const Tensor *tensor, bool with_data) {
  PT_Operand shown = {.dtype = tensor->dtype, .num_dims = tensor->rank, .num_elements = tensor->size};
  memcpy(shown.dims, tensor->shape, tensor->rank * sizeof *shown.dims);
  if (with_data) shown.data = tensor->data;
  return shown;
}

static bool call_user(Call *call, PT_Operand *outputs, bool is_kernel) {
  const PT_UserOp *user = user_of(call->op);
  PT_Operand inputs[OP_MAX_ARGS];
  PT_Attr attrs[OP_MAX_ATTRS];
  for (int i = 0; i < call->input_count; i++) inputs[i] = show_operand(call->in[i], is_kernel);
  show_attrs(call->op, call->attrs, attrs);
  before_blocking();
  (is_kernel ? user->kernel : user->shape_rule)(&(PT_UserCall){inputs, outputs, attrs, user->data}, call->status);
  return status_ok(call->status);
}

static bool user_rule(Call *call) {
  PT_Operand outputs[OP_MAX_ARGS];
  for (int i = 0; i < call->output_count; i++) outputs[i] = (PT_Operand){.dtype = call_output_dtype(call, i)};
  bool ok = call_user(call, outputs, false);
  for (int i = 0; ok && i < call->output_count; i++) ok = call_output(call, i, outputs[i].num_dims, outputs[i].dims);
  return ok;
}

static bool user_kernel(Call *call) {
  PT_Operand outputs[OP_MAX_ARGS];
  for (int i = 0; i < call->output_count; i++) outputs[i] = show_operand(call->out[i], true);
  return call_user(call, outputs, true);
}

static void lend_all(Tensor *const *tensors, int count, TFE_TensorHandle **handles, Status *status) {
  for (int i = 0; i < count; i++) handles[i] = tensor_handle_new(retain(tensors[i]), status);
}

// The user's ops are recorded as the pass's own would be, which gives higher orders.
static bool user_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  Status *status = frame->status;
  const PT_UserOp *user = user_of(pass->op);
  enum { INPUTS, OUTPUTS, OUTPUT_GRADS, INPUT_GRADS, GROUPS };
  TFE_TensorHandle *handles[GROUPS][OP_MAX_ARGS] = {{NULL}};
  lend_all(pass->in, pass->input_count, handles[INPUTS], status);
  lend_all(pass->out, pass->output_count, handles[OUTPUTS], status);
  lend_all(pass->out_grad, pass->output_count, handles[OUTPUT_GRADS], status);
  PT_Attr attrs[OP_MAX_ATTRS];
  show_attrs(pass->op, pass->attrs, attrs);
  TFE_Context *context = handle_new(HANDLE_CONTEXT, retain(frame->context), status);
  Mode *mode = frame_own(frame, mode_new(frame->context, NULL, frame->recording, status));
  if (status_ok(status)) {
    Mode *outer = swap_thread_mode(retain(mode));
    before_blocking();
    user->gradient(&(PT_UserGradient){context, handles[INPUTS], handles[OUTPUTS], handles[OUTPUT_GRADS],
                                      handles[INPUT_GRADS], attrs, user->data},
                   status);
    release(swap_thread_mode(outer));
  }
  for (int i = 0; status_ok(status) && i < pass->input_count; i++) {
    if (handles[INPUT_GRADS][i]) pass->in_grad[i] = frame_own(frame, handle_value(handles[INPUT_GRADS][i], status));
  }
  for (int i = 0; i < GROUPS * OP_MAX_ARGS; i++)
    handle_delete(HANDLE_TENSOR, handles[i / OP_MAX_ARGS][i % OP_MAX_ARGS]);
  handle_delete(HANDLE_CONTEXT, context);
  return status_ok(status);
}

static bool check_identifier(const char *name, Status *status) {
  bool ok = name && isalpha((unsigned char)*name);
  for (const char *c = name; ok && *c; c++) ok = isalnum((unsigned char)*c) || *c == '_';
  return ok ||
         invalid(status, "'%.200s' is not a name: a letter, then letters, digits and underscores", name ? name : "");
}

static bool check_numeric(DType dtype, Status *status) {
  return TF_DataTypeSize(dtype) || invalid(status, "a user op cannot take the dtype %s", dtype_name(dtype));
}

static bool define_args(const PT_UserArg *given, int count, int type_attr, ArgDef *args, Status *status) {
  for (int i = 0; i < count; i++) {
    if (!check_identifier(given[i].name, status) || (given[i].dtype && !check_numeric(given[i].dtype, status)))
      return false;
    if (!given[i].dtype && type_attr == NO_ATTR)
      return invalid(status, "%s has the type T, but no input has", given[i].name);
    args[i] = (ArgDef){given[i].name, given[i].dtype, given[i].dtype ? NO_ATTR : type_attr, NO_ATTR};
  }
  return true;
}

static bool define_attr(UserOp *op, const PT_Attr *given, Status *status) {
  if (!check_identifier(given->name, status)) return false;
  if (strcmp(given->name, "T") == 0 || op_find_attr(&op->def, given->name) != NO_ATTR) {
    return invalid(status, "the attribute name %s is taken", given->name);
  }
  Attr value = {.i = given->i, .is_set = given->is_set};
  if (given->is_list || (unsigned)given->type > TF_ATTR_BOOL) {
    return invalid(status, "attribute %s must be a string, an int, a float or a bool", given->name);
  }
  if (given->type == TF_ATTR_FLOAT) value.f = given->f;
  if (given->type == TF_ATTR_STRING) value.count = (int)strlen(value.text = given->text ? given->text : "");
  op->defaults[op->def.attr_count] = value;
  op->attrs[op->def.attr_count++] =
      (AttrDef){.name = given->name, .key = -1, .type = given->type, .minimum = INT64_MIN};
  return true;
}

static bool define(UserOp *op, const PT_UserOp *user, Status *status) {
  if (!check_array(user->inputs, user->num_inputs, OP_MAX_ARGS, "inputs", status) ||
      !check_array(user->outputs, user->num_outputs, OP_MAX_ARGS, "outputs", status) ||
      !check_array(user->types, user->num_types, DTYPE_LIMIT, "types", status) ||
      !check_array(user->attrs, user->num_attrs, OP_MAX_ATTRS - 1, "attrs", status)) {
    return false;
  }
  if (!user->shape_rule || !user->kernel || !user->num_outputs) {
    return invalid(status, "an op needs a shape rule, a kernel and an output");
  }
  op->user = user;
  op->def = (OpDef){.name = user->name,
                    .input_count = user->num_inputs,
                    .output_count = user->num_outputs,
                    .has_options = user->num_attrs > 0,
                    .is_users = true,
                    .inputs = op->inputs,
                    .outputs = op->outputs,
                    .attrs = op->attrs,
                    .defaults = op->defaults,
                    .rule = user_rule,
                    .kernel = user_kernel,
                    .gradient = user->gradient ? user_gradient : NULL,
                    .saves = user->gradient ? op->saves : NULL};
  memset(op->saves, 0xff, sizeof op->saves);
  for (int i = 0; i < user->num_attrs; i++) {
    if (!define_attr(op, &user->attrs[i], status)) return false;
  }

  AttrDef type = {.name = "T", .key = ATTR_T, .type = TF_ATTR_TYPE, .inferred = true};
  for (int i = 0; i < user->num_types; i++) {
    if (!check_numeric(user->types[i], status)) return false;
    type.allowed |= DTYPE_BIT(user->types[i]);
  }
  int type_attr = NO_ATTR;
  for (int i = 0; i < user->num_inputs; i++) type_attr = user->inputs[i].dtype ? type_attr : user->num_attrs;
  if (type_attr != NO_ATTR && !type.allowed) return invalid(status, "an input has the type T, but there are no types");
  if (type_attr != NO_ATTR) op->attrs[op->def.attr_count++] = type;
  return define_args(user->inputs, user->num_inputs, type_attr, op->inputs, status) &&
         define_args(user->outputs, user->num_outputs, type_attr, op->outputs, status);
}

void PT_RegisterOp(const PT_UserOp *user, TF_Status *status) {
  API_BEGIN(status);
  if (!(user || invalid(status, "the op is NULL")) || !check_identifier(user->name, status)) return;
  UserOp *op = allocation_fails() ? NULL : calloc(1, sizeof *op);
  if (op ? define(op, user, status) && op_register(&op->def, status) : fail_no_memory(status, sizeof *op)) return;
  free(op);
  fail_within(status, user->name);
}

const PT_UserOp *PT_GetUserOp(int index) {
  const OpDef *op = op_registered(index);
  return op ? user_of(op) : NULL;
}
