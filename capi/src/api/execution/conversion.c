#include "api/execution/conversion.h"

#include "api/execution/memory_order.h"
#include "op_functions.h"
#include "runtime/calls/signature.h"
#include "runtime/dispatch/batched.h"
#include "runtime/history/recorder.h"

static bool names_dtype(const ArgDef *arg, const Attr *attrs) {
  return arg->type_attr != NO_ATTR && arg->type_attr != arg->count_attr && attrs[arg->type_attr].is_set &&
         dtype_is_valid(attrs[arg->type_attr].i);
}

bool names_input_dtype(const OpDef *op, const Attr *attrs) {
  for (int i = 0; i < op->input_count; i++) {
    if (names_dtype(&op->inputs[i], attrs)) return true;
  }
  return false;
}

static bool kernels_convert(const Device *device) { return device->interface->host_memory; }

// Whether the op's own kernel will be the only one to see the operands.
static bool reaches_kernel(const Frame *frame, const Request *request) {
  if (!request->op->converts || observer || (frame->device && !kernels_convert(frame->device))) return false;
  for (int i = 0; i < request->input_count; i++) {
    if (is_batched(request->inputs[i]) || !kernels_convert(request->inputs[i]->device)) return false;
  }
  return true;
}

static bool is_number(DType dtype) { return dtype_is_inexact(dtype) || dtype_is_integer(dtype) || dtype == TF_BOOL; }

// Kernels read a scalar as it is, to choose a loop.
static bool can_stay(const Frame *frame, const OpDef *op, Tensor *x, DType dtype) {
  bool is_followed = frame->recording && !op->constant && recorder_follows_any(frame->recording, &x, 1);
  return x->rank > 0 && is_number(x->dtype) && is_number(dtype) && !is_followed;
}

// The result lies in the order of the operand's memory, in which a kernel that converts would read it.
static Tensor *cast(Frame *frame, Tensor *x, DType dtype) {
  const OpDef *op = &op_table[dtype == TF_BOOL ? OP_IsNonzero : OP_Cast];
  Attr attrs[OP_MAX_ATTRS] = {0};
  attrs[op_find_attr(op, "DstT")] = (Attr){.i = dtype, .is_set = true};
  Tensor *result = NULL;
  Request request = {op, attrs, &x, 1, &result, 1, false};
  Shape order;
  if (find_memory_order(&request, &order)) return run_in_memory_order(frame, &request, &order);
  return frame_run(frame, op, &x, 1, attrs, &result, 1) ? result : NULL;
}

static bool exchange(Tensor **held, Tensor *value) {
  if (!value) return false;
  release(*held);
  *held = retain(value);
  return true;
}

bool convert_operands(Frame *frame, Request *request) {
  const OpDef *op = request->op;
  if (!infer_list_lengths(op, request->attrs, request->input_count, frame->status)) {
    return fail_within(frame->status, op->name);
  }
  bool is_direct = reaches_kernel(frame, request);
  Tensor **x = request->inputs;
  for (const ArgDef *arg = op->inputs; arg < op->inputs + op->input_count; arg++) {
    for (int left = arg_length(arg, request->attrs); left > 0; left--, x++) {
      if (!names_dtype(arg, request->attrs)) continue;
      Attr *type = &request->attrs[arg->type_attr];
      if ((*x)->dtype == type->i) continue;
      // The kernel of an op that `updates` copies its first input as it is.
      if (is_direct && can_stay(frame, op, *x, type->i) && !(op->updates && x == request->inputs)) {
        type->converts = true;
      } else if (!exchange(x, cast(frame, *x, type->i))) {
        return false;
      }
    }
  }
  return true;
}

bool convert_write(Frame *frame, Write *write) {
  DType dtype = write->inputs[0]->dtype;
  Tensor *result = NULL;
  Request request = {write->op, write->attrs, write->inputs, write->input_count, &result, 1, false};
  if (!convert_operands(frame, &request)) return false;
  if (write->inputs[0]->dtype == dtype) return true;
  if (write->input_count < 2) {
    return fail_because(frame->status, PT_CAUSE_DTYPE, "%s cannot convert the tensor that it writes to",
                        write->op->name);
  }
  if (!dispatch(frame, &request) || !frame_own(frame, result)) return false;
  *write = (Write){&op_table[OP_Overwrite], memset(write->attrs, 0, OP_MAX_ATTRS * sizeof(Attr)), write->inputs, 2};
  return exchange(&write->inputs[1], cast(frame, result, dtype));
}
