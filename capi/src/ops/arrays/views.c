// Ops that give a tensor's elements another shape without moving them.
#include <inttypes.h>
#include <stdlib.h>

#include "core/variant.h"
#include "ops/arrays/views.h"

#include "ops.h"

static bool return_view(Call *call, int rank, const int64_t *shape, const int64_t *strides) {
  return call_return(call, 0, frame_view(call->frame, call->in[0], 0, rank, shape, strides));
}

bool identity_compose(Call *call) {
  for (int i = 0; i < call->input_count; i++) {
    const Tensor *x = call->in[i];
    if (!call_return(call, i, frame_view(call->frame, x, 0, x->rank, x->shape, x->strides))) return false;
  }
  return true;
}

bool stop_gradient_compose(Call *call) {
  const Payload *payload = payload_of(call->in[0]);
  if (!payload || !payload->stop_gradient) return identity_compose(call);
  return call_return(call, 0, payload->stop_gradient(call->frame, call->in[0]));
}

bool identity_n_gradient(Backward *pass) {
  for (int i = 0; i < pass->input_count; i++) {
    if (pass->wanted[i]) pass->in_grad[i] = pass->out_grad[i];
  }
  return true;
}

bool const_compose(Call *call) {
  const Tensor *value = ATTR(call, value).tensor;
  DType dtype = call_output_dtype(call, 0);
  if (value->dtype != dtype) {
    return fail_because(call->status, PT_CAUSE_DTYPE, "value is %s, but dtype is %s", dtype_name(value->dtype),
                        dtype_name(dtype));
  }
  return call_return(call, 0, frame_own(call->frame, tensor_copy(value, call->status)));
}

static int64_t nonzero_product(int rank, const int64_t *dims) {
  int64_t product = 1;
  for (int i = 0; i < rank; i++) product *= max_i64(dims[i], 1);
  return product;
}

// Works out the dimension given as -1, and checks that `shape` holds the elements of `x`.
static bool complete_shape(Shape *shape, const Tensor *x, Status *status) {
  int unknown = -1;
  for (int i = 0; i < shape->rank; i++) {
    if (shape->dims[i] != -1) continue;
    if (unknown >= 0) {
      return invalid(status, "shape %s has more than one -1", dims_text(shape->rank, shape->dims).text);
    }
    unknown = i;
  }
  if (unknown >= 0) shape->dims[unknown] = 1;
  int64_t known;
  if (!shape_size(shape->rank, shape->dims, &known, status)) return false;
  if (unknown < 0 && known == x->size) return true;
  if (unknown >= 0 && known == 0 && x->size == 0) {
    // Any length would do. As in TensorFlow, the other axes decide, so that an empty batch flattens like a full one.
    shape->dims[unknown] = nonzero_product(x->rank, x->shape) / nonzero_product(shape->rank, shape->dims);
    return true;
  }
  if (unknown >= 0) {
    bool divides = known != 0 && x->size % known == 0;
    shape->dims[unknown] = divides ? x->size / known : -1;
    if (divides) return true;
  }
  return invalid(status, "cannot reshape %s, which has %" PRId64 " elements, to %s", SHAPE_OF(x), x->size,
                 dims_text(shape->rank, shape->dims).text);
}

// The strides under which `shape` walks the elements of a non-empty `x` in order. False when there are none,
// because a new dimension would span two old ones that do not continue each other.
static bool find_strides(const Tensor *x, const Shape *shape, int64_t *strides) {
  int axis = x->rank;
  int64_t run = 1, stride = 1;  // evenly spaced elements that no new dimension has taken yet
  for (int i = shape->rank - 1; i >= 0; i--) {
    while (run % shape->dims[i] != 0) {
      axis--;
      if (x->shape[axis] == 1) continue;
      if (run == 1) stride = x->strides[axis];
      if (x->strides[axis] != stride * run) return false;
      run *= x->shape[axis];
    }
    strides[i] = stride;
    stride *= shape->dims[i];
    run /= shape->dims[i];
  }
  return true;
}

static bool return_reshaped(Call *call, bool may_copy) {
  const Tensor *x = call->in[0];
  Shape shape;
  if (!read_ints(call, 1, &shape) || !complete_shape(&shape, x, call->status)) return false;
  if (x->dense || x->size == 0) return return_view(call, shape.rank, shape.dims, NULL);

  int64_t strides[MAX_RANK];
  if (find_strides(x, &shape, strides)) return return_view(call, shape.rank, shape.dims, strides);
  if (!may_copy) {
    return invalid(call->status, "shape %s with strides %s cannot become %s without a copy", SHAPE_OF(x),
                   dims_text(x->rank, x->strides).text, dims_text(shape.rank, shape.dims).text);
  }
  return call_return(call, 0,
                     op_ReshapeCopy(call->frame, call->in[0], frame_ints(call->frame, shape.dims, shape.rank)));
}

bool reshape_compose(Call *call) { return return_reshaped(call, true); }
bool reshape_view_compose(Call *call) { return return_reshaped(call, false); }

bool reshape_copy_rule(Call *call) {
  Shape shape;
  return read_ints(call, 1, &shape) && complete_shape(&shape, call->in[0], call->status) &&
         call_output(call, 0, shape.rank, shape.dims);
}

bool expand_dims_compose(Call *call) {
  const Tensor *x = call->in[0];
  if (x->rank == MAX_RANK) return invalid(call->status, "input already has the most dimensions, %d", MAX_RANK);
  int axis;
  if (!read_axis(call, 1, x->rank + 1, &axis)) return false;
  int64_t shape[MAX_RANK], strides[MAX_RANK];
  for (int i = 0; i < x->rank; i++) {
    shape[i + (i >= axis)] = x->shape[i];
    strides[i + (i >= axis)] = x->strides[i];
  }
  shape[axis] = 1;
  strides[axis] = 0;
  return return_view(call, x->rank + 1, shape, x->dense ? NULL : strides);
}

bool squeeze_compose(Call *call) {
  const Tensor *x = call->in[0];
  Ints named = ATTR_INTS(call, squeeze_dims);
  uint64_t chosen = named.count == 0 ? UINT64_MAX : 0;
  for (int i = 0; i < named.count; i++) {
    int axis;
    if (!normalize_axis(named.values[i], x->rank, &axis, call->status)) return false;
    if (x->shape[axis] != 1) {
      return invalid(call->status, "cannot squeeze axis %d of %s, whose size is not 1", axis, SHAPE_OF(x));
    }
    chosen |= (uint64_t)1 << axis;
  }
  int rank = 0;
  int64_t shape[MAX_RANK], strides[MAX_RANK];
  for (int i = 0; i < x->rank; i++) {
    if (x->shape[i] == 1 && (chosen >> i & 1)) continue;
    shape[rank] = x->shape[i];
    strides[rank++] = x->strides[i];
  }
  return return_view(call, rank, shape, strides);
}

bool transpose_compose(Call *call) {
  const Tensor *x = call->in[0];
  Shape perm;
  if (!read_ints(call, 1, &perm)) return false;
  uint64_t seen = 0;
  int64_t shape[MAX_RANK], strides[MAX_RANK];
  for (int i = 0; i < perm.rank; i++) {
    int axis;
    if (!normalize_axis(perm.dims[i], x->rank, &axis, call->status)) return false;
    seen |= (uint64_t)1 << axis;
    shape[i] = x->shape[axis];
    strides[i] = x->strides[axis];
  }
  if (perm.rank != x->rank || seen != ((uint64_t)1 << x->rank) - 1) {
    return invalid(call->status, "perm %s is not a permutation of the axes of %s", dims_text(perm.rank, perm.dims).text,
                   SHAPE_OF(x));
  }
  return return_view(call, x->rank, shape, strides);
}

bool reverse_axes_compose(Call *call) {
  const Tensor *x = call->in[0];
  bool last_two = ATTR(call, last_two).i;
  if (last_two && !expect_min_rank(call, 0, 2)) return false;
  int64_t shape[MAX_RANK], strides[MAX_RANK];
  for (int i = 0, first = last_two ? x->rank - 2 : 0; i < x->rank; i++) {
    int axis = i < first ? i : x->rank - 1 - (i - first);
    shape[i] = x->shape[axis];
    strides[i] = x->strides[axis];
  }
  return return_view(call, x->rank, shape, strides);
}

Tensor *inverse_permutation(Frame *frame, Tensor *perm) {
  const int64_t *axes = frame_int_values(frame, perm);
  if (!axes) return NULL;
  int rank = (int)perm->size;
  int64_t inverse[MAX_RANK] = {0};
  for (int i = 0; i < rank; i++) {
    int axis;
    if (!normalize_axis(axes[i], rank, &axis, frame->status)) return NULL;
    inverse[axis] = i;
  }
  return frame_ints(frame, inverse, rank);
}

bool broadcast_to_compose(Call *call) {
  const Tensor *x = call->in[0];
  Shape shape;
  int64_t size, strides[MAX_RANK];
  if (!read_ints(call, 1, &shape) || !shape_size(shape.rank, shape.dims, &size, call->status)) return false;
  if (!broadcasts_to(x, shape.rank, shape.dims)) {
    return invalid(call->status, "cannot broadcast %s to %s", SHAPE_OF(x), dims_text(shape.rank, shape.dims).text);
  }
  for (int i = 0; i < shape.rank; i++) {
    int axis = i - (shape.rank - x->rank);
    strides[i] = axis < 0 || x->shape[axis] == 1 ? 0 : x->strides[axis];
  }
  Tensor *view = frame_view(call->frame, x, 0, shape.rank, shape.dims, strides);
  if (view) view->read_only = true;
  return call_return(call, 0, view);
}

Tensor *transposed(Frame *frame, Tensor *x, int rank, const int64_t *perm) {
  return op_Transpose(frame, x, frame_ints(frame, perm, rank));
}

bool memory_order_of(const Tensor *x, Shape *order) {
  int64_t *axes = order->dims;
  bool moved = false, has_order = !tensor_repeats_elements(x);
  order->rank = x->rank;
  for (int i = 0; i < x->rank; i++) {
    axes[i] = i;
    for (int j = 0; j < i && has_order && x->shape[i] > 1; j++) {
      if (x->shape[j] == 1 || llabs(x->strides[axes[j]]) >= llabs(x->strides[axes[i]])) continue;
      int64_t slower = axes[i];
      axes[i] = axes[j];
      axes[j] = slower;
      moved = true;
    }
  }
  return moved;
}
