// TensorFlow's own ways to shape and rearrange tensors.
#include <inttypes.h>
#include <string.h>

#include "ops/arrays/views.h"
#include "tensorflow/ops/helpers.h"
#include "tensorflow/ops/partial_shape.h"

bool concat_v1_compose(Call *call) {
  return call_return(call, 0, op_ConcatV2(call->frame, call->in + 1, call->input_count - 1, call->in[0]));
}

bool concat_offset_compose(Call *call) {
  Shape first, shape, offset = {0};
  int axis;
  if (!read_ints(call, 1, &first) || !read_axis(call, 0, first.rank, &axis)) return false;
  for (int i = 0; i < call->output_count; i++) {
    if (!expect_shape(call, i + 1, 1, &(int64_t){first.rank}) || !read_ints(call, i + 1, &shape)) return false;
    first.dims[axis] = shape.dims[axis];
    if (!dims_equal(first.rank, first.dims, shape.rank, shape.dims)) {
      return invalid(call->status, "shape %d differs from the first on an axis other than %d", i, axis);
    }
    Tensor *result = converted_to(call->frame, frame_ints(call->frame, offset.dims, first.rank), call->in[1]->dtype);
    if (!call_return(call, i, result)) return false;
    offset.dims[axis] += (uint64_t)shape.dims[axis];
  }
  return true;
}

bool shape_n_compose(Call *call) {
  for (int i = 0; i < call->input_count; i++) {
    if (!call_return(call, i, op_Shape(call->frame, call->in[i], ATTR(call, out_type).i))) return false;
  }
  return true;
}

bool ensure_shape_compose(Call *call) {
  Ints shape = ATTR_INTS(call, shape);
  if (fits_partial_shape(call->in[0], shape.count, shape.values)) return identity_compose(call);
  return invalid(call->status, "the shape %s is not the expected %s", SHAPE_OF(call->in[0]),
                 dims_text(shape.count, shape.values).text);
}

Tensor *refuse_gradient(Frame *frame, const char *message) {
  fail(frame->status, TF_FAILED_PRECONDITION, "no gradient may be taken here: %s", message);
  return NULL;
}

bool empty_compose(Call *call) {
  Shape shape;
  return expect_rank(call, 0, 1) && read_ints(call, 0, &shape) &&
         call_return(call, 0, frame_zeros(call->frame, ATTR(call, dtype).i, shape.rank, shape.dims));
}

bool space_to_depth_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  if (!expect_rank(call, 0, 4)) return false;
  bool planar = strcmp(ATTR(call, data_format).text, "NCHW") == 0;
  int64_t block = ATTR(call, block_size).i, batch = x->shape[0], depth = x->shape[planar ? 1 : 3];
  int64_t height = x->shape[1 + planar] / block, width = x->shape[2 + planar] / block;
  if (x->shape[1 + planar] % block || x->shape[2 + planar] % block) {
    return invalid(call->status, "the sides of %s are not multiples of block_size %" PRId64, SHAPE_OF(x), block);
  }
  Tensor *pixels = planar ? transposed(frame, x, 4, (int64_t[]){0, 2, 3, 1}) : x;
  Tensor *split = reshaped(frame, pixels, 6, (int64_t[]){batch, height, block, width, block, depth});
  if (!split) return false;
  depth *= block * block;
  Tensor *moved = transposed(frame, split, 6, planar ? (int64_t[]){0, 2, 4, 5, 1, 3} : (int64_t[]){0, 1, 3, 2, 4, 5});
  const int64_t *shape = planar ? (int64_t[]){batch, depth, height, width} : (int64_t[]){batch, height, width, depth};
  return call_return(call, 0, reshaped(frame, moved, 4, shape));
}

Tensor *square_block(Frame *frame, Tensor *images, int64_t side) {
  if (images->rank != 4) invalid(frame->status, "input must have rank 4, but has shape %s", SHAPE_OF(images));
  return frame_ints(frame, (int64_t[]){side, side}, 2);
}

// A vector, laid along one axis of a tensor of that rank.
static Tensor *along_axis(Frame *frame, Tensor *vector, int axis, int rank) {
  int64_t dims[MAX_RANK];
  for (int i = 0; vector && i < rank; i++) dims[i] = i == axis ? vector->size : 1;
  return vector ? reshaped(frame, vector, rank, dims) : NULL;
}

bool reverse_sequence_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  int64_t time = ATTR(call, seq_dim).i, batch = ATTR(call, batch_dim).i;
  if (time < 0 || time >= x->rank || batch < 0 || batch >= x->rank || time == batch) {
    return invalid(call->status, "seq_dim and batch_dim must be two axes of the shape %s", SHAPE_OF(x));
  }
  if (!expect_shape(call, 1, 1, &x->shape[batch])) return false;
  Tensor *lengths = along_axis(frame, checked_rows(frame, call->in[1], x->shape[time] + 1), batch, x->rank);
  Tensor *steps = along_axis(frame, count_up(frame, x->shape[time]), time, x->rank);
  Tensor *mirrored = op_Sub(frame, op_Sub(frame, lengths, frame_int(frame, 1)), steps);
  Tensor *sources = op_SelectV2(frame, op_Less(frame, steps, lengths), mirrored, steps);
  return call_return(call, 0, op_IndexGather(frame, x, &sources, 1, time, 0, true, "strict"));
}

// The slice of a tensor of positions says where each value goes.
static bool return_with_slice(Call *call, Tensor *x) {
  Frame *frame = call->frame;
  if (!x) return false;
  Tensor *positions =
      op_StridedSlice(frame, reshaped(frame, count_up(frame, x->size), x->rank, x->shape), call->in[1], call->in[2],
                      call->in[3], ATTR(call, begin_mask).i, ATTR(call, end_mask).i, ATTR(call, ellipsis_mask).i,
                      ATTR(call, new_axis_mask).i, ATTR(call, shrink_axis_mask).i);
  Tensor *updated =
      op_IndexScatter(frame, flattened(frame, x), &positions, 1, call->in[4], 0, 0, false, "strict", false);
  return call_return(call, 0, reshaped(frame, updated, x->rank, x->shape));
}

bool strided_slice_update_compose(Call *call) { return return_with_slice(call, call->in[0]); }

bool strided_slice_grad_compose(Call *call) {
  Shape shape;
  return expect_rank(call, 0, 1) && read_ints(call, 0, &shape) &&
         return_with_slice(call, frame_zeros(call->frame, call->in[4]->dtype, shape.rank, shape.dims));
}

bool unique_v1_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *axes = call->input_count > 1 ? call->in[1] : frame_zeros(frame, TF_INT64, 1, &(int64_t){0}), *results[3];
  DType dtype = ATTR(call, out_idx).i;
  int axis = 0;
  if (!op_UniqueV2(frame, call->in[0], axes, dtype, results)) return false;
  if (call->output_count > 2 && (axes->size == 0 || read_axis(call, 1, call->in[0]->rank, &axis))) {
    results[2] = op_UnsortedSegmentSum(frame, op_OnesLike(frame, results[1]), results[1],
                                       frame_int(frame, results[0]->shape[axis]));
  }
  return status_ok(call->status) && return_all(call, results);
}

bool dynamic_partition_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *rows = as_rows(frame, call->in[0], call->in[1]);
  Tensor *parts = checked_rows(frame, flattened(frame, call->in[1]), call->output_count);
  Tensor *order = op_ArgSort(frame, parts, 0, false),
         *sorted = op_IndexGather(frame, rows, &order, 1, 0, 0, false, "strict");
  Tensor *sizes = op_UnsortedSegmentSum(frame, op_OnesLike(frame, parts), parts, frame_int(frame, call->output_count));
  Tensor **results = frame_array(frame, call->output_count, sizeof *results);
  return results && op_SplitV(frame, sorted, sizes, frame_scalar(frame, TF_INT32, 0), call->output_count, results) &&
         return_all(call, results);
}

static Tensor *joined(Frame *frame, Tensor **parts, int count) {
  return count == 1 ? parts[0] : op_ConcatV2(frame, parts, count, frame_int(frame, 0));
}

bool dynamic_stitch_compose(Call *call) {
  Frame *frame = call->frame;
  int count = call->input_count / 2;
  Tensor **parts = frame_array(frame, call->input_count, sizeof *parts);
  for (int i = 0; parts && i < count; i++) {
    parts[i] = flattened(frame, call->in[i]);
    parts[count + i] = as_rows(frame, call->in[count + i], call->in[i]);
  }
  if (!status_ok(call->status)) return false;
  Tensor *indices = joined(frame, parts, count), *rows = joined(frame, parts + count, count);
  const int64_t *values = rows ? frame_int_values(frame, indices) : NULL;
  if (!values) return false;
  Shape shape;
  shape_set(&shape, rows->rank, rows->shape);
  shape.dims[0] = 0;
  for (int64_t i = 0; i < indices->size; i++) shape.dims[0] = max_i64(shape.dims[0], values[i] + 1);
  Tensor *zeros = zeros_view(frame, rows->dtype, shape.rank, shape.dims);
  return call_return(call, 0, op_IndexScatter(frame, zeros, &indices, 1, rows, 0, 0, false, "strict", false));
}

bool invert_permutation_rule(Call *call) { return expect_rank(call, 0, 1) && same_shape_rule(call); }

bool invert_permutation_kernel(Call *call) {
  const Tensor *x = call->in[0];
  Tensor *y = call->out[0];
  int size = dtype_size(x->dtype);
  memset(y->data, -1, tensor_bytes(y));
  for (int64_t i = 0; i < x->size; i++) {
    int64_t place = load_int(x->dtype, x->data + i * size);
    bool is_inside = place >= 0 && place < x->size;
    if (!is_inside || load_int(x->dtype, y->data + place * size) >= 0) {
      return invalid(call->status, "x[%" PRId64 "] = %" PRId64 " is %s", i, place,
                     is_inside ? "repeated" : "out of range");
    }
    store_int(x->dtype, y->data + place * size, i);
  }
  return true;
}

bool top_k_v1_compose(Call *call) {
  Tensor *results[2];
  return op_TopKV2(call->frame, call->in[0], frame_int(call->frame, ATTR(call, k).i), true, TF_INT32, results) &&
         return_all(call, results);
}
