// TensorFlow's gathers and scatters, as IndexGather and IndexScatter.
#include <inttypes.h>
#include <string.h>

#include "ops.h"
#include "ops/arrays/slices.h"
#include "ops/arrays/views.h"

// Rows of coordinates into a tensor, taken apart into one index tensor an axis.
typedef struct {
  Tensor *x;  // with a leading axis of size one, when the rows are empty and so select all of it
  Tensor *columns[MAX_RANK];
  int count;
} Coordinates;

static bool split_coordinates(Frame *frame, Tensor *x, Tensor *indices, Coordinates *at) {
  if (!x || !indices) return false;
  if (indices->rank == 0 || indices->shape[indices->rank - 1] > x->rank) {
    return invalid(frame->status, "the last axis of indices must hold at most %d coordinates, but their shape is %s",
                   x->rank, SHAPE_OF(indices));
  }
  int last = indices->rank - 1, depth = (int)indices->shape[last];
  at->count = depth > 0 ? depth : 1;
  at->x = depth > 0 ? x : op_ExpandDims(frame, x, frame_int(frame, 0));
  at->columns[0] = depth > 0 ? NULL : zeros_view(frame, TF_INT64, last, indices->shape);
  for (int i = 0; i < depth; i++) at->columns[i] = slice_axis(frame, indices, last, (IndexItem){i, ITEM_INTEGER, 0});
  return status_ok(frame->status);
}

static const char *bounds_of_policy(const Call *call) {
  const char *policy = ATTR(call, bad_indices_policy).text;
  return policy && strcmp(policy, "IGNORE") == 0 ? "skip" : "strict";
}

bool gather_nd_compose(Call *call) {
  Coordinates at;
  return split_coordinates(call->frame, call->in[0], call->in[1], &at) &&
         call_return(call, 0,
                     op_IndexGather(call->frame, at.x, at.columns, at.count, 0, 0, false, bounds_of_policy(call)));
}

static bool return_scattered(Call *call, Tensor *x, Tensor *indices, Tensor *updates, bool accumulate) {
  Frame *frame = call->frame;
  // As in TensorFlow, a vector of indices holds one coordinate each when there is an update for each.
  if (indices && indices->rank == 1 && updates->rank > 0 && updates->shape[0] == indices->size && x &&
      updates->rank == x->rank) {
    indices = op_ExpandDims(frame, indices, frame_int(frame, 1));
  }
  Coordinates at;
  if (!split_coordinates(frame, x, indices, &at)) return false;
  int outer = indices->rank - 1, inner = at.x->rank - at.count;
  bool exact = updates->rank == outer + inner && dims_equal(outer, updates->shape, outer, indices->shape) &&
               dims_equal(inner, updates->shape + outer, inner, at.x->shape + at.count);
  if (!exact) {
    return invalid(call->status, "updates have shape %s, which is not that of the slices of %s at indices of shape %s",
                   SHAPE_OF(updates), SHAPE_OF(x), SHAPE_OF(indices));
  }
  Tensor *result =
      op_IndexScatter(frame, at.x, at.columns, at.count, updates, 0, 0, false, bounds_of_policy(call), accumulate);
  return call_return(call, 0, at.x == x ? result : reshaped(frame, result, x->rank, x->shape));
}

bool tensor_scatter_update_compose(Call *call) {
  return return_scattered(call, call->in[0], call->in[1], call->in[2], false);
}

bool tensor_scatter_add_compose(Call *call) {
  return return_scattered(call, call->in[0], call->in[1], call->in[2], true);
}

bool scatter_nd_compose(Call *call) {
  Tensor *updates = call->in[1];
  Shape shape;
  if (!expect_rank(call, 2, 1) || !read_ints(call, 2, &shape)) return false;
  Tensor *zeros = zeros_view(call->frame, updates->dtype, shape.rank, shape.dims);
  return return_scattered(call, zeros, call->in[0], updates, true);
}

bool unsorted_segment_sum_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *data = call->in[0], *ids = call->in[1];
  if (ids->rank > data->rank || !dims_equal(ids->rank, ids->shape, ids->rank, data->shape)) {
    return invalid(call->status, "the shape of data, %s, does not start with that of segment_ids, %s", SHAPE_OF(data),
                   SHAPE_OF(ids));
  }
  int rank = 1;
  int64_t shape[MAX_RANK + 1];
  if (!read_int(call, 2, &shape[0])) return false;
  for (int i = ids->rank; i < data->rank; i++) shape[rank++] = data->shape[i];
  Tensor *zeros = zeros_view(frame, data->dtype, rank, shape);
  return call_return(call, 0, op_IndexScatter(frame, zeros, &ids, 1, data, 0, 0, false, "skip_negative", true));
}

ALWAYS_INLINE int64_t index_at(const char *data, bool wide, int64_t i) {
  return wide ? ((const int64_t *)data)[i] : ((const int32_t *)data)[i];
}

// Lists the row-major positions of rows of coordinates, for as long as they lie in `x` and ascend. Returns their
// number.
ALWAYS_INLINE int64_t list_ascending(int64_t *restrict positions, const char *data, bool wide, int64_t rows,
                                     const Tensor *x, int depth) {
  const int64_t *shape = x->shape;
  for (int64_t row = 0, last = -1; row < rows; last = positions[row++]) {
    int64_t position = 0;
    for (int i = 0; i < depth; i++) {
      int64_t index = index_at(data, wide, row * depth + i);
      if ((uint64_t)index >= (uint64_t)shape[i]) return row;
      position = position * shape[i] + index;
    }
    if (position <= last) return row;
    positions[row] = position;
  }
  return rows;
}

static bool refuse_row(Call *call, Tensor *indices, int64_t row, const Tensor *x) {
  const int64_t *values = frame_int_values(call->frame, indices);
  if (!values) return false;
  const int64_t *own = values + row * x->rank;
  ShapeText text = dims_text(x->rank, own);
  bool is_inside = true;
  for (int i = 0; i < x->rank; i++) is_inside &= own[i] >= 0 && own[i] < x->shape[i];
  if (!is_inside || row == 0) {
    return fail_because(call->status, PT_CAUSE_INDEX, "sparse_indices[%" PRId64 "] = %s is out of range for %s", row,
                        text.text, SHAPE_OF(x));
  }
  return invalid(call->status, "sparse_indices[%" PRId64 "] = %s is %s", row, text.text,
                 dims_equal(x->rank, own, x->rank, own - x->rank) ? "repeated" : "out of order");
}

// The pass that checks the order of the coordinates also joins them.
static bool return_scattered_in_order(Call *call, Tensor *x, Tensor *updates) {
  Frame *frame = call->frame;
  int64_t rows = updates->size;
  Tensor *indices = frame_readable(frame, call->in[0]);
  Tensor *positions = indices ? frame_own(frame, tensor_new(&host_device, TF_INT64, 1, &rows, call->status)) : NULL;
  if (!positions) return false;
  int64_t *list = (int64_t *)positions->data;
  bool wide = indices->dtype == TF_INT64;
  int64_t listed = x->rank == 2 ? list_ascending(list, indices->data, wide, rows, x, 2)
                                : list_ascending(list, indices->data, wide, rows, x, x->rank);
  if (listed < rows) return refuse_row(call, indices, listed, x);
  Tensor *flat = reshaped(frame, x, 1, &x->size);
  flat = op_IndexScatter(frame, flat, &positions, 1, updates, 0, 0, false, "strict", false);
  return call_return(call, 0, reshaped(frame, flat, x->rank, x->shape));
}

bool sparse_to_dense_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *indices = call->in[0], *values = call->in[2];
  if (indices->rank > 2) {
    return invalid(call->status, "sparse_indices must be at most a matrix, but have shape %s", SHAPE_OF(indices));
  }
  int64_t rows = indices->rank > 0 ? indices->shape[0] : 1, depth = indices->rank > 1 ? indices->shape[1] : 1;
  if (!expect_shape(call, 1, 1, &depth) || (values->rank > 0 && !expect_shape(call, 2, 1, &rows)) ||
      !expect_rank(call, 3, 0)) {
    return false;
  }
  Tensor *background = op_BroadcastTo(frame, call->in[3], call->in[1]);
  Tensor *updates = op_BroadcastTo(frame, values, frame_ints(frame, &rows, 1));
  if (!updates) return false;
  if (ATTR(call, validate_indices).i) return return_scattered_in_order(call, background, updates);
  return return_scattered(call, background, reshaped(frame, indices, 2, (int64_t[]){rows, depth}), updates, false);
}
