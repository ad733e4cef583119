// Padding, and the ops that trade space for batch or depth.
#include <inttypes.h>
#include <string.h>

#include "ops.h"
#include "ops/arrays/copies.h"
#include "ops/arrays/slices.h"
#include "ops/arrays/views.h"

// Reads a [count, 2] input into the margins of the axes from `first` on. Those of the other axes are zero.
static bool read_margins(Call *call, int index, int first, int count, Margin margins[MAX_RANK]) {
  if (!expect_shape(call, index, 2, (int64_t[]){count, 2})) return false;
  const int64_t *values = frame_int_values(call->frame, call->in[index]);
  if (!values) return false;
  for (int i = 0; i < 2 * count; i++) {
    if (values[i] < 0 || values[i] > PT_MAX_ELEMENTS) {
      return invalid(call->status, "%s[%d, %d] is %" PRId64 ", which is %s", call_input_name(call, index), i / 2, i % 2,
                     values[i], values[i] < 0 ? "negative" : "too large");
    }
  }
  memset(margins, 0, MAX_RANK * sizeof *margins);
  memcpy(margins + first, values, count * sizeof *margins);
  return true;
}

static Tensor *pad_with(Frame *frame, Tensor *x, const Margin *margins, Tensor *constant) {
  int64_t shape[MAX_RANK];
  IndexItem interior[MAX_RANK];
  for (int i = 0; i < x->rank; i++) {
    interior[i] = (IndexItem){margins[i].before, margins[i].before + x->shape[i], 1};
    shape[i] = interior[i].stop + margins[i].after;
  }
  Tensor *background = op_BroadcastTo(frame, constant, frame_ints(frame, shape, x->rank));
  return op_BasicIndexUpdate(frame, background, frame_spec(frame, interior, x->rank), x);
}

bool pad_compose(Call *call) {
  Tensor *x = call->in[0];
  bool has_constant = call->input_count == 3;
  Margin margins[MAX_RANK];
  if (!read_margins(call, 1, 0, x->rank, margins) || (has_constant && !expect_rank(call, 2, 0))) return false;
  Tensor *constant = has_constant ? call->in[2] : zero_scalar(call->frame, x);
  return call_return(call, 0, pad_with(call->frame, x, margins, constant));
}

bool mirror_pad_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  Margin margins[MAX_RANK];
  if (!read_margins(call, 1, 0, x->rank, margins)) return false;
  int skip = strcmp(ATTR(call, mode).text, "REFLECT") == 0;  // the edge element
  for (int axis = 0; x && axis < x->rank; axis++) {
    Margin margin = margins[axis];
    int64_t length = x->shape[axis], widest = max_i64(margin.before, margin.after);
    if (widest == 0) continue;
    if (widest > length - skip) {
      return invalid(call->status, "cannot mirror %" PRId64 " elements of axis %d of %s in mode %s", widest, axis,
                     SHAPE_OF(call->in[0]), ATTR(call, mode).text);
    }
    Tensor *mirror = slice_axis(frame, x, axis, (IndexItem){INT64_MAX, INT64_MIN, -1});
    Tensor *parts[] = {slice_axis(frame, mirror, axis, (IndexItem){length - skip - margin.before, length - skip, 1}), x,
                       slice_axis(frame, mirror, axis, (IndexItem){skip, skip + margin.after, 1})};
    x = op_ConcatV2(frame, parts, COUNT_OF(parts), frame_int(frame, axis));
  }
  return call_return(call, 0, x == call->in[0] ? op_Identity(frame, x) : x);
}

static bool read_blocks(Call *call, BlocksPlan *blocks) {
  Shape *shape = &blocks->shape;
  if (!expect_rank(call, 1, 1) || !read_ints(call, 1, shape) || !expect_min_rank(call, 0, shape->rank + 1) ||
      !shape_size(shape->rank, shape->dims, &blocks->size, call->status)) {
    return false;
  }
  if (blocks->size == 0) {
    return invalid(call->status, "block_shape %s must be positive", dims_text(shape->rank, shape->dims).text);
  }
  return read_margins(call, 2, 1, shape->rank, blocks->margins);
}

bool space_to_batch_rule(Call *call) {
  BlocksPlan *blocks = CALL_PLAN(call, BlocksPlan);
  if (!read_blocks(call, blocks)) return false;
  Shape shape;
  shape_set(&shape, call->in[0]->rank, call->in[0]->shape);
  for (int axis = 1; axis <= blocks->shape.rank; axis++) {
    int64_t block = blocks->shape.dims[axis - 1];
    int64_t padded = blocks->margins[axis].before + shape.dims[axis] + blocks->margins[axis].after;
    if (padded % block != 0) {
      return invalid(call->status,
                     "axis %d of %s is padded to %" PRId64 ", which is not a multiple of its block size %" PRId64, axis,
                     SHAPE_OF(call->in[0]), padded, block);
    }
    shape.dims[axis] = padded / block;
  }
  if (__builtin_mul_overflow(shape.dims[0], blocks->size, &shape.dims[0])) shape.dims[0] = INT64_MAX;
  return call_output(call, 0, shape.rank, shape.dims);
}

bool batch_to_space_rule(Call *call) {
  const Tensor *x = call->in[0];
  BlocksPlan *blocks = CALL_PLAN(call, BlocksPlan);
  if (!read_blocks(call, blocks)) return false;
  if (x->shape[0] % blocks->size != 0) {
    return invalid(call->status, "the batch of %s is not a multiple of the block's %" PRId64 " elements", SHAPE_OF(x),
                   blocks->size);
  }
  Shape shape;
  shape_set(&shape, x->rank, x->shape);
  shape.dims[0] /= blocks->size;
  for (int i = 0; i < blocks->shape.rank; i++) {
    Margin crop = blocks->margins[i + 1];
    int64_t *length = &shape.dims[i + 1];
    if (__builtin_mul_overflow(*length, blocks->shape.dims[i], length) || crop.before + crop.after > *length) {
      return invalid(call->status, "crops[%d] is [%" PRId64 ", %" PRId64 "], more than its axis holds", i, crop.before,
                     crop.after);
    }
    *length -= crop.before + crop.after;
  }
  return call_output(call, 0, shape.rank, shape.dims);
}

bool depth_to_space_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  if (!expect_rank(call, 0, 4)) return false;
  bool planar = strcmp(ATTR(call, data_format).text, "NCHW") == 0;
  int64_t block = ATTR(call, block_size).i, batch = x->shape[0], channels = x->shape[planar ? 1 : 3];
  int64_t height = x->shape[1 + planar], width = x->shape[2 + planar], depth = channels / block / block;
  if (depth * block * block != channels) {
    return invalid(call->status, "the channels of %s are not a multiple of the square of block_size %" PRId64,
                   SHAPE_OF(x), block);
  }
  Tensor *pixels = planar ? transposed(frame, x, 4, (int64_t[]){0, 2, 3, 1}) : x;
  Tensor *split = reshaped(frame, pixels, 6, (int64_t[]){batch, height, width, block, block, depth});
  if (!split) return false;
  height *= block;
  width *= block;
  Tensor *moved = transposed(frame, split, 6, planar ? (int64_t[]){0, 5, 1, 3, 2, 4} : (int64_t[]){0, 1, 3, 2, 4, 5});
  const int64_t *shape = planar ? (int64_t[]){batch, depth, height, width} : (int64_t[]){batch, height, width, depth};
  return call_return(call, 0, reshaped(frame, moved, 4, shape));
}
