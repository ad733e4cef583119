#include "function/instruction.h"

#include "autograd/accumulate.h"
#include "base/handle.h"
#include "function/references.h"
#include "ops.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/write.h"

static bool run_op(Frame *frame, const Instruction *instruction, Attr *attrs, void **inputs, void **outputs) {
  Request request = {instruction->op,           attrs, (Tensor **)inputs, instruction->input_count, (Tensor **)outputs,
                     instruction->output_count, false};
  return dispatch(frame, &request) && (request.output_count == instruction->output_count ||
                                       invalid(frame->status, "%s has %d outputs, not %d", request.op->name,
                                               request.output_count, instruction->output_count));
}

static bool write_place(Frame *frame, const Instruction *instruction, Attr *attrs, void **inputs) {
  TFE_TensorHandle *place = inputs[0];
  inputs[0] = NULL;
  bool ok =
      write_to_handle(frame, place, &(Write){instruction->op, attrs, (Tensor **)inputs, instruction->input_count});
  inputs[0] = place;
  return ok;
}

// A handle for a value that others may hold too, with an identity of its own unless gradients follow it.
static TFE_TensorHandle *hold(Tensor *value, bool read_only, Status *status) {
  Tensor *snapshot = tensor_snapshot(value, status);
  Tensor *own = !snapshot ? NULL : snapshot->node ? tensor_clone(snapshot, status) : tensor_detach(snapshot, status);
  release(snapshot);
  if (own) own->read_only = read_only;
  return tensor_handle_new(own, status);
}

static bool view_place(Frame *frame, const Instruction *instruction, Attr *attrs, void **inputs, void **outputs) {
  Status *status = frame->status;
  TFE_TensorHandle *place = inputs[0];
  Tensor *source = handle_alias(place, status), *value = inputs[0] = source ? tensor_value(source, status) : NULL;
  if (value) run_op(frame, instruction, attrs, inputs, outputs);
  for (int i = 0; i < instruction->output_count; i++) {
    Tensor *view = outputs[i];
    outputs[i] = !status_ok(status)              ? NULL
                 : view->buffer == value->buffer ? tensor_handle_new(alias_view(source, view, status), status)
                                                 : hold(view, false, status);
    release(view);
  }
  inputs[0] = place;
  release(value);
  release(source);
  return status_ok(status);
}

static bool split_sparse(Frame *frame, const TFE_TensorHandle *place, void **outputs) {
  Tensor *sparse = frame_own(frame, handle_tensor(place, frame->status)), *rows = NULL;
  Tensor *values = sparse && sparse->form == TENSOR_SPARSE ? frame_own(frame, sparse_contents(sparse, &rows)) : NULL;
  if (!(outputs[0] = rows)) return sparse && fail(frame->status, TF_FAILED_PRECONDITION, "the gradient is not sparse");
  return values && (outputs[1] = tensor_handle_new(tensor_clone(values, frame->status), frame->status));
}

static bool use_gradient(Frame *frame, const Instruction *instruction, void **inputs, void **outputs) {
  Status *status = frame->status;
  frame->recording = NULL;
  Tensor *owner = frame_own(frame, handle_differentiable_value(inputs[0], status));
  if (!owner) return false;
  if (instruction->kind == DO_GRADIENT) {
    return (outputs[0] = tensor_handle_new(lend_gradient(frame, owner), status)) ||
           (status_ok(status) &&
            fail(status, TF_FAILED_PRECONDITION, "a tensor has no gradient for the function to use"));
  }
  Tensor *grad = instruction->input_count > 1 ? inputs[1] : NULL;
  int64_t height = owner->rank ? owner->shape[0] : 0;
  if (instruction->input_count > 2) grad = sparse_new(frame, op_CheckRows(frame, inputs[2], height), grad, height);
  if (!status_ok(status) || (grad && !check_gradient_fits(grad, owner, status))) return false;
  return instruction->kind == DO_ACCUMULATE ? accumulate(frame, owner->node, owner->id, grad)
                                            : set_gradient(frame, owner, grad);
}

static bool run_in_frame(Frame *frame, const Instruction *instruction, void **inputs, void **outputs) {
  Attr attrs[OP_MAX_ATTRS];
  for (int i = 0; instruction->op && i < instruction->op->attr_count; i++) attrs[i] = instruction->attrs[i];
  switch (instruction->kind) {
    case DO_OP: return run_op(frame, instruction, attrs, inputs, outputs);
    case DO_READ: return (outputs[0] = handle_value(inputs[0], frame->status));
    case DO_WRITE: return write_place(frame, instruction, attrs, inputs);
    case DO_HOLD: return (outputs[0] = hold(inputs[0], false, frame->status));
    case DO_VIEW: return view_place(frame, instruction, attrs, inputs, outputs);
    case DO_REFER: return (outputs[0] = reference_new(inputs[0], frame->status));
    case DO_SPARSE_PARTS: return split_sparse(frame, inputs[0], outputs);
    default: return use_gradient(frame, instruction, inputs, outputs);
  }
}

bool run_instruction(Frame *outer, const Instruction *instruction, void **inputs, void **outputs) {
  Frame frame;
  frame_open_within(&frame, outer);
  if (instruction->cuts_gradients) frame.recording = NULL;
  bool ok = run_in_frame(&frame, instruction, inputs, outputs);
  frame_close(&frame);
  return ok;
}

void drop_local(void *local, bool is_place) {
  if (is_place) {
    handle_delete(HANDLE_TENSOR, local);
  } else {
    release(local);
  }
}

// As in eager code, the result seems followed, and a backward pass from it is an error.
static bool give_history(const TFE_TensorHandle *handle, ResultHistory history, Status *status) {
  Tensor *current = handle_tensor(handle, status);
  Tensor *next = current && !current->node ? tensor_clone(current, status) : NULL;
  Node *node = next && history == CONSUMED_HISTORY ? node_new_consumed(next->id, status) : NULL;
  if (node) tensor_set_identity(next, next->id, node, true);
  if (next && history == USES_TAPE_GRADIENT) mark_tape_gradient(next);
  if (next) handle_replace(handle, current, next);
  release(node);
  release(next);
  release(current);
  return status_ok(status);
}

TFE_TensorHandle *result_handle(const Result *result, void *local, bool is_place, Status *status) {
  if (!local) return NULL;
  TFE_TensorHandle *handle = is_place ? handle_share(local, status) : hold(local, result->read_only, status);
  if (!is_place) release(local);
  if (!handle || result->history == NO_HISTORY || give_history(handle, result->history, status)) return handle;
  handle_delete(HANDLE_TENSOR, handle);
  return NULL;
}
