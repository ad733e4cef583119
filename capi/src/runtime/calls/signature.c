#include "runtime/calls/signature.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool refuse_input_count(int64_t expected, int input_count, Status *status) {
  return invalid(status, "expected %" PRId64 " inputs, but got %d", expected, input_count);
}

static bool check_length(const OpDef *op, const ArgDef *arg, const Attr *attrs, Status *status) {
  if (arg->count_attr == NO_ATTR) return true;
  const Attr *attr = &attrs[arg->count_attr];
  int64_t length = arg->count_attr == arg->type_attr ? attr->count : attr->i;
  int64_t least = max_i64(op->attrs[arg->count_attr].minimum, 0);
  if (length >= least && length <= PT_MAX_LIST_LENGTH) return true;
  return invalid(status, "%s must hold from %" PRId64 " to %d tensors, not %" PRId64, arg->name, least,
                 PT_MAX_LIST_LENGTH, length);
}

bool infer_list_lengths(const OpDef *op, Attr *attrs, int input_count, Status *status) {
  int64_t known = 0, open_lists = 0;
  for (const ArgDef *arg = op->inputs; arg < op->inputs + op->input_count; arg++) {
    if (arg->count_attr != NO_ATTR && !attrs[arg->count_attr].is_set) {
      open_lists++;
    } else if (check_length(op, arg, attrs, status)) {
      known += arg_length(arg, attrs);
    } else {
      return false;
    }
  }
  int64_t each = open_lists ? max_i64(input_count - known, 0) / open_lists : 0;
  for (const ArgDef *arg = op->inputs; open_lists && arg < op->inputs + op->input_count; arg++) {
    if (arg->count_attr == NO_ATTR || attrs[arg->count_attr].is_set) continue;
    attrs[arg->count_attr] =
        arg->count_attr == arg->type_attr ? (Attr){.count = each, .is_set = true} : (Attr){.i = each, .is_set = true};
    if (!check_length(op, arg, attrs, status)) return false;
  }
  int64_t expected = known + open_lists * each;
  return expected == input_count || refuse_input_count(expected, input_count, status);
}

// Gives the new end of the string.
static char *append(char *end, const char *text) {
  while ((*end = *text++)) end++;
  return end;
}

// Gives the end of the message, which has room for the names of all dtypes. Python meets this refusal each time that it
// must promote, and printf would be most of the cost.
static char *begin_dtype_refusal(const char *name, int64_t dtype, Status *status) {
  status->code = TF_INVALID_ARGUMENT;
  status->cause = PT_CAUSE_DTYPE;
  char *end = append(append(status->message, name), " has dtype ");
  return append(append(end, dtype_name(dtype)), ", but must be ");
}

static __attribute__((noinline)) bool refuse_dtype(const char *name, int64_t dtype, DTypeSet allowed, Status *status) {
  char *end = begin_dtype_refusal(name, dtype, status);
  const char *separator = allowed & (allowed - 1) ? "one of " : "";
  for (DType each = 1; (int)each < DTYPE_LIMIT; each++) {
    if (!dtype_in(each, allowed)) continue;
    end = append(append(end, separator), dtype_name(each));
    separator = ", ";
  }
  return false;
}

// `offset` is the input's place in its list.
static inline bool check_input(Call *call, const ArgDef *arg, int offset, DType dtype) {
  DType expected = arg->dtype;
  if (arg->type_attr != NO_ATTR) {
    Attr *type = &call->attrs[arg->type_attr];
    DTypeSet allowed = call->op->attrs[arg->type_attr].allowed;
    if (UNLIKELY(type->converts)) dtype = type->i;
    if (UNLIKELY(!dtype_in(dtype, allowed))) return refuse_dtype(arg->name, dtype, allowed, call->status);
    if (!type->is_set) *type = (Attr){.i = dtype, .is_set = true};
    expected = arg->type_attr == arg->count_attr ? type->ints[offset] : type->i;
  }
  if (LIKELY(dtype == expected)) return true;
  append(begin_dtype_refusal(arg->name, dtype, call->status), dtype_name(expected));
  return false;
}

static __attribute__((noinline)) bool check_input_lists(Call *call) {
  const OpDef *op = call->op;
  if (!infer_list_lengths(op, call->attrs, call->input_count, call->status)) return false;
  Tensor **input = call->in;
  for (const ArgDef *arg = op->inputs; arg < op->inputs + op->input_count; arg++) {
    int length = arg_length(arg, call->attrs);
    if (arg->count_attr != NO_ATTR && arg->count_attr == arg->type_attr && !call->attrs[arg->type_attr].ints) {
      int64_t *types = frame_array(call->frame, length, sizeof *types);
      if (!(call->attrs[arg->type_attr].ints = types)) return false;
      for (int i = 0; i < length; i++) types[i] = input[i]->dtype;
    }
    for (int i = 0; i < length; i++) {
      if (!check_input(call, arg, i, (*input++)->dtype)) return false;
    }
  }
  return true;
}

static bool is_choice(const char *choices, const Attr *attr) {
  for (const char *open = choices, *close; open; open = strchr(close + 1, '\'')) {
    close = strchr(open + 1, '\'');
    if (close - open - 1 == attr->count && memcmp(open + 1, attr->text, attr->count) == 0) return true;
  }
  return false;
}

static bool check_option(const AttrDef *def, const Attr *attr, Status *status) {
  if (!attr->is_set) return invalid(status, "attribute %s is required", def->name);
  if (def->type == TF_ATTR_TYPE) {
    const int64_t *types = def->is_list ? attr->ints : &attr->i;
    for (int i = 0; i < (def->is_list ? attr->count : 1); i++) {
      if (dtype_is_valid(types[i]) && dtype_in(types[i], def->allowed)) continue;
      return refuse_dtype(def->name, types[i], def->allowed, status);
    }
  }
  if (def->is_list ? attr->count < def->minimum : def->type == TF_ATTR_INT && attr->i < def->minimum) {
    return invalid(status, "%s%s must be at least %" PRId64 ", not %" PRId64, def->is_list ? "the length of " : "",
                   def->name, def->minimum, def->is_list ? attr->count : attr->i);
  }
  if (def->choices && !def->is_list && !is_choice(def->choices, attr)) {
    return invalid(status, "%s must be one of %s, not '%s'", def->name, def->choices, attr->text);
  }
  return true;
}

__attribute__((always_inline)) inline bool check_signature(Call *call) {
  const OpDef *op = call->op;
  call->output_count = op->output_count;
  if (op->has_lists) {
    if (!check_input_lists(call)) return false;
  } else {
    if (call->input_count != op->input_count)
      return refuse_input_count(op->input_count, call->input_count, call->status);
    for (int i = 0; i < op->input_count; i++) {
      if (!check_input(call, &op->inputs[i], 0, call->in[i]->dtype)) return false;
    }
    if (!op->has_options) return true;
  }
  for (int i = 0; i < op->attr_count; i++) {
    Attr *attr = &call->attrs[i];
    if (!attr->is_set && op->defaults[i].is_set) {
      *attr = op->defaults[i];
    } else if ((!op->attrs[i].inferred || op->has_lists) && !check_option(&op->attrs[i], attr, call->status)) {
      return false;
    }
  }
  for (int i = 0; op->has_lists && i < op->output_count; i++) {
    if (!check_length(op, &op->outputs[i], call->attrs, call->status)) return false;
    call->output_count += arg_length(&op->outputs[i], call->attrs) - 1;
  }
  return true;
}
