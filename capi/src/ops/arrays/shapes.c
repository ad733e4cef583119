// Ops whose results are shapes, sizes and axes.
#include <inttypes.h>

#include "ops.h"

// Returns `values` as a scalar (rank 0) or a vector (rank 1) of the output's dtype.
static bool return_ints(Call *call, int index, int rank, const int64_t *values, int64_t count) {
  DType dtype = call_output_dtype(call, index);
  Tensor *result = frame_own(call->frame, tensor_new(&host_device, dtype, rank, &count, call->status));
  if (!result) return false;
  for (int i = 0; i < count; i++) {
    if (!int_fits(dtype, values[i])) {
      return fail_because(call->status, PT_CAUSE_OVERFLOW, "%" PRId64 " does not fit in %s", values[i],
                          dtype_name(dtype));
    }
    store_int(dtype, result->data + i * dtype_size(dtype), values[i]);
  }
  return call_return(call, index, result);
}

bool shape_compose(Call *call) { return return_ints(call, 0, 1, call->in[0]->shape, call->in[0]->rank); }

bool size_compose(Call *call) { return return_ints(call, 0, 0, &call->in[0]->size, 1); }

bool rank_compose(Call *call) { return return_ints(call, 0, 0, &(int64_t){call->in[0]->rank}, 1); }

static bool read_shape_pair(Call *call, Shape shapes[2], Shape *common) {
  common->rank = 0;
  for (int i = 0; i < 2; i++) {
    if (!expect_rank(call, i, 1) || !read_ints(call, i, &shapes[i]) ||
        !shape_broadcast(common, shapes[i].rank, shapes[i].dims, call->status)) {
      return false;
    }
  }
  return true;
}

bool broadcast_args_compose(Call *call) {
  Shape shapes[2], common;
  return read_shape_pair(call, shapes, &common) && return_ints(call, 0, 1, common.dims, common.rank);
}

bool broadcast_gradient_args_compose(Call *call) {
  Shape shapes[2], common;
  if (!read_shape_pair(call, shapes, &common)) return false;
  // TensorFlow lists every axis of size one, unless the shapes are equal.
  bool equal = dims_equal(shapes[0].rank, shapes[0].dims, shapes[1].rank, shapes[1].dims);
  for (int i = 0; i < 2; i++) {
    int count = 0, missing = common.rank - shapes[i].rank;
    int64_t axes[MAX_RANK];
    for (int axis = 0; axis < common.rank && !equal; axis++) {
      if (axis < missing || shapes[i].dims[axis - missing] == 1) axes[count++] = axis;
    }
    if (!return_ints(call, i, 1, axes, count)) return false;
  }
  return true;
}
