#include "api/execution/memory_order.h"

#include <stdlib.h>

#include "ops.h"

enum { MAX_INPUTS = 3 };

// Axes of one element have no place in memory, so they stay where they are. False if none moves.
static bool sort_axes(const Tensor *x, Shape *order) {
  int64_t *axes = order->dims;
  bool moved = false;
  order->rank = x->rank;
  for (int i = 0; i < x->rank; i++) {
    axes[i] = i;
    for (int j = 0; j < i && x->shape[i] > 1; j++) {
      if (x->shape[j] == 1 || llabs(x->strides[axes[j]]) >= llabs(x->strides[axes[i]])) continue;
      int64_t slower = axes[i];
      axes[i] = axes[j];
      axes[j] = slower;
      moved = true;
    }
  }
  return moved;
}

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
  if (LIKELY(model->dense) || tensor_repeats_elements(model)) return false;
  for (int i = 0; i < input_count; i++) {
    if (!tensor_broadcasts_to(inputs[i], model) || (inputs[i]->size == model->size && inputs[i]->dense)) return false;
  }
  return sort_axes(model, order);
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
