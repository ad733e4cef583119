#include "autograd/accumulate.h"

#include "op_functions.h"
#include "runtime/dispatch/batched.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/storage.h"
#include "runtime/memory/write.h"

static bool add_in_place(Frame *frame, Tensor *total, Tensor *grad) {
  Write write = WRITE_OF(AddV2, retain(sparse_to_dense(frame, grad)));
  bool ok = write.inputs[1] && write_to_alias(frame, total, &write);
  release(write.inputs[1]);
  return ok;
}

static bool is_observed(uint64_t id) { return UNLIKELY(observer) && observer->owns_gradient(id); }

bool accumulate(Frame *frame, Node *node, uint64_t id, Tensor *grad) {
  Accumulator *accumulator = node_accumulator(node, id);
  if (accumulator && is_observed(id)) return observer->accumulate(frame, node, id, grad);
  for (bool done = !accumulator; !done;) {
    Tensor *earlier = frame_own(frame, accumulator_read(node, accumulator));
    bool is_writable = earlier && earlier->form == TENSOR_ALIAS && earlier->device->interface->host_memory;
    if (is_writable && !earlier->node && !frame->recording) return add_in_place(frame, earlier, grad);
    Tensor *total = earlier ? sparse_add(frame, earlier, grad) : grad;
    if (total == grad && grad->form == TENSOR_VALUE) total = op_Identity(frame, grad);
    total = sparse_or_value(frame, total);
    if (!total) return false;
    done = accumulator_replace(node, accumulator, earlier, total);
  }
  return true;
}

Tensor *lend_gradient(Frame *frame, const Tensor *value) {
  Accumulator *accumulator = node_accumulator(value->node, value->id);
  if (accumulator && is_observed(value->id)) return observer->lend_gradient(frame, value);
  while (accumulator) {
    Tensor *grad = frame_own(frame, accumulator_read(value->node, accumulator));
    if (!grad || grad->form != TENSOR_VALUE) return grad ? tensor_clone(grad, frame->status) : NULL;
    Tensor *alias = frame_own(frame, alias_of_copy(grad, frame->status));
    if (!alias) break;
    accumulator_replace(value->node, accumulator, grad, alias);
  }
  return NULL;
}

bool check_gradient_fits(const Tensor *grad, const Tensor *value, Status *status) {
  if (!node_accumulator(value->node, value->id))
    return fail(status, TF_FAILED_PRECONDITION, "a tensor whose stop_gradient is on holds no gradient");
  if (!check_not_batched(grad, "a tensor's grad", status)) return false;
  if (grad->dtype == value->dtype && same_shape(grad, value)) return true;
  return invalid(status, "a %s gradient of shape %s does not fit a %s tensor of shape %s", dtype_name(grad->dtype),
                 SHAPE_OF(grad), dtype_name(value->dtype), SHAPE_OF(value));
}

bool set_gradient(Frame *frame, const Tensor *value, Tensor *grad) {
  Accumulator *accumulator = node_accumulator(value->node, value->id);
  Tensor *earlier = accumulator ? frame_own(frame, accumulator_read(value->node, accumulator)) : NULL;
  // `x.grad *= 2` ends by assigning the gradient to itself.
  if (grad && earlier && grad->id == earlier->id) return true;
  if (accumulator && is_observed(value->id)) return observer->set_gradient(frame, value, grad);
  if (grad) {
    if (!(grad = sparse_or_value(frame, grad)) || !check_gradient_fits(grad, value, frame->status)) return false;
    if (!(grad = frame_own(frame, tensor_detach(grad, frame->status)))) return false;
  }
  while (accumulator && status_ok(frame->status) && !accumulator_replace(value->node, accumulator, earlier, grad)) {
    earlier = frame_own(frame, accumulator_read(value->node, accumulator));
  }
  return status_ok(frame->status);
}
