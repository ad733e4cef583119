// Basic indexing and diagonals, to view and to replace, and TensorFlow's spellings of basic indexing.
#include "ops/arrays/slices.h"

#include <inttypes.h>

#include "ops.h"
#include "ops/arrays/views.h"

static int64_t clamp_bound(int64_t bound, int64_t length, bool backward) {
  if (bound < 0) return max_i64(bound + length, -backward);
  return min_i64(bound, length - backward);
}

static bool add_axis(Region *region, int64_t length, int64_t stride, Status *status) {
  if (region->rank == MAX_RANK) {
    return fail_because(status, PT_CAUSE_INDEX, "the result would have more than %d dimensions", MAX_RANK);
  }
  region->shape[region->rank] = length;
  region->strides[region->rank++] = stride;
  return true;
}

static bool add_slice(Region *region, const Tensor *x, int axis, IndexItem item, Status *status) {
  bool backward = item.step < 0;
  int64_t start = clamp_bound(item.start, x->shape[axis], backward);
  int64_t stop = clamp_bound(item.stop, x->shape[axis], backward);
  int64_t span = backward ? start - stop : stop - start;
  int64_t pace = backward ? -max_i64(item.step, -INT64_MAX) : item.step;
  int64_t length = span <= 0 ? 0 : pace == 1 ? span : divide_up(span, pace);
  if (length > 0) region->offset += start * x->strides[axis];
  return add_axis(region, length, x->strides[axis] * (length > 1 ? item.step : 1), status);
}

static bool add_integer(Region *region, const Tensor *x, int axis, int64_t index, Status *status) {
  int64_t length = x->shape[axis];
  if (index < -length || index >= length) {
    return fail_because(status, PT_CAUSE_INDEX, "index %" PRId64 " is out of range for axis %d of %s", index, axis,
                        SHAPE_OF(x));
  }
  region->offset += (index < 0 ? index + length : index) * x->strides[axis];
  return true;
}

// How many axes of `x` the items leave to an ellipsis, written or implied.
static bool count_spare_axes(const Tensor *x, const IndexItem *items, int64_t count, int64_t *spare, Status *status) {
  int64_t indexed = 0, ellipses = 0;
  for (int64_t i = 0; i < count; i++) {
    if (items[i].step != 0 || items[i].stop == ITEM_INTEGER) {
      indexed++;
    } else if (items[i].stop == ITEM_ELLIPSIS) {
      ellipses++;
    } else if (items[i].stop != ITEM_NEW_AXIS) {
      return invalid(status, "item %" PRId64 " of spec has a step of 0 and the unknown kind %" PRId64, i,
                     items[i].stop);
    }
  }
  if (ellipses > 1) return fail_because(status, PT_CAUSE_INDEX, "an index can have only one ellipsis");
  if (indexed > x->rank) {
    return fail_because(status, PT_CAUSE_INDEX, "%" PRId64 " indices are too many for shape %s", indexed, SHAPE_OF(x));
  }
  *spare = x->rank - indexed;
  return true;
}

bool index_region(const Tensor *x, const IndexItem *items, int64_t count, Region *region, Status *status) {
  int64_t spare = 0;
  if (!count_spare_axes(x, items, count, &spare, status)) return false;
  region->rank = 0;
  region->offset = 0;
  int axis = 0;
  bool ok = true;
  for (int64_t i = 0; ok && i <= count; i++) {
    IndexItem item = i < count ? items[i] : (IndexItem){0, ITEM_ELLIPSIS, 0};
    if (item.step != 0) {
      ok = add_slice(region, x, axis++, item, status);
    } else if (item.stop == ITEM_INTEGER) {
      ok = add_integer(region, x, axis++, item.start, status);
    } else if (item.stop == ITEM_NEW_AXIS) {
      ok = add_axis(region, 1, 0, status);
    } else {
      for (; ok && spare > 0; spare--, axis++) ok = add_axis(region, x->shape[axis], x->strides[axis], status);
    }
  }
  if (x->size == 0) region->offset = 0;
  return ok;
}

// The part of `x` that the call's second input selects.
static bool read_spec(Call *call, const Tensor *x, Region *region) {
  if (!expect_rank(call, 1, 1)) return false;
  if (call->in[1]->size % 3 != 0) {
    return invalid(call->status, "spec must have three words an item, but has shape %s", SHAPE_OF(call->in[1]));
  }
  // The items are read twice, so an outsider must not be able to change them in between.
  Tensor *spec = frame_readable(call->frame, call->in[1]);
  if (spec && buffer_is_exposed(spec->buffer)) spec = frame_own(call->frame, tensor_copy(spec, call->status));
  return spec && index_region(x, (const IndexItem *)spec->data, spec->size / 3, region, call->status);
}

// The diagonal of `x` that the call's second input selects.
static bool read_diagonal(Call *call, const Tensor *x, Region *region) {
  int64_t offset;
  if (!expect_min_rank(call, 0, 2) || !read_int(call, 1, &offset)) return false;
  int row = x->rank - 2, column = x->rank - 1;
  int64_t first_row = offset < 0 ? -max_i64(offset, -x->shape[row]) : 0;
  int64_t first_column = offset > 0 ? min_i64(offset, x->shape[column]) : 0;
  region->rank = x->rank - 1;
  for (int i = 0; i < row; i++) {
    region->shape[i] = x->shape[i];
    region->strides[i] = x->strides[i];
  }
  region->shape[row] = min_i64(x->shape[row] - first_row, x->shape[column] - first_column);
  region->strides[row] = x->strides[row] + x->strides[column];
  bool empty = x->size == 0 || region->shape[row] == 0;
  region->offset = empty ? 0 : first_row * x->strides[row] + first_column * x->strides[column];
  return true;
}

bool basic_index_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  Region region;
  Tensor *view = read_spec(call, x, &region) ? region_view(frame, x, &region) : NULL;
  bool is_element = view && picks_element(x, view->rank, call->in[1]->size / 3);
  return call_return(call, 0, is_element ? op_ReshapeCopy(frame, view, frame_shape(frame, view)) : view);
}

bool diagonal_compose(Call *call) {
  Region region;
  return read_diagonal(call, call->in[0], &region) &&
         call_return(call, 0, region_view(call->frame, call->in[0], &region));
}

typedef bool RegionReader(Call *call, const Tensor *x, Region *region);

static bool plan_update(Call *call, RegionReader *read) {
  Region *region = CALL_PLAN(call, Region);
  if (!same_shape_rule(call) || !read(call, call->out[0], region)) return false;
  return broadcasts_to(call->in[2], region->rank, region->shape) ||
         invalid(call->status, "value has shape %s, which does not broadcast to the selected shape %s",
                 SHAPE_OF(call->in[2]), dims_text(region->rank, region->shape).text);
}

bool overwrite_rule(Call *call) {
  const Tensor *x = call->in[0], *value = call->in[1];
  if (tensor_broadcasts_to(value, x)) return same_shape_rule(call);
  return invalid(call->status, "cannot write a value of shape %s into shape %s", SHAPE_OF(value), SHAPE_OF(x));
}

bool basic_index_update_rule(Call *call) { return plan_update(call, read_spec); }
bool diagonal_update_rule(Call *call) { return plan_update(call, read_diagonal); }

Tensor *broadcast_zeros(Frame *frame, Tensor *like) { return zeros_view(frame, like->dtype, like->rank, like->shape); }

Tensor *zero_scalar(Frame *frame, Tensor *like) { return frame_zeros(frame, like->dtype, 0, NULL); }

Tensor *slice_axis(Frame *frame, Tensor *x, int axis, IndexItem item) {
  IndexItem items[MAX_RANK];
  for (int i = 0; i < axis; i++) items[i] = WHOLE_AXIS;
  items[axis] = item;
  return op_BasicIndex(frame, x, frame_spec(frame, items, axis + 1));
}

static bool return_indexed(Call *call, const IndexItem *items, int count) {
  return call_return(call, 0, op_BasicIndex(call->frame, call->in[0], frame_spec(call->frame, items, count)));
}

bool slice_compose(Call *call) {
  const Tensor *x = call->in[0];
  const int64_t rank = x->rank;
  Shape begin, size;
  if (!expect_shape(call, 1, 1, &rank) || !expect_shape(call, 2, 1, &rank) || !read_ints(call, 1, &begin) ||
      !read_ints(call, 2, &size)) {
    return false;
  }
  IndexItem items[MAX_RANK];
  for (int i = 0; i < rank; i++) {
    int64_t start = begin.dims[i], length = size.dims[i];
    if (start < 0 || start > x->shape[i] || length < -1 || length > x->shape[i] - start) {
      return fail_because(call->status, PT_CAUSE_INDEX, "begin %s and size %s are out of range for shape %s",
                          dims_text(x->rank, begin.dims).text, dims_text(x->rank, size.dims).text, SHAPE_OF(x));
    }
    items[i] = (IndexItem){start, length == -1 ? x->shape[i] : start + length, 1};
  }
  return return_indexed(call, items, x->rank);
}

static IndexItem masked_item(const Call *call, int i, IndexItem slice) {
  if (ATTR(call, ellipsis_mask).i >> i & 1) return (IndexItem){0, ITEM_ELLIPSIS, 0};
  if (ATTR(call, new_axis_mask).i >> i & 1) return (IndexItem){0, ITEM_NEW_AXIS, 0};
  if (ATTR(call, shrink_axis_mask).i >> i & 1) return (IndexItem){slice.start, ITEM_INTEGER, 0};
  if (ATTR(call, begin_mask).i >> i & 1) slice.start = slice.step < 0 ? INT64_MAX : 0;
  if (ATTR(call, end_mask).i >> i & 1) slice.stop = slice.step < 0 ? INT64_MIN : INT64_MAX;
  return slice;
}

bool strided_slice_compose(Call *call) {
  const int64_t *length = call->in[1]->shape;
  Shape begin, end, strides;
  if (!expect_rank(call, 1, 1) || !expect_shape(call, 2, 1, length) || !expect_shape(call, 3, 1, length) ||
      !read_ints(call, 1, &begin) || !read_ints(call, 2, &end) || !read_ints(call, 3, &strides)) {
    return false;
  }
  uint64_t ellipses = ATTR(call, ellipsis_mask).i;
  if (ellipses & (ellipses - 1)) return invalid(call->status, "ellipsis_mask marks more than one ellipsis");
  int64_t stepless = ellipses | ATTR(call, new_axis_mask).i;
  IndexItem items[MAX_RANK];
  for (int i = 0; i < begin.rank; i++) {
    if (strides.dims[i] == 0 && !(stepless >> i & 1)) return invalid(call->status, "strides[%d] must not be 0", i);
    items[i] = masked_item(call, i, (IndexItem){begin.dims[i], end.dims[i], strides.dims[i]});
  }
  return return_indexed(call, items, begin.rank);
}

bool reverse_compose(Call *call) {
  const Tensor *x = call->in[0];
  Shape axes;
  if (!read_ints(call, 1, &axes)) return false;
  IndexItem items[MAX_RANK];
  for (int i = 0; i < x->rank; i++) items[i] = WHOLE_AXIS;
  for (int i = 0; i < axes.rank; i++) {
    int axis;
    if (!normalize_axis(axes.dims[i], x->rank, &axis, call->status)) return false;
    if (items[axis].step < 0) {
      return invalid(call->status, "axis %s names axis %d twice", dims_text(axes.rank, axes.dims).text, axis);
    }
    items[axis] = (IndexItem){INT64_MAX, INT64_MIN, -1};
  }
  return return_indexed(call, items, x->rank);
}

bool matrix_diag_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *diagonal = call->in[0];
  if (!expect_min_rank(call, 0, 1)) return false;
  int64_t dims[MAX_RANK + 1];
  for (int i = 0; i < diagonal->rank; i++) dims[i] = dims[i + 1] = diagonal->shape[i];
  Tensor *zeros =
      op_BroadcastTo(frame, frame_scalar_like(frame, diagonal, 0), frame_ints(frame, dims, diagonal->rank + 1));
  return call_return(call, 0, op_DiagonalUpdate(frame, zeros, frame_int(frame, 0), diagonal));
}
