#include "api/execution/memory_order.h"

#include "ops.h"
#include "ops/arrays/views.h"

enum { MAX_INPUTS = 3 };

bool find_memory_order(const Request *request, Shape *order) {
  const OpDef *op = request->op;
  Tensor **inputs = request->inputs;
  int input_count = request->input_count;
  if (op->rule != broadcast_rule && op->rule != equality_rule && op->rule != cast_rule) return false;
  if (input_count != op->input_count || input_count > MAX_INPUTS || request->output_count < 1) return false;
  const Tensor *model = inputs[0];
  for (int i = 1; i < input_count; i++) {
    if (inputs[i]->size > model->size) model = inputs[i];
  }
  if (LIKELY(model->dense)) return false;
  for (int i = 0; i < input_count; i++) {
    if (!tensor_broadcasts_to(inputs[i], model) || (inputs[i]->size == model->size && inputs[i]->dense)) return false;
  }
  return memory_order_of(model, order);
}

Tensor *run_in_memory_order(Frame *frame, const Request *request, const Shape *order) {
  Tensor *forward = frame_ints(frame, order->dims, order->rank), *views[MAX_INPUTS], *result = NULL;
  for (int i = 0; i < request->input_count; i++) {
    Tensor *x = views[i] = request->inputs[i];
    if (x->rank == 0) continue;
    int64_t padded[MAX_RANK], missing = order->rank - x->rank;
    for (int axis = 0; axis < order->rank; axis++) padded[axis] = axis < missing ? 1 : x->shape[axis - missing];
    views[i] = op_Transpose(frame, missing ? op_Reshape(frame, x, frame_ints(frame, padded, order->rank)) : x, forward);
  }
  if (!frame_run(frame, request->op, views, request->input_count, request->attrs, &result, 1)) return NULL;
  int64_t back[MAX_RANK];
  for (int axis = 0; axis < order->rank; axis++) back[order->dims[axis]] = axis;
  return op_Transpose(frame, result, frame_ints(frame, back, order->rank));
}
